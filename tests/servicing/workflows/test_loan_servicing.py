"""Disputes, closures, reset choices, goals and next steps, through the tools and down to the ledger."""

from datetime import date
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync

from actions.models import PendingAction
from integrations.contracts.commands import CloseLoan, DisputeBounce, RescheduleLoan
from integrations.contracts.errors import Refusal, System
from integrations.contracts.snapshots import ClosureKind
from integrations.gateway import gateway
from integrations.simulated.daily.loans import service_loans
from integrations.simulated.models import BenchmarkChange, BounceDispute, ServiceRequest
from integrations.simulated.systems.loans import loan_snapshot
from integrations.simulated.systems.payments import payments
from servicing.portal.panels import load_panels
from tests.chat import Chat, ask, values
from tests.factories import make_bounce, make_customer, make_loan, make_rate_change, publish_changes
from tests.servicing.planners.local.turns import take_down

pytestmark = pytest.mark.django_db(transaction=True)

TODAY = date(2026, 10, 5)


def book(chat, tool, said="Go on", **arguments):
    preview = chat.call(tool, said, **arguments)
    assert chat.press(preview.details["action_id"]).actions[0].status == "committed"
    return values(preview)


def stored(loan):
    loan.refresh_from_db()
    return loan_snapshot(loan)


def reset_loan(customer=None, rate="15", then="change_emi", **columns):
    loan = make_loan(customer, rate_type="floating", **columns)
    make_rate_change(loan, date(2026, 9, 6), rate, then=then)
    return loan


def test_a_reversal_leaves_the_dues_and_spoils_a_pay_off_that_counted_it():
    loan = make_loan(emis_paid=6)
    make_bounce(loan, 7)
    closing, chat = Chat(loan.customer_id), Chat(loan.customer_id)
    pay_off = closing.call("prepare_foreclosure")
    assert values(pay_off)["foreclosure.penal_charges"] == "890.00"
    book(chat, "prepare_bounce_dispute")
    assert "dues.bounce_charges" not in values(chat.call("get_overdue_dues"))
    again = closing.press(pay_off.details["action_id"])
    assert [action.status for action in again.actions] == ["rejected", "prepared"]
    assert values(again.calls[0])["foreclosure.penal_charges"] == "300.00"
    assert ServiceRequest.objects.get().reference == BounceDispute.objects.get().request_id
    assert ServiceRequest.objects.get().category == "dispute"


def test_two_conversations_dispute_one_bounce_once():
    loan = make_loan()
    make_bounce(loan, 7)
    first, second = Chat(loan.customer_id), Chat(loan.customer_id)
    preview = second.call("prepare_bounce_dispute")
    book(first, "prepare_bounce_dispute")
    late = second.press(preview.details["action_id"])
    assert (late.actions[0].status, late.calls[0].details["status"]) == ("rejected", "refused")
    assert BounceDispute.objects.count() == 1


@pytest.mark.parametrize(
    ("policy", "status", "reversal"),
    [
        ({"payment_dispute_days": 30, "bounce_charge_rupees": 900}, "prepared", "590.00"),
        ({"payment_dispute_days": 29}, "refused", None),
        ({"technical_bounce_reversed": False}, "prepared", None),
    ],
)
def test_the_policy_decides_a_dispute_and_the_amount_is_what_was_levied(policy, status, reversal):
    loan = make_loan()
    make_bounce(loan, 7)
    publish_changes(**policy)
    result = Chat(loan.customer_id).call("prepare_bounce_dispute")
    assert (result.details["status"], values(result).get("bounce.reversal")) == (status, reversal)


@pytest.mark.parametrize(
    ("arguments", "on"),
    [
        ({}, None),
        ({"date_text": "May"}, None),
        ({"date_text": "August"}, "2026-08-05"),
        ({"reason": "technical"}, "2026-08-05"),
        ({"latest": True}, "2026-09-05"),
    ],
)
def test_one_of_several_bounces_is_never_guessed(arguments, on):
    loan = make_loan()
    make_bounce(loan, 6)
    make_bounce(loan, 7, "insufficient_funds")
    Chat(loan.customer_id).call("prepare_bounce_dispute", **arguments)
    assert [action.payload["bounced_on"] for action in PendingAction.objects.all()] == ([on] if on else [])


