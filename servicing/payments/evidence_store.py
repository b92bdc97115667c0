"""Writes a payment's evidence. Words and values are sealed, and an audit event has only their fingerprints."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from actions.lifecycle import Occasion
from actions.models import CONSENTED, Status
from audit.log import Entry, customer_chain, record
from integrations.sealing import fingerprint
from servicing.models import Observation, PaymentAttempt, Purpose, ReadBack, Resolution, Slot, Turn
from servicing.records import TurnRecord
from servicing.support.messages import lock
from servicing.text import storable

SETTLED = (*CONSENTED, Status.CANCELLED)


@dataclass(frozen=True)
class Heard:
    """The customer's own words, and what code read them as. The value is empty if they could not be read."""

    slot: Slot
    words: str
    value: str = ""
    how: str = ""


@dataclass(frozen=True)
class Resolved:
    """What a slot came to against the customer's records, worded for staff. No choice means a question or a refusal."""

    slot: Slot
    choice: str
    why: str
    candidates: Sequence[str] = ()


@transaction.atomic
def add_steps(occasion: Occasion, purpose: Purpose, steps: Sequence[Heard | Resolved], *, fresh: bool = False) -> UUID:
    attempt = open_attempt(occasion, purpose, fresh=fresh)
    heard = {step.slot: step for step in steps if isinstance(step, Heard)}
    news = {slot for slot, step in heard.items() if is_news(attempt, occasion, step)}
    for step in steps:
        if isinstance(step, Resolved):
            resolve(attempt, occasion, step)
        elif step.slot in news:
            observe(attempt, occasion, step)
    return attempt.id


@transaction.atomic
def add_read_back(occasion: Occasion, purpose: Purpose, action_id: UUID) -> int:
    known = ReadBack.objects.filter(action_id=action_id, turn_id=occasion.turn_id).first()
    return (known or number_read_back(open_attempt(occasion, purpose), occasion.turn_id, action_id)).number


def keep_what_was_shown(turn: TurnRecord, now: datetime) -> None:
    """In the transaction that stores the reply. An action that is shown again gets another read-back."""
    cards = {UUID(str(card.details["action_id"])): card for card in turn.cards if card.card == "confirmation"}
    if not cards:
        return
    latest = {row.action_id: row for row in ReadBack.objects.filter(action_id__in=list(cards)).order_by("number")}
    for action_id, row in latest.items():
        lock(turn.conversation_id)
        if row.turn_id != turn.id:
            row = number_read_back(row.attempt, turn.id, action_id)
        row.shown_at, row.words = now, turn.text
        row.card = "\n".join(f"{fact.label}: {fact.text}" for fact in cards[action_id].facts)
        row.save(update_fields=["shown_at", "words", "card"])
        shown = {"words": salted_print(row, row.words), "card": salted_print(row, row.card)}
        note(row, "read_back", now, action_id=action_id, number=row.number, **shown)


@transaction.atomic
def erase_words(attempts: QuerySet[PaymentAttempt], now: datetime) -> int:
    """Leaves the order of the steps, the corrections and the actions. Returns how many attempts were erased."""
    erased = list(attempts.filter(erased_at=None).order_by("customer_id"))
    for attempt in erased:
        attempt.observations.update(words="", value="", how="")
        attempt.resolutions.update(candidates="", choice="", why="")
        attempt.readbacks.update(words="", card="")
        attempt.erased_at = now
        attempt.save(update_fields=["erased_at"])
        entry = Entry("payment.erased", {"attempt": attempt.id}, conversation_id=attempt.conversation_id)
        record(customer_chain(attempt.customer_id), [entry], now)
    return len(erased)


