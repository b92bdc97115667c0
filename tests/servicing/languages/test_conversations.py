import asyncio
import re

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone, translation

from servicing.agent.transcript import load_turns
from servicing.agent.turn import take_turn
from servicing.agent.turn_json import turn_json
from servicing.languages.active import speaking
from servicing.languages.choice import Language
from servicing.models import IssuedDocument
from servicing.portal.turns import shown_turns
from servicing.records import Outcome
from servicing.workflows.drafts import Drafts
from tests.chat import Chat

pytestmark = pytest.mark.usefixtures("demo", "without_model")


def test_a_hindi_question_gets_a_hindi_answer_with_a_hindi_date():
    turn = Chat("C-1001").say("मेरी अगली EMI कब है?")
    assert re.fullmatch(r"आपकी अगली EMI ₹[\d,.]+ है, जो 5 नवंबर 2026 को देय है।", turn.text)
    assert turn_json(turn)["language"] == "hi"
    assert "2026-11-05" in [fact["value"] for fact in turn_json(turn)["facts"]]


def test_consent_in_hindi_books_once_and_only_on_a_plain_yes():
    chat = Chat("C-1001")
    assert chat.say("20,000 का प्रीपेमेंट कर दो").text.endswith("“हाँ” लिखें, या “पुष्टि करें” दबाएँ।")
    for doubt in ("शायद", "हाँ, लेकिन कल"):
        assert "committed" not in [action.status for action in chat.say(doubt).actions]
    assert chat.say("जारी रखें").awaiting
    booked = chat.say("haan")
    assert f"बुक हो गया है, और संदर्भ संख्या {booked.actions[0].reference} है।" in booked.text
    assert "बुक हो चुका है" in chat.say("हाँ").text
    assert chat.press(booked.actions[0].id).message == "पुष्टि करें"


def test_a_request_says_the_last_answer_again_and_stands():
    chat = Chat("C-1001")
    assert chat.say("meri agli EMI kab hai?").text.startswith("Your next EMI")
    assert chat.say("Hindi mein batao").text.startswith("आपकी अगली EMI")
    assert chat.say("What is my interest rate?").text.startswith("आपकी ब्याज दर")
    assert chat.say("What is my balance? In English please").text.startswith("Your outstanding")
    assert Chat("C-1001").say("Hindi please").text.startswith("ठीक है, अब मैं हिंदी में")


def test_switching_language_confirms_nothing():
    chat = Chat("C-1001")
    waiting = chat.say("Prepay 20,000").awaiting
    assert chat.say("Hindi mein batao").awaiting == waiting
    assert chat.say("yes, in English").awaiting == waiting


def test_an_old_turn_reads_as_it_was_given():
    chat = Chat("C-1001")
    chat.say("मेरी EMI क्यों बदली?")
    chat.say("Why did my EMI change?")
    assert [turn.language for turn in load_turns(chat.conversation)] == ["hi", "en"]
    for page in Language:
        with speaking(page):
            first, second = (turn.html() for turn in shown_turns(chat.conversation, timezone.now()))
        assert "आपकी EMI क्यों बढ़ी" in first
        assert "Why your EMI went up" in second


def test_turns_at_the_same_time_keep_their_own_languages():
    questions = ["मेरा बकाया कितना है?", "What is my balance?"] * 3
    asked = [(Chat("C-1001").conversation, question) for question in questions]

    async def together():
        return await asyncio.gather(*(take_turn(*each, timezone.now()) for each in asked))

    assert [turn.text.split()[0] for turn in async_to_sync(together)()] == ["आज", "Your"] * 3
    assert translation.get_language() == "en-gb"


