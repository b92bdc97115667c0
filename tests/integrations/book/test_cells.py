from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.money import format_inr, plain
from integrations.simulated.book import values
from integrations.simulated.book.options import RateUnit
from integrations.simulated.book.reading.cells import Percent, tidy
from integrations.simulated.book.reading.dates import DateOrder, read_date
from integrations.simulated.book.reading.numbers import DecimalMark, NumberStyle

POINT = values.Figures(NumberStyle(DecimalMark.POINT), None)
COMMA = values.Figures(NumberStyle(DecimalMark.COMMA), None)


@pytest.mark.parametrize(
    "cell",
    ["500000", "5,00,000", "500,000.00", "₹5,00,000", "Rs. 5,00,000/-", "INR 500000", "5 00 000", "5E+05", "?500000"],
)
def test_amounts(cell):
    assert POINT.amount(cell) == 50_000_000


@pytest.mark.parametrize(
    "cell", ["5,0000", "50,00", "5 lakh", "-5", "(500)", "0", "1.2345", "NaN", "12%", "$5", "9e99"]
)
def test_what_is_no_amount(cell):
    with pytest.raises(ValueError, match=r'^"'):
        POINT.amount(cell)


@pytest.mark.parametrize(("figures", "cell"), [(POINT, "500.000"), (COMMA, "500,000")])
def test_three_decimals_of_a_rupee_may_be_thousands(figures, cell):
    with pytest.raises(ValueError, match=r"could be 500 or 500000\. .*--decimal-mark"):
        figures.amount(cell)


@given(st.integers(1, 10**13))
def test_any_amount_survives_each_way_of_writing_it(paise):
    western = f"{Decimal(plain(paise)):,}"
    assert {POINT.amount(cell) for cell in (plain(paise), format_inr(paise), western)} == {paise}
    assert COMMA.amount(western.translate(str.maketrans(",.", ".,"))) == paise


@pytest.mark.parametrize("cell", ["11.125", "11,125", "11.125%", "11.125 % p.a.", Percent(Decimal("11.125"))])
def test_rates(cell):
    assert POINT.rate(cell) == Decimal("11.125")


def test_a_number_cell_has_no_decimal_mark():
    assert COMMA.rate(Decimal("10.5")) == Decimal("10.5")


def test_a_rate_below_one_needs_its_unit():
    with pytest.raises(ValueError, match=r"0\.12% or 12%.*--rate-unit"):
        POINT.rate("0.12")
    assert values.Figures(POINT.style, RateUnit.FRACTION).rate("0.12") == 12
    assert values.Figures(POINT.style, RateUnit.PERCENT).rate("0.12") == POINT.rate("0.12%") == Decimal("0.12")
    assert POINT.rate("0") == 0


@pytest.mark.parametrize("cell", ["36", "36.0", "36 months", "36M", "3 years", "3 Yrs.", Decimal(36)])
def test_tenures(cell):
    assert POINT.months(cell) == 36


@pytest.mark.parametrize(
    "cell",
    [
        *["2026-04-05", "2026/4/5", "20260405", "05/04/2026", "5-4-26", "05.04.2026", "05-Apr-26", "05APR2026"],
        *["5th April, 2026", "April 5, 2026", "Sunday, 5 April 2026", "46117", "46117.0", Decimal(46117)],
        *["2026-04-05 00:00:00", "05/04/2026 11:30 PM", "2026-04-04T18:30:00Z", "2026-04-05T00:00:00+05:30"],
    ],
)
def test_dates(cell):
    assert read_date(cell, DateOrder.DAY_FIRST) == date(2026, 4, 5)


@pytest.mark.parametrize("cell", ["31/04/2026", "29 Feb 2026", "Apr 2026", "Apr-26", "2026", "1900-01-01", "5 Avr 26"])
def test_what_is_no_date(cell):
    with pytest.raises(ValueError, match="is not a date"):
        read_date(cell, DateOrder.DAY_FIRST)


@given(st.dates(date(1980, 1, 1), date(2079, 12, 31)))
def test_any_date_survives_each_order(day):
    assert read_date(f"{day:%d/%m/%y}", DateOrder.DAY_FIRST) == day
    assert read_date(f"{day:%m/%d/%Y}", DateOrder.MONTH_FIRST) == day
    assert read_date(f"{day:%y-%m-%d}", DateOrder.YEAR_FIRST) == day
    assert read_date(f"{day:%d-%b-%y}", DateOrder.MONTH_FIRST) == day


@pytest.mark.parametrize(
    "cell", ["9123456789", "+91 91234-56789", "09123456789", "919123456789", "9123456789.0", Decimal(9123456789)]
)
def test_mobiles(cell):
    assert values.mobile(cell) == "9123456789"


@pytest.mark.parametrize(("cell", "expected"), [("1001.0", "1001"), ('="007"', "007"), ("'007", "007"), ("A.0", "A.0")])
def test_ids(cell, expected):
    assert values.identifier(cell) == expected


@pytest.mark.parametrize("read", [values.identifier, values.mobile])
@pytest.mark.parametrize("cell", ["9.12346E+11", Decimal("1.23456789012345E+15")])
def test_digits_that_a_spreadsheet_dropped_are_not_invented(read, cell):
    with pytest.raises(ValueError, match="lost digits"):
        read(cell)


@given(st.text(max_size=30) | st.text("0123456789.,-/ eE+%:TZ", max_size=30))
def test_any_text_is_read_or_refused_in_printable_words(text):
    readers = [POINT.amount, POINT.stated_amount, COMMA.rate, POINT.months, POINT.step, values.identifier]
    readers += [values.mobile, values.email, values.name, lambda cell: read_date(cell, DateOrder.DAY_FIRST)]
    refusals = []
    for read in readers:
        try:
            read(tidy(text))
        except ValueError as error:
            refusals.append(str(error))
    assert all(refusal.startswith('"') and refusal.isprintable() for refusal in refusals)
