import asyncio
import json

import pytest

from audit.log import salted_digest
from audit.models import Event
from integrations.gateway import CustomerSystems
from servicing.agent import transcript
from servicing.agent.events import SentencePassed
from servicing.agent.transcript import load_turns
from servicing.agent.turn_json import turn_json
from servicing.text import MAX_MESSAGE_LENGTH, InvalidMessage
from tests.chat import Chat, ask
from tests.factories import make_loan

pytestmark = pytest.mark.django_db(transaction=True)

INVENTED = "Your EMI is ₹17,777."


@pytest.fixture
def chat():
    return Chat(make_loan().customer_id)


def test_a_turn_reads_back_exactly_as_it_was_answered(chat):
    steps = [ask("simulate_prepayment", amount_text="20,000"), ask("prepare_prepayment", amount_text="20,000")]
    turn = chat.say("Prepay 20,000", steps, INVENTED)
    assert load_turns(chat.conversation) == (turn,)
    assert chat.conversation.turns.get().inputs["loans"]


def test_a_stopped_sentence_reaches_neither_the_listener_nor_the_json(chat):
    heard = []

    async def listen(event):
        if isinstance(event, SentencePassed):
            heard.append(event.sentence.text)

    turn = chat.say("My EMI?", "Your EMI is ₹16,607.15.", INVENTED, listen=listen)
    assert heard[0] == "Your EMI is ₹16,607.15."
    assert "17,777" not in " ".join(heard) + json.dumps(turn_json(turn), ensure_ascii=False)
    assert (turn.verdict, turn.stopped[0].draft.strip()) == ("replaced", INVENTED)
    assert "left out part of this answer" in turn.text


def test_the_json_lists_only_the_facts_that_were_shown(chat):
    turn = turn_json(chat.say("My EMI?", "Your EMI is ₹16,607.15."))
    assert [(fact["role"], fact["value"]) for fact in turn["facts"]] == [("loan.emi", "16607.15")]


def test_the_log_holds_digests_and_never_the_words(chat):
    turn = chat.say("My secret is tangerine", ask("search_policy", query="tangerine"), INVENTED)
    events = list(Event.objects.filter(turn_id=turn.id).order_by("sequence"))
    assert [event.kind for event in events] == ["turn.received", "tool.called", "guard.stopped", "turn.answered"]
    assert (events[0].data["message"], events[-1].data["reply"]) == tuple(
        salted_digest(chat.conversation.salt, text) for text in (turn.message, turn.text)
    )
    assert "tangerine" not in json.dumps([event.data for event in events])


def test_a_clause_stays_evidence_for_the_rest_of_the_conversation(chat):
    citing = "The lock-in applies to fixed-rate loans [POL-PL-001]."
    assert chat.say("Lock-in?", citing).verdict == "replaced"
    chat.call("search_policy", query="lock-in")
    assert [citation.id for citation in chat.say("Again?", citing).citations] == ["POL-PL-001"]


def test_a_slow_system_does_not_hold_up_the_context(chat, monkeypatch):
    async def never(systems):
        await asyncio.Event().wait()

    for read in ("payments", "requests", "profile"):
        monkeypatch.setattr(CustomerSystems, read, never)
    assert chat.say("My EMI?", "Your EMI is ₹16,607.15.").verdict == "pass"


def test_a_planner_that_crashes_still_leaves_a_stored_reply(chat):
    class Broken:
        async def answer(self, turn, reply):
            raise RuntimeError

    turn = chat.say("Hello", planner=Broken())
    assert (turn.outcome, load_turns(chat.conversation)[0].text) == ("unavailable", turn.text)
    assert "went wrong" in turn.text


def test_a_listener_that_fails_does_not_stop_the_turn(chat):
    async def dropped(event):
        raise ConnectionError

    assert chat.say("Schedule", ask("get_schedule"), listen=dropped).calls[0].ok


@pytest.mark.parametrize("message", ["", " \n", "x" * (MAX_MESSAGE_LENGTH + 1)])
def test_an_empty_or_overlong_message_is_refused_before_it_is_stored(chat, message):
    with pytest.raises(InvalidMessage):
        chat.say(message)
    assert load_turns(chat.conversation) == ()


def test_control_codes_in_a_message_are_not_stored(chat):
    assert chat.say("a\x00b\x1b[2Jc\ud800", "Hello.").message == "a\ufffdb\ufffd[2Jc\ufffd"


def test_a_conversation_has_a_limit_on_turns(chat, monkeypatch):
    monkeypatch.setattr(transcript, "MAX_TURNS", 1)
    chat.say("One", "Hello.")
    with pytest.raises(InvalidMessage, match="start a new one"):
        chat.say("Two", "Hello.")
