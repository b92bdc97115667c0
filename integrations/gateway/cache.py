"""This process's recent answers."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Any

from integrations.gateway.deadline import Clock

MAX_ANSWERS = 20_000


class AnswerCache:
    """Drops the least recently used answer when it is full. None is never an answer."""

    def __init__(self, clock: Clock, size: int = MAX_ANSWERS) -> None:
        self._clock = clock
        self._size = size
        self._lock = Lock()
        self._answers: OrderedDict[Hashable, tuple[float, Any]] = OrderedDict()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            held = self._answers.get(key)
            if held is None or held[0] <= self._clock():
                return None
            self._answers.move_to_end(key)
            return held[1]

    def put(self, key: Hashable, answer: object, expires: float) -> None:
        """`expires` counts from when the read began, so a slow read never replaces one that began after it."""
        with self._lock:
            held = self._answers.get(key)
            if held is None or held[0] <= expires:
                self._answers[key] = (expires, answer)
                self._answers.move_to_end(key)
            if len(self._answers) > self._size:
                self._answers.popitem(last=False)
