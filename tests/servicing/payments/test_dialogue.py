"""From words to an exact instruction or a question. The sentences are model-written and model-labelled."""

from datetime import date

import pytest

from integrations.contracts.transfers import AccountState, LinkedAccountSnapshot, PayeeSnapshot, Rail, TransferSnapshot
from servicing.payments.dialogue import Discussion, read_utterance, revise
from servicing.payments.instruction import Gap
from servicing.payments.requests import asks_to_send

TODAY = date(2026, 10, 5)


def payee(name, **details):
    return PayeeSnapshot(name.split()[1], name, "", TODAY, ever_paid=True, **details)


ACCOUNT = LinkedAccountSnapshot(
    "LA-1",
    "Axis Bank",
    "6201",
    AccountState.ACTIVE,
    5_00_000_00,
    (
        payee("Rakesh Sharma", bank="HDFC Bank", branch="Baner", ifsc="HDFC0001234", account_ending="1842"),
        payee("Rakesh Verma", bank="State Bank of India", ifsc="SBIN0000691", account_ending="7730"),
        payee("Meena Iyer", nickname="didi", upi_fingerprint="meena@okexample"),
    ),
    (
        TransferSnapshot("a", "Sharma", 7_500_00, Rail.UPI, date(2026, 9, 20)),
        TransferSnapshot("b", "Iyer", 900_00, Rail.UPI, date(2026, 9, 9)),
        TransferSnapshot("c", "Iyer", 400_00, Rail.UPI, date(2026, 9, 2)),
        TransferSnapshot("d", "Verma", 12_000_00, Rail.IMPS, date(2026, 7, 3)),
    ),
)


def after(messages):
    now = Discussion()
    for message in messages.split(" | "):
        now = revise(now, read_utterance(message, now), ACCOUNT, TODAY, str.__eq__)
    return now


@pytest.mark.parametrize(
    ("messages", "payee_id", "rupees", "rail"),
    [
        ("Rakesh ko paanch sau bhej do, HDFC Banner wala", "Sharma", 500, None),
        ("मीना अय्यर को दो हज़ार रुपये यूपीआई से भेजो", "Iyer", 2000, "upi"),
        ("send 700 to my friend Mina for her birthday from my Axis account", "Iyer", 700, None),
        ("didi ko 700 de do", "Iyer", 700, None),
        ("send 700 to meena@okexample", "Iyer", 700, None),
        ("send 700 to Rakesh at SBI", "Verma", 700, None),
        ("send 700 to the account ending 1842", "Sharma", 700, None),
        ("send 700 to Rakesh, IFSC SBIN0000691", "Verma", 700, None),
        ("send 700 to Rakesh, not Sharma", "Verma", 700, None),
        ("send 700 to Rakesh | the HDFC one", "Sharma", 700, None),
        ("send 700 to Rakesh | second", "Verma", 700, None),
        ("send 700 to Rakesh | वर्मा वाले", "Verma", 700, None),
        ("send 700 to Sharma | no, the other Rakesh", "Verma", 700, None),
        ("send 700 to Sharma | to Meena instead", "Iyer", 700, None),
        ("send 700 to Sharma by UPI | IMPS instead of UPI", "Sharma", 700, "imps"),
        ("send fifty thousand to Meena | I said fifteen thousand, not fifty thousand", "Iyer", 15000, None),
        ("Meena ko 700 bhejo | 700 nahi, 600", "Iyer", 600, None),
        ("send 700 to Meena | don't send 700, send 600", "Iyer", 600, None),
        ("send 700 to Rakesh, same UPI as before", "Sharma", 700, "upi"),
        ("send Rakesh the same amount as last month", "Sharma", 7500, None),
        ("repeat my last transfer", "Sharma", 7500, None),
    ],
)
def test_an_exact_instruction(messages, payee_id, rupees, rail):
    now = after(messages)
    assert now.asking is None
    assert (now.instruction.payee_id, now.instruction.amount, now.instruction.rail) == (payee_id, rupees * 100, rail)


