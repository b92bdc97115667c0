"""The prepayment that reaches a goal, or the nearest that the rules allow."""

from dataclasses import replace

from django.utils.translation import gettext as _

from policybook.rules.prepayment import PREPAYMENT_LIMITS
from servicing.agent.context import TurnContext
from servicing.records import Json, Outcome, Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Offer
from servicing.workflows.loans import planning_roles
from servicing.workflows.loans.slots import MAXIMUM
from servicing.workflows.loans.wording import prepayment


def which_goal() -> Answer:
    return Answer([_("By when would you like to finish, or what should your EMI be under?")], Outcome.ASKED)


def unclear_date(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    return Answer([_("I want to be sure of the date."), _("Which month and year do you mean?")], Outcome.ASKED)


def answer(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say, status = Drafts.of(result), result.details["status"]
    if status not in ("already_met", "reached", "out_of_reach"):
        return prepayment.answer(turn, result, Ask("prepay"))
    by_date, option = say.has(planning_roles.GOAL_DATE), str(result.details["option"])
    loan: Json = {ACCOUNTS: [result.subject]}
    goal = {"when": result.arguments["finish_by_text"]} if by_date else {"amount": result.arguments["emi_under_text"]}
    solved = Ask("prepay_goal", loan | goal | {"solved": True})
    if status == "already_met":
        if by_date:
            say.add(_("You don't need to prepay for that, as your loan ends on {loan.ends_on}."))
        else:
            say.add(_("You don't need to prepay for that, as your EMI is {loan.emi}."))
        return Answer(say.sentences, leads_to=solved)

    if status == "reached":
        within_reach(say, by_date)
        question = _("Would you like me to prepare it for you to confirm?")
        booking = replace(solved, slots=solved.slots | {"book": True})
    else:
        out_of_reach(say)
        question = _("Would you like me to prepare that prepayment instead?")
        booking = Ask("prepay", loan | {"amount": MAXIMUM, "option": option, "book": True})
    if by_date:
        say.add(_("With that prepayment and the same EMI, your loan would end on {prepayment.keep_emi.ends_on}."))
    else:
        say.add(_("With that prepayment and the same tenure, your EMI would be {prepayment.keep_tenure.emi}."))
    prepayment.cost(say, [option])
    return Answer(say.sentences, offer=Offer(question, booking), leads_to=solved)


def within_reach(say: Drafts, by_date: bool) -> None:
    if by_date:
        say.add(_("To finish by {goal.finish_by}, prepay {prepayment.amount} today."))
    else:
        say.add(_("For an EMI under {goal.emi_under}, prepay {prepayment.amount} today."))
    if say.has(planning_roles.NEEDED):
        say.add(_("Less would do, but that is the smallest prepayment allowed {clause}."), PREPAYMENT_LIMITS.id)


def out_of_reach(say: Drafts) -> None:
    if say.has(planning_roles.NEEDED):
        say.add(_("That goal is out of reach today, as it needs a prepayment of {goal.needed}."))
    else:
        say.add(_("No part-prepayment can do that, short of closing the loan."))
    say.add(_("The most you can prepay today is {prepayment.max_allowed} {clause}."), PREPAYMENT_LIMITS.id)
