"""Transactions, duplicates and disputes."""

import re

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Json, Outcome, Result
from servicing.workflows.cards import roles
from servicing.workflows.cards.disputes import Reason
from servicing.workflows.cards.slots import cards_of
from servicing.workflows.drafts import Drafts, records
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Offer

ANOTHER = re.compile(r"\b(?:another|other|different|else|an?|some)\b", re.IGNORECASE)


def transactions(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    match result.details["status"]:
        case "none":
            say.add(_("Your card has no transactions yet."))
        case "no_match":
            say.add(_("I can't find a card transaction like that, so here are the latest."))
        case "latest":
            say.add(_("Here are the latest transactions on your card."))
        case _:
            say.add(_("Here is what I found on your card."))
    if say.has(roles.SPENT):
        say.add(_("Those purchases total {transactions.spent}."))
    states = result.details["states"]
    if isinstance(states, dict) and "duplicate" in states.values():
        say.add(_("The list shows a charge that looks like a duplicate."))
    if ask.intent != "card_review":
        return Answer(say.sentences)
    say.add(_("If a charge is wrong, press Dispute beside it."))
    block = Ask("card_block", {ACCOUNTS: [result.subject]})
    return Answer(say.sentences, offer=Offer(_("If the card is lost or misused, shall I prepare to block it?"), block))


def duplicates(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    found, sentences = records(result, roles.TRANSACTION_ID), []
    for say in found:
        say.add(
            _(
                "The card charge of {transaction.amount} at “{transaction.merchant}” on {transaction.on} looks like a "
                "duplicate."
            )
        )
        sentences += say.sentences
    if not found:
        sentences = [_("Nothing on your card looks like a duplicate.")]
    if result.details["left_alone"]:
        sentences.append(_("Below are the repeats that I left alone, and why."))
    slots: Json = {ACCOUNTS: [result.subject], "dispute_reason": Reason.DUPLICATE.value}
    if len(found) == 1:
        slots["transaction"] = found[0].facts[roles.TRANSACTION_ID.name].value
        return Answer(sentences, offer=Offer(_("Would you like to dispute the duplicate?"), Ask("card_dispute", slots)))
    return Answer(
        sentences, offer=Offer(_("Would you like to choose a charge to dispute?"), Ask("card_dispute", slots))
    )


def dispute(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    match result.details["status"]:
        case "prepared":
            say.add(
                _("I can dispute the charge of {transaction.amount} at “{transaction.merchant}” on {transaction.on}.")
            )
            if say.has(roles.PROVISIONAL):
                say.add(_("You would get a provisional credit of {dispute.provisional_credit} {clause}."))
            say.add(_("We would resolve the dispute by {dispute.due_on} {clause}."))
            return Answer(say.sentences)
        case "committed":
            return receipt(turn, result, say)
        case "none":
            return Answer([_("Your card has no purchases to dispute.")], Outcome.DECLINED)
        case "no_match" | "which_transaction":
            sorry = [_("I can't find a card purchase like that.")] if result.details["status"] == "no_match" else []
            how = _("Press Dispute beside the charge, or tell me its merchant, amount or date.")
            return Answer([*sorry, how, _("Which charge do you mean?")], Outcome.ASKED)
    return refusal(result, say)


def receipt(turn: TurnContext, result: Result, say: Drafts) -> Answer:
    say.add(_("Your dispute is raised, with reference {action.reference}."))
    if say.has(roles.DISPUTE_CREDITED):
        say.add(_("A provisional credit of {dispute.credited} has been applied to your card."))
    say.add(_("We will resolve the dispute by {dispute.due_on}."))
    is_blocked = any(card.subject == result.subject and card.details["blocked"] for card in cards_of(turn))
    if result.details["for"] != Reason.UNAUTHORISED or is_blocked:
        return Answer(say.sentences)
    block = Ask("card_block", {ACCOUNTS: [result.subject], "block_reason": "fraud"})
    return Answer(say.sentences, offer=Offer(_("Would you like to block the card as well?"), block))


def refusal(result: Result, say: Drafts) -> Answer:
    match result.details["status"]:
        case "already_disputed":
            say.add(_("There is already a dispute for that charge, with reference {dispute.reference}."))
            if say.has(roles.DISPUTE_RESOLVED_ON):
                say.add(_("The date of its resolution is {dispute.resolved_on}."))
            else:
                say.add(_("We will resolve the dispute by {dispute.due_on}."))
            return Answer(say.sentences)
        case "refunded":
            say.add(_("Your card already shows a refund from “{transaction.merchant}” for that charge."))
        case "too_late":
            say.add(_("Sorry, the last day to dispute that charge was {dispute.last_day} {clause}."))
        case _:
            say.add(_("Sorry, I can only dispute a purchase here."))
    return Answer(say.sentences, offer=offer_person())
