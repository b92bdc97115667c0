"""What is asked when a transfer is not yet exact."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.payments.instruction import Gap
from servicing.records import Outcome, Result
from servicing.workflows.drafts import Drafts, records
from servicing.workflows.general.wording.errors import unclear_amount
from servicing.workflows.intents import Answer, Ask, Offer
from servicing.workflows.payments import roles


def each_payee(result: Result) -> list[str]:
    sentences = []
    for say in records(result, roles.SAVED_NAME):
        if say.has(roles.PAYEE_ENDING):
            say.add(_("{saved_payee.name} is at {payee.bank}, {payee.branch}, account ending {payee.account_ending}."))
        else:
            say.add(_("{saved_payee.name} has the UPI ID {payee.upi}."))
        sentences += say.sentences
    return sentences


def question(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    gap, payees = Gap(str(result.details["ask_for"])), each_payee(result)
    if gap is Gap.UNCLEAR_AMOUNT:
        return unclear_amount(turn, result, ask)
    if gap is Gap.GUESS and len(payees) == 1:
        offer = Offer(_("Is that who you mean?"), Ask("send_money"))
        return Answer([_("No saved payee fits that exactly."), *payees], Outcome.ASKED, offer)
    unread = [_("I can't be sure of that, and I won't guess.")] if "problem" in result.details else []
    return Answer([*unread, *sentences_for(gap, payees, Drafts.of(result))], Outcome.ASKED)


def sentences_for(gap: Gap, payees: list[str], say: Drafts) -> list[str]:
    match gap:
        case Gap.WHO:
            return [*payees, _("Who is the money for?")]
        case Gap.WHICH:
            return [_("More than one payee fits that."), *payees, _("Which of them do you mean?")]
        case Gap.GUESS:
            return [_("No saved payee fits that exactly."), *payees, _("Which of them do you mean?")]
        case Gap.SEVERAL:
            return [_("Each transfer goes to a single payee."), *payees, _("Who should I start with?")]
        case Gap.UNSAVED:
            return [_("That is not a saved payee."), _("What is their UPI ID, or their account number and IFSC?")]
        case Gap.NAME:
            return [_("What is the payee's full name?")]
        case Gap.IFSC:
            return [_("What is their whole IFSC, as it is on their cheque book or passbook?")]
        case Gap.UNKNOWN_IFSC:
            say.add(_("The bank directory has no branch with the IFSC {payee.ifsc_spelt}."))
            return [*say.sentences, _("What is their whole IFSC, as it is on their cheque book or passbook?")]
        case Gap.ACCOUNT:
            return [_("What is their whole account number?")]
        case Gap.UPI:
            return [_("What is their whole UPI ID?")]
        case Gap.MISMATCH:
            differ = _("Those details do not match the saved payee's.")
            return [differ, *payees, _("Will you correct them, use the “saved details”, or make this a “new payee”?")]
        case Gap.EARLIER_AMOUNT:
            return [_("I can't match that to a single earlier transfer."), _("How much would you like to send?")]
        case Gap.RAIL:
            return [_("I can send money only by UPI or IMPS."), _("Which would you like?")]
        case _:
            return [_("How much would you like to send?")]
