"""The tool call that each kind of ask comes to, for one loan."""

from servicing.agent.context import TurnContext
from servicing.agent.dispatch import Request
from servicing.records import Json
from servicing.workflows.intents import Ask, Step
from servicing.workflows.loans.references import loans_of
from servicing.workflows.loans.slots import MAXIMUM
from servicing.workflows.loans.wording.goals import which_goal


def from_context(turn: TurnContext, ask: Ask, which: Json) -> Step:
    # After a booking in this very turn, the context's figures are out of date.
    current = (loan for loan in loans_of(turn) if loan.facts[0].id in turn.facts)
    return next((loan for loan in current if loan.subject == which.get("loan_id")), Request("get_loan_details", which))


def overdue(turn: TurnContext, ask: Ask, which: Json) -> Step:
    """The charges need the payments system, so they are itemised only when something is overdue."""
    loan = next((loan.details for loan in loans_of(turn) if loan.subject == which.get("loan_id")), {})
    if loan.get("status") == "overdue" and loan["reconciled"] and not ask.slots.get("briefly"):
        return Request("get_overdue_dues", which)
    return from_context(turn, ask, which)


def is_for_today(ask: Ask) -> bool:
    return bool(ask.slots.get("book")) and not ask.slots.get("later")


def prepay(turn: TurnContext, ask: Ask, which: Json) -> Step:
    amount, option = ask.slots.get("amount"), ask.slots.get("option")
    how_much: Json = {"use_maximum": True} if amount == MAXIMUM else {"amount_text": amount} if amount else {}
    if is_for_today(ask):
        return Request("prepare_prepayment", which | how_much | ({"option": option} if option else {}))
    return Request("simulate_prepayment", which | how_much)


def prepay_goal(turn: TurnContext, ask: Ask, which: Json) -> Step:
    slots = ask.slots
    goal: Json
    if slots.get("when") and not slots.get("emi"):
        goal = {"finish_by_text": slots["when"]}
    elif emi := emi_in(ask):
        goal = {"emi_under_text": emi}
    else:
        return which_goal()
    # The customer sees the amount before they are asked to confirm it.
    book = slots.get("book") and slots.get("solved")
    return Request("prepare_goal_prepayment" if book else "solve_prepayment_goal", which | goal)


def emi_in(ask: Ask) -> str | None:
    words = ask.slots.get("emi") or ask.slots.get("amount")
    return str(words) if words and words != MAXIMUM else None


def foreclose(turn: TurnContext, ask: Ask, which: Json) -> Step:
    return Request("prepare_foreclosure" if is_for_today(ask) else "quote_foreclosure", which)


def cooling_off(turn: TurnContext, ask: Ask, which: Json) -> Step:
    wanted = ask.slots.get("book") is not False and not ask.slots.get("later")
    return Request("prepare_foreclosure" if wanted else "quote_foreclosure", which | {"cooling_off": True})


def dispute_bounce(turn: TurnContext, ask: Ask, which: Json) -> Step:
    when, pick = ask.slots.get("when"), ask.slots.get("bounce")
    given: Json = {"date_text": when, "latest": pick == "latest", "reason": None if pick == "latest" else pick}
    return Request("prepare_bounce_dispute", which | {name: value for name, value in given.items() if value})


def reset_options(turn: TurnContext, ask: Ask, which: Json) -> Step:
    choice = ask.slots.get("choice")
    # "Keep my EMI at 18,000" names the old EMI, and asks for no mix.
    emi = emi_in(ask) if choice in (None, "mix") else None
    mix: Json = {"emi_text": emi} if emi else {}
    if choice and ask.slots.get("book") is not False:
        return Request("prepare_reset_choice", which | mix | {"option": choice})
    return Request("get_reset_options", which | mix)
