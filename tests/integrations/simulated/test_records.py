from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from finance.prepayment import compare_prepayment
from finance.terms import DayCount, Step, Then
from integrations.contracts.commands import BookPrepayment, DisputeCharge, OpenRequest
from integrations.contracts.errors import Refusal
from integrations.simulated.models import CardDispute, FaultSwitch, Loan, LoanEvent, Operation, Payment
from integrations.simulated.systems.cards import cards, dispute_charge
from integrations.simulated.systems.crm import find_customer
from integrations.simulated.systems.ledger import once
from integrations.simulated.systems.loans import book_prepayment, loans
from integrations.simulated.systems.payments import payments
from integrations.simulated.systems.service_ops import open_request
from tests.factories import make_bounce, make_customer, make_loan, make_prepayment, make_rate_change
from tests.integrations.simulated.conftest import TODAY

pytestmark = pytest.mark.django_db


def prepay(loan, key=None, **changes):
    command = BookPrepayment(loan.id, loan.version, TODAY, 20_000_00, 400_00, 72_00, Then.CHANGE_EMI)
    return once(book_prepayment, "PP", loan.customer_id, replace(command, **changes), key or uuid4())


@pytest.mark.parametrize(
    "columns",
    [
        {"principal": 0},
        {"annual_rate_pct": Decimal("-0.1")},
        {"tenure_months": 0},
        {"emi": 0},
        {"rate_type": "teaser"},
        {"day_count": "30/360"},
        {"emi_step": "10"},
        {"first_due_on": date(2026, 2, 5)},
        {"unreconciled": True},
        {"id": "pl-1"},
    ],
    ids=str,
)
def test_the_database_refuses_an_impossible_loan(columns):
    make_loan(id="PL-1")
    with pytest.raises(IntegrityError):
        make_loan(**columns)


@pytest.mark.parametrize(
    "breach",
    [
        lambda: LoanEvent.objects.update(amount=None),
        lambda: LoanEvent.objects.update(annual_rate_pct=Decimal(9)),
        lambda: LoanEvent.objects.update(then="keep_emi"),
        lambda: Payment.objects.update(reference=""),
        lambda: Payment.objects.update(gst=-1),
        lambda: Operation.objects.update(refusal="not_possible"),
        lambda: Operation.objects.update(reference=""),
        lambda: Operation.objects.create(key=Operation.objects.get().key, customer_id="", command={}, reference="R"),
        lambda: FaultSwitch.objects.create(id=2),
    ],
)
def test_the_database_refuses_an_impossible_booking(breach):
    prepay(make_loan())
    with pytest.raises(IntegrityError):
        breach()


def test_a_rate_keeps_every_digit_and_is_never_a_float():
    make_loan(annual_rate_pct=Decimal("10.123457"))
    assert repr(Loan.objects.get().annual_rate_pct) == "Decimal('10.123457')"
    with pytest.raises(TypeError):
        make_loan(annual_rate_pct=10.1)


def test_a_first_due_date_of_the_31st_keeps_its_day():
    loan = make_loan(disbursed_on=date(2026, 3, 3), first_due_on=date(2026, 3, 31), emis_paid=0)
    rows = loans(loan.customer_id)[0].schedule.rows
    assert [row.due_date.day for row in rows[:3]] == [31, 30, 31]


def test_an_address_that_two_customers_share_signs_in_neither():
    first, _ = (make_customer(email="home@example.com", mobile="") for _ in range(2))
    assert find_customer("home@example.com") is None
    assert find_customer("") is None
    assert find_customer(first.id).customer_id == first.id


