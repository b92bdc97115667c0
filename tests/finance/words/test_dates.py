from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.words.dates import find_dates


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("5th Nov", (5, 11, None)),
        ("the fifth of November", (5, 11, None)),
        ("the twenty-first of May", (21, 5, None)),
        ("Nov. 5th, 2026", (5, 11, 2026)),
        ("November 5,2026", (5, 11, 2026)),
        ("first of March twenty twenty-eight", (1, 3, 2028)),
        ("March 2028", (None, 3, 2028)),
        ("Nov '26", (None, 11, 2026)),
        ("11/2026", (None, 11, 2026)),
        ("05/11/26", (5, 11, 2026)),
        ("५ नवंबर २०२६", (5, 11, 2026)),
        ("पाँच फ़रवरी", (5, 2, None)),
        ("on the 7th", (7, None, None)),
        ("the 7th of every month", (7, None, None)),
        ("pehli tarikh ko", (1, None, None)),
        ("in May", (None, 5, None)),
        ("in 2028", (None, None, 2028)),
        ("in March 5 lakh", (None, 3, None)),
        ("on 5 June 2000 rupees", (5, 6, None)),
        ("29 February", (29, 2, None)),
    ],
)
def test_reads_as_much_as_was_written(text, parts):
    assert [(found.day, found.month, found.year) for found in find_dates(text)] == [parts]


@pytest.mark.parametrize(
    "text",
    [
        "May I prepay?",
        "you may prepay",
        "these 2 may be late",
        "on the 7th EMI",
        "reduce it by 2000",
        "10/12/15 years",
        "31 February 2026",
        "11/25/2026",
        "Jan called",
    ],
)
def test_not_dates(text):
    assert find_dates(text) == []


def test_a_part_of_a_date_matches_only_dates_that_have_it():
    [found] = find_dates("5 November")
    assert found.matches(date(2031, 11, 5))
    assert not found.matches(date(2031, 11, 6))
    assert not found.matches(date(2031, 12, 5))


@given(
    day=st.dates(date(1990, 1, 1), date(2099, 12, 31)),
    layout=st.sampled_from(["%d %B %Y", "%B %d, %Y", "%d %b %Y", "%d-%b-%Y", "%d/%m/%Y", "%d.%m.%Y", "%Y-%m-%d"]),
)
def test_written_dates_round_trip(day, layout):
    text = f"₹500 is due on {day:{layout}}, with 3 EMIs left."
    [found] = find_dates(text)
    assert (date(found.year, found.month, found.day), text[found.start : found.end]) == (day, f"{day:{layout}}")
