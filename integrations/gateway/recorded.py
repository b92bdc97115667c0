"""The systems of record as they answered in an earlier turn. It has no adapter, so it can reach none of them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar
from uuid import UUID

from integrations.contracts import reads
from integrations.contracts.commands import Command, Receipt
from integrations.contracts.errors import Forbidden, SystemUnavailable
from integrations.contracts.reads import READS, Read
from integrations.gateway.customer import STEP, Answered, CustomerSystems
from policybook.parameters import Policy

T = TypeVar("T")


class RecordedSystems(CustomerSystems):
    def __init__(
        self, customer_id: str, inputs: Mapping[str, Sequence[Any]], answered: Mapping[str, Answered], policy: Policy
    ) -> None:
        """Takes what `inputs()` and `answered` gave then. The policy is the published one, and not the turn's copy."""
        self.customer_id, self.deadline, self.answered = customer_id, None, {}
        self._answers = {name: [READS[name].from_json(each) for each in found] for name, found in inputs.items()}
        self._answers[reads.POLICY.name] = [policy]
        self._left = {step: {name: list(each) for name, each in by_read.items()} for step, by_read in answered.items()}

    async def execute(self, command: Command, key: UUID) -> Receipt:
        raise Forbidden

    async def add_note(self, text: str, key: UUID) -> None:
        raise Forbidden

    def prefetch(self) -> None:
        return

    async def _snapshot(self, read: Read[T], argument: str | int, fresh: bool = False) -> T:
        answers: list[T] = self._answers.get(read.name, [])
        # Code that has changed since may read what this step did not, or read it more often.
        left = self._left.get(STEP.get(), {}).get(read.name) or [0 if answers else None]
        position = left.pop(0) if len(left) > 1 else left[0]
        if position == "forbidden":
            raise Forbidden
        if position is None:
            raise SystemUnavailable(read.system)
        return answers[position]
