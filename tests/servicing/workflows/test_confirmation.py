"""Whatever a planner calls, only the customer's own plain yes or button commits."""

from datetime import timedelta

import pytest
from django.utils import timezone

from actions import lifecycle, waiting
from actions.models import PendingAction
from audit.models import Event
from integrations.simulated.models import LoanEvent, ServiceRequest
from servicing.records import Choice
from tests.chat import Chat, ask, values
from tests.factories import make_loan, make_prepayment, publish_changes

pytestmark = pytest.mark.django_db(transaction=True)

CONFIRM = ask("confirm_action")
PREPARE = ask("prepare_prepayment", amount_text="20,000")


@pytest.fixture
def loan():
    return make_loan()


@pytest.fixture
def chat(loan):
    """A conversation in which a prepayment has just been previewed."""
    chat = Chat(loan.customer_id)
    chat.preview = chat.say("Prepay 20,000", PREPARE)
    chat.action_id = chat.preview.actions[0].id
    return chat


def booked():
    return list(LoanEvent.objects.filter(origin="booked").values_list("amount", flat=True))


def statuses(turn):
    return [action.status for action in turn.actions]


def test_a_preview_ends_with_the_question_and_books_nothing(chat):
    assert chat.preview.text.endswith("Shall I book this prepayment? Say yes, or press Confirm.")
    assert (chat.preview.awaiting, booked()) == ((chat.action_id,), [])


def test_a_yes_commits_exactly_what_was_previewed(chat):
    turn = chat.say("Yes please", CONFIRM)
    before, after = values(chat.preview.calls[0]), values(turn.calls[0])
    assert (statuses(turn), booked()) == (["committed"], [20_000_00])
    assert after["loan.outstanding"] == before["prepayment.outstanding_after"] == "383826.98"
    assert after["loan.emis_left"] == before["prepayment.keep_emi.emis_left"]
    assert after["action.reference"] == turn.actions[0].reference
    assert Event.objects.get(kind="action.confirmed").data["by"] == "words"


def test_the_old_balance_cannot_be_stated_after_a_booking(chat):
    turn = chat.say("yes", CONFIRM, "Your outstanding principal is ₹4,03,826.98.")
    assert turn.verdict == "replaced"


def test_a_second_confirmation_returns_the_first_reference(chat):
    first = chat.press(chat.action_id).actions[0].reference
    for turn in (chat.say("yes", CONFIRM), chat.press(chat.action_id)):
        assert (values(turn.calls[0])["action.reference"], turn.actions) == (first, ())
    assert booked() == [20_000_00]


@pytest.mark.parametrize("words", ["maybe", "yes?", "yes, tomorrow", "no", "yes but make it 15,000", "What is GST?"])
def test_a_planner_cannot_confirm_on_other_words(chat, words):
    turn = chat.say(words, ask("confirm_action", action_id=chat.action_id))
    assert (turn.calls[0].details["status"], booked()) == ("not_confirmed", [])


def test_a_planner_cannot_prepare_and_confirm_in_one_turn(chat):
    turn = chat.say("yes", [PREPARE, CONFIRM])
    assert (statuses(turn), booked()) == (["superseded", "prepared"], [])
    assert turn.calls[1].details.get("status") != "committed"


def test_a_confirmation_in_the_preparing_turn_is_an_error(loan):
    chat = Chat(loan.customer_id)
    chat.say("What about 20,000?", "Shall we?")
    turn = chat.say("yes", PREPARE, CONFIRM)
    assert (turn.calls[1].error, booked()) == ("CONFIRMATION_TOO_SOON", [])


def test_a_yes_after_a_change_of_subject_gets_the_question_again(chat):
    chat.say("Show my schedule", ask("get_schedule"), "Would you like anything else?")
    again = chat.say("yes", CONFIRM)
    assert (again.cards[0].card, again.awaiting, booked()) == ("confirmation", (chat.action_id,), [])
    assert statuses(chat.say("yes", CONFIRM)) == ["committed"]


def test_the_button_still_works_after_a_change_of_subject(chat):
    chat.say("Show my schedule", ask("get_schedule"))
    assert statuses(chat.press(chat.action_id)) == ["committed"]


