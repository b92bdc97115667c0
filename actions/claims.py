"""Keeps two workers from sending the same command at the same time.

The claim only saves work. What makes a commit happen once is the idempotency key and the conditional UPDATE, so
when the cache is down everybody may go ahead.
"""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.core.cache import cache
from redis.exceptions import RedisError

# Longer than the gateway's slowest write with its retries. A killed worker's claim runs out by itself.
CLAIM_S = 10

logger = logging.getLogger(__name__)


@contextmanager
def claim(action_id: UUID) -> Iterator[bool]:
    key, token = f"action-claim:{action_id}", secrets.token_hex(8)
    try:
        ours = cache.add(key, token, CLAIM_S)
    except RedisError:
        logger.warning("Completing action %s without a claim: the cache is down", action_id)
        ours = True
    try:
        yield ours
    finally:
        with suppress(RedisError):
            if ours and cache.get(key) == token:
                cache.delete(key)
