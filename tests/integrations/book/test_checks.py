"""Rows that can be read but cannot be true."""

import pytest

from integrations.simulated.book.reading import problems
from integrations.simulated.book.write import apply_plan
from integrations.simulated.models import Customer, Loan
from tests.integrations.book.books import (
    BOOK,
    BOUNCE,
    FIXED,
    FLOATING,
    NOW,
    PREPAYMENT,
    RESET,
    errors,
    event,
    plan,
    read,
    the_error,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("change", "column", "message"),
    [
        ({"loan_id": "l-1"}, "loan_id", "also in row 2"),
        ({"customer_id": "k-1", "mobile": "", "email": ""}, "customer_name", "K-1, first in row 2"),
        ({"emis_paid": "49"}, "emis_paid", "on a loan of 48"),
        ({"emis_paid": "17"}, "emis_paid", "when 15 have fallen due"),
        ({"emis_paid": "1.5"}, "emis_paid", "whole number"),
        ({"first_due_on": "2025-06-10"}, "first_due_on", "must come after the disbursal"),
        ({"disbursed_on": "2026-10-06", "first_due_on": "2026-11-06"}, "disbursed_on", "after today"),
        ({"disbursed_on": "2020-06-10"}, "disbursed_on", "at most 366 days"),
        ({"tenure_months": "0"}, "tenure_months", "at least one month"),
        ({"tenure_months": "1200", "annual_rate_pct": "200"}, "tenure_months", "would repay nothing"),
        ({"rate_type": "flat"}, "rate_type", "fixed, floating"),
        ({"day_count": "act/366"}, "day_count", "periodic, act/365"),
        ({"mobile": "12345"}, "mobile", "not an Indian mobile"),
        ({"customer_name": "\x1b[31mFarid"}, "customer_name", "\\x1b[31mFarid"),
        ({"principal": "n/a"}, "principal", "A value is needed"),
    ],
)
def test_loans(change, column, message):
    error = the_error([FIXED, FLOATING | change])
    assert error.startswith("loans, row 3, column ")
    assert f'"{column}": ' in error
    assert message in error


@pytest.mark.parametrize(
    ("row", "column", "message"),
    [
        (PREPAYMENT | {"loan_id": "L-9"}, "loan_id", "L-9 is not in loans"),
        (PREPAYMENT | {"date": "2025-06-09"}, "date", "before the loan was disbursed"),
        (PREPAYMENT | {"date": "2026-10-06"}, "date", "after today"),
        (PREPAYMENT | {"value": "2000000"}, "value", "is more than the"),
        (PREPAYMENT | {"value": ""}, "value", "A value is needed"),
        (PREPAYMENT | {"detail": "keep both"}, "detail", "keep_emi or keep_tenure"),
        (PREPAYMENT | {"then": "change_emi"}, "then", "but the detail says"),
        (RESET | {"value": "11"}, "date", "Row 2 already has the rate change"),
        (event("2026-05-11", "rate_change", "11", "25"), "detail", "the rate's decimals"),
        (event("2026-05-11", "rate_change", "60", then="change_tenure"), "value", "would repay nothing"),
        (BOUNCE | {"date": "2025-07-09"}, "date", "No EMI had fallen due"),
        (BOUNCE | {"detail": "lost"}, "detail", "technical, insufficient_funds"),
        (BOUNCE | {"event": "waiver"}, "event", "rate_change, prepayment, bounce"),
    ],
)
def test_events(row, column, message):
    error = the_error(BOOK, [RESET, row])
    assert error.startswith("events, row 3, column ")
    assert f'"{column}": ' in error
    assert message in error


def test_every_error_is_reported_in_file_order_and_nothing_is_written():
    loans = [FIXED | {"emis_paid": "13"}, FLOATING | {"principal": "x", "email": "x"}]
    planned = plan(loans, [RESET, BOUNCE | {"date": "soon"}])
    assert [(each.file, each.row, each.column[0]) for each in planned.problems.kept] == [
        ("loans", 2, "M"),
        ("loans", 3, "D"),
        ("loans", 3, "H"),
        ("events", 3, "B"),
    ]
    with pytest.raises(ValueError, match="problems"):
        apply_plan(planned, "tester", NOW)
    assert not Loan.objects.exists()
    assert not Customer.objects.exists()


def test_errors_past_the_cap_are_still_counted(monkeypatch):
    monkeypatch.setattr(problems, "MAX_PROBLEMS_KEPT", 2)
    found = plan([FIXED] * 6).problems
    assert (len(found.kept), found.count) == (2, 5)


def test_a_customers_rows_may_each_give_part_of_the_contact_details():
    loans, _ = read([FIXED | {"mobile": ""}, FIXED | {"loan_id": "L-3", "customer_id": "k-1", "email": "N/A"}])
    assert {(each["customer_id"], each["mobile"], each["email"]) for each in loans} == {
        ("K-1", FIXED["mobile"], FIXED["email"])
    }


def test_a_real_loan_is_never_given_to_a_demo_customer():
    assert errors(BOOK) == []
    Customer.objects.create(id="K-1", name="Demo", fictional=True)
    assert "fictional" in the_error(BOOK)
