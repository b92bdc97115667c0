"""The demo customers' loans. Each story holds on any business date."""

from datetime import date, timedelta
from decimal import Decimal

from finance.calendar import add_months
from finance.money import to_paise
from finance.terms import Then
from integrations.contracts.snapshots import BounceReason, PaymentKind
from integrations.simulated.models import Customer, Loan, LoanEvent, Origin, Payment
from integrations.simulated.systems.loans import loan_snapshot
from integrations.simulated.systems.payments import record_bounce
from policybook.loan_facts import RateType


def emi_rose_this_month(customer: Customer, today: date) -> None:
    # The higher EMI has already been paid this month, so before the 5th the due day is today.
    last_due = today.replace(day=min(today.day, 5))
    loan = _loan(customer, "PL-1001", RateType.FLOATING, 8_50_000, "10.75", 60, 17, last_due, today)
    LoanEvent.objects.create(
        loan=loan,
        kind=LoanEvent.RATE_CHANGE,
        on=add_months(last_due, -1) + timedelta(days=1),
        annual_rate_pct=Decimal("11.5"),
        reason="The benchmark lending rate rose",
        then=Then.CHANGE_EMI,
        origin=Origin.DAILY,
    )
    _paid_late(loan, 12, BounceReason.INSUFFICIENT_FUNDS, days=4)
    _paid_late(loan, 16, BounceReason.TECHNICAL, days=1)


def small_balance(customer: Customer, today: date) -> None:
    _loan(customer, "PL-1002", RateType.FIXED, 2_40_000, "13.5", 36, 14, _latest(7, today), today)


def well_run(customer: Customer, today: date) -> None:
    _loan(customer, "PL-1003", RateType.FIXED, 6_00_000, "12.25", 48, 22, _latest(10, today), today)


def in_lock_in(customer: Customer, today: date) -> None:
    _loan(customer, "PL-1004", RateType.FIXED, 4_50_000, "11.9", 48, 3, _latest(3, today), today)


def one_of_two_overdue(customer: Customer, today: date) -> None:
    _loan(customer, "PL-1005", RateType.FLOATING, 7_00_000, "10.4", 60, 26, _latest(2, today), today)
    missed_on = today - timedelta(days=10)
    last_paid = add_months(missed_on, -1, min(missed_on.day, 28))
    loan = _loan(customer, "VL-1005", RateType.FIXED, 1_60_000, "14", 30, 9, last_paid, today, "two-wheeler")
    record_bounce(loan, loan_snapshot(loan).schedule.rows[loan.emis_paid], BounceReason.INSUFFICIENT_FUNDS)


def _latest(day: int, today: date) -> date:
    return add_months(today, 0 if today.day >= day else -1, day)


def _loan(
    customer: Customer,
    loan_id: str,
    rate_type: RateType,
    rupees: int,
    rate_pct: str,
    months: int,
    emis_paid: int,
    last_paid_on: date,
    today: date,
    product: str = "personal",
) -> Loan:
    return Loan.objects.create(
        id=loan_id,
        customer=customer,
        product=product,
        rate_type=rate_type,
        principal=to_paise(rupees),
        annual_rate_pct=Decimal(rate_pct),
        tenure_months=months,
        disbursed_on=add_months(last_paid_on, -emis_paid),
        first_due_on=add_months(last_paid_on, 1 - emis_paid),
        emis_paid=emis_paid,
        loaded_on=today,
    )


def _paid_late(loan: Loan, instalment: int, reason: BounceReason, days: int) -> None:
    row = loan_snapshot(loan).schedule.rows[instalment - 1]
    record_bounce(loan, row, reason)
    Payment.objects.create(
        loan=loan,
        kind=PaymentKind.EMI,
        on=row.due_date + timedelta(days=days),
        amount=row.payment,
        instalment=instalment,
        origin=Origin.DAILY,
    )