@pytest.mark.parametrize("emis_paid", [6, 8, 9])
def test_a_closed_loan_stays_closed_for_every_tool_and_daily_job(emis_paid):
    loan = reset_loan(emis_paid=emis_paid)
    chat = Chat(loan.customer_id)
    total = book(chat, "prepare_foreclosure")["foreclosure.total"]
    closed = stored(loan)
    assert (closed.closure.on, closed.closure.kind, closed.closure.emis_paid) == (TODAY, "foreclosure", emis_paid)
    pay_off, *emis = history = payments(loan.customer_id) if emis_paid < 9 else payments(loan.customer_id)[1:]
    assert (pay_off.kind, f"{pay_off.amount // 100}.{pay_off.amount % 100:02d}") == ("closure", total)
    assert len(emis) == min(emis_paid, 8)

    BenchmarkChange.objects.create(on=date(2026, 11, 1), basis_points=50, reason="The benchmark rose")
    service_loans(date(2027, 3, 1))
    assert stored(loan) == closed
    assert payments(loan.customer_id)[-len(history) :] == history
    tools = ["quote_foreclosure", "prepare_foreclosure", "simulate_prepayment", "get_reset_options"]
    assert {call.error for call in chat.say("Go on", [ask(name) for name in tools]).calls} == {"LOAN_CLOSED"}
    summary, dues, steps = chat.say(
        "Go on", [ask("get_loan_details"), ask("get_overdue_dues"), ask("get_next_steps")]
    ).calls
    assert (values(summary)["loan.outstanding"], values(summary)["loan.emis_paid"]) == ("0.00", str(emis_paid))
    assert (summary.details["status"], dues.details["status"], steps.facts) == ("closed", "none", ())


@pytest.mark.parametrize(
    "command",
    [
        lambda id: CloseLoan(id, 1, TODAY, ClosureKind.FORECLOSURE, 1_00, 0, 0, 0),
        lambda id: RescheduleLoan(id, 1, TODAY, "mix", 1_000_00, None),
        lambda id: RescheduleLoan(id, 1, date(2026, 9, 1), "mix", 17_000_00, None),
        lambda id: DisputeBounce(id, 7, date(2026, 9, 5), TODAY, TODAY, 5_000_00),
        lambda id: DisputeBounce(id, 6, date(2026, 8, 5), TODAY, TODAY, 0),
    ],
)
def test_the_ledger_refuses_what_does_not_add_up(command):
    loan = make_loan()
    make_bounce(loan, 7)
    with pytest.raises(Refusal, match="not_possible"):
        async_to_sync(gateway().bind(loan.customer_id).execute)(command(loan.id), uuid4())
    assert stored(loan).version == 1


@pytest.mark.parametrize(
    ("option", "columns"),
    [("keep_emi", {}), ("mix", {"emis_paid": 9}), ("keep_tenure", {"then": "change_tenure", "day_count": "act/365"})],
)
def test_the_booked_schedule_is_the_one_compared_and_previewed(option, columns):
    loan = reset_loan(**columns)
    chat, before = Chat(loan.customer_id), stored(loan)
    compared = values(chat.call("get_reset_options"))
    previewed = book(chat, "prepare_reset_choice", option=option)
    schedule, paid = stored(loan).schedule, loan.emis_paid
    assert schedule.rows[:paid] == before.schedule.rows[:paid]
    for shown in (compared, previewed):
        assert int(shown[f"reset.{option}.emi"].replace(".", "")) == schedule.rows[paid].payment
        assert int(shown[f"reset.{option}.interest_left"].replace(".", "")) == schedule.interest_after(paid)
        assert shown[f"reset.{option}.ends_on"] == schedule.ends_on.isoformat()
    assert chat.call("get_reset_options").details["status"] == "already_chosen"


def test_an_old_emi_that_would_not_cover_the_interest_cannot_be_chosen():
    chat = Chat(reset_loan(tenure_months=360).customer_id)
    assert chat.call("prepare_reset_choice", option="keep_emi").details["status"] == "not_available"
    assert not PendingAction.objects.exists()


