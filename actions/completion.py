"""The worker's side of an action: send the confirmed command until its system gives an answer."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import F
from django.dispatch import Signal

from actions.claims import claim
from actions.keys import key_hash
from actions.models import PendingAction, Status
from actions.transitions import move, note
from integrations.contracts.errors import Refusal, SystemUnavailable
from integrations.gateway import gateway

SWEEP_AFTER = timedelta(seconds=15)
LONGEST_WAIT = timedelta(minutes=5)
FLAG_AFTER = timedelta(minutes=15)
SWEEP_BATCH = 500

# Sent with `action`, once, when a confirmed action is committed or rejected or a preview expires.
action_ended = Signal()

logger = logging.getLogger(__name__)


def complete(action_id: UUID, now: datetime) -> timedelta | None:
    """One attempt. Returns how long to wait before the next, if the outcome is still unknown."""
    with claim(action_id) as ours:
        action = PendingAction.objects.filter(id=action_id, status=Status.CONFIRMED).first()
        if action is None or not ours:
            return None
        wait = min(timedelta(seconds=2 ** min(action.attempts, 16)), LONGEST_WAIT)
        # Written first, so that the sweeper comes back to this action if the worker dies in the call below.
        PendingAction.objects.filter(id=action_id).update(attempts=F("attempts") + 1, sweep_at=now + wait + SWEEP_AFTER)
        try:
            receipt = async_to_sync(gateway().bind(action.customer_id).execute)(action.command, action.id)
        except SystemUnavailable:
            # Not a failure: the command may have been applied. The same key will find its receipt.
            return wait
        except Refusal as refusal:
            ended = move(action, Status.REJECTED, now, reason=refusal.code.value)
        else:
            ended = move(action, Status.COMMITTED, now, reference=receipt.reference)
    if ended:
        action_ended.send_robust(PendingAction, action=action)
    return None


def sweep(now: datetime) -> list[UUID]:
    """Expires old previews, flags what cannot end, and returns the confirmed actions that no worker is finishing."""
    for action in PendingAction.objects.filter(status=Status.PREPARED, expires_at__lte=now)[:SWEEP_BATCH]:
        if move(action, Status.EXPIRED, now):
            action_ended.send_robust(PendingAction, action=action)

    unfinished = PendingAction.objects.filter(status=Status.CONFIRMED)
    unflagged = unfinished.filter(flagged_at=None)
    for action in unflagged.filter(confirmed_at__lte=now - FLAG_AFTER)[:SWEEP_BATCH]:
        with transaction.atomic():
            if unflagged.filter(id=action.id).update(flagged_at=now):
                note(action, "flagged", now, attempts=action.attempts)
                logger.error("Action %s has no outcome after %d attempts", key_hash(action.id), action.attempts)

    due = list(unfinished.filter(sweep_at__lte=now).order_by("sweep_at").values_list("id", flat=True)[:SWEEP_BATCH])
    # Put off, so that a backlog in the broker is not doubled by every sweep.
    unfinished.filter(id__in=due).update(sweep_at=now + SWEEP_AFTER)
    return due
