"""Raising a ticket or a complaint, and where a request stands."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Outcome, Result
from servicing.workflows.drafts import Drafts, records
from servicing.workflows.general import roles
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import Answer, Ask, Offer


def raising(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say, complaint = Drafts.of(result), result.details.get("category") == "complaint"
    if result.details["status"] == "needs_details":
        return Answer([_("I'm sorry that something went wrong."), _("What is your complaint about?")], Outcome.ASKED)
    if result.details["status"] == "committed":
        if complaint:
            say.add(_("Your complaint is raised, with reference {action.reference}."))
        else:
            say.add(_("Your request is raised, with reference {action.reference}."))
        say.add(_("You will hear from a colleague by {request.due_on}."))
        return Answer(say.sentences)
    if complaint:
        say.add(_("I'm sorry about this, and I can raise a complaint in your own words."))
    else:
        say.add(_("I can ask a colleague to get in touch."))
    say.add(_("You would hear from us by {request.due_on} {clause}."))
    return Answer(say.sentences)


def standing(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if result.details["status"] == "no_such_reference":
        everything = Ask("requests")
        offer = Offer(_("Would you like to see where your requests stand?"), everything)
        return Answer([_("I can't find that reference among your requests.")], offer=offer)
    sentences, late = [], False
    for say in records(result, roles.REQUEST_REFERENCE):
        say.clauses = [clause.id for clause in result.clauses]
        if say.has(roles.REQUEST_RESOLVED_ON):
            say.add(_("Request {request.reference} was resolved on {request.resolved_on}."))
        elif say.facts[roles.REQUEST_STATUS.name].value == "open":
            say.add(_("Your {request.category} {request.reference} is open, and an answer is due by {request.due_on}."))
        else:
            late = True
            say.add(_("I'm sorry, request {request.reference} is still open after its deadline of {request.due_on}."))
        if say.has(roles.OMBUDSMAN_SINCE):
            say.add(_("You can now take this complaint to the RBI Ombudsman {clause}."))
        elif say.has(roles.OMBUDSMAN_AFTER):
            say.add(_("Without an answer, you can go to the RBI Ombudsman after {request.ombudsman_after} {clause}."))
        sentences += say.sentences
    return Answer(
        sentences or [_("You have no requests with us at the moment.")], offer=offer_person() if late else None
    )
