"""The moment after which nobody is waiting for an answer."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from integrations.contracts.errors import System, SystemUnavailable

Clock = Callable[[], float]


class Deadline:
    def __init__(self, at: float | None, clock: Clock) -> None:
        self._at = math.inf if at is None else at
        self._clock = clock

    def left(self) -> float:
        return self._at - self._clock()

    def copy(self) -> "Deadline":
        return Deadline(self._at, self._clock)

    def extend_to(self, other: "Deadline") -> None:
        self._at = max(self._at, other._at)

    @asynccontextmanager
    async def waiting_for(self, system: System) -> AsyncIterator[None]:
        left = self.left()
        if left <= 0:
            raise SystemUnavailable(system)
        try:
            async with asyncio.timeout(None if left == math.inf else left):
                yield
        except TimeoutError:
            raise SystemUnavailable(system) from None
