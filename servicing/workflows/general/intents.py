"""What any customer may say, whatever their products."""

from collections.abc import Callable, Sequence
from pathlib import Path

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.agent.dispatch import Request
from servicing.records import Result
from servicing.workflows.general.wording import actions, errors, talk
from servicing.workflows.intents import ActionWording, Answer, Ask, Intent, Skills, Step, calling

CONFIRM = "confirm"
CANCEL = "cancel"
LEAVE_IT = "leave_it"
OFF_TOPIC = "off_topic"
UNSURE = "unsure"


def saying(answer: Callable[[TurnContext], Answer]) -> Callable[[TurnContext, Ask], Sequence[Step]]:
    return lambda turn, ask: [answer(turn)]


def with_slots(tool: str) -> Callable[[TurnContext, Ask], Sequence[Step]]:
    return lambda turn, ask: [Request(tool, ask.slots)]


def cancel(turn: TurnContext, ask: Ask) -> Sequence[Step]:
    just_confirmed = any(call.name == "confirm_action" for past in turn.history[-1:] for call in past.calls)
    if turn.button or turn.awaited or turn.open_actions or just_confirmed:
        return [Request("cancel_action", ask.slots)]
    return [talk.leave_it(turn)]


def recall(call: Result) -> Ask | None:
    return Ask("policy", text=str(call.arguments.get("query"))) if call.name == "search_policy" else None


SKILLS = Skills(
    intents=(
        Intent("greeting", saying(talk.greeting), aside=True, simple=True),
        Intent("thanks", saying(talk.thanks), aside=True, simple=True),
        Intent("nod", saying(talk.nod), aside=True),
        Intent("goodbye", saying(talk.goodbye), aside=True, simple=True),
        Intent("help", saying(talk.abilities), aside=True, simple=True),
        Intent("identity", saying(talk.identity), simple=True),
        Intent(OFF_TOPIC, saying(talk.off_topic), aside=True),
        Intent(UNSURE, lambda turn, ask: [talk.unsure(turn, ask)], aside=True),
        Intent(LEAVE_IT, saying(talk.leave_it), aside=True),
        Intent("someone_else", saying(talk.someone_else)),
        Intent("elsewhere", saying(talk.elsewhere)),
        Intent("hardship", saying(talk.hardship)),
        Intent(
            "policy",
            lambda turn, ask: [Request("search_policy", {"query": ask.text})],
            guess=lambda: _("Would you like me to look that up in our policy?"),
        ),
        Intent(
            "requests",
            calling("get_service_requests"),
            guess=lambda: _("Would you like to see where your requests stand?"),
        ),
        Intent(
            "person",
            with_slots("prepare_service_request"),
            guess=lambda: _("Would you like a colleague to get in touch?"),
            deeds="human person agent call callback ticket complaint complain request anyone someone executive",
            acts=True,
        ),
        # Without the customer's yes, the tool only reports where the action stands.
        Intent(CONFIRM, with_slots("confirm_action"), aside=True),
        Intent(CANCEL, cancel, aside=True, acts=True),
    ),
    examples=Path(__file__).with_name("examples.txt"),
    synonyms=Path(__file__).with_name("synonyms.txt"),
    wording={
        "search_policy": talk.clauses,
        "get_service_requests": actions.requests,
        "prepare_service_request": actions.service_request,
        "confirm_action": actions.outcome,
        "cancel_action": actions.outcome,
    },
    errors=errors.ERRORS,
    actions={"service_request": ActionWording(actions.service_request, "person", "request ticket call callback back")},
    can_do=lambda: _("I can explain our rules and charges, or ask a colleague to get in touch."),
    recall=recall,
)
