import asyncio

import pytest

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from servicing.agent.dispatch import MAX_CALLS
from servicing.workflows.registry import WORKFLOWS
from tests.chat import Chat, ask
from tests.factories import make_customer, make_loan
from tests.servicing.workflows.cards.cards import make_card

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def chat():
    return Chat(make_loan().customer_id)


def test_no_tool_can_be_told_who_the_customer_is():
    names = {name for workflow in WORKFLOWS for tool in workflow.tools for name in tool.arguments.model_fields}
    assert "loan_id" in names
    assert not [name for name in names if "customer" in name]


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("drop_tables", {}, "FORBIDDEN"),
        ("get_loan_details", {"customer_id": "C-1001"}, "INVALID_ARGUMENTS"),
        ("simulate_prepayment", {"amount_text": 50000}, "INVALID_ARGUMENTS"),
        ("simulate_prepayment", {"use_maximum": "yes"}, "INVALID_ARGUMENTS"),
        ("prepare_prepayment", {"option": "waive"}, "INVALID_ARGUMENTS"),
        ("search_policy", {}, "INVALID_ARGUMENTS"),
        ("search_policy", {"query": "x" * 100_000}, "INVALID_ARGUMENTS"),
        ("search_policy", {"query": "nul\x00 and \ud800"}, "INVALID_ARGUMENTS"),
        ("search_policy", {"query": float("nan")}, "INVALID_ARGUMENTS"),
    ],
)
def test_a_bad_call_is_refused_and_still_stored(chat, name, arguments, error):
    assert chat.call(name, **arguments).error == error
    assert chat.conversation.turns.get().calls[0]["error"] == error


def test_loan_tools_are_not_allowed_to_a_customer_without_a_loan():
    chat = Chat(make_customer().id)
    assert chat.call("get_schedule").message == "There is no such tool for this customer."
    assert chat.call("search_policy", query="lock-in").ok


REQUIRED = {
    "get_document": {"kind": "statement"},
    "prepare_reset_choice": {"option": "keep_emi"},
    "solve_prepayment_goal": {"finish_by_text": "March 2028"},
    "prepare_goal_prepayment": {"finish_by_text": "March 2028"},
}


@pytest.mark.parametrize(
    ("name", "field"),
    [
        (tool.name, field)
        for workflow in WORKFLOWS
        for tool in workflow.tools
        for field in ("loan_id", "card_id")
        if field in tool.arguments.model_fields
    ],
)
def test_another_customers_account_looks_like_no_account(name, field):
    loan = make_loan()
    own = {"loan_id": loan.id, "card_id": make_card(customer=loan.customer).id}[field]
    other = make_loan().id if field == "loan_id" else make_card().id
    chat = Chat(loan.customer_id)
    given = REQUIRED.get(name, {})
    mine, theirs, missing = (chat.call(name, "By March 2028", **{field: id}, **given) for id in (own, other, "XX-0"))
    assert mine.error not in ("FORBIDDEN", "INVALID_ARGUMENTS", "INTERNAL_ERROR")
    assert (theirs.error, theirs.message, theirs.facts) == ("FORBIDDEN", missing.message, ())


def test_the_calls_of_one_step_run_together_and_number_their_facts_in_order(chat, monkeypatch):
    policy, asked_for_policy = CustomerSystems.policy, asyncio.Event()

    async def payments_after_policy(systems):
        await asyncio.wait_for(asked_for_policy.wait(), 5)
        return ()

    async def noted(systems, version):
        asked_for_policy.set()
        return await policy(systems, version)

    monkeypatch.setattr(CustomerSystems, "payments", payments_after_policy)
    monkeypatch.setattr(CustomerSystems, "policy", noted)
    turn = chat.say("Both", [ask("get_payment_history"), ask("quote_foreclosure")])
    assert [call.ok for call in turn.calls] == [True, True]
    assert list(turn.facts) == [f"f{n + 1}" for n in range(len(turn.facts))]


def test_the_same_call_twice_runs_once(chat):
    prepare = ask("prepare_prepayment", amount_text="20k")
    turn = chat.say("Prepay 20k", [prepare, prepare], prepare)
    assert (len(turn.calls), [action.status for action in turn.actions]) == (1, ["prepared"])


def test_a_turn_has_a_limit_on_calls(chat):
    turn = chat.say("Everything", *(ask("search_policy", query=f"topic {n}") for n in range(MAX_CALLS + 3)))
    assert len(turn.calls) == MAX_CALLS


@pytest.mark.parametrize(
    ("failure", "error"), [(SystemUnavailable(System.POLICY), "SYSTEM_UNAVAILABLE"), (KeyError(), "INTERNAL_ERROR")]
)
def test_one_failed_call_leaves_the_others_standing(chat, monkeypatch, failure, error):
    async def fail(systems, version):
        raise failure

    monkeypatch.setattr(CustomerSystems, "policy", fail)
    turn = chat.say("Both", [ask("quote_foreclosure"), ask("get_schedule")])
    assert [call.error for call in turn.calls] == [error, None]
