"""The context that a turn starts with: the customer's workflows, and the facts that need no tool."""

import asyncio
from dataclasses import dataclass
from datetime import date

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from integrations.gateway.background import in_background
from servicing.agent.tools import ToolResult
from servicing.workflows.lacking import without_product
from servicing.workflows.manifest import Assistant, Workflow
from servicing.workflows.registry import WORKFLOWS

# How much longer than the products that are waited for the others may take.
LATE_S = 0.1


@dataclass(frozen=True)
class Prefetched:
    assistant: Assistant
    results: list[tuple[str, ToolResult]]
    unavailable: set[System]
    at_hand: frozenset[str]


async def load_context(systems: CustomerSystems, today: date) -> Prefetched:
    unavailable: set[System] = set()

    async def load(workflow: Workflow) -> list[tuple[str, ToolResult]] | None:
        try:
            return await workflow.load_context(systems, today)
        except SystemUnavailable as error:
            # The workflow stays, so that its tools can say that the system is down.
            unavailable.add(error.system)
            return []

    loading = {workflow: in_background(load(workflow)) for workflow in WORKFLOWS}
    await asyncio.gather(*(task for each, task in loading.items() if not each.product or each.product.waited_for))
    has_an_account = any(each.product and task.done() and task.result() for each, task in loading.items())
    await asyncio.wait(loading.values(), timeout=LATE_S if has_an_account else None)
    # A late workflow stays too, with no context. The gateway finishes its read, for its tools or the next turn.
    loaded = {workflow: [] if task.cancel() else task.result() for workflow, task in loading.items()}

    workflows = []
    for workflow, results in loaded.items():
        if results is not None:
            workflows.append(workflow)
        elif workflow.product:
            workflows.append(without_product(workflow, workflow.product))
    context = [result for results in loaded.values() for result in results or ()]
    at_hand = frozenset(workflow.name for workflow, results in loaded.items() if results)
    return Prefetched(Assistant(tuple(workflows)), context, unavailable, at_hand)
