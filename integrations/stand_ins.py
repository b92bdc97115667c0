"""Runs async code cut off from the database. `off_loop` is its only way there, since Django refuses any other."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import unwrap
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

StandIns = Mapping[Callable[..., Any], Callable[..., Any]]

_stand_ins: ContextVar[StandIns | None] = ContextVar("stand_ins", default=None)


class NoStandIn(Exception):
    pass


@contextmanager
def standing_in(stand_ins: StandIns) -> Iterator[None]:
    """For this task and those it starts, a `replaceable` function never runs: its stand-in does, or it raises."""
    token = _stand_ins.set({unwrap(function): stand_in for function, stand_in in stand_ins.items()})
    try:
        yield
    finally:
        _stand_ins.reset(token)


def replaceable(function: Callable[P, Awaitable[T]], known_as: Any = None) -> Callable[P, Awaitable[T]]:
    original = unwrap(known_as or function)

    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        if (stand_ins := _stand_ins.get()) is None:
            return await function(*args, **kwargs)
        if original not in stand_ins:
            raise NoStandIn(f"Nothing stands in for {original!r}.")
        return cast(T, stand_ins[original](*args, **kwargs))

    run.__wrapped__ = original  # type: ignore[attr-defined]
    return run
