"""The assistant of the public page: the calculator, and for anything else the way to sign in."""

from collections.abc import Callable, Collection
from dataclasses import replace

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Outcome
from servicing.workflows.calculator.manifest import CALCULATOR
from servicing.workflows.general.intents import CANCEL, CONFIRM, LEAVE_IT, OFF_TOPIC, REPEAT, RESUME, UNSURE, saying
from servicing.workflows.general.manifest import GENERAL
from servicing.workflows.general.wording import talk
from servicing.workflows.intents import Answer, Intent, Skills
from servicing.workflows.manifest import Assistant, Workflow
from servicing.workflows.registry import WORKFLOWS
from servicing.workflows.switched_off import as_switched

PERSONA = "You are Kestrel, the AI assistant on the public loan calculator of Kestrel Finance, an Indian lender."
RULE = (
    "The customer is a visitor who has not signed in. You can see no account and cannot reach a person: for either, "
    "ask them to sign in."
)
SMALL_TALK = ("greeting", "thanks", "nod", "goodbye", "help", OFF_TOPIC, REPEAT, RESUME)


def sign_in(turn: TurnContext) -> Answer:
    sentences = [_("This page has no access to any account."), _("Please sign in for that, or to reach a person.")]
    return Answer([*sentences, *talk.can_do(turn)], Outcome.DECLINED)


def invite(turn: TurnContext) -> Answer:
    return Answer([*talk.can_do(turn), _("What amount, rate and tenure do you have in mind?")], Outcome.ASKED)


def identity(turn: TurnContext) -> Answer:
    return Answer([_("I'm Kestrel, an AI assistant, and not a person."), _("Please sign in to reach a colleague.")])


ANSWERS: dict[str, Callable[[TurnContext], Answer]] = {
    UNSURE: invite,
    CONFIRM: invite,
    CANCEL: talk.leave_it,
    LEAVE_IT: talk.leave_it,
    "identity": identity,
}


def signed_out(workflow: Workflow) -> Workflow:
    """It has no tools, roles or actions. It keeps the examples, so that a question about an account is recognised."""
    own = workflow.skills
    intents = tuple(
        intent
        if intent.name in SMALL_TALK
        else Intent(intent.name, saying(ANSWERS.get(intent.name, sign_in)), aside=intent.aside, acts=intent.acts)
        for intent in own.intents
    )
    errors = dict.fromkeys(own.errors, lambda turn, result, ask: unavailable())
    skills = Skills(intents, own.examples, own.synonyms, {}, errors, {}, can_do=str)
    rules = (RULE,) if workflow is GENERAL else ()
    return replace(CALCULATOR, name=workflow.name, rules=rules, tools=(), roles=(), skills=skills, held=False)


def unavailable() -> Answer:
    return Answer([_("Sorry, I couldn't work that out just now.")], Outcome.UNAVAILABLE)


FOR_VISITORS = Assistant(
    tuple(replace(each, persona=PERSONA) if each is CALCULATOR else signed_out(each) for each in WORKFLOWS)
)


def for_visitors(off: Collection[str]) -> Assistant:
    return Assistant(tuple(as_switched(each, off) for each in FOR_VISITORS.workflows)) if off else FOR_VISITORS
