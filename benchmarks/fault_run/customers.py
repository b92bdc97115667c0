"""Fictional customers, and the ways in which they answer a preview."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import partial
from random import Random

from django.db import connection
from django.utils import timezone

from benchmarks.fault_run.edges import SETTLE_LIMIT_S, Account, Conversation, EdgeFailure, Tab
from benchmarks.scratch.processes import wait_for
from integrations.simulated.models import Customer, Loan
from servicing.agent.transcript import create_conversation
from servicing.models import Channel
from servicing.portal.session import COOKIE, keep_alive, new_session, session_in

YES = ("yes", "Yes, go ahead", "haan", "हाँ")
NOT_YES = ("Yes, but only if there is no charge", "Let me think about it", "Is it safe?")


def add_customer(customer_id: str) -> None:
    """With a loan that may be prepaid on the run's business date."""
    Loan.objects.create(
        id=f"PL-{customer_id}",
        customer=Customer.objects.create(id=customer_id, name="Fictional Borrower", fictional=True),
        product="personal",
        rate_type="fixed",
        principal=5_00_000_00,
        annual_rate_pct=Decimal(12),
        tenure_months=36,
        disbursed_on=date(2026, 2, 5),
        first_due_on=date(2026, 3, 5),
        emis_paid=8,
        loaded_on=date(2026, 10, 5),
    )


@dataclass
class Visit:
    """One customer's time with Kestrel. Their socket goes to one web process, and their requests to the other."""

    customer_id: str
    random: Random
    socket_port: int
    rest_port: int
    conversations: list[Conversation] = field(default_factory=list)
    tabs: dict[str, Tab] = field(default_factory=dict)
    open_tabs: ExitStack = field(default_factory=ExitStack)

    def begin(self, channel: str, *, prepayment: bool = False) -> Conversation:
        amount = self.random.randrange(10, 50) * 1000_00 if prepayment or self.random.random() < 0.8 else None
        with closing(connection):
            key = str(new_session(customer_id=self.customer_id).session_key)
            stored = create_conversation(self.customer_id, channel, timezone.now())
        conversation = Conversation(str(stored.id), key, Account(self.customer_id, amount))
        self.conversations.append(conversation)
        if channel == Channel.PORTAL:
            self.tabs[conversation.id] = self.open_tabs.enter_context(closing(Tab(conversation, self.socket_port)))
        return conversation

    def stay_signed_in(self) -> None:
        for conversation in self.conversations:
            keep_alive(session_in({COOKIE: conversation.session_key}))

    def preview(self, channel: str | None = None, *, prepayment: bool = False) -> Conversation:
        conversation = self.begin(channel or self.random.choice([Channel.PORTAL, Channel.API]), prepayment=prepayment)
        self.ask(conversation)
        return conversation

    def ask(self, conversation: Conversation) -> None:
        amount = conversation.account.amount
        self.say(conversation, f"Book a prepayment of ₹{amount // 100}" if amount else "Please raise a ticket")
        if not conversation.account.action_id:
            raise EdgeFailure("No preview was shown.")

    def say(self, conversation: Conversation, message: str) -> None:
        if tab := self.tabs.get(conversation.id):
            tab.say(message)
        else:
            conversation.say(self.socket_port, message)

    def typed_yes(self, conversation: Conversation) -> Callable[[], None]:
        conversation.account.said_yes = True
        return partial(self.say, conversation, self.random.choice(YES))

    def button(self, conversation: Conversation, choice: str, *, in_tab: bool = False) -> Callable[[], None]:
        conversation.account.said_yes |= choice == "confirm"
        conversation.account.said_no |= choice == "cancel"
        if in_tab and conversation.id in self.tabs:
            return partial(self.tabs[conversation.id].press, choice)
        return partial(conversation.press, self.rest_port, choice)

    def race(self, *moves: Callable[[], None]) -> None:
        def after(delay_s: float, move: Callable[[], None]) -> None:
            time.sleep(delay_s)
            move()

        with ThreadPoolExecutor(len(moves)) as threads:
            list(threads.map(after, [self.random.uniform(0, 0.03) for _ in moves], moves))

    def await_endings(self) -> None:
        """As a customer would: by watching the page, or by asking the API."""
        for conversation in self.conversations:
            if conversation.account.said_yes or conversation.account.said_no:
                self.await_ending(conversation)

    def await_ending(self, conversation: Conversation) -> None:
        if tab := self.tabs.get(conversation.id):
            tab.read_until(lambda: conversation.ended, SETTLE_LIMIT_S)
        elif not wait_for(lambda: conversation.ended or conversation.poll(self.rest_port), SETTLE_LIMIT_S, 2):
            raise EdgeFailure("The action did not end.")


def single_yes(visit: Visit) -> None:
    conversation = visit.preview()
    pressed = visit.random.random() < 0.5
    (visit.button(conversation, "confirm", in_tab=True) if pressed else visit.typed_yes(conversation))()


def button_races_typed_yes(visit: Visit) -> None:
    conversation = visit.preview()
    visit.race(visit.button(conversation, "confirm"), visit.typed_yes(conversation))


def repeated_yes(visit: Visit) -> None:
    conversation = visit.preview()
    visit.typed_yes(conversation)()
    visit.button(conversation, "confirm", in_tab=True)()
    visit.button(conversation, "confirm")()


def yes_races_cancel(visit: Visit) -> None:
    conversation = visit.preview()
    visit.race(visit.typed_yes(conversation), visit.button(conversation, "cancel"))


def two_conversations_race(visit: Visit) -> None:
    first, second = visit.preview(prepayment=True), visit.preview(Channel.API, prepayment=True)
    visit.race(visit.typed_yes(first), visit.button(second, "confirm"))


def never_confirmed(visit: Visit) -> None:
    conversation = visit.preview()
    if visit.random.random() < 0.5:
        visit.say(conversation, visit.random.choice(NOT_YES))


Habit = Callable[[Visit], None]
HABITS: Sequence[Habit] = (
    *[single_yes] * 2,
    *[button_races_typed_yes] * 3,
    *[repeated_yes] * 2,
    yes_races_cancel,
    two_conversations_race,
    never_confirmed,
)


def draw_habits(actions: int, random: Random) -> list[Habit]:
    """Dealt from a shuffled pack, so that a short run has every habit too."""
    habits: list[Habit] = []
    while actions:
        for habit in random.sample(HABITS, len(HABITS)):
            previews = 2 if habit is two_conversations_race else 1
            if previews <= actions:
                habits.append(habit)
                actions -= previews
    return habits
