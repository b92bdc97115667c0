"""A timeout for each attempt, and exponential backoff with full jitter between attempts."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from random import Random
from typing import TypeVar

from integrations.contracts.errors import Refusal, System, SystemUnavailable
from integrations.gateway.deadline import Deadline
from integrations.gateway.limits import LIMITS, Limits

logger = logging.getLogger(__name__)
T = TypeVar("T")

FIRST_BACKOFF_S = 0.1


async def with_retries(
    system: System,
    attempt: Callable[[], Awaitable[T]],
    deadline: Deadline,
    jitter: Random,
    limits: Limits | None = None,
) -> T:
    limits = limits or LIMITS[system]
    for retry in range(limits.retries + 1):
        if retry:
            pause = jitter.uniform(0, FIRST_BACKOFF_S * 2 ** (retry - 1))
            if pause >= deadline.left():
                break
            await asyncio.sleep(pause)
        try:
            async with asyncio.timeout(limits.timeout_s):
                return await attempt()
        except Refusal:
            raise
        except (OSError, SystemUnavailable) as error:
            logger.info("Attempt %d on the %s system failed: %r", retry + 1, system, error)
        except Exception:
            logger.exception("The %s adapter raised an unexpected error.", system)
    raise SystemUnavailable(system)
