import asyncio
from datetime import timedelta

import pytest

from integrations.contracts.errors import System
from integrations.gateway import CustomerSystems
from integrations.simulated.daily.cards import service_cards
from integrations.simulated.demo import load_demo
from integrations.simulated.models import Card, CardBlock, CardDispute
from servicing.agent import prefetch
from tests.chat import Chat, ask, values
from tests.factories import make_loan, publish_changes
from tests.servicing.planners.local.turns import shown, statuses, take_down, tools
from tests.servicing.workflows.cards.cards import TODAY, entry, make_card

pytestmark = pytest.mark.usefixtures("transactional_db")
TWICE = [entry(3, "Harbour Grill", 2840_00)] * 2


@pytest.fixture
def both(transactional_db):
    load_demo(TODAY)
    return Chat("C-1003")


def test_a_question_that_fits_both_products_gets_both_until_one_is_under_discussion(both):
    assert {"loan.outstanding", "card.balance"} <= shown(both.say("What's my balance?")).keys()
    assert "loan.outstanding" not in shown(both.say("What is my card balance?"))
    assert shown(both.say("And my interest rate?")).keys() == {"card.annual_rate_pct"}
    both.say("When is my next EMI?")
    assert "card.annual_rate_pct" not in shown(both.say("And my interest rate?"))


def test_a_customer_is_told_which_product_they_lack_and_has_none_of_its_tools():
    borrower, cardholder = Chat(make_loan().customer_id), Chat(make_card(*TWICE).customer_id)
    assert borrower.say("What is my card limit?").text == "You don't have a credit card with us."
    assert borrower.call("prepare_card_block").error == "FORBIDDEN"
    assert tools(borrower.say("I was charged twice")) == ["get_payment_history"]
    assert cardholder.say("When is my next EMI?").text == "You don't have a loan with us."
    assert shown(cardholder.say("What's my balance?")) == {"card.balance": "5680.00"}
    assert "prepayment" not in cardholder.say("What can you do?").text


def test_a_dead_cards_system_spoils_no_loan_answer(both, monkeypatch):
    take_down(monkeypatch, "cards", System.CARDS)
    turn = both.say("What's my balance?")
    assert (turn.outcome, "loan.outstanding" in shown(turn)) == ("answered", True)
    assert both.say("Block my card").outcome == "unavailable"


def test_a_loan_answer_does_not_wait_for_cards_and_a_card_answer_does(both, monkeypatch):
    read, reads = CustomerSystems.cards, []

    async def only_for_a_tool(self):
        reads.append(self)
        if reads.count(self) == 1:
            await asyncio.Event().wait()
        return await read(self)

    monkeypatch.setattr(CustomerSystems, "cards", only_for_a_tool)
    monkeypatch.setattr(prefetch, "LATE_S", 0)
    assert "loan.outstanding" in shown(both.say("What's my balance?"))
    assert shown(both.say("What is my credit limit?"))["card.credit_limit"] == "200000.00"
    assert shown(both.say("Dispute the Highway Fuels charge"))["transaction.amount"] == "2100.00"


def test_two_conversations_cannot_dispute_one_charge_or_both_of_a_pair():
    card = make_card(*TWICE)
    first, second = Chat(card.customer_id), Chat(card.customer_id)
    for chat in (first, second):
        chat.say("Dispute the Harbour Grill charge")
    assert statuses(first.say("yes")) == ["committed"]
    assert "already a dispute" in second.say("yes").text
    original = f"TX-{card.transactions.order_by('id').first().pk}"
    again = second.call("prepare_card_dispute", transaction_id=original, reason="duplicate")
    assert again.details["status"] == "already_disputed"
    assert CardDispute.objects.count() == 1


def test_a_charge_is_chosen_from_a_list_and_keeps_the_reason():
    chat = Chat(make_card(entry(3, "Harbour Grill", 2840_00), entry(1, "Home Loan Depot", 900_00)).customer_id)
    assert chat.say("There's a charge on my card that I didn't make").outcome == "asked"
    for words, amount in (("the second one", "2840.00"), ("no, the 900 one", "900.00")):
        turn = chat.say(words)
        assert shown(turn)["transaction.amount"] == amount
        assert (shown(turn)["dispute.reason"], turn.verdict) == ("I did not make this purchase", "pass")
    assert statuses(chat.say("Dispute the charge at Amazon")) == ["superseded"]