@settings(max_examples=40, suppress_health_check=[HealthCheck.too_slow])
@given(
    bookings=st.lists(st.tuples(st.integers(0, 10), st.integers(1, 90_000_00), st.booleans()), min_size=1, max_size=3),
    day_count=st.sampled_from(DayCount),
    step=st.sampled_from(Step),
    reset_days=st.integers(-60, 60),
)
def test_each_booking_gives_exactly_its_preview(bookings, day_count, step, reset_days):
    with transaction.atomic():
        loan, on = make_loan(day_count=day_count, emi_step=step, interest_step=step), TODAY
        make_rate_change(loan, TODAY + timedelta(days=reset_days), "12.75")
        for days, amount, keep_emi in bookings:
            on += timedelta(days=days)
            (before,) = loans(loan.customer_id)
            options = compare_prepayment(before.schedule, amount, on)
            chosen = options.keep_emi if keep_emi else options.keep_tenure
            prepay(loan, account_version=before.version, on=on, amount=amount, then=chosen.event.then)
            assert loans(loan.customer_id)[0].schedule == chosen.schedule
        transaction.set_rollback(True)


@pytest.mark.parametrize("changes", [{"amount": 0}, {"charge": -1}, {"on": date(2026, 10, 4)}], ids=str)
def test_a_prepayment_that_the_ledger_cannot_take_leaves_only_its_refusal(changes):
    with pytest.raises(Refusal, match="not_possible"):
        prepay(make_loan(), **changes)
    assert (Loan.objects.get().version, LoanEvent.objects.count(), Payment.objects.count()) == (1, 0, 0)
    assert Operation.objects.get().refusal == "not_possible"


def test_a_crash_in_mid_booking_leaves_the_key_free(monkeypatch):
    loan, key = make_loan(), uuid4()
    with monkeypatch.context() as broken:
        broken.setattr(Payment.objects, "create", lambda **_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            prepay(loan, key)
    assert prepay(loan, key).reference == Payment.objects.get().reference
    assert LoanEvent.objects.count() == 1


def test_a_key_never_shows_its_receipt_to_another_customer():
    key = uuid4()
    prepay(make_loan(), key)
    with pytest.raises(Refusal, match="no_such_account"):
        prepay(make_loan(), key)


def test_an_unreconciled_loan_takes_no_prepayment_and_shows_no_computed_payment():
    loan = make_loan(unreconciled=True, stated_outstanding=4_00_000_00)
    with pytest.raises(Refusal, match="not_possible"):
        prepay(loan)
    assert payments(loan.customer_id) == ()


def test_the_history_has_emis_bounces_and_prepayments_once_each():
    loan = make_loan()
    make_bounce(loan, 8)
    make_prepayment(loan, date(2026, 9, 20), 30_000_00)
    reference = prepay(loan).reference
    history = payments(loan.customer_id)
    assert [(each.kind, each.amount, each.instalment, each.bounce_reason) for each in history[:5]] == [
        ("prepayment", 20_000_00, None, None),
        ("emi", 16_607_15, 8, None),
        ("emi", 16_607_15, 8, "technical"),
        ("prepayment", 30_000_00, None, None),
        ("emi", 16_607_15, 7, None),
    ]
    assert (history[0].reference, history[0].charge, history[0].gst, len(history)) == (reference, 400_00, 72_00, 11)


@pytest.mark.parametrize("topic", ["", "x" * 501, "nul\0"])
def test_a_topic_that_cannot_be_stored_is_refused(topic):
    with pytest.raises(Refusal, match="not_possible"):
        once(open_request, "SR", make_customer().id, OpenRequest(topic, TODAY, TODAY), uuid4())


@pytest.mark.parametrize(
    ("kind", "credit"), [("payment", 0), ("interest", 0), ("purchase", 2_100_01), ("purchase", -1)]
)
def test_only_a_purchase_can_be_disputed_and_for_no_more_than_it_cost(demo, kind, credit):
    charge = next(each for each in cards("C-1003")[0].transactions if each.kind == kind)
    command = DisputeCharge("CC-1003", charge.transaction_id, "Not mine", TODAY, date(2026, 11, 4), credit)
    with pytest.raises(Refusal, match="not_possible"):
        once(dispute_charge, "CD", "C-1003", command, uuid4())
    assert not CardDispute.objects.exists()