def test_a_pdf_is_the_same_in_either_language():
    for question in ("मुझे KFS चाहिए", "Send me my key facts statement"):
        assert Chat("C-1001").say(question).cards
    assert IssuedDocument.objects.count() == 1


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        ("आपकी EMI {loan.outstanding} है।", "wrong_label"),
        ("आज आपका बकाया मूलधन {loan.emi} है।", "wrong_label"),
        ("आपका लोन {loan.next_due_on} को खत्म होगा।", "wrong_label"),
        ("आपकी EMI ₹12,345 है।", "unsupported_figure"),
        ("आपका प्रीपेमेंट बुक हो गया है।", "no_receipt"),
        ("आपका लोन बंद हो गया है।", "no_receipt"),
        ("आपकी आपत्ति दर्ज हो गई है।", "no_receipt"),
        ("आपका विकल्प बुक हो गया है।", "no_receipt"),
        ("आपका कार्ड ब्लॉक हो गया है।", "no_receipt"),
        ("बाउंस शुल्क मुफ़्त है।", "not_free"),
    ],
)
def test_a_false_hindi_sentence_is_stopped(draft, code):
    class Writer:
        async def answer(self, turn, reply):
            say = Drafts(turn.facts.values())
            say.add(draft)
            await reply.offer(say.sentences[0])
            return Outcome.ANSWERED

    turn = Chat("C-1001").say("बताइए", planner=Writer())
    assert code in [finding.code for stopped in turn.stopped for finding in stopped.findings]


LOAN = {"loan": "PL-1001"}
PREPAY = {**LOAN, "amount": "₹20,000"}
CARD = {"digits": "4417"}
BUTTONS = {
    "C-1001": [
        ("Why did my EMI change?", {}),
        ("How much do I save if I prepay ₹50,000?", {}),
        ("What would it cost to close my loan?", {}),
        ("Show my recent payments", {}),
        ("I want to talk to a person", {}),
        ("Show the schedule for %(loan)s", LOAN),
        ("How much can I prepay on %(loan)s?", LOAN),
        ("What would it cost to close %(loan)s?", LOAN),
        ("Show my payment history for %(loan)s", LOAN),
        ("Pay my overdue dues on %(loan)s", LOAN),
        ("Book the foreclosure of %(loan)s", LOAN),
        ("Is it cheaper to close %(loan)s now or after the charge drops?", LOAN),
        ("How much do I save if I prepay %(amount)s on %(loan)s?", PREPAY),
        ("Book a prepayment of %(amount)s on %(loan)s and keep my EMI the same", PREPAY),
        ("Book a prepayment of %(amount)s on %(loan)s and reduce my EMI", PREPAY),
        ("Dispute the bounce charge of %(day)s on %(loan)s", {**LOAN, "day": "5 अगस्त 2026"}),
        ("Show my options after the rate reset on %(loan)s", LOAN),
        ("Book the option to keep my old EMI after the rate reset on %(loan)s", LOAN),
        ("Book the option to keep my tenure after the rate reset on %(loan)s", LOAN),
        ("Book the mix option with an EMI of %(emi)s after the rate reset on %(loan)s", {**LOAN, "emi": "₹16,400"}),
        ("Book the prepay option after the rate reset on %(loan)s", LOAN),
        ("40 lakh home loan at 8.5% for 15 vs 20 years", {}),
        ("Gold loan on 40 grams of 22 carat at 11% for 12 months", {}),
        ("What is the difference between fixed and floating rates?", {}),
    ],
    "C-1003": [
        ("Show the transactions on my card ending %(digits)s", CARD),
        ("Show the statement for my card ending %(digits)s", CARD),
        ("Pay the bill for my card ending %(digits)s", CARD),
        ("Block the card ending %(digits)s", CARD),
        ("Replace my card ending %(digits)s", CARD),
        ("Someone else has used my card, so block it", {}),
        ("Dispute the transaction %(id)s", {"id": "TX-1"}),
        ("Dispute the duplicate charge %(id)s", {"id": "TX-1"}),
    ],
}


@pytest.mark.slow
def test_a_hindi_button_does_what_its_english_one_does():
    def effect(customer_id, message):
        turn = Chat(customer_id).say(message)
        facts = [(fact.role, fact.value) for call in turn.calls for fact in call.facts if fact.kind != "reference"]
        return turn.outcome, [(call.name, call.error) for call in turn.calls], facts

    differing = []
    for customer_id, english, values in ((id, *button) for id, buttons in BUTTONS.items() for button in buttons):
        with speaking(Language.HINDI):
            message = translation.gettext(english)
        if values:
            english, message = english % values, message % values
        if (got := effect(customer_id, message)) != (wanted := effect(customer_id, english)):
            differing.append((message, got[:2], wanted[:2]))
    assert differing == []
