"""Which of the customer's loans a tool is about."""

from pydantic import Field

from integrations.contracts.errors import Forbidden
from integrations.contracts.snapshots import LoanSnapshot
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolError
from servicing.records import ErrorCode
from servicing.workflows.proposals import withdraw


class WhichLoan(Arguments):
    loan_id: str | None = Field(None, description="Leave it out unless the customer has several loans or names one.")


async def chosen_loan(turn: TurnContext, loan_id: str | None) -> LoanSnapshot:
    if loan_id:
        return await turn.systems.loan(loan_id)
    loans = await turn.systems.loans()
    if not loans:
        raise Forbidden
    candidates = [loan for loan in loans if not loan.position(turn.today).closed] or loans
    if len(candidates) > 1:
        raise ToolError(ErrorCode.WHICH_LOAN, "Ask which loan they mean.", loans=[loan.loan_id for loan in candidates])
    return candidates[0]


async def reconciled_loan(turn: TurnContext, loan_id: str | None) -> LoanSnapshot:
    """A figure computed from terms that do not reproduce the lender's ledger would be a plausible wrong number."""
    loan = await chosen_loan(turn, loan_id)
    if not loan.reconciled:
        message = "This loan's figures are being checked, so nothing can be worked out for it. Offer a person."
        raise ToolError(ErrorCode.NOT_RECONCILED, message, loan=loan.loan_id)
    return loan


async def running_loan(turn: TurnContext, loan_id: str | None) -> LoanSnapshot:
    loan = await reconciled_loan(turn, loan_id)
    if loan.position(turn.today).closed:
        raise ToolError(ErrorCode.LOAN_CLOSED, "This loan is fully repaid.", loan=loan.loan_id)
    return loan


async def running_loan_to_change(turn: TurnContext, loan_id: str | None, kind: str) -> LoanSnapshot:
    """Withdraws the earlier preview of this kind, and reads the loan afresh: a stale preview could only be rejected."""
    loan = await running_loan(turn, loan_id)
    await withdraw(turn, kind, loan.loan_id)
    await turn.systems.loans(fresh=True)
    return await running_loan(turn, loan.loan_id)
