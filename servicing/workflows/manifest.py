"""What a workflow declares, and the one assistant that a customer's workflows add up to."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from integrations.gateway import CustomerSystems
from servicing.agent.tools import Tool, ToolResult
from servicing.facts import Reading
from servicing.roles import Role

if TYPE_CHECKING:
    from servicing.agent.context import TurnContext


@dataclass(frozen=True)
class ActionType:
    """One kind of command that a customer can confirm."""

    kind: str
    # Code ends the reply with this, so that a yes can only be an answer to it.
    question: str
    # Previews the same request under today's policy and the account as it now is.
    preview_again: Callable[["TurnContext", Any], Awaitable[ToolResult]]
    # The account's facts once the command has been applied.
    afterwards: Callable[["TurnContext", Any], Awaitable[Sequence[Reading]]] | None = None


@dataclass(frozen=True, eq=False)
class Workflow:
    name: str
    persona: str
    rules: tuple[str, ...]
    tools: tuple[Tool, ...]
    roles: tuple[Role, ...]
    actions: tuple[ActionType, ...]
    # The facts to have in hand before any tool runs, by name; or None if the customer has no such product.
    load_context: Callable[[CustomerSystems, date], Awaitable[list[tuple[str, ToolResult]] | None]]


@dataclass(frozen=True)
class Assistant:
    workflows: tuple[Workflow, ...]

    @cached_property
    def tools(self) -> dict[str, Tool]:
        """The allow-list."""
        return {tool.name: tool for workflow in self.workflows for tool in workflow.tools}

    @cached_property
    def roles(self) -> dict[str, Role]:
        return {role.name: role for workflow in self.workflows for role in workflow.roles}

    @cached_property
    def actions(self) -> dict[str, ActionType]:
        return {action.kind: action for workflow in self.workflows for action in workflow.actions}
