from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from finance.money import plain
from finance.position import position
from finance.schedule import build_schedule
from finance.terms import Conventions, RateChange, Terms
from integrations.simulated.book import reconciliation
from integrations.simulated.systems.loans import loans
from tests.integrations.book.books import FIXED, FIXED_FIGURES, FLOATING, RESET, TODAY, load, preview, the_error

pytestmark = pytest.mark.django_db

TERMS = Terms(125_000_050, Decimal("10.35"), date(2025, 6, 10), 48)


def as_the_lender_has_it(emis_paid=15, **changes):
    standing = position(build_schedule(replace(TERMS, **changes)), emis_paid, TODAY)
    return FLOATING | {"emi": plain(standing.emi), "outstanding": plain(standing.outstanding)}


def reset(then):
    return (RateChange(Decimal("10.85"), then, on=date(2026, 1, 11)),)


def causes(book, events=None, **options):
    return [each["cause"] for each in preview(book, events, **options)["reconciliation"]["differences"]]


def test_figures_that_match_to_the_paisa():
    summary = load([FIXED | FIXED_FIGURES, FLOATING])["reconciliation"]
    assert (summary["compared"], summary["differing"]) == (1, 0)
    assert loans("K-1")[0].reconciled


def test_one_paisa_marks_the_loan_with_the_lenders_figures():
    book = [FIXED | FIXED_FIGURES | {"outstanding": "76108.03"}]
    (difference,) = load(book)["reconciliation"]["differences"]
    stated = loans("K-1")[0].stated
    assert (stated.emi, stated.outstanding) == (888_488, 7_610_803)
    assert (difference["our_outstanding"], difference["cause"]) == ("76108.02", reconciliation.UNEXPLAINED)
    assert load(book)["reconciliation"]["differences"] == [difference]


@pytest.mark.parametrize(
    "conventions",
    [
        {"day_count": "act/365"},
        {"day_count": "act/360", "emi_basis": "actual_periods"},
        {"emi_step": "1", "interest_step": "1"},
    ],
)
def test_the_convention_that_is_named_clears_the_mark(conventions):
    book = [as_the_lender_has_it(conventions=Conventions(**conventions))]
    (difference,) = load(book)["reconciliation"]["differences"]
    assert difference["cause"] == "reproduced by " + ", ".join(map("=".join, conventions.items()))
    assert not loans("K-2")[0].reconciled
    load(book, conventions=conventions)
    assert loans("K-2")[0].reconciled


def test_the_convention_that_fits_most_loans_is_named_for_all():
    # 8,884.88 rounds to 8,885 both to the nearest rupee and upwards, but 2,221.22 reaches 2,222 only upwards.
    book = [FIXED | {"emi": "8885"}, FIXED | {"loan_id": "L-3", "principal": "25000", "emi": "2222"}]
    assert causes(book) == ["reproduced by emi_step=1, emi_rounding=ceiling"] * 2


def test_the_emi_is_the_current_one():
    current = as_the_lender_has_it(events=reset("change_emi"))
    assert causes([current], [RESET]) == []
    assert "give the current EMI" in causes([current | {"emi": as_the_lender_has_it()["emi"]}], [RESET])[0]


def test_other_causes():
    rounded = FLOATING | {"outstanding": round(Decimal(as_the_lender_has_it()["outstanding"]))}
    assert "rounded to the rupee" in causes([rounded])[0]
    assert causes([as_the_lender_has_it(emis_paid=14)]) == ["reproduced with one fewer in emis_paid"]
    kept_emi = [as_the_lender_has_it(events=reset("change_tenure"))]
    assert causes(kept_emi, [RESET]) == ["reproduced if its rate changes have then=change_tenure"]
    assert causes(kept_emi, [RESET | {"then": "change_tenure"}]) == []


def test_a_closed_loan_may_state_its_last_emi_or_none():
    closed = FIXED | {"disbursed_on": "2024-07-03", "first_due_on": "2024-08-03", "emis_paid": "12", "outstanding": "0"}
    assert causes([closed | {"emi": "8884.88"}, closed | {"loan_id": "L-3", "emi": "0"}]) == []


def test_beyond_the_search_budget_loans_are_still_marked_and_tried_against_what_was_found(monkeypatch):
    monkeypatch.setattr(reconciliation, "SEARCH_BUDGET", 8000)
    daily = as_the_lender_has_it(conventions=Conventions("act/365"))
    book = [daily, daily | {"loan_id": "L-3"}, daily | {"loan_id": "L-4", "emi": "1"}]
    assert causes(book) == ["reproduced by day_count=act/365"] * 2 + [reconciliation.NOT_SEARCHED]
    load(book)
    assert [loan.reconciled for loan in loans("K-2")] == [False] * 3


def test_leaving_the_figures_out_does_not_clear_the_mark():
    load([FIXED | {"outstanding": "70000"}])
    load([FIXED | {"product": "gold"}])
    assert loans("K-1")[0].stated.outstanding == 7_000_000
    assert "Give its current emi and outstanding" in the_error([FIXED | {"emis_paid": "4"}])
