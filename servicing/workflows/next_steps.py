"""What a customer should do next. Each workflow finds its own steps, and the rules here put them in order."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from integrations.contracts.errors import SystemUnavailable
from integrations.gateway import CustomerSystems
from policybook.parameters import Policy
from servicing.agent.tools import ToolResult


class Rank(IntEnum):
    """What is costing money now comes first, then money to get back, then a choice, then a reason to wait."""

    OVERDUE = 1
    REVERSIBLE_CHARGE = 2
    DUPLICATE_CHARGE = 3
    RESET_CHOICE = 4
    CHARGE_DROP = 5


@dataclass(frozen=True)
class NextStep:
    """The words are already translated, and hold no figure of their own."""

    rank: Rank
    # Within a rank, the step with the earliest date comes first: its deadline, or the day since which it has waited.
    on: date
    # The account, and the facts and clauses that `sentence` refers to.
    found: ToolResult
    title: str
    # One sentence, with roles as placeholders: "Your EMI of {loan.emi} is late." It has to pass the guard.
    sentence: str
    # The button's label, and the message that a press sends to the assistant.
    button: str
    message: str


FindSteps = Callable[[CustomerSystems, Policy, date], Awaitable[Sequence[NextStep]]]


@dataclass(frozen=True)
class NextSteps:
    steps: tuple[NextStep, ...]
    # A system did not answer, so a step may be missing.
    incomplete: bool


async def ranked_steps(
    finders: Iterable[FindSteps], systems: CustomerSystems, policy: Policy, today: date, patience_s: float | None = None
) -> NextSteps:
    """A finder whose system is down, or slower than `patience_s`, costs only its own steps."""

    async def attempt(find: FindSteps) -> Sequence[NextStep] | None:
        try:
            return await asyncio.wait_for(find(systems, policy, today), patience_s)
        except (SystemUnavailable, TimeoutError):
            return None

    found = await asyncio.gather(*map(attempt, finders))
    steps = (step for steps in found for step in steps or ())
    return NextSteps(tuple(sorted(steps, key=lambda step: (step.rank, step.on, step.found.subject))), None in found)
