"""Keeps a slow system from holding up a turn's context."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from integrations.contracts.errors import SystemUnavailable

T = TypeVar("T")

GRACE_S = 0.05


async def promptly(read: Awaitable[T]) -> T | None:
    """None if the answer is not at hand. The gateway finishes the read, so the next turn or a tool will have it."""
    try:
        return await asyncio.wait_for(read, GRACE_S)
    except (TimeoutError, SystemUnavailable):
        return None
