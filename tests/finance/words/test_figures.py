from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from finance.words.amounts import UnclearAmount, read_amount
from finance.words.dates import find_dates
from finance.words.figures import Kind, find_figures
from finance.words.rates import find_rates
from finance.words.tenures import find_durations


def test_a_reply_is_read_in_order():
    text = "On 5 June, PL-2001 moves to 11.25% and **₹9,120.50** for 30 more EMIs; allow 3 working days (42)."
    assert [(text[f.start : f.end], f.kind, f.value, f.unit) for f in find_figures(text)] == [
        ("5 June", Kind.DATE, None, None),
        ("PL-2001", Kind.REFERENCE, None, None),
        ("11.25%", Kind.RATE, Decimal("11.25"), "percent"),
        ("₹9,120.50", Kind.MONEY, Decimal("9120.50"), "INR"),
        ("30 more EMIs", Kind.COUNT, 30, "emi"),
        ("3 working days", Kind.DURATION, 3, "working day"),
        ("42", Kind.NUMBER, 42, None),
    ]


@pytest.mark.parametrize(
    ("text", "kind", "value", "unit", "ordinal"),
    [
        ("one EMI", Kind.COUNT, 1, "emi", False),
        ("तीस किस्तें", Kind.COUNT, 30, "emi", False),
        ("your 7th EMI", Kind.COUNT, 7, "emi", True),
        ("the second instalment", Kind.COUNT, 2, "emi", True),
        ("EMI no. 7", Kind.COUNT, 7, "emi", True),
        ("two part-prepayments", Kind.COUNT, 2, "prepayment", False),
        ("twice", Kind.COUNT, 2, "time", False),
        ("a credit score of 750", Kind.COUNT, 750, "score", False),
        ("22k gold", Kind.COUNT, 22, "carat", False),
        ("you have one left", Kind.NUMBER, 1, None, False),
        ("a lakh", Kind.MONEY, 100000, None, False),
        ("zero charge", Kind.MONEY, 0, None, False),
        ("two months", Kind.DURATION, 2, "month", False),
        ("within a week", Kind.DURATION, 1, "week", False),
    ],
)
def test_kind_value_and_unit(text, kind, value, unit, ordinal):
    assert [(f.kind, f.value, f.unit, f.ordinal) for f in find_figures(text)] == [(kind, value, unit, ordinal)]


@pytest.mark.parametrize(
    ("text", "scaled", "paise_given"),
    [("₹9,120", False, False), ("₹9,120.00", False, True), ("4.9 lakh", True, False), ("₹5 and 2 paise", False, True)],
)
def test_says_how_exactly_money_was_written(text, scaled, paise_given):
    assert [(f.scaled, f.paise_given) for f in find_figures(text)] == [(scaled, paise_given)]


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("see POL-PL-004.", "POL-PL-004"),
        ("sr‑１２３４", "SR-1234"),
        ("CR-1234", "CR-1234"),
        ("HDFC0001234", "HDFC0001234"),
        ("9f3a2c", "9F3A2C"),
        ("call 9876543210", "9876543210"),
        ("the card ending in 1842", "1842"),
    ],
)
def test_references(text, reference):
    assert [(f.kind, f.reference) for f in find_figures(text)] == [(Kind.REFERENCE, reference)]


@pytest.mark.parametrize(
    "text",
    [
        "One moment, please.",
        "one second",
        "Say it once more.",
        "First, let me look.",
        "both of them",
        "Which one?",
        "Give me a second.",
        "ek minute",
        "एक बार बता दो",
        "No one can.",
        "a one-time code",
        "one of your loans",
        "the second option",
        "a third party",
        "in a financial year",
        "It may change.",
    ],
)
def test_idioms_are_not_figures(text):
    assert find_figures(text) == []


@pytest.mark.parametrize(
    "text",
    ["a few thousand", "lakhs", "hundreds of rupees", "हज़ारों रुपये", "kuch lakh", "a couple of months", "Ⅻ", "\u202e"],
)
def test_what_cannot_be_read_is_a_figure_with_no_value(text):
    assert [(f.value, f.flaw is not None) for f in find_figures(text)] == [(None, True)]


_PIECES = """0 1 5 12 20 007 500 2026 50,000 8.5 ५ ² ½ ₹ $ rs rupees paise /- % bps k l m cr lakh lakhs
hundred sau thousand
a an and half quarter of point one two twenty first fifth th do ek sawa dedh few couple twice minus or to nov may march
tarikh on the in year months emi more working no ending canadian PL - - / . , ' : ( \u200b \u2009 \u093c \u0301"""
_TEXTS = st.text() | st.lists(
    st.tuples(st.sampled_from(_PIECES.replace("\n", " ").split(" ")), st.sampled_from(["", " ", " "])).map("".join),
    max_size=14,
).map("".join)


@settings(max_examples=200)
@given(_TEXTS)
def test_every_digit_is_inside_exactly_one_figure(text):
    figures = find_figures(text)
    assert all(0 <= figure.start < figure.end <= len(text) for figure in figures)
    assert all(earlier.end <= later.start for earlier, later in pairwise(figures))
    covered = {at for figure in figures for at in range(figure.start, figure.end)}
    assert {at for at, character in enumerate(text) if character.isnumeric()} <= covered


@given(_TEXTS)
def test_every_reader_takes_any_text(text):
    found = [*find_rates(text), *find_durations(text), *find_dates(text)]
    with suppress(UnclearAmount):
        found.append(read_amount(text))
    assert all(text[item.start : item.end] for item in found)
