"""What a tool is: a typed function from a turn and its arguments to facts, clauses and a card."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, get_type_hints

from pydantic import BaseModel, ConfigDict

from integrations.contracts.errors import System
from policybook.clauses import Citation
from servicing.facts import Reading, Value
from servicing.records import ErrorCode, Json
from servicing.roles import Role

if TYPE_CHECKING:
    from servicing.agent.context import TurnContext


class Arguments(BaseModel):
    """No tool takes a customer id, and an argument that a tool does not declare is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_max_length=200)


@dataclass(frozen=True)
class ToolResult:
    system: System
    facts: Sequence[Reading] = ()
    # The account that the facts are about.
    subject: str = ""
    clauses: Sequence[Citation] = ()
    # What a planner needs besides figures, such as why a request was refused. It holds no figures.
    details: Json = field(default_factory=dict)
    # A card shows every one of the facts.
    card: str | None = None
    # A card's table rows and chart points. No model sees them.
    data: Json = field(default_factory=dict)
    # For a result about several accounts: further facts, each part with its own account and system.
    parts: Sequence["ToolResult"] = ()

    def readings(self) -> Iterator[tuple["ToolResult", Role, Value]]:
        """Each reading that makes a fact, with the part that it belongs to."""
        for part in (self, *self.parts):
            yield from ((part, role, value) for role, value in part.facts if value is not None)


class ToolError(Exception):
    def __init__(self, code: ErrorCode, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.details: Json = details


Run = Callable[["TurnContext", Any], Awaitable[ToolResult]]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    run: Run
    # What the customer reads while it runs.
    progress: str
    changes_actions: bool


def tool(progress: str, *, changes_actions: bool = False) -> Callable[[Run], Tool]:
    """The function's name, docstring and `args` annotation become the tool's name, description and schema."""

    def declare(run: Run) -> Tool:
        description = " ".join((inspect.getdoc(run) or "").split())
        return Tool(run.__name__, description, get_type_hints(run)["args"], run, progress, changes_actions)

    return declare
