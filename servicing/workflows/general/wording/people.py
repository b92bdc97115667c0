"""Handing over. Somebody in distress gets sympathy and the way to a person, and nothing about their account."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.models import Reason
from servicing.records import Outcome, Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.general import roles
from servicing.workflows.intents import Answer, Ask

OPENINGS: dict[str, Callable[[], list[str]]] = {
    Reason.ASKED: lambda: [_("Of course.")],
    Reason.MISUNDERSTOOD: lambda: [_("I'm sorry, I keep missing what you need, and a person will do better.")],
    Reason.HARDSHIP: lambda: [
        _("I'm sorry that things are so hard, and thank you for telling us."),
        _("A person can go through your options with you, and you don't have to decide anything now."),
    ],
    Reason.BEREAVEMENT: lambda: [
        _("I'm very sorry for your loss."),
        _("A person will help you with this, and you don't have to sort anything out in this chat."),
    ],
    Reason.SAFETY: lambda: [
        _("I'm so sorry that you feel this way, and you matter far more than any debt."),
        _("If you might hurt yourself, please call the emergency services or someone you trust right now."),
    ],
}


def handed_off(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    if result.details["status"] == "queued":
        say.add(_("I've asked a colleague to join this chat, and they can read what you've written."))
    elif say.has(roles.REQUEST_REFERENCE):
        say.add(_("Nobody is free to join right now, so you have a ticket, with reference {request.reference}."))
        say.add(_("You will hear from a colleague by {request.due_on} {clause}."))
    else:
        say.add(_("Nobody is free to join right now, so you will get a ticket as soon as our service desk answers."))
        say.add(_("You will hear from a colleague by {request.due_on} {clause}."))
    say.add(_("I'm an AI assistant, and I'm still here if you need anything in the meantime."))
    return Answer([*OPENINGS[str(result.details["reason"])](), *say.sentences], Outcome.HANDED_OFF)


def withdrawn(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if result.details["status"] == "not_waiting":
        return Answer([_("All right, I'll leave it.")])
    stays = [_("Your ticket stays open, so a colleague may still get in touch.")]
    leaving = _("All right, you're no longer waiting for a colleague.")
    return Answer([leaving, *(stays if result.details["status"] == "ticket_stays_open" else [])])
