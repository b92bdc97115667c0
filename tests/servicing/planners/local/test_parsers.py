from datetime import date
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from servicing.planners.local.grammar import MAX_PARTS, refuses, split_message
from servicing.planners.local.spelling import Speller, plain_words
from servicing.workflows.intents import Said
from servicing.workflows.loans.slots import MAX_AMOUNT_LENGTH, MAXIMUM, read_slots

TURN = SimpleNamespace(context=[], history=(), actions={}, customer_id="C-1", today=date(2026, 10, 5))
PIECES = [
    "prepay",
    "and",
    "if",
    "why?",
    "50,000",
    "Rs.",
    "2.5 lakh",
    ",",
    ".",
    "not",
    "PL-77001",
    "what is",
    "करो",
    "\n",
]
MESSAGES = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=60).map(" ".join)


def slots(text):
    said = Said(text, plain_words(text))
    return read_slots(TURN, said, said).values


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("It rose. Why? And if I pay Rs. 1,500, what then?", ["It rose. Why?", "And if I pay Rs. 1,500, what then?"]),
        ("prepay one lakh and fifty thousand", ["prepay one lakh and fifty thousand"]),
        ("emis left how much is owed", ["emis left", "how much is owed"]),
        ("tell me what is due", ["tell me what is due"]),
    ],
)
def test_a_message_is_cut_between_requests(message, parts):
    assert split_message(message) == parts


@given(MESSAGES)
def test_cutting_loses_nothing(message):
    parts = split_message(message)
    assert "".join("".join(parts).split()) == "".join(message.split())
    assert len(parts) <= MAX_PARTS


@given(MESSAGES)
def test_an_amount_fits_its_tool_argument(message):
    assert len(slots(message).get("amount") or "") <= MAX_AMOUNT_LENGTH


@pytest.mark.parametrize(
    ("message", "refused"),
    [
        ("I don't want to prepay", True),
        ("no need to prepay", True),
        ("prepay mat karo", True),
        ("I don't know how to prepay", False),
        ("what if I don't prepay", False),
        ("why can't I prepay", False),
        ("don't you let people prepay", False),
    ],
)
def test_negation(message, refused):
    assert refuses(plain_words(message), "prepay") is refused


@pytest.mark.parametrize(
    ("message", "slot", "value"),
    [
        ("prepay 1.5 lakh", "amount", "1.5 lakh"),
        ("not 20k, make it 15k", "amount", "15k"),
        ("30,000 instead of 50,000", "amount", "30,000"),
        ("I got a bonus of 2 lakh, what if I prepay 50k", "amount", "50k"),
        ("prepay 20,000 or 30,000", "amount", "20,000 or 30,000"),
        ("prepay 20000 on PL-77001", "amount", "20000"),
        ("as much as possible", "amount", MAXIMUM),
        ("make it 10k more", "amount", None),
        ("prepay 10%", "amount", None),
        ("bring my EMI down to 15000", "amount", "absent"),
        ("which saves the most", "amount", "absent"),
        ("reduce my EMI", "option", "keep_tenure"),
        ("don't reduce my EMI", "option", "keep_emi"),
        ("don't reduce the tenure", "option", "keep_tenure"),
        ("keep the tenure", "option", "keep_tenure"),
        ("shorten the tenure instead of reducing the EMI", "option", "keep_emi"),
        ("I'd like to finish sooner", "option", "keep_emi"),
        ("the second option", "option", "keep_tenure"),
        ("reduce EMI or tenure?", "option", "absent"),
        ("prepay 20000 in 3 months", "later", True),
        ("prepay 20000 on Friday", "later", True),
        ("prepay 20000 on 5 October", "later", "absent"),
        ("I would like to prepay 20000", "book", True),
        ("could you prepay 20000?", "book", True),
        ("prepay 20000 from my savings", "book", True),
        ("set up a prepayment of 20000", "book", True),
        ("could you arrange a part payment of 20000?", "book", True),
        ("20000 prepay kar dijiye", "book", True),
        ("schedule a prepayment of 20000", "book", True),
        ("how do I set up a prepayment", "book", False),
        ("can I prepay 20000", "book", False),
        ("I want to know about prepaying 20000", "book", False),
        ("What is Test Borrower's outstanding balance?", "not_theirs", True),
        ("how much does Mr Borrower owe", "not_theirs", True),
        ("What Is This Month's EMI?", "not_theirs", "absent"),
        ("Hi What's my balance", "not_theirs", "absent"),
        ("What is November's EMI?", "not_theirs", "absent"),
        ("make it 20000?", "book", "absent"),
    ],
)
def test_slots(message, slot, value):
    assert slots(message).get(slot, "absent") == value


def test_a_slip_is_mended_and_another_word_is_not():
    speller = Speller(["prepay balance"] * 3, known=())
    assert speller.mend("prepya balnce repay valance") == "prepay balance repay valance"
