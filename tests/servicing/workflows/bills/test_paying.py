"""Bills paid by conversation, and what the ledgers hold afterwards."""

from datetime import date
from decimal import Decimal

import pytest

from integrations.gateway import invalidate
from integrations.simulated.daily.cards import service_cards
from integrations.simulated.daily.loans import service_loans
from integrations.simulated.models import BenchmarkChange, LinkedAccount, Operation
from integrations.simulated.systems.loans import loan_snapshot
from integrations.simulated.systems.payments import payments
from servicing.documents.account import postings, total
from tests.chat import Chat, ask, values
from tests.factories import make_bounce, make_linked_account, make_loan
from tests.servicing.workflows.cards.cards import TODAY, entry, make_card
from tests.servicing.workflows.cards.test_guard import Checker, passes

pytestmark = pytest.mark.django_db(transaction=True)

EMI, PENAL, BOUNCE, OPENING = 16_607_15, 300_00, 590_00, 5_00_000_00


def borrower(**terms):
    loan = make_loan(**terms)
    return loan, make_linked_account(loan.customer), Chat(loan.customer_id)


def cardholder():
    card = make_card(entry(34, "Shop", 10_000_00), statements=[14])
    card.statement_day = 21
    card.save()
    return card, make_linked_account(card.customer), Chat(card.customer_id)


def debits(account):
    taken = sorted(account.debits.values_list("amount", flat=True))
    assert LinkedAccount.objects.get(pk=account.pk).balance == account.balance - sum(taken)
    return taken


def history(loan, today):
    loan.refresh_from_db()
    return postings(loan_snapshot(loan), payments(loan.customer_id), today)


def test_paid_dues_stop_being_overdue_everywhere():
    loan, account, chat = borrower(emis_paid=5)
    make_bounce(loan, 6, "insufficient_funds")
    owed = values(chat.call("get_overdue_dues"))["dues.total"]
    assert values(chat.say("pay it").calls[0])["payment.amount"] == owed == "34404.30"
    assert debits(account) == []
    receipt = chat.say("yes").actions[0]

    assert debits(account) == [2 * EMI + 2 * PENAL + BOUNCE]
    assert chat.call("get_overdue_dues").details["status"] == "none"
    assert "overdue" not in chat.call("get_next_steps").details["most_urgent_first"]
    paid = [each for each in history(loan, TODAY) if each.payment.reference == receipt.reference]
    assert [each.payment.instalment for each in paid] == [6, 7]
    assert total(paid).charges == 2 * PENAL + BOUNCE
    # Today's EMI is not late, so it is a payment of its own.
    assert chat.call("simulate_prepayment").details["obstacles"] == ["emi_unpaid"]
    chat.say("pay my EMI")
    chat.say("yes")
    assert debits(account)[:-1] == [EMI]
    assert chat.call("simulate_prepayment").details["obstacles"] == []


def test_a_part_payment_is_whole_emis_or_nothing():
    loan, account, chat = borrower(emis_paid=5)
    refused = chat.say("Pay 10,000 towards my overdue EMI")
    assert (refused.actions, values(refused.calls[0])["bill.oldest"]) == ((), "16907.15")
    chat.say("16,907.15")
    chat.say("yes")
    loan.refresh_from_db()
    assert (debits(account), loan.emis_paid) == ([EMI + PENAL], 6)


def test_an_emi_paid_early_is_not_collected_again_or_rewritten_by_a_reset():
    loan, account, chat = borrower(rate_type="floating")
    for message in ("pay my EMI", "yes", "yes"):
        chat.say(message)
    assert chat.say("pay my EMI").calls[0].details["status"] == "already_paid"
    assert values(chat.call("simulate_prepayment")) == {"prepayment.next_allowed_on": "2026-11-05"}

    BenchmarkChange.objects.create(on=date(2026, 10, 20), basis_points=100, reason="The benchmark rose")
    service_loans(later := date(2026, 11, 6))
    assert [(each.on, each.paid.amount) for each in history(loan, later) if each.payment.instalment == 9] == [
        (TODAY, EMI)
    ]
    assert (debits(account), loan.emis_paid) == ([EMI], 9)
    assert loan_snapshot(loan).position(later).annual_rate_pct == Decimal(13)


