"""Looking up the policy book."""

from pydantic import Field

from integrations.contracts.errors import System
from policybook.book import search_clauses
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolResult, tool
from servicing.text import MAX_MESSAGE_LENGTH


class PolicyQuery(Arguments):
    query: str = Field(description="A topic in plain words, or a clause id.", max_length=MAX_MESSAGE_LENGTH)


@tool("Reading the policy")
async def search_policy(turn: TurnContext, args: PolicyQuery) -> ToolResult:
    """The clauses on a topic: lock-in, charges, prepayment, rate resets, bounces, disputes, cards, complaints."""
    held = tuple(
        each.product.clauses for each in turn.assistant.workflows if each.product and each.name in turn.at_hand
    )
    clauses = search_clauses(args.query, await turn.policy(), held=held)
    return ToolResult(System.POLICY, clauses=clauses, details={"status": "found" if clauses else "none"})
