"""Takes a run one page of the book further.

A page's rows, its totals and the place of the next page are saved together, and only if nobody else has saved that
page. The hold on a run just saves work: without it, two workers would compute the same page and one would be dropped.
"""

import logging
from datetime import datetime, timedelta

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import F, QuerySet

from audit.log import POLICY_CHAIN, Entry, record
from integrations.contracts.book import BookPage
from integrations.contracts.errors import SystemUnavailable
from integrations.gateway import gateway
from policybook.models import OPEN_STATES
from policybook.parameters import Parameters, Policy
from policybook.versions import load_policy
from servicing.models import ImpactRun, LoanChange, RunState
from servicing.policy_impact.comparison import Comparison, LoanImpact, Standing
from servicing.policy_impact.tally import Tally

logger = logging.getLogger(__name__)

PAGE = 500
# Longer than a page's read with all its retries.
HOLD = timedelta(seconds=60)
PAUSE_AFTER_FAILURE = timedelta(seconds=5)
MAX_ATTEMPTS = 5
NOT_COMPARED = (Standing.UNRECONCILED, Standing.UNREADABLE)


def comparison_of(run: ImpactRun) -> Comparison:
    proposed = Policy(0, run.compared_on, Parameters.model_validate(run.proposed))
    return Comparison(load_policy(run.base_version), proposed, run.book_on, run.compared_on)


def advance(run: ImpactRun, now: datetime) -> bool:
    """False if it got nowhere: someone else has the page, or the page failed. `run` is out of date afterwards."""
    if run.held_until > now:
        return False
    unmoved = _unmoved(run)
    if not unmoved.filter(draft__revision=run.revision, draft__state__in=OPEN_STATES).exists():
        return bool(unmoved.update(state=RunState.SUPERSEDED))
    free = unmoved.filter(held_until__lte=now)
    if run.attempts >= MAX_ATTEMPTS:
        return bool(free.update(state=RunState.FAILED))
    # Counted before the work, so that a page that kills its worker is not tried for ever.
    if not free.update(held_until=now + HOLD, attempts=F("attempts") + 1):
        return False
    try:
        return _compare_page(run, now)
    except SystemUnavailable:
        logger.warning("%s is waiting, because the Loans system did not answer", run)
    except Exception:
        logger.exception("%s failed on a page", run)
    except KeyboardInterrupt:
        unmoved.update(held_until=now, attempts=run.attempts)
        raise
    unmoved.update(held_until=now + PAUSE_AFTER_FAILURE)
    return False


def _unmoved(run: ImpactRun) -> QuerySet[ImpactRun]:
    return ImpactRun.objects.filter(pk=run.pk, state=RunState.RUNNING, next_page=run.next_page, done=run.done)


async def _read(run: ImpactRun) -> tuple[BookPage, int]:
    book = gateway().whole_book()
    page = await book.page(run.next_page, PAGE)
    if page.next == run.next_page:
        raise ValueError("The Loans adapter gave a page that leads back to itself.")
    return page, (run.total or await book.size()) if page.next else 0


def _compare_page(run: ImpactRun, now: datetime) -> bool:
    page, size = async_to_sync(_read)(run)
    impacts = [
        *map(comparison_of(run).of, page.loans),
        *(LoanImpact(loan_id, Standing.UNREADABLE) for loan_id in page.unreadable),
    ]
    tally = Tally.model_validate(run.tally)
    for impact in impacts:
        tally.add(impact)
    rows = [row for impact in impacts for row in _rows(run, impact)]
    done = run.done + len(impacts)
    with transaction.atomic():
        saved = _unmoved(run).update(
            next_page=page.next or "",
            done=done,
            total=max(size, done),
            tally=tally.model_dump(mode="json"),
            attempts=0,
            held_until=now,
        )
        if saved:
            LoanChange.objects.bulk_create(rows)
            if not page.next:
                finish(run, now)
    return bool(saved)


def finish(run: ImpactRun, now: datetime) -> None:
    """The totals go on the audit chain, as proof of what the approver had before them."""
    ImpactRun.objects.filter(pk=run.pk).update(state=RunState.FINISHED, finished_at=now)
    run.refresh_from_db()
    details = {"impact_of": run.draft_id, "revision": run.revision, "compared_on": run.compared_on, "loans": run.done}
    record(POLICY_CHAIN, [Entry("policy.impact_measured", details | {"totals": run.tally})], now)


def _rows(run: ImpactRun, impact: LoanImpact) -> list[LoanChange]:
    if impact.standing in NOT_COMPARED:
        return [LoanChange(run_id=run.pk, loan_id=impact.loan_id, measure=impact.standing.value)]
    return [
        LoanChange(
            run_id=run.pk,
            loan_id=impact.loan_id,
            measure=move.measure.value,
            before=move.before,
            after=move.after,
            obstacles=" ".join(move.obstacles),
        )
        for move in impact.moves
    ]
