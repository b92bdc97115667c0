"""The account panels: each piece of a workflow's context that has a template in templates/portal/panels/."""

import asyncio
import time
from dataclasses import dataclass
from datetime import date

from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import gateway
from servicing.agent.prefetch import load_context
from servicing.agent.tools import ToolResult
from servicing.facts import Fact, Source
from servicing.portal.cards import Card
from servicing.portal.sources import Working
from servicing.records import Result
from servicing.workflows.general.next_steps import next_steps
from servicing.workflows.manifest import Assistant

PATIENCE_S = 6
STEPS_PATIENCE_S = 1


@dataclass(frozen=True)
class Panels:
    cards: list[tuple[str, Card]]
    # A system did not answer, so an account may be missing.
    incomplete: bool


async def load_panels(customer_id: str, today: date, policy_version: int) -> Panels:
    context = await load_context(gateway().bind(customer_id, deadline=time.monotonic() + PATIENCE_S), today)
    # Each account's panels stay together: an overdue account first, and whatever is about no account last.
    overdue = [found.subject for _, found in context.results if found.details.get("status") == "overdue"]
    accounts = [*overdue, *(found.subject for _, found in context.results if found.subject), ""]
    results = sorted(context.results, key=lambda named: accounts.index(named[1].subject))
    cards = []
    for name, found in [*await what_next(context.assistant, customer_id, today, policy_version), *results]:
        if template := template_for(name):
            key, source = f"panel-{name}-{found.subject}", Source(name, found.system, policy_version)
            readings = enumerate(found.readings())
            facts = tuple(Fact.of(f"f{n}", role, value, part.subject, source) for n, (part, role, value) in readings)
            result = Result(name, subject=found.subject, facts=facts, details=found.details, data=found.data)
            cards.append((template, Card(result, Working(key, source, found.subject, today))))
    return Panels(cards, bool(context.unavailable))


async def what_next(
    assistant: Assistant, customer_id: str, today: date, policy_version: int
) -> list[tuple[str, ToolResult]]:
    """The accounts do not wait long for this. If a step may be missing, the page asks again."""
    systems = gateway().bind(customer_id, deadline=time.monotonic() + PATIENCE_S)
    try:
        policy = await asyncio.wait_for(systems.policy(policy_version), STEPS_PATIENCE_S)
        found = await next_steps(assistant, systems, policy, today, STEPS_PATIENCE_S)
    except (SystemUnavailable, TimeoutError):
        found = ToolResult(System.POLICY, details={"incomplete": True}, data={"steps": []})
    return [("next_steps", found)] if found.parts or found.details["incomplete"] else []


def template_for(name: str) -> str | None:
    template = f"portal/panels/{name}.html"
    try:
        get_template(template)
    except TemplateDoesNotExist:
        return None
    return template
