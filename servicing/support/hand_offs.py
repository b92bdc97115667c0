"""A hand-off's life: waiting, then taken and handed back, or withdrawn. Each change holds the conversation's lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from actions.completion import SWEEP_BATCH
from actions.lifecycle import Occasion
from audit.log import salted_digest
from policybook.clock import business_date
from servicing.models import HandOff, Reason, Said, Stage
from servicing.models.support import OPEN
from servicing.redaction.arrival import code_test
from servicing.redaction.text import Setting, redacted
from servicing.support.duty import on_duty, start_duty
from servicing.support.messages import lock, note, post
from servicing.support.tickets import promise_ticket
from servicing.text import read_message

TICKET_AFTER = timedelta(minutes=5)
UNANSWERED_FOR = timedelta(minutes=10)
MAX_MESSAGES = 200


class NotPossible(Exception):
    """Its text is worded for the member of staff."""


def open_in(conversation_id: UUID) -> HandOff | None:
    return HandOff.objects.filter(conversation_id=conversation_id, status__in=OPEN).first()


@contextmanager
def locked(hand_off_id: UUID) -> Iterator[HandOff]:
    with transaction.atomic():
        hand_off = HandOff.objects.get(id=hand_off_id)
        lock(hand_off.conversation_id)
        hand_off.refresh_from_db()
        yield hand_off


@transaction.atomic
def hand_over(occasion: Occasion, reason: Reason, summary: Sequence[str]) -> HandOff:
    """Asking again keeps the place in the queue and the ticket. Only a more pressing reason replaces the first."""
    lock(occasion.conversation_id)
    now = occasion.now
    # An old ticket's deadline is no answer to a new request.
    for stale in outlived(now).filter(conversation_id=occasion.conversation_id):
        lapse(stale, now)
    hand_off = open_in(occasion.conversation_id) or HandOff(
        conversation_id=occasion.conversation_id, customer_id=occasion.customer_id, opened_at=now, unanswered_since=now
    )
    what = "repeated" if hand_off.reason else "opened"
    hand_off.reason = min(reason, hand_off.reason or reason, key=Reason.values.index)
    hand_off.summary = list(summary)
    hand_off.save()
    note(hand_off, what, now, "assistant", occasion.turn_id, reason=reason.value)
    if hand_off.status == Stage.WAITING and not on_duty(now).exists():
        promise_ticket(hand_off, now)
    return hand_off


@transaction.atomic
def withdraw(occasion: Occasion) -> HandOff | None:
    """None if the customer was not waiting."""
    lock(occasion.conversation_id)
    hand_off = open_in(occasion.conversation_id)
    if hand_off is None or hand_off.status != Stage.WAITING:
        return None
    hand_off.status, hand_off.ended_at = Stage.WITHDRAWN, occasion.now
    hand_off.save()
    note(hand_off, "withdrawn", occasion.now, "customer", occasion.turn_id)
    return hand_off


def take(hand_off_id: UUID, user: User, now: datetime) -> None:
    with locked(hand_off_id) as hand_off:
        if hand_off.status == Stage.TAKEN and hand_off.taken_by == user:
            return
        if hand_off.status != Stage.WAITING:
            raise NotPossible("A colleague has this conversation." if hand_off.is_open else "This hand-off has ended.")
        start_duty(user, now)
        hand_off.status, hand_off.taken_by, hand_off.unanswered_since = Stage.TAKEN, user, now
        hand_off.save()
        post(hand_off, Said.JOINED, now, user)
        note(hand_off, "taken", now, user.get_username())


def write(hand_off_id: UUID, user: User, text: str, key: UUID, now: datetime) -> None:
    """Raises InvalidMessage for text that is empty or too long."""
    typed = read_message(text)
    with locked(hand_off_id) as hand_off:
        words = redacted(typed, Setting(code_test(hand_off.customer_id, now)))
        if hand_off.messages.filter(key=key).exists():
            return
        check_holder(hand_off, user)
        if hand_off.messages.count() >= MAX_MESSAGES:
            raise NotPossible(f"A hand-off can have up to {MAX_MESSAGES} messages.")
        hand_off.unanswered_since = None
        hand_off.save()
        message = post(hand_off, Said.MESSAGE, now, user, words=words, key=key)
        said = salted_digest(hand_off.conversation.salt, words)
        note(hand_off, "replied", now, user.get_username(), message=said, after=message.after)


def hand_back(hand_off_id: UUID, user: User, now: datetime) -> None:
    with locked(hand_off_id) as hand_off:
        check_holder(hand_off, user)
        hand_off.status, hand_off.ended_at = Stage.HANDED_BACK, now
        hand_off.save()
        post(hand_off, Said.HANDED_BACK, now, user)
        note(hand_off, "handed_back", now, user.get_username())


def check_holder(hand_off: HandOff, user: User) -> None:
    if hand_off.status != Stage.TAKEN or hand_off.taken_by != user:
        raise NotPossible("You do not have this conversation, so nothing was sent or changed.")


def abandoned(now: datetime) -> QuerySet[HandOff]:
    """Taken by somebody who has gone, or who has stopped answering."""
    gone = ~Q(taken_by__in=on_duty(now).values("user"))
    return HandOff.objects.filter(gone | Q(unanswered_since__lte=now - UNANSWERED_FOR), status=Stage.TAKEN)


def release_if_abandoned(hand_off: HandOff, now: datetime) -> None:
    if abandoned(now).filter(id=hand_off.id).exists():
        post(hand_off, Said.LEFT, now, hand_off.taken_by)
        hand_off.status, hand_off.taken_by = Stage.WAITING, None
        hand_off.unanswered_since = hand_off.unanswered_since or now
        hand_off.save()
        note(hand_off, "released", now)


def outlived(now: datetime) -> QuerySet[HandOff]:
    ticketed = HandOff.objects.filter(status=Stage.WAITING).exclude(ticket_reference="")
    return ticketed.filter(ticket_due_on__lt=business_date(now))


def lapse(hand_off: HandOff, now: datetime) -> None:
    if outlived(now).filter(id=hand_off.id).update(status=Stage.LAPSED, ended_at=now):
        note(hand_off, "lapsed", now)


def is_with_a_person(conversation_id: UUID, now: datetime) -> bool:
    """For a message that has just arrived, under the conversation's lock. If so, that person now owes an answer."""
    hand_off = open_in(conversation_id)
    if hand_off is None:
        return False
    # Not left to the sweeper: nobody should write to an empty chair.
    release_if_abandoned(hand_off, now)
    if hand_off.status == Stage.TAKEN and not hand_off.unanswered_since:
        hand_off.unanswered_since = now
        hand_off.save()
    return hand_off.status == Stage.TAKEN


def sweep(now: datetime) -> None:
    """Puts abandoned conversations back in the queue, and promises a ticket to whoever has waited in vain."""
    for hand_off_id in abandoned(now).values_list("id", flat=True)[:SWEEP_BATCH]:
        with locked(hand_off_id) as hand_off:
            release_if_abandoned(hand_off, now)
    for hand_off_id in outlived(now).values_list("id", flat=True)[:SWEEP_BATCH]:
        with locked(hand_off_id) as hand_off:
            lapse(hand_off, now)
    waiting = HandOff.objects.filter(status=Stage.WAITING, ticket_due_on=None)
    if on_duty(now).exists():
        waiting = waiting.filter(unanswered_since__lte=now - TICKET_AFTER)
    for hand_off_id in waiting.values_list("id", flat=True)[:SWEEP_BATCH]:
        with locked(hand_off_id) as hand_off:
            if hand_off.status == Stage.WAITING:
                promise_ticket(hand_off, now)