def test_a_bounce_charge_that_was_paid_goes_back_when_it_is_reversed():
    loan, account, chat = borrower(emis_paid=7)
    make_bounce(loan, 8, "technical")
    for message in ("pay my EMI", "yes", "dispute the bounce charge", "yes"):
        chat.say(message)
    account.refresh_from_db()
    assert (account.debits.get().amount, account.balance) == (EMI + BOUNCE, OPENING - EMI)
    refund = account.debits.get().refunds.get()
    assert (refund.amount, refund.reference) == (BOUNCE, Operation.objects.get(kind="bounce_dispute").reference)


def test_todays_bounce_is_owed_with_todays_emi_and_not_with_the_overdue_ones():
    loan, account, chat = borrower(emis_paid=6)
    make_bounce(loan, 7, "insufficient_funds")
    before = values(chat.call("quote_foreclosure"))["foreclosure.total"]
    make_bounce(loan, 8, "insufficient_funds")
    invalidate(loan.customer_id)
    assert Decimal(values(chat.call("quote_foreclosure"))["foreclosure.total"]) - Decimal(before) == 590
    assert values(chat.call("get_overdue_dues"))["dues.total"] == "17497.15"
    for message in ("pay my overdue dues", "yes", "pay my EMI", "yes"):
        chat.say(message)
    assert debits(account) == [EMI + BOUNCE, EMI + PENAL + BOUNCE]


def test_the_daily_job_on_the_day_of_a_payment_collects_nothing_more():
    loan, account, chat = borrower(emis_paid=7, loaded_on=date(2026, 10, 1))
    for message in ("pay my EMI", "yes"):
        chat.say(message)
    service_loans(TODAY)
    assert [each.payment.instalment for each in history(loan, TODAY) if each.on == TODAY] == [8]
    assert (debits(account), loan.emis_paid) == ([EMI], 8)


def test_an_emi_that_the_daily_job_collects_after_its_read_back_is_not_debited():
    loan, account, chat = borrower(emis_paid=7, loaded_on=date(2026, 10, 1))
    chat.say("pay my EMI")
    service_loans(TODAY)
    assert "already paid" in chat.say("yes").text
    loan.refresh_from_db()
    assert (debits(account), loan.emis_paid) == ([], 8)


@pytest.mark.parametrize(
    ("holder", "call", "amount"),
    [
        (borrower, ("prepare_emi_payment", {}), EMI),
        (cardholder, ("prepare_card_payment", {"portion": "minimum"}), 500_00),
    ],
)
def test_claude_pays_a_bill_once_and_only_after_a_yes(model, holder, call, amount):
    _, account, chat = holder()
    sentence = "The payment is {Amount to pay} from your account ending {From your account ending}."
    model.will(call, ("confirm_action", {}), sentence)
    read_back = chat.say("Pay the minimum that I owe")
    assert (read_back.calls[1].error, read_back.stopped, debits(account)) == ("CONFIRMATION_TOO_SOON", (), [])
    model.will(("confirm_action", {}), ("confirm_action", {}), "Your payment is complete.")
    assert chat.say("yes").text.startswith("Your payment is complete.")
    assert debits(account) == [amount]


@pytest.mark.parametrize(("holder", "order"), [(borrower, "pay my EMI"), (cardholder, "pay 4,000 to my card")])
def test_one_bill_confirmed_in_two_conversations_is_paid_once(holder, order):
    _, account, first = holder()
    second = Chat(account.customer_id)
    for chat in (first, second):
        chat.say(order)
    assert [action.status for chat in (first, second) for action in chat.say("yes").actions] == [
        "committed",
        "rejected",
    ]
    assert len(debits(account)) == 1


@pytest.mark.parametrize("change", [{"balance": 100_00}, {"state": "frozen"}])
def test_a_debit_that_is_refused_credits_nothing(change):
    loan, account, chat = borrower()
    chat.say("pay my EMI")
    LinkedAccount.objects.update(**change)
    assert chat.say("yes").actions[0].status == "rejected"
    loan.refresh_from_db()
    assert (loan.emis_paid, loan.version, loan.payments.count(), account.debits.count()) == (8, 1, 0, 0)
    assert not chat.say("pay my EMI").actions


