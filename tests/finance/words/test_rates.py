from decimal import Decimal

import pytest

from finance.words.rates import find_rates


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("12%", ["12"]),
        ("twelve per cent", ["12"]),
        ("8.5 pratishat", ["8.5"]),
        ("साढ़े आठ प्रतिशत", ["8.5"]),
        ("up 50 basis points", ["0.5"]),
        ("25 or 50 bps", ["0.25", "0.5"]),
        ("8.5, 9 and 9.25%", ["8.5", "9", "9.25"]),
        ("9% vs 8.5", ["9", "8.5"]),
        ("500000 and 9%", ["9"]),
        ("at 9% for 15 years, and if the rate drops to 8.5?", ["9", "8.5"]),
        ("20 lakh at 9 for 15 years", ["9"]),
        ("what is the rate on 5 lakh for 3 years", []),
        ("call me at 9", []),
    ],
)
def test_finds_rates(text, values):
    assert [rate.value for rate in find_rates(text)] == [Decimal(value) for value in values]


def test_an_implied_rate_is_not_marked():
    assert [rate.marked for rate in find_rates("9% today; a rate of 8")] == [True, False]


@pytest.mark.parametrize(
    ("text", "monthly"),
    [
        ("3.5% a month", True),
        ("2% p.m.", True),
        ("2% प्रति माह", True),
        ("12% a year", False),
        ("9% monthly EMI", False),
    ],
)
def test_says_when_a_rate_is_monthly(text, monthly):
    assert [rate.monthly for rate in find_rates(text)] == [monthly]
