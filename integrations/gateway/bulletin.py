"""Tells every process which breakers have tripped in the others.

Django's cache cannot list its keys, so each system has numbered slots, and a process whose breaker opens takes a free
one. A notice lapses, so that a process that has ended is forgotten.
"""

import logging
import os
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache

from integrations.contracts.errors import System
from integrations.gateway.breaker import COOLDOWN_S, State

logger = logging.getLogger(__name__)

SLOTS = 64
NOTICE_LIFE_S = 900

# One thread keeps a process's notices in order, and no customer waits for it.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="bulletin")


@dataclass(frozen=True)
class Tripped:
    system: System
    process: str
    state: State


def this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


class Bulletin:
    def __init__(self, store: BaseCache, process: Callable[[], str] = this_process) -> None:
        self._store = store
        self.process = process

    def post(self, system: System, is_open: bool) -> None:
        if isinstance(self._store, LocMemCache):
            self._write(system, is_open, time.time())
        else:
            _thread.submit(self._write, system, is_open, time.time())

    def others(self, now: float) -> list[Tripped] | None:
        """None if the shared cache cannot be read. `now` is in seconds since the epoch."""
        systems = {key: system for system in System for key in _slots(system)}
        try:
            held = self._store.get_many(systems)
        except Exception as error:
            logger.warning("The other processes' breakers cannot be read: %r", error)
            return None
        return [
            Tripped(systems[key], process, State.OPEN if now < opened + COOLDOWN_S else State.HALF_OPEN)
            for key, (process, opened) in held.items()
            if process != self.process()
        ]

    def _write(self, system: System, is_open: bool, at: float) -> None:
        slots, notice = _slots(system), (self.process(), at)
        try:
            held = self._store.get_many(slots)
            mine = next((key for key, (process, _) in held.items() if process == self.process()), None)
            if mine and is_open:
                self._store.set(mine, notice, NOTICE_LIFE_S)
            elif mine:
                self._store.delete(mine)
            elif is_open:
                any(self._store.add(key, notice, NOTICE_LIFE_S) for key in slots if key not in held)
        except Exception as error:
            logger.info("The %s breaker's state was not shared: %r", system, error)


def _slots(system: System) -> list[str]:
    return [f"breaker:{system}:{slot}" for slot in range(SLOTS)]
