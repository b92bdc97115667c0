"""An event loop whose clock jumps to the next timer, so that sleeps and timeouts take no time and are exact."""

import asyncio
import selectors


class VirtualClock:
    now = 0.0

    def __call__(self):
        return self.now

    def run(self, coroutine):
        with asyncio.Runner(loop_factory=self._new_loop) as runner:
            return runner.run(coroutine)

    def _new_loop(self):
        loop = asyncio.SelectorEventLoop(_Skipping(self))
        loop.time = self
        return loop


class _Skipping(selectors.DefaultSelector):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock

    def select(self, timeout=None):
        self.clock.now += timeout or 0
        return super().select(None if timeout is None else 0)
