"""Rate resets and the presenting of EMIs."""

import logging
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from django.db import transaction
from django.db.models import Q, QuerySet

from finance.calendar import add_months
from finance.schedule import build_schedule
from finance.terms import RateChange, TermsError, Then
from integrations.contracts.snapshots import BounceReason
from integrations.gateway import invalidate
from integrations.simulated.models import BenchmarkChange, Loan, LoanEvent, Origin
from integrations.simulated.systems.loans import loan_snapshot
from integrations.simulated.systems.payments import record_bounce
from policybook.loan_facts import RateType
from policybook.rules import reset_terms
from policybook.versions import policy_in_force

logger = logging.getLogger(__name__)

BATCH = 500


def service_loans(today: date) -> None:
    # Each transaction filters on `behind` again under its lock, so what another worker has finished drops out.
    running = Loan.objects.filter(closed_on=None)
    behind = running.filter(Q(serviced_to=None) | Q(serviced_to__lt=today), loaded_on__lt=today).order_by("id")
    ids = list(behind.values_list("id", flat=True))
    changes = list(BenchmarkChange.objects.filter(on__lte=today).order_by("on"))
    for start in range(0, len(ids), BATCH):
        idle = []
        # Sorted outside any transaction: SQLite has one writer, and customers' bookings need their turn.
        for loan in Loan.objects.filter(id__in=ids[start : start + BATCH]):
            if _resets_due(loan, changes) or _next_due_day(loan) <= today:
                _catch_up(behind.filter(id=loan.id), changes, today)
            else:
                idle.append(loan.id)
        with transaction.atomic():
            Loan.objects.filter(id__in=behind.filter(id__in=idle).select_for_update()).update(serviced_to=today)


def _catch_up(if_behind: QuerySet[Loan], changes: Sequence[BenchmarkChange], today: date) -> None:
    with transaction.atomic():
        for loan in if_behind.select_for_update():
            try:
                # A reset leaves the instalments before its date alone, so this gives the same loan as date order.
                for change in _resets_due(loan, changes):
                    _reset_rate(loan, change)
                _present_emis(loan, today)
            except TermsError as error:
                logger.error("Loan %s is left as it was, because its schedule cannot be built: %s", loan.id, error)
                transaction.set_rollback(True)
                return
            loan.serviced_to = today
            loan.save(update_fields=["emis_paid", "version", "serviced_to"])
            invalidate(loan.customer_id)


def _first_day(loan: Loan) -> date:
    """The day of loading counts, because an EMI that fell due on it may not have been presented yet."""
    return max(loan.loaded_on, loan.serviced_to + timedelta(days=1) if loan.serviced_to else date.min)


def _resets_due(loan: Loan, changes: Sequence[BenchmarkChange]) -> list[BenchmarkChange]:
    if loan.rate_type != RateType.FLOATING or loan.unreconciled:
        return []
    return [change for change in changes if change.on >= _first_day(loan) and change.on > loan.loaded_on]


def _next_due_day(loan: Loan) -> date:
    first_day = _first_day(loan)
    this_month = add_months(first_day, 0, loan.first_due_on.day)
    return this_month if this_month >= first_day else add_months(first_day, 1, loan.first_due_on.day)


def _reset_rate(loan: Loan, change: BenchmarkChange) -> None:
    snapshot = loan_snapshot(loan)
    on = change.on
    # An EMI that the customer paid ahead stays as it was paid, so the new rate starts after its date.
    if loan.payments.filter(instalment=loan.emis_paid, bounce_reason="", origin=Origin.BOOKED).exists():
        on = max(on, snapshot.terms.due_date(loan.emis_paid) + timedelta(days=1))
    if not loan.disbursed_on < on <= snapshot.schedule.ends_on:
        return
    before = snapshot.position(on).annual_rate_pct
    rate = max(Decimal(0), before + Decimal(change.basis_points) / 100)
    then = Then(reset_terms(policy_in_force(change.on)).default_option)
    try:
        build_schedule(snapshot.terms.with_event(RateChange(rate, then, on=on)))
    except TermsError:
        # The old EMI would no longer cover the interest, and negative amortisation is barred.
        then = Then.CHANGE_EMI
    loan.events.create(
        kind=LoanEvent.RATE_CHANGE,
        on=on,
        annual_rate_pct=rate,
        reason=change.reason,
        then=then,
        origin=Origin.DAILY,
    )
    loan.version += 1


def _present_emis(loan: Loan, today: date) -> None:
    """A loan that is up to date pays, and one in arrears does not."""
    schedule = loan_snapshot(loan).schedule
    for row in schedule.rows[loan.emis_paid : schedule.due_by(today)]:
        if row.due_date < _first_day(loan) or loan.payments.filter(instalment=row.n).exists():
            continue
        if row.n == loan.emis_paid + 1:
            loan.emis_paid = row.n
            loan.version += 1
        elif row.payment and loan.customer.fictional:  # No bounce is invented for a lender's own borrower.
            record_bounce(loan, row, BounceReason.INSUFFICIENT_FUNDS)
            loan.version += 1