def test_with_two_actions_open_a_yes_gets_a_question_until_one_is_named(chat):
    ticket = chat.say("A ticket too", ask("prepare_service_request")).actions[0].id
    which = chat.say("yes", ask("confirm_action", action_id=chat.action_id))
    assert (which.calls[0].details["status"], which.actions) == ("which_action", ())
    assert "Several requests" in which.text

    assert chat.say("The call", ask("confirm_action", action_id=ticket)).awaiting == (ticket,)
    chat.say("yes", ask("confirm_action", action_id=chat.action_id))
    assert (ServiceRequest.objects.count(), booked()) == (1, [])


def test_a_refused_change_of_amount_leaves_nothing_to_say_yes_to(chat):
    turn = chat.say("Yes, but make it 5,000", ask("prepare_prepayment", amount_text="5,000"))
    assert statuses(turn) == ["superseded"]
    assert chat.say("yes", CONFIRM).calls[0].details["status"] == "superseded"
    assert booked() == []


def test_a_cancelled_action_stays_cancelled(chat):
    assert statuses(chat.press(chat.action_id, Choice.CANCEL)) == ["cancelled"]
    assert chat.press(chat.action_id).calls[0].details["status"] == "cancelled"
    assert booked() == []


def test_an_action_of_another_conversation_cannot_be_pressed(chat, loan):
    assert Chat(loan.customer_id).press(chat.action_id).calls[0].error == "FORBIDDEN"
    assert booked() == []


def test_a_yes_with_nothing_pending_is_an_error(loan):
    assert Chat(loan.customer_id).call("confirm_action", said="yes").error == "NOTHING_TO_CONFIRM"


def test_a_late_yes_gets_a_fresh_preview(chat):
    turn = chat.say("yes", CONFIRM, now=timezone.now() + timedelta(minutes=11))
    assert (statuses(turn), turn.calls[0].details["lapsed"], booked()) == (["expired", "prepared"], "expired", [])


def test_a_policy_change_gets_a_fresh_preview_with_the_new_charge(chat):
    publish_changes(prepayment_charge_pct="3")
    turn = chat.say("yes", CONFIRM)
    assert (statuses(turn), booked()) == (["superseded", "prepared"], [])
    assert values(turn.calls[0])["prepayment.charge"] == "600.00"
    assert statuses(chat.say("yes", CONFIRM)) == ["committed"]


def test_a_policy_change_that_forbids_it_gets_the_refusal(chat):
    publish_changes(lock_in_emis=12)
    turn = chat.press(chat.action_id)
    assert (statuses(turn), [c.id for c in turn.citations if c.blocks]) == (["superseded"], ["POL-PL-001"])


def test_an_account_change_gets_a_fresh_preview_with_the_new_balance(chat, loan):
    make_prepayment(loan, chat.preview.business_date, 10_000_00)
    turn = chat.say("yes", CONFIRM)
    assert (statuses(turn), booked()) == (["rejected", "prepared"], [])
    assert values(turn.calls[0])["prepayment.outstanding_after"] == "373826.98"


def test_an_unknown_outcome_is_processing_and_cannot_be_called_done(chat, monkeypatch):
    monkeypatch.setattr(lifecycle, "send_to_worker", lambda action_id: None)
    monkeypatch.setattr(waiting, "PATIENCE_S", 0)
    turn = chat.say("yes", CONFIRM, "Your prepayment has been booked.")
    assert (statuses(turn), turn.calls[0].details["status"], turn.verdict) == (["confirmed"], "processing", "replaced")
    assert PendingAction.objects.get().reference == ""


def test_an_old_cards_button_gives_its_receipt_after_a_newer_preview(chat):
    reference = chat.press(chat.action_id).actions[0].reference
    chat.say("Prepay 20,000", PREPARE)
    turn = chat.press(chat.action_id)
    assert f"already booked, with reference {reference}" in turn.text
    assert (turn.verdict, booked()) == ("pass", [20_000_00])


def test_the_first_of_two_open_previews_gets_its_receipt(chat, loan):
    other = make_loan(loan.customer)
    chat.say("And 20,000 on the other", ask("prepare_prepayment", amount_text="20,000", loan_id=other.id))
    turn = chat.press(chat.action_id)
    assert ("is booked" in turn.text, turn.verdict) == (True, "pass")


def test_an_old_receipt_does_not_vouch_for_a_new_preview(chat):
    chat.press(chat.action_id)
    old = ask("confirm_action", action_id=chat.action_id)
    assert chat.say("Another 20,000", PREPARE, old, "Your prepayment is booked.").verdict == "replaced"
