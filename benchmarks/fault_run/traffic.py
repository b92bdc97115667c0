"""Sends the customers in, with one fault after another among them."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random
from threading import Semaphore, Thread

from benchmarks.fault_run.customers import Habit, Visit, add_customer, draw_habits
from benchmarks.fault_run.faults import Faults
from benchmarks.scratch.deployment import Deployment
from servicing.models import Channel

AT_ONCE = 12
ACTIONS_A_KILL = 100


class Traffic:
    def __init__(self, deployment: Deployment, seed: int) -> None:
        self.deployment, self.seed = deployment, seed
        self.faults = Faults(deployment)
        self.visits: list[Visit] = []
        self.habits = Counter[str]()
        self.failures: list[str] = []
        self.places = Semaphore(AT_ONCE)
        self.threads: list[Thread] = []

    def run(self, actions: int) -> None:
        kills = [self.faults.kill_worker] * max(actions // ACTIONS_A_KILL // 2, 1)
        faults = [*kills, self.faults.restart_redis, *kills]
        with ExitStack() as watching, ThreadPoolExecutor(1) as saboteur:
            # One on each web process. Their sockets stay open throughout, and they make the last actions.
            watchers = [self.new_visit() for _ in self.deployment.webs]
            for watcher in watchers:
                watching.enter_context(watcher.open_tabs)
                watcher.begin(Channel.PORTAL)
            habits = draw_habits(actions - len(watchers), Random(self.seed))
            for n, fault in enumerate(faults):
                under_way = saboteur.submit(fault)
                self.send_in(habits[len(habits) * n // len(faults) : len(habits) * (n + 1) // len(faults)])
                under_way.result()
                for watcher in watchers:
                    watcher.stay_signed_in()
                print(f"Fault {n + 1} of {len(faults)} is over. Failures so far: {len(self.failures)}", flush=True)
            for thread in self.threads:
                thread.join()
            for watcher in watchers:
                self.places.acquire()
                self.attend(watcher, socket_open_throughout)

    def new_visit(self) -> Visit:
        number, ports = len(self.visits), list(self.deployment.webs)
        visit = Visit(f"F{number:05d}", Random(f"{self.seed}:{number}"), ports[number % 2], ports[1 - number % 2])
        add_customer(visit.customer_id)
        self.visits.append(visit)
        return visit

    def send_in(self, habits: Sequence[Habit]) -> None:
        for habit in habits:
            self.places.acquire()
            self.threads.append(Thread(target=self.attend, args=(self.new_visit(), habit), daemon=True))
            self.habits[habit.__name__] += 1
            self.threads[-1].start()

    def attend(self, visit: Visit, habit: Habit) -> None:
        try:
            with visit.open_tabs:
                try:
                    habit(visit)
                finally:
                    # Someone who is only waiting gives up their place, so that traffic goes on through an outage.
                    self.places.release()
                visit.await_endings()
        except Exception as error:
            self.failures.append(f"Customer {visit.customer_id} ({habit.__name__}) met {error!r}")


def socket_open_throughout(visit: Visit) -> None:
    [conversation], [tab] = visit.conversations, visit.tabs.values()
    visit.ask(conversation)
    visit.button(conversation, "confirm")()
    # Only a worker's push sends this frame. A socket that merely rereads the database does not.
    tab.read_until(lambda: "accounts" in tab.frames)