def open_attempt(occasion: Occasion, purpose: Purpose, *, fresh: bool = False) -> PaymentAttempt:
    # Two tabs, or two tools in one step, must not take the same number.
    lock(occasion.conversation_id)
    attempts = PaymentAttempt.objects.filter(conversation_id=occasion.conversation_id)
    last = attempts.filter(purpose=purpose, erased_at=None).order_by("number").last()
    if last and not fresh and last.readbacks.values_list("action__status", flat=True).last() not in SETTLED:
        return last
    return attempts.create(
        customer_id=occasion.customer_id,
        conversation_id=occasion.conversation_id,
        number=attempts.count() + 1,
        purpose=purpose,
        started_at=occasion.now,
    )


def is_news(attempt: PaymentAttempt, occasion: Occasion, heard: Heard) -> bool:
    """A planner passes earlier words again, perhaps tidied. They were heard once, unless this message repeats them."""
    last = attempt.observations.filter(slot=heard.slot).last()
    if last is None or last.value != heard.value or (not heard.value and last.words != storable(heard.words)):
        return True
    if last.turn_id == occasion.turn_id:
        return False
    return Turn.objects.filter(id=occasion.turn_id, message__icontains=storable(heard.words)).exists()


def observe(attempt: PaymentAttempt, occasion: Occasion, heard: Heard) -> None:
    last = attempt.observations.filter(slot=heard.slot).last()
    row = attempt.observations.create(
        turn_id=occasion.turn_id,
        position=next_position(attempt),
        slot=heard.slot,
        words=storable(heard.words),
        value=storable(heard.value),
        how=storable(heard.how),
        corrects=last if last and replaces(heard, last) else None,
    )
    prints: dict[str, Any] = {"words": salted_print(row, row.words), "value": salted_print(row, row.value)}
    note(row, "heard", occasion.now, slot=row.slot, corrects=row.corrects and row.corrects.position, **prints)


def replaces(heard: Heard, last: Observation) -> bool:
    """Words that answer "which Rakesh?", or that add a branch, narrow the earlier ones and do not undo them."""
    if heard.slot is Slot.PAYEE:
        was_chosen = last.attempt.resolutions.filter(slot=Slot.PAYEE).values_list("choice", flat=True).last()
        return bool(was_chosen and heard.value) and not set(last.value.split()) <= set(heard.value.split())
    return bool(heard.value != last.value)


def resolve(attempt: PaymentAttempt, occasion: Occasion, resolved: Resolved) -> None:
    texts = {"candidates": "\n".join(resolved.candidates), "choice": resolved.choice, "why": resolved.why}
    texts = {name: storable(text) for name, text in texts.items()}
    last = attempt.resolutions.filter(slot=resolved.slot).last()
    if last and all(getattr(last, name) == text for name, text in texts.items()):
        return
    row = attempt.resolutions.create(
        turn_id=occasion.turn_id, position=next_position(attempt), slot=resolved.slot, **texts
    )
    choice = salted_print(row, row.choice) if row.choice else None
    note(row, "resolved", occasion.now, slot=row.slot, candidates=len(resolved.candidates), choice=choice)


def salted_print(step: Observation | Resolution | ReadBack, text: str) -> str:
    """The sealing key outlives an erasure, and the conversation's salt does not."""
    return fingerprint(step.attempt.conversation.salt + text)


def number_read_back(attempt: PaymentAttempt, turn_id: UUID, action_id: UUID) -> ReadBack:
    number, position = attempt.readbacks.count() + 1, next_position(attempt)
    return attempt.readbacks.create(turn_id=turn_id, position=position, number=number, action_id=action_id)


def next_position(attempt: PaymentAttempt) -> int:
    return attempt.observations.count() + attempt.resolutions.count() + attempt.readbacks.count() + 1


def note(
    step: Observation | Resolution | ReadBack, what: str, now: datetime, action_id: UUID | None = None, **data: Any
) -> None:
    attempt = step.attempt
    data = {"attempt": attempt.id, "step": step.position, **data}
    entry = Entry(f"payment.{what}", data, "assistant", attempt.conversation_id, step.turn_id, action_id)
    record(customer_chain(attempt.customer_id), [entry], now)
