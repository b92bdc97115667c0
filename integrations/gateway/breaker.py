"""Stops calling a system that is down, so that customers hear at once and the system can recover."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from threading import Lock

from integrations.contracts.errors import Refusal, System, SystemUnavailable
from integrations.gateway.deadline import Clock

logger = logging.getLogger(__name__)

FAILURES_TO_OPEN = 5
COOLDOWN_S = 10.0


class State(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    HALF_OPEN = "half_open"


class Breaker:
    def __init__(self, system: System, clock: Clock, tell: Callable[[System, bool], None] | None = None) -> None:
        """`tell` hears True each time that it opens, and False when it closes. It must not block."""
        self._tell = tell
        self._system = system
        self._clock = clock
        self._lock = Lock()
        self._answers = 0
        self._failures = 0
        self._open_until: float | None = None
        self._probing = False

    @property
    def state(self) -> State:
        open_until = self._open_until
        if open_until is None:
            return State.CLOSED
        return State.OPEN if self._clock() < open_until else State.HALF_OPEN

    @contextmanager
    def call(self) -> Iterator[None]:
        """Wraps one call with all its retries. A refusal is an answer; a cancelled call proves nothing."""
        with self._lock:
            state, answers_before = self.state, self._answers
            probe = state is State.HALF_OPEN
            if state is State.OPEN or (probe and self._probing):
                raise SystemUnavailable(self._system)
            self._probing |= probe
        try:
            yield
        except SystemUnavailable:
            self._failed(answers_before, probe)
            raise
        except Refusal:
            self._answered()
            raise
        else:
            self._answered()
        finally:
            if probe:
                self._probing = False

    def _answered(self) -> None:
        with self._lock:
            self._answers += 1
            self._failures = 0
            if self._tell and self._open_until is not None:
                self._tell(self._system, False)
            self._open_until = None

    def _failed(self, answers_before: int, probe: bool) -> None:
        with self._lock:
            # Failures take longest, so after a burst they finish side by side. One that overlapped an answer is not
            # part of an unbroken run.
            if self._answers != answers_before:
                return
            self._failures += 1
            if self._failures == FAILURES_TO_OPEN:
                logger.warning("The %s system is down: %d calls in a row failed.", self._system, self._failures)
            if probe or self._failures == FAILURES_TO_OPEN:
                self._open_until = self._clock() + COOLDOWN_S
                if self._tell:
                    self._tell(self._system, True)
