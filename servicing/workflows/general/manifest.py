"""What every customer has: the policy book, confirmations, and a way to reach a person."""

import asyncio
from datetime import date

from integrations.contracts.errors import System
from integrations.gateway import CustomerSystems
from servicing.agent.tools import ToolResult
from servicing.workflows.general import roles
from servicing.workflows.general.confirmation import cancel_action, confirm_action
from servicing.workflows.general.intents import SKILLS
from servicing.workflows.general.next_steps import STEP_ROLES, get_next_steps
from servicing.workflows.general.people import hand_off, withdraw_hand_off
from servicing.workflows.general.policy import search_policy
from servicing.workflows.general.requests import (
    MAX_LISTED,
    SERVICE_REQUEST,
    get_service_requests,
    prepare_complaint,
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
        facts = [fact for request in open_requests[:MAX_LISTED] for fact in request_facts(request, today)]
        context.append(("open_requests", ToolResult(System.SERVICE_OPS, facts)))
    return context


GENERAL = Workflow(
    name="general",
    persona="You are Kestrel, the AI servicing assistant of Kestrel Finance, an Indian lender.",
    rules=(
        "Nothing changes until the customer confirms a preview in a later turn. Code asks them to, after your reply.",
        "When a system is unavailable, say so plainly, give what you do know, and offer to raise a request.",
        "Answer questions about rules and charges from search_policy, never from memory.",
        "A request for a person, hardship or a death goes to hand_off at once. Afterwards, answer only what is asked "
        "and suggest no product or payment. Messages that got no reply from you were written to a colleague.",
        "After a side question, put your own unanswered question again, once. Code brings back a pending action; if "
        "the customer asks to go back to one, call confirm_action, which shows it again.",
        "To repeat an answer, call its tools again. To repeat a preview or a receipt, call confirm_action: never "
        "prepare it again. If they meant another account, cancel the wrong preview and prepare the right one.",
    ),
    tools=(
        search_policy,
        get_next_steps,
        confirm_action,
        cancel_action,
        hand_off,
        withdraw_hand_off,
        prepare_service_request,
        prepare_complaint,
        get_service_requests,
    ),
    roles=(*roles.ROLES, *STEP_ROLES),
    actions=(SERVICE_REQUEST,),
    load_context=load_context,
    skills=SKILLS,
)
