"""The context that a turn starts with: the customer's workflows, and the facts that need no tool."""

import asyncio
from dataclasses import dataclass
from datetime import date

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from servicing.agent.tools import ToolResult
from servicing.workflows.manifest import Assistant, Workflow
from servicing.workflows.registry import WORKFLOWS


@dataclass(frozen=True)
class Prefetched:
    assistant: Assistant
    results: list[tuple[str, ToolResult]]
    unavailable: set[System]


async def load_context(systems: CustomerSystems, today: date) -> Prefetched:
    unavailable: set[System] = set()

    async def load(workflow: Workflow) -> list[tuple[str, ToolResult]] | None:
        try:
            return await workflow.load_context(systems, today)
        except SystemUnavailable as error:
            # The workflow stays, so that its tools can say that the system is down.
            unavailable.add(error.system)
            return []

    loaded = await asyncio.gather(*map(load, WORKFLOWS))
    entitled = tuple(workflow for workflow, results in zip(WORKFLOWS, loaded, strict=True) if results is not None)
    return Prefetched(Assistant(entitled), [result for results in loaded for result in results or ()], unavailable)
