"""A card's balance, limit and rate, its statement, and its interest."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Result
from servicing.workflows.cards import roles
from servicing.workflows.drafts import Drafts
from servicing.workflows.intents import Answer, Ask


def answer(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    match ask.intent:
        case "card_balance":
            balance(say)
        case "card_limit":
            limit(say)
        case "card_rate":
            say.add(_("The interest rate on your card is {card.annual_rate_pct} a year."))
            say.add(_("It applies only when you don't pay a statement in full."))
        case "card_due":
            dues(say, result)
        case _:
            if not result.details["blocked"]:
                say.add(_("Your card ending {card.last_four} is active."))
            blocked(say)
            balance(say)
            limit(say)
    if ask.intent in ("card_balance", "card_limit"):
        blocked(say)
    return Answer(say.sentences)


def balance(say: Drafts) -> None:
    if say.has(roles.IN_CREDIT):
        say.add(_("Your card is in credit by {card.in_credit}."))
    else:
        say.add(_("Your card balance is {card.balance}."))


def limit(say: Drafts) -> None:
    say.add(_("Your credit limit is {card.credit_limit}."))
    say.add(_("Your available credit is {card.available_credit}."))


def blocked(say: Drafts) -> None:
    if say.has(roles.BLOCKED_ON):
        say.add(_("Your card was blocked on {card.blocked_on}."))
    if say.has(roles.REPLACEMENT_DUE_ON):
        say.add(_("Your replacement should reach you by {card.replacement_due_on}."))


def dues(say: Drafts, result: Result) -> None:
    status = result.details["status"]
    if status == "no_statement":
        say.add(_("Your card has no statement yet."))
        return
    if status == "paid":
        say.add(_("There is nothing left to pay on your latest card statement."))
        return
    if say.has(roles.STATEMENT_LEFT):
        say.add(_("You have {statement.left} left to pay on your card statement."))
    else:
        say.add(_("Your card statement balance is {statement.balance}."))
    if status == "minimum_paid":
        say.add(_("The minimum due is already covered."))
    elif say.has(roles.MINIMUM_LEFT):
        say.add(_("The minimum left to pay is {statement.minimum_left}."))
    else:
        say.add(_("The minimum due is {statement.minimum_due}."))
    if status == "overdue":
        say.add(_("The card payment was due on {statement.due_on}, so please pay as soon as you can."))
    else:
        say.add(_("The due date for that statement is {statement.due_on}."))


def missing(result: Result) -> Answer | None:
    if result.details["status"] == "no_such_statement":
        return Answer([_("I can't find a card statement for that month.")])
    return Answer([_("Your card has no statement yet.")]) if result.details["status"] == "no_statement" else None


def statement(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if none := missing(result):
        return none
    say = Drafts.of(result)
    say.add(_("Here is your card statement of {statement.on}."))
    if result.details["status"] == "past":
        say.add(_("The statement balance is {statement.balance}."))
    else:
        dues(say, result)
    return Answer(say.sentences)


def interest(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if none := missing(result):
        return none
    say = Drafts.of(result)
    say.add(_("The interest on your card statement of {statement.on} is {statement.interest}."))
    if result.details["status"] == "no_interest":
        say.add(_("Interest applies only when you don't pay a statement in full by its due date {clause}."))
        return Answer(say.sentences)
    if say.number(roles.INTEREST_GST):
        say.add(_("GST adds {statement.gst}."))
    if say.has(roles.PREVIOUS_BALANCE):
        say.add(_("Your previous statement balance was {statement.previous_balance}."))
        say.add(_("By its due date you had paid {statement.previous_paid}."))
    say.add(_("When a statement is not paid in full, each purchase earns interest from its own date {clause}."))
    say.add(_("The lines below show each balance, its days and its interest."))
    return Answer(say.sentences)


def minimum_only(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    dues(say, result)
    if not say.has(roles.MONTHS_TO_CLEAR):
        return Answer(say.sentences)
    say.add(
        _("Paying only the minimum, with no new spending, would take {minimum_only.months} months to clear the card.")
    )
    say.add(_("You would pay {minimum_only.interest} in interest in all, plus GST of {minimum_only.gst}."))
    say.add(_("Paying each statement in full by its due date avoids that {clause}."))
    return Answer(say.sentences)
