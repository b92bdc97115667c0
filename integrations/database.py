"""How async code reaches the database."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar, cast

from channels.db import database_sync_to_async

from integrations.stand_ins import replaceable

P = ParamSpec("P")
T = TypeVar("T")

# Not the loop's own pool: a task or a command has a new loop for each call, and each new thread has to connect again.
THREADS = ThreadPoolExecutor(max_workers=8, thread_name_prefix="database")


def off_loop(function: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    """Runs ORM work in a pool thread: `await off_loop(save)(row)`, or as a decorator.

    The async ORM and plain `database_sync_to_async` share one thread, so one slow query would stall every socket.
    """
    threaded = database_sync_to_async(function, thread_sensitive=False, executor=THREADS)
    return replaceable(cast(Callable[P, Awaitable[T]], threaded), known_as=function)
