"""What every customer has: the policy book, confirmations, and a way to reach a person."""

import asyncio
from datetime import date

from integrations.contracts.errors import System
from integrations.gateway import CustomerSystems
from servicing.agent.tools import ToolResult
from servicing.workflows.general import roles
from servicing.workflows.general.confirmation import cancel_action, confirm_action
from servicing.workflows.general.intents import SKILLS
from servicing.workflows.general.policy import search_policy
from servicing.workflows.general.requests import (
    SERVICE_REQUEST,
    get_service_requests,
    prepare_service_request,
    request_facts,
)
from servicing.workflows.manifest import Workflow
from servicing.workflows.promptly import promptly


async def load_context(systems: CustomerSystems, today: date) -> list[tuple[str, ToolResult]]:
    profile, requests = await asyncio.gather(promptly(systems.profile()), promptly(systems.requests()))
    first_name = profile and next(iter(profile.name.split()), None)
    context = [("profile", ToolResult(System.CRM, [(roles.CUSTOMER_NAME, first_name or None), (roles.TODAY, today)]))]
    if open_requests := [request for request in requests or () if not request.resolved_on]:
        context.append(("open_requests", ToolResult(System.SERVICE_OPS, request_facts(open_requests))))
    return context


GENERAL = Workflow(
    name="general",
    persona="You are Kestrel, the AI servicing assistant of Kestrel Finance, an Indian lender.",
    rules=(
        "Nothing changes until the customer confirms a preview in a later turn. Code asks them to, after your reply.",
        "When a system is unavailable, say so plainly, give what you do know, and offer to raise a request.",
        "Answer questions about rules and charges from search_policy, never from memory.",
    ),
    tools=(search_policy, confirm_action, cancel_action, prepare_service_request, get_service_requests),
    roles=roles.ROLES,
    actions=(SERVICE_REQUEST,),
    load_context=load_context,
    skills=SKILLS,
)
