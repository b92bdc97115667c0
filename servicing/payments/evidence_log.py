"""Keeps what was heard about a payment apart from what it resolved to, and numbers its read-backs.

A tool calls `log_evidence` whatever its outcome, and `log_read_back` on what `propose` returned:

    await log_evidence(turn, Purpose.TRANSFER, [
        Heard(Slot.AMOUNT, "five thousand", "₹5,000", "Read as a number in words."),
        *heard_spelt(ifsc),
        Resolved(Slot.PAYEE, "Rakesh Kumar, account ending 1842", "The only match at that branch.", candidates),
    ])
    await log_read_back(turn, Purpose.TRANSFER, result := await propose(turn, command, preview))

A tool holds no id between turns. Steps join the conversation's open attempt for that purpose, which ends when its last
read-back is confirmed or cancelled. The confirmation is recorded by the action, so it needs no call.
"""

from collections.abc import Iterable
from uuid import UUID

from integrations.database import off_loop
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult
from servicing.models import Purpose, Slot
from servicing.payments.evidence_store import Heard, Resolved, add_read_back, add_steps
from servicing.payments.spelling import Spelt
from servicing.workflows.proposals import occasion

__all__ = ["Heard", "Purpose", "Resolved", "Slot", "heard_spelt", "log_evidence", "log_read_back"]


def heard_spelt(spelt: Spelt) -> list[Heard]:
    """An identifier's observations, with each correction after what it corrects."""
    *before, last = spelt.heard
    slot, problem = Slot(spelt.kind.value), [spelt.problem.value] if spelt.problem else []
    heard = [Heard(slot, each.words, each.value, " ".join(each.notes)) for each in before]
    return [*heard, Heard(slot, last.words, spelt.value, " ".join([*last.notes, *problem]))]


async def log_evidence(
    turn: TurnContext, purpose: Purpose, steps: Iterable[Heard | Resolved], *, fresh: bool = False
) -> UUID:
    """Returns the attempt's id. `fresh` begins a new attempt, for a request that owes nothing to the one before.

    A step that repeats its slot's last is skipped, so a tool may pass everything that it knows on every call. Words
    that give a slot another value are marked as correcting the earlier ones.
    """
    return await off_loop(add_steps)(occasion(turn), purpose, list(steps), fresh=fresh)


async def log_read_back(turn: TurnContext, purpose: Purpose, proposed: ToolResult) -> int:
    """Returns the read-back's number, from 1. The reply and card that the customer got are added as the turn ends.

    Call it for every new action, including one that is previewed again. Showing the same action again needs no call.
    """
    return await off_loop(add_read_back)(occasion(turn), purpose, UUID(str(proposed.details["action_id"])))
