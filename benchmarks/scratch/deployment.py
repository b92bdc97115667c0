"""Kestrel's own processes, started as docs/deployment.md says, on scratch servers."""

import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.scratch.processes import HOST, Process, environment_with, free_port
from benchmarks.scratch.servers import Servers, scratch_servers

WEB = ["uvicorn", "kestrel.asgi:application", "--no-access-log", "--host", HOST, "--port"]
CELERY = ["celery", "-A", "kestrel"]
WORKER = [*CELERY, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]


@dataclass(frozen=True)
class Deployment:
    servers: Servers
    # What a process needs to join this deployment.
    settings: dict[str, str]
    # By port.
    webs: dict[int, Process]
    workers: list[Process]
    beat: Process

    @property
    def processes(self) -> list[Process]:
        return [*self.webs.values(), *self.workers, self.beat]


@contextmanager
def scratch_deployment(
    logs: Path, settings: Mapping[str, str], *, webs: int = 2, workers: int = 2
) -> Iterator[Deployment]:
    """Migrated and serving. Each process logs to a file of its own in `logs`."""
    with scratch_servers(logs) as servers, ExitStack() as running:
        # At this level Celery says when it is ready.
        settings = {"KESTREL_LOG_LEVEL": "INFO", **settings, **servers.settings}
        environment = environment_with(settings | {"DJANGO_SETTINGS_MODULE": "kestrel.settings"})

        def process(name: str, arguments: list[str], ready: str) -> Process:
            return Process(logs / f"{name}.log", [sys.executable, "-m", *arguments], ready, env=environment)

        subprocess.run([sys.executable, "-m", "django", "migrate", "--verbosity=0"], env=environment, check=True)
        ports = [free_port() for _ in range(webs)]
        deployment = Deployment(
            servers,
            settings,
            {port: process(f"web-{n}", [*WEB, str(port)], "Uvicorn running") for n, port in enumerate(ports, 1)},
            [process(f"worker-{n}", [*WORKER, f"--hostname={n}@%h"], " ready.") for n in range(1, workers + 1)],
            process("beat", [*CELERY, "beat"], "beat: Starting"),
        )
        for each in deployment.processes:
            running.callback(each.stop)
            each.start()
        for each in deployment.processes:
            each.wait_until_ready()
        yield deployment
