"""Times the timeline and the audit list on a generated, fictional log: `python -m benchmarks.timeline [--events N]`.

It uses a scratch SQLite database, or with `--postgresql` a scratch PostgreSQL and Redis. A time is that of the whole
request through Django's test client: signing in's checks, the record of access, the queries and the HTML. One customer
in the log has a hundredth of all the turns. It exits with status 1 if a page's median is over the target.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import UUID

import django
from django.core.management import call_command
from django.db import connection, transaction

from benchmarks.scratch.processes import unwind_on_signals
from benchmarks.scratch.servers import scratch_servers
from kestrel.scratch import OPERATORS_OWN

TARGET_MS = 300
TRIES = 7
TURNS_A_CONVERSATION = 5
TURNS_A_CUSTOMER = 20
EVENTS_A_TURN = 5
BATCH = 5000
BUSY = "B-0"
HASH = "0" * 64
REPLY = [{"parts": [{"text": "Your EMI is "}, {"text": "₹16,607.15", "fact": "f1"}, {"text": " a month."}]}] * 4


def conversation_rows(customer_id: str, at: datetime, chance: random.Random) -> Iterator[Any]:
    """Five turns, of which the last two prepare and confirm an action. The hashes are not real."""
    from actions.models import PendingAction
    from audit.models import Event
    from servicing.models import Conversation, Turn

    conversation, action, *turns = (UUID(int=chance.getrandbits(128)) for _ in range(2 + TURNS_A_CONVERSATION))
    days = {"business_date": at.date(), "policy_version": 1}
    own = {"customer_id": customer_id, "conversation_id": conversation, "kind": "prepayment", "status": "expired"}
    yield Conversation(id=conversation, customer_id=customer_id, channel="portal", started_at=at)
    yield PendingAction(
        id=action, payload={}, preview={}, prepared_in=turns[-2], prepared_at=at, expires_at=at, **own, **days
    )
    for number, turn in enumerate(turns, start=1):
        at += timedelta(seconds=20)
        said = {"message": "What if I prepay 50,000?", "sentences": REPLY, "outcome": "answered", "verdict": "pass"}
        yield Turn(id=turn, conversation_id=conversation, number=number, started_at=at, **said, **days)
        tool = ("tool.called", {"tool": "simulate_prepayment", "arguments": HASH, "error": None, "refused_by": []})
        middle = {4: ("action.prepared", {"kind": "prepayment"}), 5: ("action.confirmed", {"kind": "prepayment"})}
        rare = ("guard.stopped", {"code": "wrong_label", "draft": HASH}) if chance.random() < 0.001 else tool
        figures = [["loan.emi", f"{chance.randrange(10**5)}.15"] for _ in range(8)]
        reply = {"reply": HASH, "outcome": "answered", "figures": figures, "citations": ["POL-PL-002"]}
        received = ("turn.received", {"number": number, "message": HASH})
        for kind, data in (received, tool, rare, middle.get(number, tool), ("turn.answered", reply)):
            ids = {"conversation_id": conversation, "turn_id": turn, "action_id": action if "action" in kind else None}
            links = {"chain": f"customer:{customer_id}", "previous_hash": HASH, "hash": HASH}
            yield Event(kind=kind, data=data, at=at, actor="assistant", **ids, **links)


def fill(events: int, now: datetime) -> None:
    from audit.models import Event

    chance, lengths = random.Random(1), defaultdict[str, int](int)
    conversations = events // (EVENTS_A_TURN * TURNS_A_CONVERSATION)
    customers = max(conversations * TURNS_A_CONVERSATION // TURNS_A_CUSTOMER, 1)
    waiting = defaultdict[Any, list[Any]](list)
    for n in range(conversations):
        customer_id = BUSY if n % 100 == 0 else f"B-{1 + chance.randrange(customers)}"
        for row in conversation_rows(customer_id, now - timedelta(365) * (1 - n / conversations), chance):
            if isinstance(row, Event):
                row.sequence = lengths[row.chain] = lengths[row.chain] + 1
            waiting[type(row)].append(row)
        if len(waiting[Event]) >= BATCH or n == conversations - 1:
            with transaction.atomic():
                for model, rows in waiting.items():
                    model.objects.bulk_create(rows)
            waiting.clear()
    if connection.vendor == "postgresql":
        # As autovacuum would have. SQLite is left without statistics, as it is in use.
        connection.cursor().execute("ANALYZE")


def pages(now: datetime) -> dict[str, str]:
    from actions.models import PendingAction
    from audit.models import Event
    from servicing.admin.markup import list_url
    from servicing.models import Timeline

    action = PendingAction.objects.exclude(customer_id=BUSY).earliest("prepared_at")
    long_ago, month = now - timedelta(300), now - timedelta(30)
    return {
        "Timeline: a customer": list_url(Timeline, customer=action.customer_id),
        "Timeline: a conversation": list_url(Timeline, conversation=str(action.conversation_id)),
        "Timeline: an action": list_url(Timeline, action=str(action.id)),
        "Timeline: the busiest customer": list_url(Timeline, customer=BUSY),
        "  a deep page": list_url(Timeline, customer=BUSY, after=f"{long_ago:%Y%m%dT%H%M%S%f}-1"),
        "  a rare topic": list_url(Timeline, customer=BUSY, topic="guard"),
        "  a search that finds everything": list_url(Timeline, customer=BUSY, q="50,000"),
        "  a search that finds nothing": list_url(Timeline, customer=BUSY, q="lighthouse"),
        "Audit list": list_url(Event),
        "  a common topic": list_url(Event, topic="turn"),
        "  a rare topic ": list_url(Event, topic="guard"),
        "  a topic and a month": list_url(Event, topic="action", at__gte=month.isoformat()),
        "  old events": list_url(Event, at__lt=long_ago.isoformat()),
        "  a customer": list_url(Event, q=action.customer_id),
        "  a customer and a topic": list_url(Event, q=BUSY, topic="guard"),
        "  an action's id": list_url(Event, q=str(action.id)),
    }


def measure(events: int) -> bool:
    from django.contrib.auth.models import Group, User
    from django.test import Client
    from django_otp import DEVICE_ID_SESSION_KEY

    from audit.models import Event
    from servicing.models import Authenticator

    call_command("migrate", verbosity=0)
    now = datetime.now(UTC)
    fill(events, now)
    user = User.objects.create(username="benchmark", is_staff=True)
    user.groups.add(Group.objects.get(name="Compliance"))
    client = Client(HTTP_HOST="localhost")
    client.force_login(user)
    session = client.session
    session[DEVICE_ID_SESSION_KEY] = Authenticator.objects.create(user=user).persistent_id
    session.save()
    print(f"{Event.objects.count():,} events on {connection.vendor}. Milliseconds over {TRIES} requests, after one.")
    print(f"{'':36}{'median':>8}{'worst':>8}{'own CPU':>9}")
    medians = []
    for name, url in pages(now).items():
        times, cpu = [], []
        for _ in range(1 + TRIES):
            started, spent = time.perf_counter(), time.process_time()
            if (status := client.get(url).status_code) != 200:
                raise SystemExit(f"{url} answered {status}.")
            times.append(1000 * (time.perf_counter() - started))
            cpu.append(1000 * (time.process_time() - spent))
        medians.append(statistics.median(times[1:]))
        print(f"{name:36}{medians[-1]:8.0f}{max(times[1:]):8.0f}{statistics.median(cpu[1:]):9.0f}", flush=True)
    return max(medians) < TARGET_MS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.timeline", description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--postgresql", action="store_true")
    asked = parser.parse_args()
    if asked.events < 1000:
        parser.error("--events must be 1,000 or more.")
    unwind_on_signals()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="kestrel-timeline-"))
        for name in [name for name in os.environ if name.startswith(OPERATORS_OWN)]:
            del os.environ[name]
        if asked.postgresql:
            os.environ.update(stack.enter_context(scratch_servers(Path(home), durable=False)).settings)
        os.environ.update(DJANGO_SETTINGS_MODULE="kestrel.settings", KESTREL_HOME=home, KESTREL_FAULTS="off")
        django.setup()
        return 0 if measure(asked.events) else 1


if __name__ == "__main__":
    sys.exit(main())
