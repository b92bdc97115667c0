"""Asking for a document in the chat, with either planner."""

import pytest

from audit.models import Event
from servicing.models import IssuedDocument
from tests.chat import Chat
from tests.factories import make_loan
from tests.servicing.planners.local.turns import shown

pytestmark = pytest.mark.django_db(transaction=True)


def given(turn):
    copies = (IssuedDocument.objects.get(reference=call.data["reference"]) for call in turn.calls if call.card)
    return [(copy.kind, copy.financial_year) for copy in copies]


def test_each_document_and_its_follow_ups():
    chat = Chat(make_loan().customer_id)
    for message, expected in (
        ("Could you send my loan statement?", [("statement", "")]),
        ("only last year", [("statement", "2025-26")]),
        ("I need the intrest certficate", [("interest_certificate", "2026-27")]),
        ("what about 2025", []),
        ("2025-26", [("interest_certificate", "2025-26")]),
        ("tax certificate for AY2027-28", [("interest_certificate", "2026-27")]),
        ("mujhe pichle saal ka byaj certificate chahiye", [("interest_certificate", "2025-26")]),
        ("KFS please", [("key_facts", "")]),
        ("I don't want a statement", []),
    ):
        turn = chat.say(message)
        assert (given(turn), turn.stopped) == (expected, ()), message
    for question, kind in (("Show my schedule", "schedule"), ("What does it cost to close?", "foreclosure_letter")):
        chat.say(question)
        assert given(chat.say("Can I get this as a PDF?")) == [(kind, "")]


def test_a_no_dues_certificate_is_for_the_loan_that_is_closed():
    closed = make_loan(tenure_months=8)
    make_loan(closed.customer)
    chat = Chat(closed.customer_id)
    assert chat.call("get_document", kind="no_dues_certificate").subject == closed.id
    chat.say("What is my balance?")
    assert [call.subject for call in chat.say("Send my NOC please").calls] == [closed.id]


def test_claude_points_at_the_year_and_cannot_choose_it(model):
    def asks(year):
        return ("get_document", {"kind": "interest_certificate", "year_text": year})

    model.will(asks("2026-27"), asks("last year"), "Your certificate is ready. You paid {Interest paid} in interest.")
    turn = Chat(make_loan().customer_id).say("My tax papers for last year, please")
    assert [call.error for call in turn.calls] == ["INVALID_ARGUMENTS", None]
    assert turn.text == "Your certificate is ready. You paid ₹5,000 in interest."
    assert shown(turn)["document.reference"] == IssuedDocument.objects.get().reference
    assert Event.objects.get(kind="document.issued").turn_id == turn.id
