from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.db import IntegrityError, connection
from django.utils import timezone

from audit.log import salted_digest
from audit.models import Event
from audit.verification import verify_chains
from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from integrations.simulated.models import ServiceRequest
from servicing.agent import turn as turns
from servicing.agent.turn_json import turn_json
from servicing.models import HandOff, SupportMessage
from servicing.support import hand_offs, tickets
from servicing.support.duty import LAPSES_AFTER, still_here
from servicing.support.messages import messages_before
from servicing.terminal import turn_text
from servicing.text import InvalidMessage
from tests.chat import Chat, ask, values
from tests.factories import make_staff
from tests.model_server import says

PERSON = "Let me talk to a person"
PREPAY = ask("prepare_prepayment", amount_text="20,000")


def later(**span):
    return timezone.now() + timedelta(**span)


def taken(chat, colleague):
    chat.say(PERSON)
    hand_off = HandOff.objects.get()
    hand_offs.take(hand_off.id, colleague, timezone.now())
    return hand_off.id


def kinds():
    return [message.kind for message in SupportMessage.objects.order_by("id")]


def test_with_nobody_on_duty_there_is_one_ticket_and_the_assistant_carries_on(chat):
    first, second = chat.say(PERSON), chat.say("I lost my job")
    ticket = ServiceRequest.objects.get()
    for turn in (first, second):
        assert (turn.outcome, turn.actions, turn.awaiting) == ("handed_off", (), ())
        assert values(turn.cards[0]) == {"request.reference": ticket.reference, "request.due_on": "2026-10-08"}
    assert (ticket.due_on, HandOff.objects.get().reason) == (date(2026, 10, 8), "hardship")
    assert "₹" in chat.say("what is my balance").text
    assert not chat.say("What if I prepay 20,000?").text.endswith("?")


def test_a_hand_off_leaves_nothing_to_say_yes_to(chat, colleague):
    chat.say("Prepay 20,000", PREPAY)
    turn = chat.say(PERSON)
    assert (turn.outcome, turn.actions, turn.awaiting) == ("handed_off", (), ())
    assert not ServiceRequest.objects.exists()
    assert any(line.startswith("Actions: part prepayment") for line in HandOff.objects.get().summary)
    assert chat.say("yes").actions == ()


def test_a_ticket_survives_a_lost_message_an_outage_and_a_lost_reply(chat, no_worker, monkeypatch):
    turn = chat.say(PERSON)
    assert (turn.outcome, values(turn.cards[0])) == ("handed_off", {"request.due_on": "2026-10-08"})
    execute = CustomerSystems.execute

    async def down(self, command, key):
        raise SystemUnavailable(System.SERVICE_OPS)

    async def reply_lost(self, command, key):
        await execute(self, command, key)
        await down(self, command, key)

    for minutes, attempt in enumerate([down, reply_lost, execute], 1):
        monkeypatch.setattr(CustomerSystems, "execute", attempt)
        (due,) = tickets.tickets_due(later(minutes=minutes))
        tickets.file_ticket(due, later(minutes=minutes))
    tickets.file_ticket(due, later(minutes=4))
    reference = ServiceRequest.objects.get().reference
    assert (HandOff.objects.get().ticket_reference, tickets.tickets_due(later(minutes=9))) == (reference, [])
    assert reference in SupportMessage.objects.get().text


def test_a_person_is_within_reach_when_the_context_cannot_be_loaded(chat, colleague, monkeypatch):
    monkeypatch.setattr(turns, "load_context", None)
    assert [chat.say(message).outcome for message in ("hello", PERSON)] == ["unavailable", "handed_off"]


def test_waiting_in_vain_earns_a_ticket(chat, colleague, no_worker):
    chat.say(PERSON)
    for minutes in range(1, 6):
        assert HandOff.objects.get().ticket_due_on is None
        assert still_here(colleague, later(minutes=minutes))
        hand_offs.sweep(later(minutes=minutes))
    assert HandOff.objects.get().ticket_owed


def test_presence_lapses_and_does_not_revive(chat, colleague, no_worker):
    assert not still_here(colleague, timezone.now() + LAPSES_AFTER)
    assert chat.say(PERSON, now=timezone.now() + LAPSES_AFTER).calls[0].details["status"] == "ticket"


def test_asking_after_the_deadline_gets_a_new_ticket(chat, settings):
    chat.say(PERSON)
    settings.KESTREL_TODAY = date(2026, 10, 12)
    assert values(chat.say(PERSON).cards[0])["request.due_on"] == "2026-10-15"
    assert sorted(each.status for each in HandOff.objects.all()) == ["lapsed", "waiting"]


