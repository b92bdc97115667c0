import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.money import format_inr, to_paise
from finance.words.amounts import LARGEST_AMOUNT, Reason, UnclearAmount, find_amounts, read_amount
from tests.finance.words.spelling import LANGUAGES, spell, spell_rupees


@pytest.mark.parametrize(
    ("text", "value", "currency"),
    [
        ("Rs. 1,25,000/-", "125000", "INR"),
        ("Rs500", "500", "INR"),
        ("50000rs", "50000", "INR"),
        ("₹ 20", "20", "INR"),
        ("₹**50,000**", "50000", "INR"),
        ("रु. ५००", "500", "INR"),
        ("Rupees fifty thousand only", "50000", "INR"),
        ("50k", "50000", "INR"),
        ("2.5 cr", "25000000", "INR"),
        ("1.23456 lakh", "123456", "INR"),
        ("500 rupees and 15 paise", "500.15", "INR"),
        ("पाँच सौ रुपये पचास पैसे", "500.50", "INR"),
        ("₹50,000 (fifty thousand)", "50000", "INR"),
        ("a 15000 EMI", "15000", "INR"),
        ("5000 rs 2 years", "5000", "INR"),
        ("prepay 50000 on PL-2002 on 5 Nov, after my 7th EMI, at 9% for 2 years", "50000", "INR"),
        ("20000 with zero charge", "20000", "INR"),
        ("$250K", "250000", "USD"),
        ("$2m", "2000000", "USD"),
        ("seventeen and a half thousand pounds", "17500", "GBP"),
        ("3000€", "3000", "EUR"),
        ("S$900", "900", "SGD"),
        ("500 Canadian dollars", "500", "CAD"),
        ("5000 Nepali rupees", "5000", "NPR"),
        ("₩5000", "5000", "XXX"),
    ],
)
def test_reads_one_amount(text, value, currency):
    amount = read_amount(text)
    assert (amount.paise, amount.currency) == (to_paise(value), currency)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", Reason.NONE),
        ("12% for 30 EMIs on PL-2002", Reason.NONE),
        ("1e9", Reason.NONE),
        ("9876543210", Reason.NONE),
        ("fifteen or fifty thousand", Reason.SEVERAL),
        ("10-15k", Reason.SEVERAL),
        ("das se bees hazaar", Reason.SEVERAL),
        ("₹500 or $500", Reason.SEVERAL),
        ("20", Reason.TOO_SMALL),
        ("₹0", Reason.TOO_SMALL),
        ("50,00", Reason.MALFORMED),
        ("₹50,00 or 60000", Reason.MALFORMED),
        ("₹100.123", Reason.TOO_PRECISE),
        ("50.000", Reason.TOO_PRECISE),
        ("-5000", Reason.NEGATIVE),
        ("−₹5,000", Reason.NEGATIVE),
        ("₹-5000", Reason.NEGATIVE),
        ("minus 5k", Reason.NEGATIVE),
        ("99999999 crore", Reason.TOO_LARGE),
        ("99999999999999999", Reason.TOO_LARGE),
        ("₹" + "9" * 50, Reason.TOO_LARGE),
        ("a few thousand", Reason.VAGUE),
        ("half of my loan", Reason.VAGUE),
        ("5000 paise", Reason.VAGUE),
        ("$500 rupees", Reason.VAGUE),
    ],
)
def test_never_guesses(text, reason):
    with pytest.raises(UnclearAmount) as unclear:
        read_amount(text)
    assert unclear.value.reason is reason


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("and 30,000?", [("30,000", 30000, False)]),
        ("20 vs 30 lakh", [("20", 2000000, True), ("30 lakh", 3000000, True)]),
        ("500 or 2 lakh", [("500", 500, False), ("2 lakh", 200000, True)]),
        ("loan 2 Rs 5000", [("2", 2, False), ("Rs 5000", 5000, True)]),
        ("मेरे ढाई हज़ार रुपये कहाँ हैं", [("ढाई हज़ार रुपये", 2500, True)]),
        ("500000, 15 years", [("500000", 500000, False)]),
    ],
)
def test_finds_amounts_with_their_own_words(text, found):
    assert [(text[a.start : a.end], a.paise // 100, a.marked) for a in find_amounts(text)] == found


@given(paise=st.integers(-LARGEST_AMOUNT, LARGEST_AMOUNT), zero=st.sampled_from("0०০௦０"))
def test_formatted_rupees_round_trip_in_any_script(paise, zero):
    written = format_inr(paise).translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})
    text = f"You owe {written}, due on 5 May."
    assert [(a.paise, text[a.start : a.end]) for a in find_amounts(text)] == [(paise, written)]


@given(rupees=st.integers(1, 10**10), paise=st.integers(1, 99), language=st.sampled_from(list(LANGUAGES)))
def test_spelt_rupees_and_paise_round_trip(rupees, paise, language):
    text = f"{spell_rupees(rupees, language)} and {spell(paise, language)} paise"
    assert read_amount(text).paise == rupees * 100 + paise
