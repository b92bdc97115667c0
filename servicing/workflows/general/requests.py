"""Service requests: the way to a person when the assistant or a system cannot help."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from actions.consent import Subject
from integrations.contracts.commands import OpenRequest
from integrations.contracts.errors import System
from integrations.contracts.snapshots import RequestSnapshot
from policybook.rules import complaint_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolResult, tool
from servicing.facts import Reading
from servicing.workflows.general import roles
from servicing.workflows.manifest import ActionType
from servicing.workflows.proposals import propose

MAX_LISTED = 5
TOPICS = {
    "call_back": "A call from a colleague",
    "system_down": "A question that we could not answer at the time",
    "loan_figures": "A check of your loan's figures",
}


class RequestTopic(Arguments):
    topic: Literal["call_back", "system_down", "loan_figures"] = Field("call_back")


@tool("Preparing your request", changes_actions=True)
async def prepare_service_request(turn: TurnContext, args: RequestTopic) -> ToolResult:
    """Previews a ticket for a person to follow up. Use it when the customer asks for one, or accepts your offer."""
    return await preview_request(turn, TOPICS[args.topic])


@tool("Looking up your requests")
async def get_service_requests(turn: TurnContext, args: Arguments) -> ToolResult:
    """The customer's latest tickets, with their deadlines."""
    requests = await turn.systems.requests()
    return ToolResult(System.SERVICE_OPS, request_facts(requests), details={"status": "found" if requests else "none"})


def request_facts(requests: Sequence[RequestSnapshot]) -> list[Reading]:
    return [
        reading
        for request in requests[:MAX_LISTED]
        for reading in (
            (roles.REQUEST_REFERENCE, request.reference),
            (roles.REQUEST_TOPIC, request.topic),
            (roles.REQUEST_OPENED_ON, request.opened_on),
            (roles.REQUEST_RESOLVED_ON, request.resolved_on)
            if request.resolved_on
            else (roles.REQUEST_DUE_ON, request.due_on),
        )
    ]


async def preview_request(turn: TurnContext, topic: str) -> ToolResult:
    terms = complaint_terms(turn.today, await turn.policy())
    facts: list[Reading] = [(roles.REQUEST_TOPIC, topic), (roles.REQUEST_DUE_ON, terms.resolve_by)]
    preview = ToolResult(System.SERVICE_OPS, facts, clauses=terms.citations)
    return await propose(turn, OpenRequest(topic, turn.today, terms.resolve_by), preview)


SERVICE_REQUEST = ActionType(
    kind="service_request",
    subject=Subject.REQUEST,
    question="Shall I raise this request? Say yes, or press Confirm.",
    preview_again=lambda turn, command: preview_request(turn, command.topic),
)
