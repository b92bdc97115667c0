"""Celery's entry points. A message only names an action, so losing or repeating one does no harm."""

import logging
from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis.exceptions import RedisError

from actions.completion import complete, sweep
from actions.keys import key_hash
from actions.notes import leave_note, notes_due
from integrations.sealing import seal, unseal

logger = logging.getLogger(__name__)


@shared_task  # type: ignore[untyped-decorator]
def complete_action(sealed_id: str) -> None:
    """Sealed, because Celery logs a task's arguments and the id is the idempotency key."""
    action_id = UUID(unseal(sealed_id))
    if wait := complete(action_id, timezone.now()):
        send_to_worker(action_id, wait)
    else:
        leave_note(action_id, timezone.now())


@shared_task  # type: ignore[untyped-decorator]
def sweep_actions() -> None:
    now = timezone.now()
    for action_id in [*sweep(now), *notes_due(now)]:
        send_to_worker(action_id)


def send_to_worker(action_id: UUID, after: timedelta | None = None) -> None:
    try:
        complete_action.apply_async([seal(str(action_id))], countdown=after and after.total_seconds(), retry=False)
    except (OperationalError, RedisError):
        logger.warning("The broker is down, so action %s is left for the sweeper", key_hash(action_id))
