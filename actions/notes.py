"""The note that every committed action leaves in the CRM. It follows the receipt, and never holds it up."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from asgiref.sync import async_to_sync

from actions.completion import SWEEP_BATCH
from actions.keys import key_hash
from actions.models import NOTE_OWED, PendingAction
from integrations.contracts.errors import Refusal, SystemUnavailable
from integrations.gateway import gateway

RETRY_AFTER = timedelta(minutes=1)
MAX_LENGTH = 2_000

logger = logging.getLogger(__name__)


def note_text(action: PendingAction) -> str:
    """From the stored preview, so the note holds the figures that the customer agreed to."""
    what = action.kind.replace("_", " ").capitalize() + (f" on {action.subject}" if action.subject else "")
    heading = f"{what}, confirmed by the customer in the assistant. Reference {action.reference}."
    return "\n".join([heading, *action.preview.get("lines", ())])[:MAX_LENGTH]


def leave_note(action_id: UUID, now: datetime) -> None:
    """Safe to repeat and to race: the action's id is the note's key, so a lost reply cannot make a second note."""
    owed = PendingAction.objects.filter(NOTE_OWED, id=action_id)
    if (action := owed.first()) is None:
        return
    try:
        async_to_sync(gateway().bind(action.customer_id).add_note)(note_text(action), action.id)
    except (SystemUnavailable, Refusal):
        logger.info("The CRM did not take the note of action %s, so it is left for the sweeper", key_hash(action_id))
    else:
        owed.update(noted_at=now)


def notes_due(now: datetime) -> list[UUID]:
    """The committed actions whose note no worker is sending."""
    owed = PendingAction.objects.filter(NOTE_OWED)
    due = list(owed.filter(sweep_at__lte=now).order_by("sweep_at").values_list("id", flat=True)[:SWEEP_BATCH])
    owed.filter(id__in=due).update(sweep_at=now + RETRY_AFTER)
    return due
