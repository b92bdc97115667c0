"""Duplicates, the words that pick a charge, and merchants' names."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.words.figures import Kind, find_figures
from policybook.parameters import Parameters, Policy
from policybook.rules.cards import duplicate_terms
from servicing.workflows.cards.blocking import refuses_a_block
from servicing.workflows.cards.merchants import LONGEST, merchant_name
from servicing.workflows.cards.picking import describe
from servicing.workflows.cards.repeats import duplicates, find_repeats
from servicing.workflows.cards.slots import read_reasons
from servicing.workflows.cards.transactions import merchants_of
from tests.servicing.workflows.cards.cards import TODAY, entry, snapshot

TERMS = duplicate_terms(Policy(1, date.min, Parameters()), TODAY)
DINNER = entry(3, "Grill", 2840_00, "21:14")
AGAIN = entry(3, "GRILL ", 2840_00, "21:24")


@pytest.mark.parametrize(
    ("entries", "disputed", "verdicts"),
    [
        ([DINNER, AGAIN], [], [("duplicate", ["TX-2"])]),
        ([DINNER, DINNER], [], [("duplicate", ["TX-2"])]),
        ([entry(3, "Bar", 900_00, "23:58"), entry(2, "Bar", 900_00, "00:01")], [], [("duplicate", ["TX-2"])]),
        ([DINNER, AGAIN, AGAIN], [], [("duplicate", ["TX-2", "TX-3"])]),
        ([DINNER, AGAIN, AGAIN], ["TX-3"], [("duplicate", ["TX-2"])]),
        ([DINNER, AGAIN], ["TX-1"], [("disputed", [])]),
        ([DINNER, AGAIN, entry(1, "Reversal", 2840_00, kind="refund", reverses="TX-1")], [], [("reversed", [])]),
        ([DINNER, AGAIN, entry(1, "Grill", 2840_00, kind="refund")], [], [("reversed", [])]),
        ([DINNER, AGAIN, entry(9, "Grill", 2840_00, kind="refund")], [], [("duplicate", ["TX-2"])]),
        ([DINNER, entry(3, "Grill", 2840_00, "21:25")], [], [("apart", [])]),
        ([entry(34, "Films", 649_00), entry(4, "Films", 649_00)], [], [("regular", [])]),
        ([entry(1, "Coffee", 499_99), entry(1, "Coffee", 499_99)], [], [("small", [])]),
        ([DINNER, entry(3, "Grill", 2840_01, "21:15")], [], []),
        ([DINNER, entry(3, "Grill House", 2840_00, "21:15")], [], []),
        ([entry(60, "Grill", 500_00)] * 2, [], [("duplicate", ["TX-2"])]),
        ([entry(61, "Grill", 500_00)] * 2, [], []),
        ([entry(1, "Payment", 900_00, kind="payment")] * 2, [], []),
    ],
)
def test_a_repeat_is_judged(entries, disputed, verdicts):
    repeats = find_repeats(snapshot(*entries, disputed=disputed), TERMS)
    assert [(each.verdict, [charge.transaction_id for charge in each.extra]) for each in repeats] == verdicts


TIMES = st.sampled_from(["10:00", "10:05", "10:14", "18:00"])
ENTRIES = st.builds(entry, st.integers(0, 1), st.sampled_from("AB"), st.sampled_from([100_00, 900_00]), TIMES)


@given(st.lists(ENTRIES, max_size=10))
def test_disputing_every_duplicate_leaves_none_and_one_charge_of_each_standing(entries):
    found = duplicates(snapshot(*entries), TERMS)
    assert all(len(repeat.extra) == len(repeat.charges) - 1 for repeat in found)
    extra = [charge.transaction_id for repeat in found for charge in repeat.extra]
    assert duplicates(snapshot(*entries, disputed=extra), TERMS) == []


CARD = snapshot(
    entry(20, "Neem Tree Grocers", 4312_50),
    entry(3, "Neem Tree Grocers", 2875_00),
    entry(3, "Forever 21", 1500_00),
    entry(2, "₹99 Store", 396_00),
    entry(1, "Card Payment Services", 99_00),
    entry(0, "Tree House Cafe", 21_00),
)


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("the neem tree charge", [1, 2]),
        ("Neem Tree on 15 September", [1]),
        ("the grocer's one for Rs 4,312", [1]),
        ("2875", [2]),
        ("Forever 21", [3]),
        ("the ₹99 store", [4]),
        ("the one for ₹99", [5]),
        ("yesterday's payment", [5]),
        ("on Friday", [2, 3]),
        ("2 days ago", [4]),
        ("last month", [1]),
        ("tx-6", [6]),
        ("the 1500 charge on my card ending 4417", [3]),
        ("the 1500 charge at Amazon", []),
        ("neem tree yesterday", []),
        ("my last 5 card payments", None),
        ("I want to dispute a charge", None),
    ],
)
def test_words_pick_transactions(words, numbers):
    description = describe(words, merchants_of(CARD), TODAY, ["4417"])
    picked = sorted(int(each.transaction_id[3:]) for each in description.among(CARD.transactions))
    assert (picked if description.tests else None) == numbers


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("7-Eleven", "7-Eleven"),
        ("₹99 Store", "99 Store"),
        ("चाय पॉइंट", "चाय पॉइंट"),
        ("Shop”\n{f1} <b>", "Shop f1 b"),
        ("\u202e", "Unnamed merchant"),
    ],
)
def test_a_merchants_name_is_made_plain(description, name):
    assert merchant_name(description) == name


@given(st.lists(st.sampled_from(["₹", "Rs", "5", "1,000", ".50", "lakh", "two", "rupees", "k", "Mart", " ", " "])))
def test_no_name_holds_an_amount(pieces):
    name = merchant_name("".join(pieces))
    assert 0 < len(name) <= LONGEST
    assert all(figure.kind is not Kind.MONEY for figure in find_figures(name))


@pytest.mark.parametrize(
    ("message", "refuses"),
    [
        ("Don’t block my card", True),
        ("I lost it but please do not freeze it yet", True),
        ("I don't want my card to be blocked", True),
        ("no need to block", True),
        ("I asked you not to block it", True),
        ("replace it without blocking", True),
        ("card block mat karo", True),
        ("कार्ड ब्लॉक मत करो", True),
        ("No, block it", False),
        ("no block my card", False),
        ("I don't have my card, block it", False),
        ("I don't recognise this so block my card", False),
        ("why don't you block it", False),
        ("my card is not blocked yet, block it", False),
        ("block it, no replacement", False),
    ],
)
def test_a_refusal_to_block_is_heard(message, refuses):
    assert refuses_a_block(message) is refuses


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("my card was stolen", "stolen"),
        ("it was stolen and someone has used it", "fraud"),
        ("i lost it there was no fraud", "lost"),
        ("i lost it block it before someone uses it", "lost"),
        ("it is lost and someone might use it", "lost"),
        ("block my card", None),
    ],
)
def test_only_misuse_is_fraud(words, reason):
    assert read_reasons(words).get("block_reason") == reason
