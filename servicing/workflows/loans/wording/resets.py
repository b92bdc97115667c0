"""The options after a rate reset, and the preview and receipt of one."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Json, Outcome, Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Offer
from servicing.workflows.loans import planning_roles, roles
from servicing.workflows.loans.wording import prepayment


def answer(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if result.details.get("kind") == "part_prepayment":
        return prepayment.answer(turn, result, ask)
    say = Drafts.of(result)
    match result.details["status"]:
        case "no_reset":
            say.add(_("I can't see a rate reset to choose on, and I can only change a tenure after one."))
            return Answer(say.sentences, offer=offer_person())
        case "already_chosen":
            say.add(
                _("You can choose once after a rate reset, and a change or a prepayment has used that choice {clause}.")
            )
            return Answer(say.sentences, offer=offer_person())
        case "too_late":
            say.add(_("The time to choose ended on {reset.choose_by} {clause}."))
            return Answer(say.sentences, offer=offer_person())
        case "committed":
            say.add(_("Your choice is booked, with reference {action.reference}."))
            if say.has(roles.EMI):
                say.add(_("Your EMI is {loan.emi}, and your loan ends on {loan.ends_on}."))
            return Answer(say.sentences)
        case "prepared":
            effect(say, str(result.details["option"]))
            if say.has(planning_roles.LESS_INTEREST):
                say.add(_("You would save {reset.interest_saved} in interest {clause}."))
            else:
                say.add(_("You would pay {reset.extra_interest} more in interest {clause}."))
            return Answer(say.sentences)
    return side_by_side(say, result, ask)


def side_by_side(say: Drafts, result: Result, ask: Ask) -> Answer:
    match result.details["status"]:
        case "in_force_already":
            say.add(_("Your loan already runs that way, so you don't need to do anything."))
        case "not_available":
            say.add(_("That option isn't open on this loan {clause}."))
        case "emi_out_of_range":
            say.add(_("A mix needs an EMI above {reset.mix_above} and below {reset.mix_below}."))
        case _:
            say.add(_("Your interest rate changed from {emi_change.rate_before} to {emi_change.rate_after}."))
    for option, names in planning_roles.RESET_OPTIONS.items():
        if say.has(names.emi):
            effect(say, option)
    say.add(_("You can choose until {reset.choose_by} {clause}."))
    outcome = Outcome.ASKED if result.details["status"] == "emi_out_of_range" else Outcome.ANSWERED
    loan: Json = {ACCOUNTS: [result.subject]}
    choice, offer = ask.slots.get("choice"), None
    if result.details["status"] == "open" and choice not in (None, result.details["in_force"]):
        booking = Ask("reset_options", ask.slots | loan | {"book": True})
        offer = Offer(_("Would you like me to prepare the option that you asked about?"), booking)
    # An option that is named next is a choice, though this was only a question.
    return Answer(say.sentences, outcome, offer, leads_to=Ask("reset_options", loan))


def effect(say: Drafts, option: str) -> None:
    match option:
        case "keep_emi":
            say.add(
                _("If you keep the old EMI of {reset.keep_emi.emi}, the loan would end on {reset.keep_emi.ends_on}.")
            )
        case "keep_tenure":
            say.add(
                _(
                    "If you keep the tenure, your EMI would be {reset.keep_tenure.emi} "
                    "and the loan would end on {reset.keep_tenure.ends_on}."
                )
            )
        case "mix":
            say.add(_("With a mix, your EMI would be {reset.mix.emi} and the loan would end on {reset.mix.ends_on}."))
        case _:
            say.add(_("If you prepay {reset.prepay.amount}, your EMI would be {reset.prepay.emi}."))
