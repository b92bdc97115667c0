from decimal import Decimal

import pytest

from finance.words.tenures import find_durations


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("36 months", ["36 month"]),
        ("a 12-month loan", ["12 month"]),
        ("dhai saal", ["2.5 year"]),
        ("छह महीने", ["6 month"]),
        ("do hafte", ["2 week"]),
        ("2 fortnights", ["4 week"]),
        ("for a year and a half", ["1.5 year"]),
        ("one hundred and twenty months", ["120 month"]),
        ("15 vs 20 yrs", ["15 year", "20 year"]),
        ("10, 15 or 20 years", ["10 year", "15 year", "20 year"]),
        ("2 years and 6 months", ["30 month"]),
        ("2 years or 6 months", ["2 year", "6 month"]),
        ("2 years and 36 months", ["2 year", "36 month"]),
        ("20 lakh 15 years", ["15 year"]),
        ("₹500 a month", []),
        ("50000 mahine ka", []),
        ("in the 3rd year", []),
        ("10 minutes", []),
    ],
)
def test_finds_durations(text, found):
    expected = [(Decimal(value), unit) for value, unit in map(str.split, found)]
    assert [(duration.value, duration.unit) for duration in find_durations(text)] == expected


def test_working_days_are_told_from_days():
    text = "7 working days, not 7 days"
    assert [(text[d.start : d.end], d.working) for d in find_durations(text)] == [
        ("7 working days", True),
        ("7 days", False),
    ]
