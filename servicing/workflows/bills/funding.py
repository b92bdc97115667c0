"""The last step of any bill: whether the linked account can pay it, and its read-back."""

from collections.abc import Callable
from dataclasses import replace

from finance.money import Paise, format_inr
from integrations.contracts.bills import BillCommand
from integrations.contracts.transfers import AccountState
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolError, ToolResult
from servicing.facts import Reading
from servicing.guard.evidence import Proof
from servicing.payments.evidence_log import Heard, Purpose, Resolved, Slot, log_evidence, log_read_back
from servicing.workflows.amounts import amount_said
from servicing.workflows.bills import roles
from servicing.workflows.proposals import propose

QUESTION = "Shall I make this payment? Say yes, or press Confirm."


def proofs_of(kind: str, bill: str) -> tuple[Proof, ...]:
    """Only a payment is "done": that word beside the bill's own name may be about a block or a new EMI."""
    done = "made received debited credited done complete completed successful processed through bhugtan भुगतान"
    return Proof(kind, verbs="paid jama जमा", about=bill), Proof(kind, verbs=done, about="payment bhugtan भुगतान")


async def amount_heard(turn: TurnContext, bill: str, words: str | None) -> Paise | None:
    """Puts the request on record, whatever comes of it."""
    await log_evidence(turn, Purpose.BILL, [Heard(Slot.BILL, turn.message, bill, "")])
    if not words:
        return None
    try:
        amount = amount_said(turn, words)
    except ToolError:
        await log_evidence(turn, Purpose.BILL, [Heard(Slot.AMOUNT, words, "", "Not one clear amount that was said.")])
        raise
    await log_evidence(turn, Purpose.BILL, [Heard(Slot.AMOUNT, words, format_inr(amount), "Read as rupees.")])
    return amount


async def read_back(
    turn: TurnContext, command_from: Callable[[str], BillCommand], preview: ToolResult, *, bill: str, why: str
) -> ToolResult:
    """`command_from` takes the linked account's id. `bill` and `why` tell staff what the request resolved to."""
    account = await turn.systems.linked_account(fresh=True)
    if account is None:
        return ToolResult(preview.system, subject=preview.subject, details={"status": "no_linked_account"})
    command = command_from(account.account_id)
    resolved = [
        Resolved(Slot.BILL, bill, "The customer's own account."),
        Resolved(Slot.AMOUNT, format_inr(command.amount), why),
    ]
    await log_evidence(turn, Purpose.BILL, resolved)
    facts: list[Reading] = [(roles.AMOUNT, command.amount), (roles.LINKED_ENDING, account.ending)]
    if account.state is not AccountState.ACTIVE:
        return ToolResult(command.system, facts, preview.subject, details={"status": f"linked_{account.state}"})
    if account.balance < command.amount:
        facts.append((roles.LINKED_BALANCE, account.balance))
        return ToolResult(command.system, facts, preview.subject, details={"status": "not_enough_funds"})
    proposed = await propose(turn, command, replace(preview, facts=[*facts, *preview.facts]))
    await log_read_back(turn, Purpose.BILL, proposed)
    return proposed
