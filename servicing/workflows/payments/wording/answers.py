"""The local planner's answer to each result about a transfer or the linked account."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Outcome, Result
from servicing.workflows.drafts import Drafts, records
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import Answer, Ask, Offer
from servicing.workflows.payments import roles
from servicing.workflows.payments.wording.questions import each_payee, question
from servicing.workflows.payments.wording.read_back import receipt


def transfer(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    match result.details["status"]:
        case "ask_the_customer":
            return question(turn, result, ask)
        case "refused":
            return refusal(result)
        case "committed":
            return Answer(receipt(result))
    return Answer([_("Please check the details first.")])


def not_sending() -> Answer:
    return Answer([_("All right, no money will move.")])


def refusal(result: Result) -> Answer:
    say = Drafts.of(result)
    match result.details["why"]:
        case "customer_said_not_to":
            return not_sending()
        case "cannot_schedule":
            say.add(_("I can only send money straight away, so nothing is waiting and no money will move."))
            say.add(_("Please ask me again when you want it to go."))
        case "no_linked_account":
            return Answer([_("You have no bank account linked with us.")], Outcome.DECLINED, offer_person())
        case "account_not_active":
            say.add(_("Money cannot leave your linked account ending {linked.account_ending} at present."))
            return Answer(say.sentences, Outcome.DECLINED, offer_person())
        case "insufficient_funds":
            say.add(_("Your linked account has {linked.balance}, which is not enough for this."))
        case "unreachable":
            say.add(_("I have no details for reaching {saved_payee.name} by {payment.rail}."))
        case _:
            say.add(_("The daily limit for {payment.rail} is {transfer.limit} {clause}."))
            if say.has(roles.LEFT_TODAY):
                say.add(_("The limit left today is {transfer.left_today}."))
            say.add(_("This transfer would go over it."))
    if other := result.details.get("other_rail"):
        offer = Offer(_("Would you like to use %(rail)s instead?") % {"rail": other}, Ask("send_money"))
        return Answer(say.sentences, Outcome.ASKED, offer)
    return Answer(say.sentences, Outcome.DECLINED)


def linked_account(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if result.details["status"] == "refused":
        return refusal(result)
    if result.details["show"] == "balance":
        say = Drafts.of(result)
        say.add(_("Your linked account has {linked.balance}."))
        say.add(_("It is at {linked.bank}, ending {linked.account_ending}."))
        return Answer(say.sentences)
    more = [_("There are others too: ask by name to see them.")] if result.details["has_more"] else []
    if result.details["show"] == "payees":
        return Answer([*each_payee(result), *more] or [_("You have no saved payees yet.")])
    sentences = []
    for say in records(result, roles.EARLIER_PAYEE):
        say.add(_("You sent {transfer.amount} to {transfer.payee} on {transfer.on}, by {transfer.rail}."))
        sentences += say.sentences
    return Answer([*sentences, *more] or [_("I can see no such transfer in the last few months.")])
