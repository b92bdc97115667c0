"""Puts a system's latency and failures in the way of each call."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from typing import TypeVar

from django.conf import settings

from integrations.contracts.errors import Refusal, System
from integrations.database import off_loop
from integrations.gateway.deadline import Clock, Deadline
from integrations.gateway.singleflight import Singleflight
from integrations.simulated.models import FaultSwitch
from integrations.simulated.profiles import Fate, FaultMode, fault_profile

T = TypeVar("T")

SWITCH_READ_EVERY_S = 1.0


def stored_mode() -> str:
    """Empty while staff leave the choice to the setting."""
    return FaultSwitch.objects.values_list("mode", flat=True).first() or ""


class Faults:
    def __init__(self, system: System, clock: Clock = time.monotonic) -> None:
        self._system = system
        self._clock = clock
        self._random = Random(f"{settings.KESTREL_FAULT_SEED}:{system}")
        self._flights = Singleflight()
        self._stored = ""
        self._read_at = -math.inf

    async def mode(self) -> FaultMode:
        if self._clock() - self._read_at >= SWITCH_READ_EVERY_S:
            await self._flights.share("switch", lambda _: self._read_switch(), Deadline(None, self._clock))
        return FaultMode(self._stored or settings.KESTREL_FAULTS)

    async def around(self, call: Callable[[], Awaitable[T]], write: bool = False) -> T:
        profile = fault_profile(self._system, await self.mode(), write)
        # Both are drawn before the wait, so the nth call's lot does not depend on which call finishes first.
        delay_s, fate = profile.delay_s(self._random), profile.fate(self._random, write)
        await asyncio.sleep(delay_s)
        if fate is Fate.ANSWERED:
            return await call()
        if fate is Fate.REPLY_LOST:
            with suppress(Refusal):
                await call()
        raise ConnectionError(f"Simulated fault in the {self._system} system.")

    async def _read_switch(self) -> None:
        self._stored = await off_loop(stored_mode)()
        self._read_at = self._clock()
