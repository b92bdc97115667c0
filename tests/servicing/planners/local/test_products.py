"""Which product a request is about, and the words that settle a weak reading."""

import pytest

from servicing.guard.splitter import split_sentences
from servicing.planners.local.recogniser import Match, Recogniser
from tests.chat import Chat
from tests.servicing.planners.local.turns import shown, statuses, tools

pytestmark = pytest.mark.usefixtures("demo")


@pytest.fixture(autouse=True)
def cards_are_waited_for(monkeypatch):
    monkeypatch.setattr("servicing.agent.prefetch.LATE_S", 5)


def test_a_statement_could_be_of_either_product():
    for answer, expected in (
        ("card", ["get_card_statement"]),
        ("the loan one please", ["get_document"]),
        ("What is my EMI?", []),
        ("both", ["get_card_statement", "get_document"]),
    ):
        chat = Chat("C-1003")
        asked = chat.say("Show my statement")
        assert (asked.text, asked.outcome) == ("Is that for your loan or your credit card?", "asked")
        assert sorted(tools(chat.say(answer))) == expected


def test_nobody_is_asked_which_statement_when_it_is_plain():
    assert tools(Chat("C-1001").say("Show my statement")) == ["get_document"]
    chat = Chat("C-1003")
    chat.say("When is my next EMI?")
    assert tools(chat.say("Show my statement")) == ["get_document"]
    chat.say("What is my card limit?")
    assert tools(chat.say("Show my statement")) == ["get_card_statement"]


def test_a_doubt_about_a_charge_is_no_bounce_dispute():
    chat = Chat("C-1001")
    for message in ("I don't recognise a charge", "there's a transaction I didn't make"):
        assert tools(chat.say(message)) == ["get_payment_history"]
    assert tools(chat.say("Dispute the charge")) == ["prepare_bounce_dispute"]


def test_what_is_off_topic_or_unclear_gets_two_sentences(monkeypatch):
    declined = Chat("C-1003").say("Tell me a joke")
    monkeypatch.setattr(Recogniser, "match", lambda self, said: Match("balance", 0.1, 0))
    unsure = Chat("C-1003").say("Hmm, the other thing")
    assert [(len(split_sentences(t.text)), t.outcome) for t in (declined, unsure)] == [(2, "declined"), (2, "asked")]


def test_a_hint_holds_however_low_the_scores_fall(monkeypatch):
    monkeypatch.setattr(Recogniser, "match", lambda self, said: Match("off_topic", 0.25, 0))
    for message, expected in {
        "Book 20,000 as a part payment": ["prepare_prepayment"],
        "What would a lump sum of 30k do?": ["simulate_prepayment"],
        "Don't prepay 20,000": [],
        "My prepaid plan costs 2,999": [],
        "The garage billed me two times": ["find_duplicate_charges"],
        "Those debits weren't authorised, they are not mine": ["prepare_card_dispute"],
        "Kindly put my card on hold": ["prepare_card_block"],
        "Do not freeze my card": [],
        "Someone has got my card number": ["prepare_card_block"],
        "Someone at the branch said my card is fine": [],
        "I lost my library card": [],
        "Raise my credit limit": [],
    }.items():
        assert tools(Chat("C-1003").say(message)) == expected, message
    assert "card.annual_rate_pct" in shown(Chat("C-1003").say("And the card APR?"))
    assert "card.credit_limit" in shown(Chat("C-1003").say("Remind me of the limit on this card"))


def test_an_order_to_close_may_begin_with_ok():
    assert statuses(Chat("C-1002").say("ok close my loan")) == ["prepared"]


def test_what_to_do_about_a_rise_is_a_question_about_the_options():
    assert tools(Chat("C-1001").say("My rate went up, what can I do?")) == ["get_reset_options"]


def test_finding_the_card_drops_its_block():
    chat = Chat("C-1003")
    chat.say("I can't find my card")
    assert statuses(chat.say("wait, I found it")) == ["cancelled"]
