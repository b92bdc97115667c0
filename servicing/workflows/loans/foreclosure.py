"""What it costs to close a loan."""

from finance.money import Paise
from finance.overdue import Charge, overdue_dues
from finance.payoff import foreclosure_quote
from integrations.contracts.errors import System
from integrations.contracts.snapshots import LoanSnapshot
from policybook.parameters import Policy
from policybook.rules import bounce_terms, foreclosure_terms, penal_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.workflows.loans import roles
from servicing.workflows.loans.selection import WhichLoan, running_loan


@tool("Working out the cost of closing")
async def quote_foreclosure(turn: TurnContext, args: WhichLoan) -> ToolResult:
    """What it costs to close a loan today, item by item. It books nothing."""
    loan = await running_loan(turn, args.loan_id)
    policy = await turn.policy()
    terms = foreclosure_terms(loan.facts(turn.today), policy, turn.today)
    if not terms.allowed:
        blocking = [clause for clause in terms.citations if clause.blocks]
        lock_in: list[Reading] = [(roles.LOCK_IN_ENDS_ON, terms.lock_in_ends_on)]
        return ToolResult(System.LOANS, lock_in, loan.loan_id, blocking, {"status": "refused"}, card="foreclosure")

    quote = foreclosure_quote(loan.schedule, loan.emis_paid, turn.today, terms.charge_pct, terms.gst_pct)
    late_charges = await unpaid_charges(turn, loan, policy)
    facts: list[Reading] = [
        (roles.FORECLOSURE_ON, turn.today),
        (roles.FORECLOSURE_PRINCIPAL, quote.principal),
        (roles.FORECLOSURE_UNPAID, quote.unpaid_interest or None),
        (roles.FORECLOSURE_PENAL, late_charges or None),
        (roles.ACCRUED_INTEREST, quote.accrued_interest),
        (roles.ACCRUED_DAYS, quote.days),
        (roles.FORECLOSURE_REFUND, quote.interest_refund or None),
        (roles.FORECLOSURE_CHARGE, quote.charge),
        (roles.FORECLOSURE_CHARGE_RATE, terms.charge_pct or None),
        (roles.FORECLOSURE_GST, quote.gst),
        (roles.FORECLOSURE_TOTAL, quote.total + late_charges),
        (roles.NEXT_CHARGE_RATE, terms.next_slab_pct),
        (roles.CHARGE_DROPS_ON, terms.next_slab_on),
    ]
    return ToolResult(
        System.LOANS,
        facts,
        loan.loan_id,
        [*terms.citations, *(penal_terms(policy).citations if late_charges else ())],
        details={"status": "quoted", "cooling_off": terms.cooling_off},
        card="foreclosure",
    )


async def unpaid_charges(turn: TurnContext, loan: LoanSnapshot, policy: Policy) -> Paise:
    """Penal and bounce charges, with GST. Those of a settled instalment were paid with it."""
    if not loan.position(turn.today).emis_unpaid:
        return 0
    bounces = sum(
        payment.loan_id == loan.loan_id and bool(payment.bounce_reason) and (payment.instalment or 0) > loan.emis_paid
        for payment in await turn.systems.payments()
    )
    penal, bounce = (Charge(t.charge, t.gst_pct) for t in (penal_terms(policy), bounce_terms(False, policy)))
    dues = overdue_dues(loan.schedule, loan.emis_paid, turn.today, penal, bounce, bounces)
    return dues.penal_charges + dues.bounce_charges + dues.gst
