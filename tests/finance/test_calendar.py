from datetime import date

import pytest

from finance.calendar import add_months, financial_year, format_date, monthly_dates
from tests.finance.loans import day


@pytest.mark.parametrize(
    ("months", "expected"),
    [(1, "2028-02-29"), (2, "2028-03-31"), (13, "2029-02-28"), (-1, "2027-12-31"), (-2, "2027-11-30")],
)
def test_months_count_from_the_anchor_and_clamp(months, expected):
    assert add_months(day("2028-01-31"), months) == day(expected)


def test_the_financial_year_turns_on_the_first_of_april():
    year = financial_year(day("2027-03-31"))
    assert year == financial_year(day("2026-04-01")) != financial_year(day("2027-04-01"))
    assert (year.start, year.end, year.label) == (day("2026-04-01"), day("2027-03-31"), "2026-27")


def test_a_date_in_words():
    assert format_date(day("2026-11-05")) == "5 November 2026"


@pytest.mark.parametrize("day", [None, 29, 31])
@pytest.mark.parametrize("anchor", [date(2027, 1, 31), date(2027, 2, 28), date(2099, 12, 5)])
@pytest.mark.parametrize("months", [0, 11, 12, 25])
def test_a_run_of_due_dates_is_each_one_counted_from_the_anchor(anchor, months, day):
    assert monthly_dates(anchor, months, day) == tuple(add_months(anchor, n, day) for n in range(months + 1))
