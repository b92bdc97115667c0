"""Counts each address's calls with a key that does not work, so that a flood of them never reaches the database."""

from contextlib import suppress
from datetime import datetime
from functools import cache

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from redis.exceptions import RedisError

MAX_A_MINUTE = 20


def wait(visitor: str, now: datetime) -> int:
    """0, or the seconds until the address may try again. With Redis down, nobody waits."""
    with suppress(RedisError):
        if _counts().get(_name(visitor, now), 0) >= MAX_A_MINUTE:
            return 60 - now.second
    return 0


def count(visitor: str, now: datetime) -> None:
    # ValueError: the count was evicted between the two steps.
    with suppress(RedisError, ValueError):
        _counts().add(_name(visitor, now), 0, timeout=60)
        _counts().incr(_name(visitor, now))


def _name(visitor: str, now: datetime) -> str:
    return f"wrong-keys:{visitor}:{now:%H%M}"


@cache
def _counts() -> BaseCache:
    # `django.core.cache.cache` would open a new Redis connection for every request.
    return caches.create_connection("default")