@pytest.mark.parametrize(
    ("said", "arguments", "error"),
    [
        ("Finish by March 2028", {"finish_by_text": "March 2027"}, "INVALID_ARGUMENTS"),
        ("Get my EMI under 15,000", {"emi_under_text": "14,000"}, "INVALID_ARGUMENTS"),
        ("Finish soon", {"finish_by_text": "soon"}, "UNCLEAR_DATE"),
        (
            "By March 2028, under 15,000",
            {"finish_by_text": "March 2028", "emi_under_text": "15,000"},
            "INVALID_ARGUMENTS",
        ),
    ],
)
def test_a_planner_cannot_supply_the_goal(said, arguments, error):
    assert Chat(make_loan().customer_id).call("prepare_goal_prepayment", said, **arguments).error == error


def test_the_customers_own_message_says_how_a_date_is_meant():
    result = Chat(make_loan().customer_id).call(
        "solve_prepayment_goal", "Before October 2028", finish_by_text="October 2028"
    )
    assert values(result)["goal.finish_by"] == "2028-09-30"
    assert values(result)["prepayment.keep_emi.ends_on"] == "2028-09-05"


def test_a_goal_out_of_reach_prepares_nothing():
    result = Chat(make_loan().customer_id).call("prepare_goal_prepayment", "Under 5,000", emi_under_text="5,000")
    assert (result.details["status"], PendingAction.objects.count()) == ("out_of_reach", 0)


def test_next_steps_are_ranked_across_loans_and_outlast_an_outage(monkeypatch):
    customer = make_customer()
    dropping = make_loan(customer, emis_paid=23, disbursed_on=date(2024, 11, 5), first_due_on=date(2024, 12, 5))
    floating, overdue = reset_loan(customer), make_loan(customer, emis_paid=6)
    make_bounce(floating, 7)
    make_bounce(floating, 2)
    make_bounce(overdue, 7, "insufficient_funds")
    expected = [overdue.id, floating.id, floating.id, dropping.id]

    result = Chat(customer.id).call("get_next_steps")
    assert result.details["most_urgent_first"] == ["overdue", "reversible_charge", "reset_choice", "charge_drop"]
    assert [fact.subject for fact in result.facts if fact.role == "next_step.title"] == expected
    _, panel = async_to_sync(load_panels)(customer.id, TODAY, 1).cards[0]
    assert [fact.value for fact in panel.result.facts] == [fact.value for fact in result.facts]

    take_down(monkeypatch, "payments", System.PAYMENTS)
    details = Chat(customer.id).call("get_next_steps").details
    assert details == {"most_urgent_first": ["overdue", "reset_choice", "charge_drop"], "incomplete": True}


@pytest.mark.parametrize(
    ("tool", "reason", "claim", "true_afterwards"),
    [
        ("prepare_bounce_dispute", "technical", "I have reversed the bounce charge.", True),
        ("prepare_bounce_dispute", "insufficient_funds", "I have reversed the bounce charge.", False),
        ("prepare_bounce_dispute", "insufficient_funds", "Your dispute has been raised.", True),
        ("prepare_bounce_dispute", "technical", "The penal charge has been reversed.", False),
        ("prepare_bounce_dispute", "technical", "Your loan is now closed.", False),
        ("prepare_foreclosure", "technical", "Your loan is now closed.", True),
        ("prepare_foreclosure", "technical", "Your foreclosure has been booked.", True),
        ("prepare_foreclosure", "technical", "Your prepayment has been booked.", False),
    ],
)
def test_a_claim_needs_the_receipt_of_its_own_kind(tool, reason, claim, true_afterwards):
    loan = make_loan()
    make_bounce(loan, 7, reason)
    chat = Chat(loan.customer_id)
    assert claim not in chat.say("Go on", ask(tool), claim).text
    assert (claim in chat.say("yes", ask("confirm_action"), claim).text) is true_afterwards


@pytest.mark.parametrize(
    ("said", "tool", "arguments"),
    [
        ("Reduce my EMI from 16,607 to 15,000", "solve_prepayment_goal", {"emi_under_text": "15,000"}),
        ("how much to prepay to finish by 2028", "solve_prepayment_goal", {"finish_by_text": "2028"}),
        ("What if I prepay 20,000 to finish by 2028?", "simulate_prepayment", None),
    ],
)
def test_the_figure_in_a_goal_is_not_taken_for_the_amount_to_prepay(said, tool, arguments):
    (call,) = Chat(make_loan().customer_id).say(said).calls
    assert call.name == tool
    assert call.arguments == (arguments or {"amount_text": "20,000"})
