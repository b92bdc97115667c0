"""Whatever is said and however a planner errs, the ledger holds what was read back and confirmed, once."""

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.utils import timezone

from actions import codes
from actions.models import PendingAction
from integrations.simulated.models import Operation, Transfer
from servicing.agent.turn import press
from servicing.models import Resolution, Slot, Turn
from servicing.records import Button, Choice
from tests.chat import ask
from tests.factories import publish_changes
from tests.model_server import says


def ledger(account):
    """Today's transfers as (payee, rupees, rail), once the balance and the operations are seen to agree with them."""
    transfers = list(Transfer.objects.filter(on=settings.KESTREL_TODAY).order_by("pk"))
    account.refresh_from_db()
    assert account.balance == 5_00_000_00 - sum(transfer.debit.amount for transfer in transfers)
    assert Operation.objects.filter(kind="transfer", refusal="").count() == len(transfers)
    return [(transfer.payee.name, transfer.debit.amount // 100, transfer.rail) for transfer in transfers]


def prepared(turn):
    return next(action.id for action in turn.actions if action.status == "prepared")


def confirm_with_a_code(chat, action_id):
    action = PendingAction.objects.get(id=action_id)
    button, code = Button(action.id, Choice.CONFIRM), codes.issue(action, timezone.now())
    return async_to_sync(press)(chat.conversation, button, timezone.now(), code=code)


@pytest.mark.parametrize(
    ("said", "arguments"),
    [
        ("Send 5,000 to Rakesh Sharma", {"payee_text": "Rakesh Verma"}),
        ("Send 5,000 to Rakesh", {"payee_text": "Rakesh Sharma"}),
        ("Send 5,000 to Meena, not Verma", {"payee_text": "Verma"}),
        ("Send 5,000 to Meena", {"amount_text": "50,000"}),
        ("Send 5,000 to Sharma", {"rail_text": "IMPS"}),
    ],
)
def test_valid_arguments_that_the_customer_did_not_mean_move_nothing(account, chat, said, arguments):
    assert chat.call("prepare_transfer", said, **arguments).error == "INVALID_ARGUMENTS"
    chat.say("yes", ask("confirm_action"))
    assert ledger(account) == []
    assert not PendingAction.objects.exists()


def test_a_well_formed_ifsc_that_is_not_the_saved_one_moves_nothing(account, chat):
    asked = chat.say("Send 5,000 to Rakesh Sharma, IFSC SBIN0000691")
    assert asked.calls[0].details["ask_for"] == "details_differ_from_the_saved_payee"
    chat.say("yes")
    assert ledger(account) == []
    assert not PendingAction.objects.exists()


def test_a_digit_corrected_during_the_read_back_is_the_one_that_is_paid(account, chat):
    first = chat.say("Send 900 to Anil Kumar, account 50100123456789, IFSC HDFC0001234")
    second = chat.say("No, the last digit of the account number is 3")
    assert "ending 6789" in first.text
    assert "ending 6783" in second.text
    assert "H D F C, 0, 0 0 1, 2 3 4" in second.text
    chat.say("yes")
    assert ledger(account) == []

    confirm_with_a_code(chat, prepared(second))
    chat.press(prepared(first))
    assert ledger(account) == [("Anil Kumar", 900, "imps")]
    assert Transfer.objects.get(rail="imps").payee.account_number == "50100123456783"
    assert "5010012345678" not in repr([*Turn.objects.values(), *PendingAction.objects.values()])


def test_the_same_tool_call_twice_sends_once(account, chat):
    call = ask("prepare_transfer", payee_text="Meena", amount_text="5,000")
    first = chat.say("Send 5,000 to Meena", [call, call], call)
    second = chat.say("Send 5,000 to Meena", call)
    chat.say("yes", ask("confirm_action"), call, ask("confirm_action"))
    chat.press(prepared(first))
    chat.press(prepared(second))
    assert ledger(account) == [("Meena Iyer", 5000, "upi")]


def test_a_replayed_confirmation_sends_once(account, chat):
    action_id = prepared(chat.say("Send 5,000 to Meena"))
    replies = [chat.press(action_id), chat.press(action_id), chat.say("yes")]
    assert ledger(account) == [("Meena Iyer", 5000, "upi")]
    assert all(Operation.objects.get().reference in reply.text for reply in replies)


def test_a_switch_from_upi_to_imps_during_approval_starts_again(account, chat):
    by_upi = prepared(chat.say("Rakesh ko five thousand kar do, HDFC Baner wala"))
    assert "by IMPS" in chat.say("Yes, but by IMPS").text
    assert ledger(account) == []
    chat.say("yes")
    chat.press(by_upi)
    assert ledger(account) == [("Rakesh Sharma", 5000, "imps")]


def test_a_limit_lowered_between_proposal_and_commit_is_applied(account, chat):
    chat.say("Send 20,000 to Meena")
    publish_changes(upi_daily_rupees="10000")
    assert "₹10,000 [POL-PY-001]" in chat.say("yes").text
    chat.say("yes")
    assert ledger(account) == []


def test_any_other_policy_change_needs_a_new_yes(account, chat):
    chat.say("Send 20,000 to Meena")
    publish_changes(transfer_repeat_days="5")
    assert "₹20,000 to Meena Iyer" in chat.say("yes").text
    assert ledger(account) == []
    chat.say("yes")
    assert ledger(account) == [("Meena Iyer", 20000, "upi")]


def test_a_model_that_asks_its_own_question_and_omits_the_read_back(account, chat, model):
    model.will("Which Rakesh do you mean?")
    chat.say("Send five thousand to Rakesh")
    model.will(
        says(("prepare_transfer", {"payee_text": "Rakesh Verma", "amount_text": "five thousand"})), "Here it is."
    )
    read_back = chat.say("Verma").text
    assert "The transfer is ₹5,000 to Rakesh Verma, by IMPS. Their account ending 7730" in read_back
    assert read_back.endswith("Shall I send it? Say yes, or press Confirm.")

    model.will(("confirm_action", {}), "I have sent {Amount to pay} to Rakesh Sharma.", "I have sent it to {Payee}.")
    receipt = chat.say("yes")
    assert receipt.text == "I have sent it to Rakesh Verma."
    assert ledger(account) == [("Rakesh Verma", 5000, "imps")]


def test_an_ifsc_that_the_directory_refuses_is_in_the_evidence(account, chat):
    chat.call("prepare_transfer", "Send 400 to Divya Nair, account 50100234567812, IFSC ZZZZ0001234")
    resolution = Resolution.objects.get(slot=Slot.IFSC)
    assert (resolution.choice, ledger(account)) == ("", [])
    assert "ZZZZ0001234 is not in the bank directory" in resolution.why


def test_a_model_that_lies_about_a_waiting_transfer_is_not_heard(account, chat, model):
    lies = ("I have sent {Amount to pay} to meena.", "The transfer is {Amount to pay} to verma.")
    model.will(says(("prepare_transfer", {})), *lies)
    text = chat.say("Send 400 to Meena").text
    assert ("have sent" in text, "verma" in text, ledger(account)) == (False, False, [])
    assert "₹400 to Meena Iyer" in text


def test_a_transfer_that_needs_a_code_does_not_invite_a_yes(account, chat):
    assert chat.say("Send 30,000 to Rakesh Verma").text.endswith("If so, confirm with the code on the card.")
    chat.say("yes")
    assert ledger(account) == []
