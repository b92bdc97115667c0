"""What earlier turns asked for and offered, whichever planner took them."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from actions.models import Status
from servicing.agent.context import TurnContext
from servicing.records import TurnRecord
from servicing.workflows.intents import Ask

KEY = "local"
RECENT_TURNS = 6


class Notes(BaseModel):
    asks: Sequence[Ask] = ()
    offer: Ask | None = None


def notes_of(past: TurnRecord) -> Notes:
    return Notes.model_validate(past.memory.get(KEY, {}))


def remember(turn: TurnContext, asks: Sequence[Ask], offer: Ask | None) -> None:
    turn.memory[KEY] = Notes(asks=asks, offer=offer).model_dump(mode="json")


def last_offer(turn: TurnContext) -> Ask | None:
    offer = notes_of(turn.history[-1]).offer if turn.history else None
    return offer if offer and offer.intent in turn.assistant.intents else None


def recent_asks(turn: TurnContext) -> Iterator[list[Ask]]:
    """Turn by turn, latest first. A request that has been carried out is not there to be continued."""
    for past in reversed(turn.history[-RECENT_TURNS:]):
        if any(action.status in (Status.CONFIRMED, Status.COMMITTED) for action in past.actions):
            return
        recalled = (ask for call in past.calls for skills in turn.assistant.skills if (ask := skills.recall(call)))
        yield [ask for ask in notes_of(past).asks or recalled if ask.intent in turn.assistant.intents]
