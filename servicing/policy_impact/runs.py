"""Starting a draft's impact, and seeing it through: in a worker, or in the caller's own process."""

import logging
import time
from collections.abc import Callable
from datetime import datetime

from celery import current_app
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

from policybook.clock import business_date
from policybook.models import PolicyDraft
from policybook.versions import PolicyError
from servicing.models import ImpactRun, LoanChange, RunState
from servicing.policy_impact.pages import advance, comparison_of, finish

logger = logging.getLogger(__name__)

POLL_S = 0.2
ROWS_CLEARED_AT_ONCE = 2_000


def run_of(draft: PolicyDraft) -> ImpactRun | None:
    return ImpactRun.objects.filter(draft=draft, revision=draft.revision).exclude(state=RunState.SUPERSEDED).first()


def impact_finished(draft: PolicyDraft, now: datetime) -> bool:
    """An earlier day's result does not count: EMIs paid since have moved loans across the lock-in and the slabs."""
    run = run_of(draft)
    return run is not None and run.state == RunState.FINISHED and run.book_on == business_date(now)


def may_start(draft: PolicyDraft, now: datetime) -> bool:
    """Whether `start_run` would do anything."""
    run = run_of(draft)
    return draft.is_open and (run is None or run.state == RunState.FAILED or run.book_on != business_date(now))


def start_run(draft: PolicyDraft, now: datetime) -> ImpactRun:
    """One run for a revision and a business date, however often it is asked for. A failed run goes on from its page."""
    run = _current_run(draft, now)
    if run.state == RunState.RUNNING:
        transaction.on_commit(send_to_worker)
    return run


def run_to_end(draft: PolicyDraft, progress: Callable[[int, int], object] | None = None) -> ImpactRun:
    """Needs no worker, and shares the pages with one that is running. `progress` gets the loans done and in all."""
    run, reported = _current_run(draft, timezone.now()), 0
    while run.state == RunState.RUNNING:
        if not advance(run, timezone.now()):
            time.sleep(POLL_S)
        run.refresh_from_db()
        if progress and run.done > reported:
            progress(reported := run.done, run.total or run.done)
    if run.state == RunState.FAILED:
        raise PolicyError(f"The loan book could not be read past {run.done:,} loans. Ask again to go on from there.")
    if run.state == RunState.SUPERSEDED:
        raise PolicyError(f"{draft} changed while its impact was being worked out.")
    return run


def work(now: datetime) -> bool:
    """One short step, and whether to take another. Only the oldest run moves, so all runs share one worker thread."""
    if run := ImpactRun.objects.filter(state=RunState.RUNNING).order_by("id").first():
        return advance(run, now)
    superseded = ImpactRun.objects.filter(state=RunState.SUPERSEDED).values("pk")
    spent = LoanChange.objects.filter(run__in=superseded).values("pk")[:ROWS_CLEARED_AT_ONCE]
    return spent.exists() and bool(LoanChange.objects.filter(pk__in=spent).delete()[0])


def send_to_worker() -> None:
    try:
        # By name, because the tasks import this module.
        current_app.send_task("servicing.tasks.work_on_impact", retry=False, ignore_result=True)
    except (OperationalError, RedisError):
        logger.warning("The broker is down, so the policy impact waits for beat")


@transaction.atomic
def _current_run(draft: PolicyDraft, now: datetime) -> ImpactRun:
    draft = PolicyDraft.objects.select_for_update().get(pk=draft.pk)
    run, today = run_of(draft), business_date(now)
    if not draft.is_open:
        if run and run.state == RunState.FINISHED:
            return run
        raise PolicyError(f"{draft} has already been {draft.state}.")
    if run and run.book_on == today:
        if run.state == RunState.FAILED:
            run.state, run.attempts = RunState.RUNNING, 0
            run.save(update_fields=["state", "attempts"])
        return run
    ImpactRun.objects.filter(draft=draft).update(state=RunState.SUPERSEDED)
    run = ImpactRun.objects.create(
        draft=draft,
        revision=draft.revision,
        base_version=draft.base_id,
        proposed=draft.proposed_policy.parameters.model_dump(mode="json"),
        replaces=draft.replaces,
        book_on=today,
        compared_on=draft.first_day(today),
        held_until=now,
        started_at=now,
    )
    if not comparison_of(run).reaches_loans:
        finish(run, now)
    return run
