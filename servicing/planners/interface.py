"""What every planner is. It asks for tools through `dispatch`, and offers its sentences to the reply."""

from typing import Protocol

from servicing.agent.context import TurnContext
from servicing.agent.reply import Reply
from servicing.records import Outcome


class PlannerFailed(Exception):
    """This planner cannot finish the turn. The next one takes over, with the calls and sentences made so far."""


class Planner(Protocol):
    async def answer(self, turn: TurnContext, reply: Reply) -> Outcome: ...
