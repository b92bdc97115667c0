import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.money import format_inr
from servicing.masking import masked
from servicing.redaction.logs import MaskSecrets, mask_request_line
from servicing.redaction.text import Setting, could_become, redacted, shortened, without_secrets

IN_PLAY = Setting(lambda digits: True)
ACTION = "0b0e3c1a-1234-4678-9012-123456789012"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("my OTP is 482913", "my OTP is ••••••"),
        ("otp:482 913, send 5000", "otp:••••••, send 5000"),
        ("482913 is the code", "•••••• is the code"),
        ("I got a code for this payment 482913", "I got a code for this payment ••••••"),
        ("the PIN for my debit card is 4821", "the PIN for my debit card is ••••••"),
        ("pin 1000", "pin ••••••"),
        ("4821 is my atm pin", "•••••• is my atm pin"),
        ("मेरा ओटीपी ४८२९१३ है", "मेरा ओटीपी •••••• है"),
        ("otp four eight double two one oh", "otp ••••••"),
        ("code hai chaar aath do nau ek teen", "code hai ••••••"),
        ("OTP is forty-eight twenty-nine thirteen", "OTP is ••••••"),
        ("otp 48\u200b2913", "otp ••••••"),
        ("4111 1111 1111 1111 cvv 737", "XXXX1111 cvv ••••••"),
        ("4111-1111-1111-1111 737", "XXXX1111 ••••••"),
        ("5555555555554444 12/27 737", "XXXX4444 12/27 ••••••"),
        ("use 3782 822463 10005", "use XXXX0005"),
        ("card 4111 1111 1111 1112", "card XXXX1112"),
        ("my card account 4111111111111111", "my card account XXXX1111"),
        ("four " + "one " * 15 + "please", "XXXX1111 please"),
    ],
)
def test_a_secret_is_taken_out(typed, kept):
    assert without_secrets(typed) == kept
    assert could_become(typed, redacted(typed))


@pytest.mark.parametrize(
    "text",
    [
        "250000",
        "send 123456",
        "bhej do 25001",
        "do I need a code for 250000?",
        "do I need an OTP to send ₹123456",
        "my pin code is 411045",
        "IFSC code HDFC0001234",
        "I forgot the PIN of my card ending 4821",
        "card 4821 pin is blocked",
        "compare 500000 750000 1000000",
        "loan 1500000 240 months 8.5",
        "a loan of 100000000",
        "on 05-10-2026 4417 was debited",
        "call me on 9876543210",
        "write to asha@example.com",
        "20 lakh @ 9%",
        "PL-2001, POL-PL-002",
        f"succeeded in 0.012345678912s for {ACTION}",
    ],
)
def test_what_is_no_secret_is_left(text):
    assert redacted(text) == text


@pytest.mark.parametrize("typed", ["482913", "yes 482 913", "४८२९१३", "4 8 2 9 1 3", "four eight two nine one three"])
def test_bare_digits_are_a_code_only_while_one_is_in_play(typed):
    assert without_secrets(typed) == typed
    assert without_secrets(typed, IN_PLAY).removeprefix("yes ") == "••••••"


@pytest.mark.parametrize("text", ["make it 250000", "make it ₹123456", "123456 rupees", "1,23,456", "make it 45678"])
def test_an_amount_survives_beside_a_code(text):
    assert without_secrets(text, IN_PLAY) == text


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("to 50100234567891 5000", "to XXXX7891 5000"),
        ("account 4111111111111111", "account XXXX1111"),
        ("1234567890123456", "XXXX3456"),
        ("a/c 5010 0234 5600 91", "a/c XXXX0091"),
        ("खाता ५०१००२३४५६७८", "खाता XXXX5678"),
        ("five zero one double zero two three four five six", "XXXX3456"),
        ("pay asha.rao@okbank.", "pay XXXXao@okbank."),
        ("500 to asha dot k nine two at ok hdfc bank", "500 to XXXX at ok hdfc bank"),
        ("9876543210@ybl", "XXXX10@ybl"),
    ],
)
def test_payment_details_reach_the_resolver_and_only_their_endings_are_stored(typed, stored):
    assert without_secrets(typed, IN_PLAY) == typed
    assert shortened(typed) == stored == shortened(stored)
    assert masked(typed) != typed


def test_digits_that_answer_a_question_about_an_account_are_not_a_card():
    asked = Setting(asked="What is the account number?")
    assert without_secrets("4111111111111111", asked) == "4111111111111111"


def test_a_message_is_not_taken_for_one_with_another_amount():
    assert not could_become("send 123456", "send 654321")


@given(st.integers(0, 10**13))
def test_a_formatted_amount_is_never_touched(paise):
    text = f"my otp failed for {format_inr(paise)}"
    assert redacted(text, IN_PLAY) == text


@given(st.lists(st.sampled_from(["4111", "7", "two", "double", "twenty", "otp", " ", "-", ",", ".", "@", "\u200b"])))
def test_any_mixture_can_be_read(pieces):
    text = "".join(pieces)
    assert could_become(text, redacted(text))


def test_the_log_filter_masks_messages_and_tracebacks():
    fault = ValueError("payee asha.rao@okbank, card 4111111111111111")
    arguments = ("50100234567891", "482913", ACTION)
    record = logging.LogRecord("x", 40, "", 0, "%s code=%s /actions/%s", arguments, (ValueError, fault, None))
    MaskSecrets().filter(record)
    line = logging.Formatter().format(record)
    assert "XXXX7891 code=•••••• /actions/" in line
    assert "ValueError: payee XXXXao@okbank, card XXXX1111" in line
    assert ACTION not in line


def test_the_access_log_keeps_its_shape_and_loses_the_key():
    record = logging.makeLogRecord({"args": ("127.0.0.1:50100", "POST", f"/actions/{ACTION}/code/", "1.1", 200)})
    mask_request_line(record)
    assert (record.args[0], record.args[4]) == ("127.0.0.1:50100", 200)
    assert ACTION not in record.args[2]