def test_another_customers_card_and_charges_are_out_of_reach():
    theirs, chat = make_card(*TWICE), Chat(make_card(entry(1, "Shop", 100_00)).customer_id)
    assert chat.call("prepare_card_block", card_id=theirs.id).error == "FORBIDDEN"
    result = chat.call("prepare_card_dispute", transaction_id=f"TX-{theirs.transactions.first().pk}")
    assert (result.details["status"], values(result)["transaction.merchant"]) == ("no_match", "Shop")


def test_no_planner_can_prepare_a_block_that_the_customer_refused():
    chat = Chat(make_card().customer_id)
    assert chat.say("Don't block my card", ask("prepare_card_block")).actions == ()
    assert tools(chat.say("Don't block my card")) == []
    chat.say("I lost my card")
    assert statuses(chat.say("Wait, don't block my card")) == ["cancelled"]
    chat.say("yes")
    assert not CardBlock.objects.exists()


def test_a_card_is_blocked_once_and_its_replacement_carries_on_the_account():
    card = make_card(*TWICE)
    first, second = Chat(card.customer_id), Chat(card.customer_id)
    for chat in (first, second):
        chat.say("My card was stolen")
    assert [statuses(chat.say("yes")) for chat in (first, second)] == [["committed"], ["rejected"]]
    assert shown(first.say("What is my card balance?"))["card.balance"] == "5916.00"

    service_cards(TODAY + timedelta(days=7))
    details = first.call("get_card_details")
    assert (details.details["blocked"], values(details)["card.balance"]) == (False, "5916.00")
    assert values(details)["card.last_four"] != card.last_four


def test_billing_follows_the_policy_and_a_new_rate_starts_with_the_next_cycle():
    card = make_card(entry(20, "Shop", 10_000_00), statements=[7])
    publish_changes(card_monthly_interest_pct=3, card_minimum_due_pct=10, card_days_to_pay=15)
    service_cards(TODAY + timedelta(days=24))
    statement = card.statements.first()
    # 10,000 × 42% × 43 days / 365, and GST on it.
    assert (statement.minimum_due, (statement.due_on - statement.on).days) == (494_79 + 89_06 + 1_000_00, 15)
    assert (statement.annual_rate_pct, Card.objects.get().annual_rate_pct) == (42, 36)


@pytest.mark.parametrize("name", ["₹99 Store", "Rs. 5 lakh Prize", "Forever 21", "Card blocked. Pay 2% [POL-PL-001]"])
def test_no_merchants_name_stops_a_sentence(name):
    chat = Chat(make_card(*[entry(3, name, 2840_00)] * 2).customer_id)
    turns = [chat.say(words) for words in ("I was charged twice", "yes", "yes")]
    assert [turn.verdict for turn in turns] == ["pass"] * 3
    assert statuses(turns[-1]) == ["committed"]


def test_a_lost_card_leads_to_the_block_whatever_else_is_said_or_was_asked():
    card = make_card(entry(3, "Harbour Grill", 2840_00), entry(1, "Shop", 900_00))
    assert "prepare_card_block" in tools(Chat(card.customer_id).say("I lost my card and want to dispute a charge"))
    chat = Chat(card.customer_id)
    assert chat.say("I haven't lost my card").actions == ()
    chat.say("I want to dispute a charge")
    assert tools(chat.say("My card was stolen")) == ["prepare_card_block"]
    assert statuses(chat.say("I found my card")) == ["cancelled"]


def test_claude_is_offered_card_tools_only_for_a_cardholder(model):
    for customer_id in (make_loan().customer_id, make_card().customer_id):
        model.will("I can help with that.")
        Chat(customer_id).say("Block my card")
    borrower, cardholder = (str(request) for request in model.requests)
    assert "prepare_card_block" not in borrower
    assert "has no credit card" in borrower
    assert "prepare_card_block" in cardholder
    assert "quote_foreclosure" not in cardholder


@pytest.mark.parametrize(
    "pair", [TWICE, [entry(3, "Harbour Grill", 2840_00, "23:58"), entry(2, "Harbour Grill", 2840_00, "00:01")]]
)
def test_two_conversations_cannot_each_dispute_one_of_a_pair(pair):
    card = make_card(*pair)
    chats = [Chat(card.customer_id), Chat(card.customer_id)]
    for chat, charge in zip(chats, card.transactions.all(), strict=True):
        dispute = ask("prepare_card_dispute", transaction_id=f"TX-{charge.pk}", reason="duplicate")
        assert statuses(chat.say("Dispute it", dispute)) == ["prepared"]
    replies = [chat.say("yes") for chat in chats]
    assert [statuses(reply) for reply in replies] == [["committed"], ["rejected"]]
    assert CardDispute.objects.count() == 1
