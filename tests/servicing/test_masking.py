import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.money import format_inr
from servicing.masking import masked


@pytest.mark.parametrize(
    ("secret", "name"),
    [
        ("a.b+c@mail.example.com", "address"),
        ("payee@okbank", "address"),
        ("9876543210", "phone number"),
        ("+91-98765-43210", "phone number"),
        ("098765 43210", "phone number"),
        ("987 654 3210", "phone number"),
        ("९८७६५४३२१०", "phone number"),
        ("022-2345 6789", "phone number"),
        ("4111 1111 1111 1111", "card number"),
        ("1234-5678-9012", "card number"),
        ("4111111111111111", "account number"),
        ("ABCDE1234F", "PAN"),
    ],
)
def test_a_personal_detail_is_hidden_whole(secret, name):
    assert masked(f"It is {secret}, thanks.") == f"It is ({name} hidden), thanks."


@pytest.mark.parametrize("text", ["prepay 7500000", "on 2026-10-05 or 06-11-2026", "20 lakh @ 9%", "POL-PL-002"])
def test_amounts_dates_and_clauses_are_left(text):
    assert masked(text) == text


@given(st.integers(0, 10**13))
def test_a_formatted_amount_is_never_hidden(paise):
    assert masked(format_inr(paise)) == format_inr(paise)
