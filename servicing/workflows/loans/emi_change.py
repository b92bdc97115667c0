"""Why an EMI is not what it was."""

from finance.money import plain
from finance.position import emi_changes
from finance.terms import Prepayment, Rescheduling
from integrations.contracts.errors import System
from policybook.rules import RateType, reset_terms
from policybook.rules.prepayment import PREPAYMENT_EFFECT
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.workflows.loans import roles
from servicing.workflows.loans.selection import WhichLoan, running_loan

CHART_INSTALMENTS = 6


@tool("Checking what changed your EMI")
async def explain_emi_change(turn: TurnContext, args: WhichLoan) -> ToolResult:
    """The latest change to the EMI: before, after, the reason and how it works. Says so if it has never changed."""
    loan = await running_loan(turn, args.loan_id)
    policy = await turn.policy()
    changes = [c for c in emi_changes(loan.schedule) if c.emi_before != c.emi_after and c.on <= turn.today]
    if not changes:
        now = loan.position(turn.today)
        return ToolResult(
            System.LOANS,
            [(roles.EMI, now.emi), (roles.ANNUAL_RATE, now.annual_rate_pct), (roles.RATE_TYPE, loan.rate_type.value)],
            loan.loan_id,
            clauses=reset_terms(policy).citations if loan.rate_type is RateType.FLOATING else (),
            details={"status": "unchanged"},
        )

    change = changes[-1]
    facts: list[Reading] = [
        (roles.EMI_BEFORE, change.emi_before),
        (roles.EMI_AFTER, change.emi_after),
        (roles.EMI_DIFFERENCE, abs(change.emi_after - change.emi_before)),
        (roles.CHANGED_ON, change.on),
        (roles.FIRST_CHANGED_DUE_ON, change.first_due_on),
    ]
    if isinstance(change.event, Prepayment):
        cause, clauses = "prepayment", [PREPAYMENT_EFFECT.cite(policy)]
        facts.append((roles.CHANGE_PREPAID, change.event.amount))
    elif isinstance(change.event, Rescheduling):
        cause, clauses = "choice_after_reset", list(reset_terms(policy).citations)
    else:
        cause, clauses = "rate_reset", list(reset_terms(policy).citations)
        reason = next((reset.reason for reset in reversed(loan.resets) if reset.on == change.on), "")
        facts += [
            (roles.RATE_BEFORE, change.rate_before),
            (roles.RATE_AFTER, change.rate_after),
            (roles.CHANGE_REASON, reason or None),
        ]
    first = loan.schedule.due_by(change.first_due_on) - 1
    around = loan.schedule.rows[max(0, first - CHART_INSTALMENTS) : first + CHART_INSTALMENTS]
    return ToolResult(
        System.LOANS,
        facts,
        loan.loan_id,
        clauses,
        details={"status": "rose" if change.emi_after > change.emi_before else "fell", "cause": cause},
        card="emi_change",
        data={"steps": [[row.due_date.isoformat(), plain(row.emi)] for row in around]},
    )
