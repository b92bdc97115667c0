"""What earlier turns asked for and offered, whichever planner took them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from actions.models import Status
from servicing.agent.context import TurnContext
from servicing.records import TurnRecord
from servicing.workflows.intents import Ask

KEY = "local"
RECENT_TURNS = 6


@dataclass(frozen=True)
class OpenQuestion:
    """A detail that some asks are still waiting for."""

    asks: Sequence[Ask]
    question: str
    # The last reply put it, so the next message may be its answer.
    just_put: bool = True
    reminded: bool = False


class Notes(BaseModel):
    asks: Sequence[Ask] = ()
    offer: Ask | None = None
    open: OpenQuestion | None = None


def notes_of(past: TurnRecord) -> Notes:
    return Notes.model_validate(past.memory.get(KEY, {}))


def remember(turn: TurnContext, asks: Sequence[Ask], offer: Ask | None, open: OpenQuestion | None) -> None:
    turn.memory[KEY] = Notes(asks=asks, offer=offer, open=open).model_dump(mode="json")


def last_offer(turn: TurnContext) -> Ask | None:
    offer = notes_of(turn.history[-1]).offer if turn.history else None
    return offer if offer and offer.intent in turn.assistant.intents else None


def open_question(turn: TurnContext) -> OpenQuestion | None:
    found = notes_of(turn.history[-1]).open if turn.history else None
    return found if found and all(ask.intent in turn.assistant.intents for ask in found.asks) else None


def asks_of(turn: TurnContext, past: TurnRecord) -> list[Ask]:
    recalled = (ask for call in past.calls for skills in turn.assistant.skills if (ask := skills.recall(call)))
    return [ask for ask in notes_of(past).asks or recalled if ask.intent in turn.assistant.intents]


def recent_asks(turn: TurnContext) -> Iterator[list[Ask]]:
    """Turn by turn, latest first. A request that has been carried out is not there to be continued."""
    for past in reversed(turn.history[-RECENT_TURNS:]):
        if any(action.status in (Status.CONFIRMED, Status.COMMITTED) for action in past.actions):
            return
        yield asks_of(turn, past)
