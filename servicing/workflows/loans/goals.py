"""Goal seeking. A planner passes the customer's words for the goal, and code finds the amount, again for a booking."""

from dataclasses import replace
from datetime import date

from pydantic import Field

from finance.goals import EmiUnder, FinishBy, Goal, prepayment_needed
from finance.money import Paise
from finance.words.deadlines import find_deadlines
from integrations.contracts.errors import System
from integrations.contracts.snapshots import LoanSnapshot
from policybook.rules import prepayment_terms
from policybook.rules.prepayment import PREPAYMENT_LIMITS
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolError, ToolResult, tool
from servicing.facts import Reading
from servicing.records import ErrorCode
from servicing.workflows.amounts import amount_said
from servicing.workflows.loans import planning_roles, roles
from servicing.workflows.loans.prepayment import PART_PREPAYMENT, Option, preview, quote_for
from servicing.workflows.loans.selection import WhichLoan, running_loan, running_loan_to_change


class WhatGoal(WhichLoan):
    finish_by_text: str | None = Field(None, description="The customer's own words for when to finish, copied exactly.")
    emi_under_text: str | None = Field(
        None, description="Or their own words for the amount that the EMI must be under."
    )


@tool("Working out what to prepay")
async def solve_prepayment_goal(turn: TurnContext, args: WhatGoal) -> ToolResult:
    """The smallest prepayment today that ends the loan by a date, or brings the EMI under an amount. It books nothing.

    If the rules do not allow that much, it gives the best that they do allow.
    """
    loan = await running_loan(turn, args.loan_id)
    return (await solve(turn, loan, goal_said(turn, loan, args)))[0]


@tool("Preparing your prepayment", changes_actions=True)
async def prepare_goal_prepayment(turn: TurnContext, args: WhatGoal) -> ToolResult:
    """Shows a confirmation card for the prepayment that solve_prepayment_goal found. Pass the same words again.

    For a goal that is out of reach, book the best allowed with prepare_prepayment and use_maximum.
    """
    loan = await running_loan_to_change(turn, args.loan_id, PART_PREPAYMENT.kind)
    goal = goal_said(turn, loan, args)
    found, amount = await solve(turn, loan, goal)
    return found if amount is None else await preview(turn, loan, amount, option_for(goal))


def goal_said(turn: TurnContext, loan: LoanSnapshot, args: WhatGoal) -> Goal:
    if args.emi_under_text and not args.finish_by_text:
        return EmiUnder(amount_said(turn, args.emi_under_text))
    if args.finish_by_text and not args.emi_under_text:
        return FinishBy(deadline_said(turn, args.finish_by_text, loan.schedule.ends_on))
    raise ToolError(ErrorCode.INVALID_ARGUMENTS, "Give finish_by_text or emi_under_text, one of the two.")


def deadline_said(turn: TurnContext, words: str, ends_on: date) -> date:
    """The words only point at the date: "by", "before" or "sooner" is read from the customer's message."""
    pointed_at = find_deadlines(f"by {words}", turn.today, ends_on)
    if len(pointed_at) != 1:
        raise ToolError(ErrorCode.UNCLEAR_DATE, "These words are not one clear date. Ask for the month and year.")
    for message in (turn.message, *(past.message for past in reversed(turn.history))):
        for said in find_deadlines(message, turn.today, ends_on):
            if said.words == pointed_at[0].words:
                return said.on
    raise ToolError(ErrorCode.INVALID_ARGUMENTS, "The customer never said this date. Use their own words.")


def option_for(goal: Goal) -> Option:
    return "keep_emi" if isinstance(goal, FinishBy) else "keep_tenure"


async def solve(turn: TurnContext, loan: LoanSnapshot, goal: Goal) -> tuple[ToolResult, Paise | None]:
    """What to show, and the amount if one that is allowed meets the goal."""
    policy, now, option = await turn.policy(), loan.position(turn.today), option_for(goal)
    wanted: Reading = (
        (planning_roles.GOAL_DATE, goal.on) if isinstance(goal, FinishBy) else (planning_roles.GOAL_EMI, goal.amount)
    )
    standing: list[Reading] = [wanted, (roles.EMI, now.emi), (roles.ENDS_ON, now.ends_on)]
    if goal.is_met(now):
        return ToolResult(
            System.LOANS, standing, loan.loan_id, details={"status": "already_met", "option": option}
        ), None

    limits = prepayment_terms(loan.facts(turn.today), None, policy, turn.today)
    needed = prepayment_needed(loan.schedule, turn.today, goal) if limits.allowed else None
    reached = needed is not None and needed <= limits.max_allowed
    amount = max(needed, limits.min_allowed) if needed and reached else limits.max_allowed
    quote = await quote_for(turn, loan, amount if limits.allowed else None)
    if isinstance(quote, ToolResult):
        return quote, None
    shown = ToolResult(
        System.LOANS,
        [
            *standing,
            (planning_roles.NEEDED, None if needed == amount else needed),
            *quote.cost_facts,
            *quote.option_facts(option),
        ],
        loan.loan_id,
        [replace(each, blocks=not reached and each.id == PREPAYMENT_LIMITS.id) for each in quote.terms.citations],
        details={
            "status": "reached" if reached else "out_of_reach",
            "option": option,
            "amount_is": "what_it_needs" if needed == amount else "the_minimum" if reached else "the_maximum",
        },
        card="prepayment_goal",
    )
    return shown, amount if reached else None
