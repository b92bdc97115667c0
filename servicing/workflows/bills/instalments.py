"""Paying EMIs: what is overdue first, or else the next one. Only whole EMIs are taken, each with its charges."""

from collections.abc import Sequence
from itertools import accumulate

from pydantic import Field

from actions.consent import Subject
from finance.ledger import Row
from finance.money import Paise
from integrations.contracts.bills import InstalmentDue, PayInstalments, payable_rows, standing_bounces
from integrations.contracts.errors import System
from integrations.contracts.snapshots import LoanSnapshot
from policybook.rules import penal_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.records import Json
from servicing.workflows.bills import roles
from servicing.workflows.bills.funding import QUESTION, amount_heard, proofs_of, read_back
from servicing.workflows.loans import roles as loan_roles
from servicing.workflows.loans.selection import WhichLoan, running_loan, running_loan_to_change
from servicing.workflows.manifest import ActionType

KIND = PayInstalments.kind


class PayingEmi(WhichLoan):
    amount_text: str | None = Field(None, description="The customer's own words, only if they named an amount.")
    oldest_only: bool = Field(False, description="True if they want to pay only one of several overdue EMIs.")
    overdue_only: bool = Field(False, description="True if they asked to pay what is overdue, and not an EMI.")


@tool("Preparing your payment", changes_actions=True)
async def prepare_emi_payment(turn: TurnContext, args: PayingEmi) -> ToolResult:
    """Reads back a payment from the linked account: the overdue EMIs with their charges, or else the next EMI.

    It moves no money. Call it only when the customer asks to pay today, and never for a prepayment.
    """
    loan = await running_loan_to_change(turn, args.loan_id, KIND)
    amount = await amount_heard(
        turn, f"{'Overdue dues' if args.overdue_only else 'EMI'} of {loan.loan_id}", args.amount_text
    )
    if args.overdue_only and not loan.position(turn.today).emis_unpaid:
        return nothing_to_pay(turn, loan, "nothing_overdue")
    return await preview(turn, loan, amount, at_most=1 if args.oldest_only else None)


def nothing_to_pay(turn: TurnContext, loan: LoanSnapshot, status: str) -> ToolResult:
    details: Json = {"status": status, "can_pay_ahead": bool(payable_rows(loan, turn.today))}
    return ToolResult(System.LOANS, next_due(turn, loan), loan.loan_id, details=details)


def next_due(turn: TurnContext, loan: LoanSnapshot) -> list[Reading]:
    now = loan.position(turn.today)
    return [(loan_roles.OVERDUE_SINCE if now.emis_overdue else loan_roles.NEXT_DUE_ON, now.next_due_on)]


async def priced(turn: TurnContext, loan: LoanSnapshot, rows: Sequence[Row]) -> list[InstalmentDue]:
    penal, payments, dues = penal_terms(await turn.policy()), await turn.systems.payments(), []
    for row in rows:
        is_late, bounces = row.due_date < turn.today, standing_bounces(loan.loan_id, row.n, payments)
        gst = is_late * penal.gst + sum(each.gst for each in bounces)
        dues.append(
            InstalmentDue(row.n, row.payment, is_late * penal.charge, sum(each.charge for each in bounces), gst)
        )
    return dues


async def preview(turn: TurnContext, loan: LoanSnapshot, amount: Paise | None, at_most: int | None) -> ToolResult:
    rows = payable_rows(loan, turn.today)
    if not rows:
        return nothing_to_pay(turn, loan, "already_paid")
    dues, overdue = await priced(turn, loan, rows), sum(row.due_date < turn.today for row in rows)
    totals, count = list(accumulate(each.total for each in dues)), min(overdue or 1, at_most or len(rows))
    timing = "overdue" if overdue else "today" if rows[0].due_date == turn.today else "early"
    if amount in totals:
        count = totals.index(amount) + 1
    elif amount is not None:
        choices: list[Reading] = [(roles.PAYABLE, totals[count - 1]), (roles.OLDEST, totals[0] if count > 1 else None)]
        status = "more_than_due" if amount > totals[-1] else "not_whole_emis"
        return ToolResult(System.LOANS, choices, loan.loan_id, details={"status": status, "timing": timing})

    paying = tuple(dues[:count])
    emis = sum(each.amount for each in paying)
    charges = totals[count - 1] - emis
    facts: list[Reading] = [
        (loan_roles.LOAN_ID, loan.loan_id),
        (roles.EMI_DUE_ON, rows[0].due_date if count == 1 else None),
        (roles.EMIS, emis if charges else None),
        (roles.LATE_CHARGES, charges or None),
        (roles.LEFT_AFTER, sum(each.total for each in dues[count:]) or None),
    ]
    clauses = penal_terms(await turn.policy()).citations if charges else ()
    return await read_back(
        turn,
        lambda account_id: PayInstalments(account_id, loan.loan_id, loan.version, turn.today, paying),
        ToolResult(System.PAYMENTS, facts, loan.loan_id, clauses, {"timing": timing}),
        bill=f"{loan.loan_id}, EMI {', '.join(str(each.n) for each in paying)}",
        why="The oldest unpaid EMIs in the schedule, with any penal and bounce charges and GST.",
    )


async def preview_again(turn: TurnContext, command: PayInstalments) -> ToolResult:
    """Never moves on to a later EMI: one that has been paid meanwhile is reported as paid."""
    await turn.systems.loans(fresh=True)
    loan = await running_loan(turn, command.loan_id)
    if unpaid := sum(each.n > loan.emis_paid for each in command.instalments):
        return await preview(turn, loan, None, at_most=unpaid)
    return nothing_to_pay(turn, loan, "already_paid")


async def afterwards(turn: TurnContext, command: PayInstalments) -> list[Reading]:
    loan = await turn.systems.loan(command.loan_id, fresh=True)
    return [(loan_roles.OUTSTANDING, loan.position(turn.today).outstanding), *next_due(turn, loan)]


EMI_PAYMENT = ActionType(
    kind=KIND,
    tools=("prepare_emi_payment",),
    subject=Subject.EMI,
    question=QUESTION,
    preview_again=preview_again,
    afterwards=afterwards,
    proofs=proofs_of(KIND, "emi dues"),
)
