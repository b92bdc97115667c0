"""Which model to ask next, and when to stop asking."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence

from servicing.planners.claude.streaming import SILENT, Attempt
from servicing.planners.interface import PlannerFailed

RETRIES = 2
BACKOFF_S = 0.4
LONGEST_WAIT_S = 4.0
OUTAGES_TO_REST = 3
REST_S = 30.0

# Shared by the turns of one process, so that during an outage they do not each wait for a model that is down.
outages: Counter[str] = Counter()
resting_until: dict[str, float] = {}


class Chain:
    """One turn's way down the configured models."""

    def __init__(self, models: Sequence[str], deadline: float) -> None:
        self.models = [model for model in models if resting_until.get(model, 0) <= time.monotonic()]
        self.deadline = deadline
        self.retries = 0
        self.strict = True

    @property
    def model(self) -> str:
        if not self.models or time.monotonic() >= self.deadline:
            raise PlannerFailed("No model answered in time.")
        return self.models[0]

    def answered(self) -> None:
        outages.pop(self.models[0], None)

    async def failed(self, attempt: Attempt) -> None:
        ending = attempt.request.ending
        if ending == "http_400" and self.strict:
            # Strict schemas have a size limit that is not published and differs by model.
            self.strict = False
            return
        if attempt.retry_after_s is not None and self.retries < RETRIES:
            wait = max(attempt.retry_after_s, BACKOFF_S * 2**self.retries * random.uniform(0.5, 1))
            if wait <= min(LONGEST_WAIT_S, self.deadline - time.monotonic()):
                self.retries += 1
                await asyncio.sleep(wait)
                return
        model = self.models.pop(0)
        self.retries, self.strict = 0, True
        if ending == SILENT or attempt.retry_after_s is not None:
            outages[model] += 1
            if outages[model] >= OUTAGES_TO_REST:
                resting_until[model] = time.monotonic() + REST_S
