from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.money import format_inr, format_pct, percent_of, plain, to_paise, to_rupees


@pytest.mark.parametrize(
    ("paise", "text"),
    [(0, "₹0"), (5, "₹0.05"), (999_00, "₹999"), (50_000_00, "₹50,000"), (12_345_678_90, "₹1,23,45,678.90")],
)
def test_rupees_are_grouped_the_indian_way(paise, text):
    assert format_inr(paise) == text


def test_signs_and_whole_amounts():
    assert format_inr(-1_500_00, always_paise=True) == "-₹1,500.00"
    assert plain(-5) == "-0.05"


@given(st.integers(-(10**30), 10**30))
def test_every_form_gives_back_the_same_paise(paise):
    assert to_paise(plain(paise)) == to_paise(to_rupees(paise)) == paise
    assert to_paise(format_inr(paise).replace("₹", "").replace(",", "")) == paise


@pytest.mark.parametrize("rupees", [0.5, True, None, "", "ten", "NaN", "-Infinity", "1.005", "1e999999", "1e-999999"])
def test_what_is_not_an_exact_amount_is_refused(rupees):
    with pytest.raises(ValueError, match="an amount"):
        to_paise(rupees)


@pytest.mark.parametrize(("paise", "pct", "part"), [(25, "2", 1), (24, "2", 0), (-25, "2", -1), (483_28, "18", 86_99)])
def test_a_percentage_rounds_half_up(paise, pct, part):
    assert percent_of(paise, Decimal(pct)) == part


@pytest.mark.parametrize(
    ("pct", "text"), [("11.250", "11.25%"), ("1E+2", "100%"), ("0.00", "0%"), ("9.482251", "9.482251%")]
)
def test_a_rate_is_never_rounded(pct, text):
    assert format_pct(Decimal(pct)) == text
