"""The preview and the receipt of a block."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Result
from servicing.workflows.cards import roles
from servicing.workflows.cards.wording.standing import blocked
from servicing.workflows.drafts import Drafts
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Offer


def left_alone() -> Answer:
    return Answer([_("All right, I won't block your card."), _("Nothing has changed on your account.")])


def answer(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    match result.details["status"]:
        case "customer_said_not_to":
            return left_alone()
        case "already_blocked":
            blocked(say)
            if not say.has(roles.REPLACEMENT_DUE_ON):
                order = Ask("card_block", {ACCOUNTS: [result.subject], "replace": True})
                return Answer(say.sentences, offer=Offer(_("Would you like a replacement?"), order))
        case "committed":
            return receipt(result, say)
        case _:
            preview(result, say)
    return Answer(say.sentences)


def preview(result: Result, say: Drafts) -> None:
    if result.details["blocks"]:
        say.add(_("I can block your card ending {card.last_four} now, and blocking is free {clause}."))
        say.add(_("A block is permanent."))
    if not result.details["replaces"]:
        say.add(_("I won't order a replacement, and you can ask for it later."))
        return
    if say.has(roles.FEE_WAIVED):
        say.add(_("Your reason is fraud, so the replacement is free {clause}."))
    elif not say.number(roles.FEE):
        say.add(_("The replacement is free {clause}."))
    elif say.has(roles.FEE_GST):
        say.add(_("The replacement fee is {replacement.fee}, plus GST of {replacement.gst} {clause}."))
    else:
        say.add(_("The replacement fee is {replacement.fee} {clause}."))
    if result.details["free_if_fraud"]:
        say.add(_("If someone else has used the card, tell me first, because that fee drops away after fraud."))
    say.add(_("The replacement would reach you by {replacement.arrives_by}."))


def receipt(result: Result, say: Drafts) -> Answer:
    say.add(_("Your card ending {card.last_four} is blocked, with reference {action.reference}."))
    if result.details["replaces"]:
        say.add(_("Your replacement should reach you by {replacement.arrives_by}."))
    if result.details["for"] not in ("fraud", "stolen", "lost"):
        return Answer(say.sentences)
    review = Ask("card_transactions", {ACCOUNTS: [result.subject]})
    return Answer(say.sentences, offer=Offer(_("Would you like to check the card's latest transactions?"), review))
