"""Payments made and payments that failed."""

from collections.abc import Sequence

from finance.money import plain
from integrations.contracts.errors import System
from integrations.contracts.snapshots import BounceReason, LoanSnapshot, PaymentSnapshot
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.workflows.loans import roles
from servicing.workflows.loans.selection import WhichLoan, reconciled_loan

MAX_ROWS = 24
MAX_BOUNCES = 3
REASONS = {
    BounceReason.TECHNICAL: "a technical fault",
    BounceReason.INSUFFICIENT_FUNDS: "insufficient funds",
}


def payment_facts(loan: LoanSnapshot, payments: Sequence[PaymentSnapshot]) -> list[Reading]:
    """The last payment that went through, then the latest failures, each as its date, amount and reason."""
    own = [payment for payment in payments if payment.loan_id == loan.loan_id]
    last = next((payment for payment in own if not payment.bounce_reason), None)
    bounces = [(payment, REASONS[payment.bounce_reason]) for payment in own if payment.bounce_reason]
    facts: list[Reading] = [(roles.LAST_PAID, last.amount), (roles.LAST_PAID_ON, last.on)] if last else []
    facts.append((roles.BOUNCES, len(bounces)))
    for bounce, reason in bounces[:MAX_BOUNCES]:
        facts += [(roles.BOUNCED_ON, bounce.on), (roles.BOUNCE_AMOUNT, bounce.amount), (roles.BOUNCE_REASON, reason)]
    return facts


@tool("Looking up your payments")
async def get_payment_history(turn: TurnContext, args: WhichLoan) -> ToolResult:
    """Recent payments on a loan, with any that failed and why."""
    loan = await reconciled_loan(turn, args.loan_id)
    payments = [payment for payment in await turn.systems.payments() if payment.loan_id == loan.loan_id]
    return ToolResult(
        System.PAYMENTS,
        payment_facts(loan, payments),
        loan.loan_id,
        details={"status": "found" if payments else "none"},
        card="payments" if payments else None,
        data={
            "rows": [
                {
                    "on": payment.on.isoformat(),
                    "kind": payment.kind.value,
                    "instalment": payment.instalment,
                    "amount": plain(payment.amount),
                    "failed_for": payment.bounce_reason and REASONS[payment.bounce_reason],
                    "reference": payment.reference,
                }
                for payment in payments[:MAX_ROWS]
            ],
            "older": max(0, len(payments) - MAX_ROWS),
        },
    )