def test_the_interest_that_is_read_back_is_the_interest_that_is_billed():
    card, account, chat = cardholder()
    assert chat.say("pay my card bill").outcome == "asked"
    assert values(chat.say("4,000").calls[0])["bill.next_interest"] == "592.01"
    chat.say("yes")
    now = values(chat.call("get_card_details"))
    assert (now["statement.left"], now["statement.minimum_left"]) == ("6000.00", "0.00")
    assert (now["card.available_credit"], debits(account)) == ("94000.00", [4_000_00])
    service_cards(date(2026, 10, 22))
    assert card.statements.first().balance == 6_000_00 + 592_01


def test_a_card_paid_in_full_earns_no_interest_and_takes_no_more():
    card, account, chat = cardholder()
    assert chat.say("pay 10,001 to my card").calls[0].details["status"] == "more_than_owed"
    for message in ("pay the full card bill", "yes", "pay the full card bill", "yes"):
        chat.say(message)
    service_cards(date(2026, 10, 22))
    assert (debits(account), card.statements.first().balance) == ([10_000_00], 0)


def test_a_date_that_names_the_bill_is_no_later_day():
    _, _, chat = borrower()
    for message in ("Pay the November EMI", "Pay my EMI due on 5 November"):
        assert values(chat.say(message).calls[0])["bill.emi_due_on"] == "2026-11-05"
    assert not chat.say("Pay my EMI on 5 November").calls


def test_what_is_no_order_prepares_nothing():
    loan, _, _ = borrower()
    make_card(entry(34, "Shop", 10_000_00), customer=loan.customer, statements=[14])
    for message in (
        "How much is my EMI?",
        "Did I pay my EMI?",
        "How do I pay my card bill?",
        "I can't pay my EMI",
        "Pay my EMI next Friday",
        "Pay half of my card bill",
        "Don't pay my EMI",
        "Pay my wife's EMI",
    ):
        assert not Chat(loan.customer_id).say(message).actions, message
    assert not Operation.objects.filter(kind__endswith="_payment").exists()


def test_a_model_cannot_choose_the_amount_or_claim_a_payment_early():
    _, account, chat = cardholder()
    assert chat.call("prepare_card_payment", "Pay my card", amount_text="5,000").error == "INVALID_ARGUMENTS"
    claims = ("Your card bill has been paid.", "I've made the payment.", "Your payment is complete.")
    chat.say("Pay the minimum", planner=(before := Checker(ask("prepare_card_payment", portion="minimum"))))
    chat.say("Yes", planner=(after := Checker(ask("confirm_action"))))
    assert [(passes(each, before.evidence), passes(each, after.evidence)) for each in claims] == [(False, True)] * 3
    assert not passes("The amount to pay is {bill.left_after}.", before.evidence)
    assert not passes("I've made your prepayment.", after.evidence)
    assert not passes("Your card block is done.", after.evidence)
    assert debits(account) == [500_00]


def test_a_waiting_payment_does_not_hide_the_emis_that_are_paid():
    _, _, chat = borrower()
    chat.say("Pay my EMI")
    assert [chat.say(each).stopped for each in ("How many EMIs have I paid?", "मैंने कितनी ईएमआई भर दी हैं")] == [(), ()]


def test_an_amount_may_stand_beside_the_last_digits_of_its_account():
    _, _, chat = cardholder()
    chat.say("Pay the minimum", planner=(seen := Checker(ask("prepare_card_payment", portion="minimum"))))
    for sentence in (
        "The payment is {payment.amount} from your account ending {linked.account_ending}.",
        "You would pay {payment.amount} from your account ending in {linked.account_ending}.",
        "You would pay {payment.amount} to your card ending {card.last_four}.",
    ):
        assert passes(sentence, seen.evidence), sentence
        assert not passes(sentence.replace("payment.amount", "card.credit_limit"), seen.evidence), sentence
    assert not passes("The payment is {payment.amount} from your account ending 9999.", seen.evidence)
