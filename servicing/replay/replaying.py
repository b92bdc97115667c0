"""Replays one turn."""

import logging
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.utils.timezone import localtime

from audit.log import Entry, customer_chain, record
from integrations.sealing import BrokenSeal
from servicing.languages.active import speaking
from servicing.languages.choice import Language
from servicing.models import Turn
from servicing.replay.comparison import clause, compare
from servicing.replay.report import Basis, Check, Replay, Topic
from servicing.replay.rerun import Rerun, rerun
from servicing.replay.stored import StoredTurn, load
from servicing.replay.trail_checks import check_sources, check_trail, intact

UNFINISHED = "This turn never finished, so no reply or inputs were stored. There are no figures to recompute."
ERASED = (
    "The words and inputs of this turn were erased on {:%-d %B %Y}, so its figures cannot be recomputed and its words "
    "cannot be checked. The figures were checked against the audit log, and the clauses worded again from the policy."
)
SEALED = (
    "The message held an account number or a UPI ID, and no key in KESTREL_SEALING_KEYS opens it now, so the figures "
    "cannot be recomputed. The turn was checked against the audit log."
)

logger = logging.getLogger(__name__)


def replay(row: Turn) -> Replay:
    """Blocks. It only reads, calls no system of record and no model, and does not raise for a damaged row."""
    checks: list[Check] = []
    limits: list[str] = []
    try:
        with speaking(Language.ENGLISH):
            # One by one, so that what was found before a failure is kept.
            for found in examine(load(Turn.objects.select_related("conversation").get(id=row.id))):
                limits.append(found) if isinstance(found, str) else checks.append(found)
    except BrokenSeal:
        limits.append(SEALED)
    except Exception as error:
        logger.info("Turn %s could not be replayed", row.id, exc_info=True)
        failure = f"It cannot be worked through ({type(error).__name__})"
        checks.append(Check(Topic.RECORD, "The stored turn", "Readable", failure, Basis.RECOMPUTED, False))
    return Replay(row.id, row.number, row.business_date, row.policy_version, tuple(checks), tuple(limits))


def note_replay(row: Turn, found: Replay, actor: str, now: datetime) -> None:
    """A replay shows a customer's figures, so each edge records who asked before it shows them."""
    data = {"conclusion": found.conclusion, "differences": len(found.differences)}
    entry = Entry("staff.replayed", data, actor, row.conversation_id, row.id)
    record(customer_chain(row.conversation.customer_id), [entry], now)


def examine(stored: StoredTurn) -> Iterator[Check | str]:
    """The checks, and a sentence for what cannot be replayed."""
    yield from check_trail(stored)
    if not stored.turn.finished:
        yield UNFINISHED
    elif stored.turn.erased_at:
        yield ERASED.format(localtime(stored.turn.erased_at))
        yield from (clause(citation, stored, None) for citation in stored.turn.citations)
    else:
        yield from check_sources(stored)
        earlier = Previews()
        previews = earlier.shown_in(stored)
        yield from compare(stored, async_to_sync(rerun)(stored, previews), previews)
        yield from earlier.checks


class Previews:
    """A receipt repeats its preview, so its figures come from a replay of the turn that made that."""

    def __init__(self) -> None:
        self.reruns: dict[UUID, Rerun | None] = {}
        self.checks: list[Check] = []

    def shown_in(self, stored: StoredTurn) -> dict[str, dict[str, Any]]:
        previews = {}
        shown = {str(call.details.get("action_id")) for call in stored.turn.calls if call.facts}
        for id, action in stored.actions.items():
            if id in shown and action.prepared_in != stored.turn.id and (again := self.of(action.prepared_in, stored)):
                # If that turn would now prepare nothing, none of the receipt's figures stands.
                made = again.prepared.get(id)
                previews[id] = made.preview if made else action.preview | {"facts": []}
        return previews

    def of(self, turn_id: UUID, later: StoredTurn) -> Rerun | None:
        if turn_id not in self.reruns:
            self.reruns[turn_id] = None
            row = later.row.conversation.turns.filter(id=turn_id, erased_at=None).exclude(outcome="").first()
            if row:
                stored = load(row)
                same = all(check.same for check in check_trail(stored))
                self.checks.append(intact(f"Turn {row.number}, which made the preview", same))
                self.reruns[turn_id] = async_to_sync(rerun)(stored, self.shown_in(stored))
        return self.reruns[turn_id]
