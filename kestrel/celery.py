"""The Celery app: `celery -A kestrel worker` and `celery -A kestrel beat`. Embedded mode runs both as threads."""

import os
import threading
from functools import cache
from typing import Any

from celery import Celery, signals
from celery.beat import Service
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kestrel.settings")

app = Celery("kestrel")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Tasks are sent from pool threads, where Celery would otherwise fall back to an unconfigured app.
app.set_default()

starting = threading.Lock()


@signals.setup_logging.connect  # type: ignore[untyped-decorator]
def keep_django_logging(**_: Any) -> None:
    """With a receiver for this signal, Celery leaves the LOGGING setting in charge."""


@cache
def embedded_worker() -> None:
    worker = app.WorkController(without_gossip=True, without_mingle=True, without_heartbeat=True)
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()


@signals.before_task_publish.connect  # type: ignore[untyped-decorator]
def ensure_embedded_worker(**_: Any) -> None:
    """Started by the first task, so that a command that sends none pays nothing."""
    if settings.KESTREL_WORKER_THREAD:
        with starting:
            embedded_worker()


@cache
def start_embedded_beat() -> None:
    if settings.EMBEDDED:
        beat = Service(app, scheduler_cls="celery.beat:Scheduler")
        threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
