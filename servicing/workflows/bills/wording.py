"""The read-backs, refusals and receipts of bills."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Json, Outcome, Result
from servicing.workflows.bills import roles
from servicing.workflows.cards import roles as card_roles
from servicing.workflows.drafts import Drafts
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Offer
from servicing.workflows.loans import roles as loan_roles

PAY_EMI, PAY_CARD = "pay_emi", "pay_card"


def order(intent: str, result: Result, **slots: str) -> Ask:
    return Ask(intent, {ACCOUNTS: [result.subject], "order": True, **slots})


def how_to_pay(ask: Ask) -> Answer:
    """For a question, a later day, or words that are not plainly an order."""
    if ask.slots.get("later"):
        sentence = _("I can only make a payment today, and can't set one up for later.")
    else:
        sentence = _("You can pay here from your linked bank account, and nothing moves until you confirm.")
    slots: Json = ask.slots | {"order": True, "later": False}
    return Answer([sentence], offer=Offer(offer_to_pay(ask.intent), Ask(ask.intent, slots)))


def offer_to_pay(intent: str) -> str:
    if intent == PAY_CARD:
        return _("Would you like to pay your card bill now?")
    return _("Would you like to pay your EMI now?")


def unfunded(result: Result) -> Answer | None:
    say = Drafts.of(result)
    match result.details["status"]:
        case "no_linked_account":
            say.add(_("You have no linked bank account, so I can't take this payment."))
        case "linked_frozen" | "linked_closed":
            say.add(_("Your bank isn't allowing payments from your account ending {linked.account_ending}."))
        case "not_enough_funds":
            say.add(_("There isn't enough money for a payment of {payment.amount}."))
            say.add(_("Your linked account has {linked.balance}."))
            return Answer(say.sentences)
        case _:
            return None
    return Answer(say.sentences, offer=offer_person())


def emi(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if refusal := unfunded(result):
        return refusal
    say = Drafts.of(result)
    match status := result.details["status"]:
        case "nothing_overdue":
            say.add(_("Nothing is overdue on this loan."))
            next_emi(say)
            if result.details["can_pay_ahead"]:
                return Answer(say.sentences, offer=Offer(offer_to_pay(PAY_EMI), order(PAY_EMI, result)))
        case "already_paid":
            say.add(_("That EMI is already paid, so I won't take it again."))
            next_emi(say)
        case "not_whole_emis" | "more_than_due":
            say.add(_("I can only take whole EMIs, each with any charges on it."))
            say.add(_("You can pay {bill.payable} today."))
            if say.has(roles.OLDEST):
                say.add(_("The smallest payment allowed is {bill.oldest}."))
                say.add(_("That covers only the oldest EMI."))
            if status == "more_than_due":
                say.add(_("To pay more than that, ask me for a part-prepayment."))
            return Answer(say.sentences, Outcome.ASKED, Offer(offer_to_pay(PAY_EMI), order(PAY_EMI, result)))
        case "committed":
            say.add(_("Your payment of {payment.amount} is complete, with reference {action.reference}."))
            next_emi(say)
        case _:
            emi_read_back(say, str(result.details["timing"]))
    return Answer(say.sentences)


def next_emi(say: Drafts) -> None:
    if say.has(loan_roles.OVERDUE_SINCE):
        say.add(_("An EMI is still overdue, since {loan.overdue_since}."))
    elif say.has(loan_roles.NEXT_DUE_ON):
        say.add(_("Your next EMI is due on {loan.next_due_on}."))


def emi_read_back(say: Drafts, timing: str) -> None:
    if timing == "overdue":
        say.add(_("This loan has overdue dues, so the payment goes to those first."))
    say.add(_("The amount to pay is {payment.amount}."))
    say.add(_("It would go to your loan {loan.id}, from your account ending {linked.account_ending}."))
    if say.has(roles.EMI_DUE_ON):
        say.add(_("It is for the EMI due on {bill.emi_due_on}."))
    if say.has(roles.LATE_CHARGES):
        say.add(_("It includes {bill.late_charges} in charges {clause}."))
    if say.has(roles.LEFT_AFTER):
        say.add(_("You would have {bill.left_after} left to pay."))
    if timing == "early":
        say.add(_("Paying early does not lower the interest, and we won't collect this EMI again."))
        say.add(_("A part-prepayment would then have to wait until its due date."))


def card(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if refusal := unfunded(result):
        return refusal
    say = Drafts.of(result)
    everything = Offer(_("Would you like to pay that balance now?"), order(PAY_CARD, result, portion="balance"))
    match result.details["status"]:
        case "nothing_owed":
            say.add(_("There is no bill to pay on this card."))
        case "more_than_owed":
            say.add(_("I can't take more than you owe on the card."))
            say.add(_("Your card balance is {card.balance}."))
            return Answer(say.sentences, Outcome.ASKED, everything)
        case "needs_amount" if result.details["standing"] in ("paid", "no_statement"):
            say.add(_("Nothing is due on your card just now."))
            say.add(_("Your card balance is {card.balance}."))
            return Answer(say.sentences, offer=everything)
        case "needs_amount":
            choices(say, is_minimum_paid=result.details["standing"] == "minimum_paid")
            return Answer(say.sentences, Outcome.ASKED, leads_to=order(PAY_CARD, result))
        case "committed":
            say.add(_("Your payment of {payment.amount} is complete, with reference {action.reference}."))
            if say.has(card_roles.AVAILABLE):
                say.add(_("Your available credit is {card.available_credit}."))
        case _:
            card_read_back(say, result)
    return Answer(say.sentences)


def choices(say: Drafts, *, is_minimum_paid: bool) -> None:
    if say.has(card_roles.STATEMENT_LEFT):
        say.add(_("You have {statement.left} left to pay on your card statement."))
    else:
        say.add(_("Your card statement balance is {statement.balance}."))
    if is_minimum_paid:
        say.add(_("The minimum due is already covered."))
        say.add(_("Would you like to pay the total, or another amount?"))
        return
    if say.has(card_roles.MINIMUM_LEFT):
        say.add(_("The minimum left to pay is {statement.minimum_left}."))
    else:
        say.add(_("The minimum due is {statement.minimum_due}."))
    say.add(_("Would you like to pay the total, the minimum, or another amount?"))


def card_read_back(say: Drafts, result: Result) -> None:
    if result.details["paid_today"]:
        say.add(_("This card already has a payment today, and this would be another."))
    say.add(_("The amount to pay is {payment.amount}."))
    say.add(_("It would go to your card ending {card.last_four}, from your account ending {linked.account_ending}."))
    if say.has(roles.LEFT_AFTER):
        say.add(_("You would have {bill.left_after} left to pay."))
    if say.has(card_roles.MINIMUM_LEFT):
        say.add(_("It does not cover the minimum left to pay, which is {statement.minimum_left}."))
    if result.details["autopay"]:
        say.add(_("Autopay will collect the rest on the due date."))
    elif say.has(roles.NEXT_INTEREST):
        say.add(_("Your next statement would have {bill.next_interest} in interest and GST {clause}."))
        say.add(_("That assumes no other payment or purchase before then."))
