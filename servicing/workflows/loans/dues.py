"""What is owed on missed EMIs. A pay-off collects the same charges."""

from finance.money import plain
from finance.overdue import Charge, OverdueDues, overdue_dues
from integrations.contracts.errors import System
from integrations.contracts.snapshots import LoanSnapshot
from policybook.parameters import Policy
from policybook.rules import penal_terms
from servicing.agent.context import Enquiring, TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.workflows.loans import arrears_roles, roles
from servicing.workflows.loans.selection import WhichLoan, reconciled_loan


async def dues_of(turn: Enquiring, loan: LoanSnapshot, policy: Policy, *, with_todays: bool = False) -> OverdueDues:
    """A bounce costs what was levied on its day, and is paid with its instalment.

    Today's instalment is not overdue, so neither is its bounce charge. A pay-off asks for it `with_todays`.
    """
    payments = await turn.systems.payments() if loan.position(turn.today).emis_unpaid else ()
    unpaid = [
        bounce
        for bounce in payments
        if bounce.loan_id == loan.loan_id and bounce.bounce_reason and not bounce.is_reversed
        if (bounce.instalment or 0) > loan.emis_paid
        if with_todays or loan.terms.due_date(bounce.instalment or 0) < turn.today
    ]
    penal = penal_terms(policy)
    return overdue_dues(
        loan.schedule,
        loan.emis_paid,
        turn.today,
        Charge(penal.charge, penal.gst_pct),
        bounce_charges=sum(bounce.charge for bounce in unpaid),
        bounce_gst=sum(bounce.gst for bounce in unpaid),
    )


@tool("Adding up what is overdue")
async def get_overdue_dues(turn: TurnContext, args: WhichLoan) -> ToolResult:
    """What it takes to bring a loan up to date today: missed EMIs, penal and bounce charges and GST, item by item."""
    loan = await reconciled_loan(turn, args.loan_id)
    policy = await turn.policy()
    dues = await dues_of(turn, loan, policy)
    if not dues.instalments:
        return ToolResult(System.LOANS, subject=loan.loan_id, details={"status": "none"})
    facts: list[Reading] = [
        (arrears_roles.DUES_TOTAL, dues.total),
        (roles.EMIS_OVERDUE, len(dues.instalments)),
        (roles.OVERDUE_SINCE, dues.instalments[0].due_date),
        (arrears_roles.DAYS_OVERDUE, dues.instalments[0].days_overdue),
        (roles.OVERDUE_AMOUNT, dues.principal + dues.interest),
        (arrears_roles.DUES_PRINCIPAL, dues.principal),
        (arrears_roles.DUES_INTEREST, dues.interest),
        (arrears_roles.DUES_PENAL, dues.penal_charges or None),
        (arrears_roles.DUES_BOUNCE, dues.bounce_charges or None),
        (arrears_roles.DUES_GST, dues.gst or None),
    ]
    return ToolResult(
        System.LOANS,
        facts,
        loan.loan_id,
        penal_terms(policy).citations,
        details={"status": "overdue"},
        card="overdue_dues",
        data={
            "rows": [
                {"n": each.n, "due_on": each.due_date.isoformat(), "payment": plain(each.principal + each.interest)}
                for each in dues.instalments
            ]
        },
    )
