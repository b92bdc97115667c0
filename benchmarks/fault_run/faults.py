"""Kills workers and Redis, and reads from the logs what that interrupted."""

import re
import time
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from benchmarks.scratch.deployment import Deployment
from benchmarks.scratch.processes import Process, wait_for

OUTAGE_S = 20
BUSY_LIMIT_S = 15
RECOVERY_LIMIT_S = 90
ATTEMPT = re.compile(r"complete_action\[([0-9a-f-]+)\] (received|succeeded|raised)")


@dataclass
class Faults:
    deployment: Deployment
    kills: int = 0
    attempts_cut_off: int = 0
    outage: tuple[datetime, datetime] | None = None
    recovery_s: float = 0
    violations: list[str] = field(default_factory=list)

    def kill_worker(self) -> None:
        """Waits to catch it with an action in hand."""
        worker = self.deployment.workers[self.kills % len(self.deployment.workers)]
        wait_for(lambda: attempts_in_hand(worker), BUSY_LIMIT_S, every_s=0.02)
        worker.kill()
        self.kills += 1
        self.attempts_cut_off += attempts_in_hand(worker)
        worker.start()
        worker.wait_until_ready()

    def restart_redis(self) -> None:
        """Nothing else is restarted: the workers and beat must find their own way back."""
        redis, workers = self.deployment.servers.redis, self.deployment.workers
        redis.kill()
        went = timezone.now()
        time.sleep(OUTAGE_S)
        before = [len(worker.output()) for worker in workers]
        redis.start()
        redis.wait_until_ready()
        self.outage, began = (went, timezone.now()), time.monotonic()

        def recovered() -> bool:
            since = [worker.output()[start:] for worker, start in zip(workers, before, strict=True)]
            return all("] received" in log for log in since) and any("sweep_actions[" in log for log in since)

        if not wait_for(recovered, RECOVERY_LIMIT_S):
            self.violations.append("A worker or beat did not come back after Redis did.")
        self.recovery_s = time.monotonic() - began

    @property
    def lost_replies(self) -> int:
        return sum(worker.log.read_text().count("Simulated fault") for worker in self.deployment.workers)


def attempts_in_hand(worker: Process) -> int:
    return list(dict(ATTEMPT.findall(worker.output())).values()).count("received")
