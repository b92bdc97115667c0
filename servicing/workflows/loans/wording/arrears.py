"""Failed payments, disputes of them, and overdue dues."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from policybook.rules.disputes import PAYMENT_DISPUTES
from policybook.rules.missed_payments import MISSED_PAYMENTS
from servicing.agent.context import TurnContext
from servicing.records import Outcome, Result
from servicing.workflows.drafts import Drafts, records
from servicing.workflows.general import roles as general_roles
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Offer
from servicing.workflows.loans import arrears_roles, roles
from servicing.workflows.loans.wording.standing import overdue

MAX_TOLD = 3


def bounces_in(result: Result) -> list[Drafts]:
    bounces = records(result, roles.BOUNCED_ON)
    for bounce in bounces:
        bounce.clauses = [clause.id for clause in result.clauses]
    return bounces


def failure(say: Drafts) -> None:
    say.add(_("A payment of {bounce.amount} failed on {bounce.on} because of {bounce.reason}."))


def earlier_dispute(say: Drafts) -> None:
    say.add(_("A dispute was raised on {request.opened_on}, with reference {request.reference}."))
    if say.has(arrears_roles.REVERSED):
        say.add(_("The bounce charge was reversed, which came to {bounce.reversed}."))


def timeline(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if result.details["status"] == "none":
        return Answer([_("I can't see any failed payments on this loan.")])
    say, offer = Drafts.of(result), None
    count = say.count(roles.BOUNCES)
    say.add(ngettext("I can see {bounce.count} failed payment.", "I can see {bounce.count} failed payments.", count))
    for bounce in bounces_in(result)[:MAX_TOLD]:
        failure(bounce)
        if bounce.has(general_roles.REQUEST_REFERENCE):
            earlier_dispute(bounce)
        elif bounce.number(arrears_roles.BOUNCE_CHARGE):
            bounce.add(_("The bounce charge was {bounce.charge} {clause}."), MISSED_PAYMENTS.id)
        if bounce.has(arrears_roles.REVERSAL):
            bounce.add(_("A dispute would reverse that charge {clause}."), PAYMENT_DISPUTES.id)
            which = Ask(
                "dispute_bounce", {ACCOUNTS: [result.subject], "when": bounce.facts[roles.BOUNCED_ON.name].text}
            )
            offer = offer or Offer(_("Would you like to dispute the technical bounce?"), which)
        say.sentences += bounce.sentences
    return Answer(say.sentences, offer=offer)


def dispute(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    match result.details["status"]:
        case "none":
            return Answer([_("I can't see any failed payments on this loan.")], offer=offer_person())
        case "no_such_bounce" | "which_bounce" as status:
            if status == "no_such_bounce":
                say.add(_("I can't see a failed payment on that date."))
            for bounce in bounces_in(result)[:MAX_TOLD]:
                failure(bounce)
                say.sentences += bounce.sentences
            say.add(_("Which payment would you like to dispute?"))
            return Answer(say.sentences, Outcome.ASKED, leads_to=Ask("dispute_bounce", {ACCOUNTS: [result.subject]}))
        case "refused":
            failure(say)
            if say.has(general_roles.REQUEST_REFERENCE):
                earlier_dispute(say)
                say.add(_("A payment can only be disputed once {clause}."))
                return Answer(say.sentences)
            say.add(_("The time to dispute it ended on {bounce.dispute_by} {clause}."))
            return Answer(say.sentences, offer=offer_person())
        case "committed":
            say.add(_("Your dispute is raised, with reference {action.reference}."))
            if say.has(arrears_roles.REVERSED):
                say.add(_("The bounce charge was reversed, which came to {bounce.reversed}."))
            say.add(_("You will hear from a colleague by {request.due_on}."))
            return Answer(say.sentences)
    failure(say)
    if say.has(arrears_roles.REVERSAL):
        say.add(_("A dispute would reverse {bounce.reversal} of charges at once {clause}."), PAYMENT_DISPUTES.id)
    else:
        say.add(
            _("That is not one that we reverse automatically, but a colleague would look into it {clause}."),
            PAYMENT_DISPUTES.id,
        )
    say.add(_("You would hear from us by {request.due_on} {clause}."), PAYMENT_DISPUTES.id)
    return Answer(say.sentences)


def dues(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if result.details["status"] == "none":
        return Answer([_("Nothing is overdue on this loan.")])
    say = Drafts.of(result)
    overdue(say)
    if say.has(arrears_roles.DUES_PENAL):
        say.add(_("Penal charges come to {dues.penal_charges} {clause}."))
    if say.has(arrears_roles.DUES_BOUNCE):
        say.add(_("Bounce charges come to {dues.bounce_charges}."))
    if say.has(arrears_roles.DUES_GST):
        say.add(_("The GST is {dues.gst}."))
    say.add(_("The total overdue is {dues.total}."))
    return Answer(say.sentences)
