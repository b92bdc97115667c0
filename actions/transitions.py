"""The one place where an action's status changes."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction

from actions.models import UNDER_WAY, PendingAction, Status
from audit.log import Entry, customer_chain, record

COMES_FROM = {
    Status.CONFIRMED: Status.PREPARED,
    Status.CANCELLED: Status.PREPARED,
    Status.EXPIRED: Status.PREPARED,
    Status.SUPERSEDED: Status.PREPARED,
    Status.COMMITTED: Status.CONFIRMED,
    Status.REJECTED: Status.CONFIRMED,
}


@transaction.atomic
def move(
    action: PendingAction,
    to: Status,
    now: datetime,
    *,
    turn_id: UUID | None = None,
    actor: str = "system",
    evidence: dict[str, Any] | None = None,
    **columns: Any,
) -> bool:
    """Says whether this call made the move. Either way, `action` is brought up to date."""
    # One conditional UPDATE: of any number of racing callers, in any process, exactly one changes the row.
    moved = PendingAction.objects.filter(id=action.id, status=COMES_FROM[to]).update(
        status=to, ended_at=None if to in UNDER_WAY else now, **columns
    )
    action.refresh_from_db()
    if moved:
        ending = {name: value for name in ("reason", "reference") if (value := getattr(action, name))}
        note(action, to.value, now, turn_id=turn_id, actor=actor, **ending, **evidence or {})
    return bool(moved)


def note(
    action: PendingAction, what: str, now: datetime, *, turn_id: UUID | None = None, actor: str = "system", **data: Any
) -> None:
    entry = Entry(f"action.{what}", {"kind": action.kind, **data}, actor, action.conversation_id, turn_id, action.id)
    record(customer_chain(action.customer_id), [entry], now)