def test_of_two_people_only_one_takes_it(chat, colleague):
    chat.say(PERSON)
    hand_off = HandOff.objects.get()

    def attempt(user):
        try:
            hand_offs.take(hand_off.id, user, timezone.now())
        except hand_offs.NotPossible:
            return None
        finally:
            connection.close()
        return user

    users = {colleague, make_staff("Support")}
    with ThreadPoolExecutor() as pool:
        (winner,) = filter(None, pool.map(attempt, users))
    assert (HandOff.objects.get().taken_by, kinds()) == (winner, ["joined"])
    with pytest.raises(hand_offs.NotPossible):
        hand_offs.write(hand_off.id, (users - {winner}).pop(), "Hello", uuid4(), timezone.now())
    with pytest.raises(IntegrityError):
        HandOff.objects.create(conversation=chat.conversation, reason="asked", opened_at=timezone.now())


def test_the_assistant_is_quiet_in_that_conversation_until_the_hand_back(chat, colleague):
    hand_off, key, words = taken(chat, colleague), uuid4(), "Your EMI is ₹12,345."
    for _ in range(2):
        hand_offs.write(hand_off, colleague, words, key, timezone.now())
    for bad in (" ", "x" * 1001):
        with pytest.raises(InvalidMessage):
            hand_offs.write(hand_off, colleague, bad, uuid4(), timezone.now())
    quiet = chat.say("Prepay 20,000")
    assert (quiet.outcome, quiet.text, quiet.calls) == ("handed_off", "", ())
    assert [each["text"] for each in turn_json(quiet, messages_before(quiet))["support_messages"]][1:] == [words]
    assert f"Tester (support): {words}" in turn_text(quiet, messages_before(quiet))
    assert Chat(chat.conversation.customer_id).say("what is my balance").outcome == "answered"

    hand_offs.hand_back(hand_off, colleague, timezone.now())
    assert [stopped.draft.strip() for stopped in chat.say("Is that right?", words).stopped] == [words]
    event = Event.objects.get(kind="hand_off.replied")
    assert (event.actor, event.data["message"]) == (
        colleague.username,
        salted_digest(HandOff.objects.get().conversation.salt, words),
    )
    assert not any(report.first_break for report in verify_chains())


def test_a_yes_meant_for_a_person_confirms_nothing(chat, colleague):
    chat.say(PERSON)
    assert chat.say("Prepay 20,000", PREPAY).awaiting
    hand_off = HandOff.objects.get().id
    hand_offs.take(hand_off, colleague, timezone.now())
    hand_offs.write(hand_off, colleague, "Is that everything?", uuid4(), timezone.now())
    hand_offs.hand_back(hand_off, colleague, timezone.now())
    assert chat.say("yes").actions == ()


@pytest.mark.parametrize("page_left_open", [False, True])
def test_nobody_is_left_writing_to_an_empty_chair(chat, colleague, page_left_open):
    taken(chat, colleague)
    for minutes in range(1, 11 * page_left_open):
        still_here(colleague, later(minutes=minutes))
    assert chat.say("what is my balance", now=later(minutes=10 if page_left_open else 3)).outcome == "answered"
    assert (HandOff.objects.get().status, kinds()) == ("waiting", ["joined", "left"])


def test_only_calling_it_off_leaves_the_queue(chat, colleague):
    for said, status in [("no thanks", "waiting"), ("never mind", "withdrawn")]:
        chat.say(PERSON)
        chat.say(said)
        assert HandOff.objects.get().status == status


def test_only_misses_in_a_row_hand_over(chat, colleague):
    messages = ["xqzt vlorp", "grmbl fnord", "what is my balance", "xqzt vlorp", "grmbl fnord", "wubba zibble"]
    assert [chat.say(message).outcome == "handed_off" for message in messages] == [False] * 5 + [True]
    assert HandOff.objects.get().reason == "misunderstood"


def test_distress_never_reaches_the_model(chat, colleague, model):
    turn = chat.say("My husband died. What do I owe?")
    assert (turn.outcome, turn.shown_facts, model.requests) == ("handed_off", (), [])
    assert "sorry for your loss" in turn.text


def test_when_the_model_hands_over_code_words_it_and_shows_nothing_else(chat, colleague, model):
    model.will(says(("hand_off", {"reason": "hardship"}), ("quote_foreclosure", {})), "You could prepay instead.")
    turn = chat.say("It has been a dreadful year")
    assert (turn.outcome, turn.planner, len(model.requests)) == ("handed_off", "anthropic", 1)
    assert ([card.card for card in turn.cards], turn.shown_facts) == (["hand_off"], ())


def test_code_counts_the_models_misses(chat, colleague, model):
    model.will(*["<not_understood/>What do you mean?"] * 3)
    first, _, third = (chat.say("the thing") for _ in range(3))
    assert (first.text, first.outcome) == ("What do you mean?", "asked")
    assert (third.outcome, "What do you mean?" in third.text) == ("handed_off", False)