@pytest.mark.parametrize(
    ("messages", "gap"),
    [
        ("send 700", Gap.WHO),
        ("send 700 to Meena | not Meena", Gap.WHO),
        ("send 700 to Rakesh", Gap.WHICH),
        ("send 700 to the same UPI as before", Gap.WHICH),
        ("send 700 to Meena Kapoor", Gap.GUESS),
        ("send 700 to Reena", Gap.GUESS),
        ("send 700 to Meena's brother", Gap.GUESS),
        ("Meena ke bhai ko 700 bhejo", Gap.GUESS),
        ("वर्मा की बहन को 700 भेजो", Gap.GUESS),
        ("Sharma ko 700 bhejo, ICICI wala", Gap.GUESS),
        ("send 700 to Verma, same UPI as before", Gap.GUESS),
        ("send 700 to Meena and Anil", Gap.SEVERAL),
        ("send 700 to Meena, 300 to Verma", Gap.SEVERAL),
        ("send 700 to Anil", Gap.UNSAVED),
        ("send 700 to Meena, UPI ID meera@okexample", Gap.MISMATCH),
        ("send 700 to Anil, account 50100123456789", Gap.IFSC),
        ("send 700 to Verma | the last digit is 3", Gap.ACCOUNT),
        ("send 700 to Sharma | send money to Meena", Gap.AMOUNT),
        ("send 700 to Meena | 500 more", Gap.AMOUNT),
        ("send 700 or 800 to Meena", Gap.UNCLEAR_AMOUNT),
        ("send $700 to Meena", Gap.UNCLEAR_AMOUNT),
        ("send 700 to Meena | make it fifteen", Gap.UNCLEAR_AMOUNT),
        ("send Meena the same amount as last month", Gap.EARLIER_AMOUNT),
        ("send Verma the same amount as last month", Gap.EARLIER_AMOUNT),
        ("send 700 to Meena by NEFT", Gap.RAIL),
    ],
)
def test_anything_less_is_a_question(messages, gap):
    assert after(messages).asking is gap


@pytest.mark.parametrize(
    ("message", "refuses", "later"),
    [
        ("I don't want to send 700 to Meena", True, False),
        ("Meena ko 700 mat bhejo", True, False),
        ("मीना को 700 नहीं भेजने", True, False),
        ("don't forget to send 700 to Meena", False, False),
        ("send 700 to Meena on Friday", False, True),
        ("send 700 to Meena on 9 October", False, True),
        ("send 700 to Meena every month", False, True),
        ("kal Meena ko 700 bhej dena", False, True),
        ("send 700 to Meena today", False, False),
        ("send 700 to Meena for March rent", False, False),
    ],
)
def test_not_now(message, refuses, later):
    heard = read_utterance(message, Discussion()).heard
    assert (heard.refuses, heard.later) == (refuses, later)


@pytest.mark.parametrize(
    "message",
    [
        "pay 20,000 today",
        "pay 20,000 to cut my tenure",
        "pay 8,000 to my card",
        "transfer 8,000 online for my loan",
        "send Meena 700 from my credit card",
        "send my statement for 2025",
        "transfer me to someone",
        "did I send 700 to Meena?",
        "send 3 photos to Anil",
    ],
)
def test_other_requests_are_left_alone(message):
    assert not asks_to_send(message, read_utterance(message, Discussion()))


@pytest.mark.parametrize(
    "message",
    [
        "send Meena 700 for the electricity bill",
        "transfer 700 to Meena for her school fees",
        "Meena ko 700 bhej do, light bill ke liye",
        "मीना को बिजली के बिल के लिए 700 रुपये भेजो",
        "send Meena money | 700",
    ],
)
def test_a_purpose_or_a_missing_sum_leaves_it_a_transfer(message):
    first, now = message.split(" | ")[0], after(message)
    assert asks_to_send(first, read_utterance(first, Discussion()))
    assert (now.asking, now.instruction.payee_id, now.instruction.amount) == (None, "Iyer", 700_00)
