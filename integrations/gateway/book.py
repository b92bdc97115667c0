"""Reads of the whole loan book. They use neither the cache nor the breaker, so they cannot cut customers off."""

from collections.abc import Awaitable, Callable
from random import Random
from typing import TypeVar

from integrations.contracts.adapters import LoansAdapter
from integrations.contracts.book import MAX_PAGE, BookPage
from integrations.contracts.errors import System
from integrations.gateway.deadline import Clock, Deadline
from integrations.gateway.limits import BOOK_LIMITS
from integrations.gateway.retries import with_retries

T = TypeVar("T")


class WholeBook:
    def __init__(self, adapter: LoansAdapter, clock: Clock) -> None:
        self._adapter = adapter
        self._clock = clock

    async def size(self) -> int:
        return await self._read(lambda: self._adapter.book_size())

    async def page(self, start: str, limit: int) -> BookPage:
        if not 0 < limit <= MAX_PAGE:
            raise ValueError(f"A page holds from 1 to {MAX_PAGE} loans.")
        return await self._read(lambda: self._adapter.book_page(start, limit))

    async def _read(self, attempt: Callable[[], Awaitable[T]]) -> T:
        return await with_retries(System.LOANS, attempt, Deadline(None, self._clock), Random(), BOOK_LIMITS)
