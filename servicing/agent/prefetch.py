"""The context that a turn starts with: the customer's workflows, and the facts that need no tool."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from integrations.gateway.background import in_background
from servicing.agent.course import context_step
from servicing.agent.tools import ToolResult
from servicing.workflows.lacking import without_product
from servicing.workflows.manifest import Assistant, Workflow
from servicing.workflows.registry import WORKFLOWS
from servicing.workflows.switched_off import as_switched, is_off, kinds_off

# How much longer than the products that are waited for the others may take.
LATE_S = 0.1

Loaded = list[tuple[str, ToolResult]] | None


@dataclass(frozen=True)
class Prefetched:
    assistant: Assistant
    results: list[tuple[str, ToolResult]]
    unavailable: set[System]
    at_hand: frozenset[str]
    in_time: list[str]


async def load_one(workflow: Workflow, systems: CustomerSystems, today: date, unavailable: set[System]) -> Loaded:
    try:
        with systems.noting(context_step(workflow.name)):
            return await workflow.load_context(systems, today)
    except SystemUnavailable as error:
        # The workflow stays, so that its tools can say that the system is down.
        unavailable.add(error.system)
        return []


async def load_context(systems: CustomerSystems, today: date, off: Collection[str] = ()) -> Prefetched:
    unavailable: set[System] = set()
    loading = {workflow: in_background(load_one(workflow, systems, today, unavailable)) for workflow in WORKFLOWS}
    await asyncio.gather(*(task for each, task in loading.items() if not each.product or each.product.waited_for))
    has_an_account = any(each.product and task.done() and task.result() for each, task in loading.items())
    await asyncio.wait(loading.values(), timeout=LATE_S if has_an_account else None)
    # The gateway finishes a late workflow's read, for its tools or the next turn.
    in_time = {workflow: task.result() for workflow, task in loading.items() if not task.cancel()}
    return assemble(in_time, unavailable, off)


def assemble(in_time: dict[Workflow, Loaded], unavailable: set[System], off: Collection[str] = ()) -> Prefetched:
    # A late workflow stays too, with no context.
    loaded = {workflow: in_time.get(workflow, []) for workflow in WORKFLOWS}
    # One that is switched off is read only to learn whether the customer has its product.
    loaded |= {workflow: [] for workflow, results in loaded.items() if results and is_off(workflow, off)}
    workflows = []
    for workflow, results in loaded.items():
        if results is not None:
            workflows.append(as_switched(workflow, off))
        elif workflow.product:
            workflows.append(without_product(workflow, workflow.product))
    context = [result for results in loaded.values() for result in results or ()]
    at_hand = frozenset(workflow.name for workflow, results in loaded.items() if results)
    assistant = Assistant(tuple(workflows), kinds_off(off))
    return Prefetched(assistant, context, unavailable, at_hand, [each.name for each in in_time])
