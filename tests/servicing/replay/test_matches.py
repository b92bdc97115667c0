"""A turn replays as it ran, whatever has happened since, and a replay leaves no trace."""

import asyncio

import pytest
from django.apps import apps
from django.utils import timezone

from actions import codes, lifecycle
from actions.models import PendingAction
from actions.switches import set_switch
from integrations.contracts.errors import System, SystemUnavailable
from integrations.database import off_loop
from integrations.gateway.calls import Calls
from integrations.gateway.customer import STEP, CustomerSystems
from integrations.stand_ins import NoStandIn, standing_in
from servicing.models import HandOff, Turn
from servicing.replay.report import Basis, Topic
from tests.chat import Chat, ask
from tests.factories import make_loan, publish_changes

WHAT_IF = ask("simulate_prepayment", amount_text="50,000")
NEW_PAYEE = "Send 900 to Anil Kumar, account 50100123456789, IFSC HDFC0001234"


def figures(found):
    return {check.role: (check.now, check.basis) for check in found.checks if check.topic is Topic.FIGURE}


def every_table():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models(True)}


def test_the_account_and_the_policy_may_have_changed_since(story, replayed):
    publish_changes(lock_in_emis=9, gst_pct=5)
    asked, prepared, confirmed = map(replayed, (story.asked, story.prepared, story.confirmed))
    assert [each.conclusion for each in (asked, prepared, confirmed)] == ["match"] * 3
    assert figures(asked)["prepayment.gst"] == ("₹180", Basis.RECOMPUTED)
    assert figures(confirmed)["prepayment.gst"] == ("₹180", Basis.PREVIEW)
    assert figures(confirmed)["action.reference"] == (story.action.reference, Basis.RECORD)
    # From the second of the turn's two snapshots of the loan.
    assert len(Turn.objects.get(id=story.confirmed.id).inputs["loans"]) == 2
    assert figures(confirmed)["loan.outstanding"] == ("₹3,53,826.98", Basis.RECOMPUTED)


def test_a_replay_asks_no_system_and_changes_no_table(account, replayed, monkeypatch):
    make_loan(account.customer)
    chat = Chat(account.customer_id)
    turns = [chat.say(NEW_PAYEE, ask("prepare_transfer", payee_text="Anil Kumar, account 50100123456789"))]
    action = PendingAction.objects.get()
    code = codes.issue(action, timezone.now())
    turns += [chat.press(action.id, code="000000"), chat.press(action.id, code=code)]
    turns += [chat.say("My schedule", ask("get_document", kind="schedule"))]
    turns += [chat.say("Go on", ask("prepare_service_request")), chat.say("No", ask("cancel_action"))]
    turns += [chat.say("Go on", ask("hand_off")), chat.say("Go on", ask("withdraw_hand_off"))]
    assert all(call.ok for turn in turns for call in turn.calls)
    assert "50100123456789" not in str(Turn.objects.values().get(number=1))

    before = every_table()
    for way_out in ("read", "write", "add_note"):
        monkeypatch.delattr(Calls, way_out)
    found = [replayed(turn) for turn in turns]
    assert [(*each.differences, *each.limits) for each in found] == [()] * 8
    assert every_table() == before
    assert figures(found[0])["payee.account_ending"] == ("6789", Basis.RECOMPUTED)
    assert ("2", Basis.RECORD) in figures(found[1]).values()
    assert figures(found[6])["request.reference"] == (HandOff.objects.get().ticket_reference, Basis.RECORD)


async def test_a_tool_with_no_stand_in_cannot_reach_the_database():
    with standing_in({}), pytest.raises(NoStandIn):
        await off_loop(lifecycle.actions_of)(None)


def test_what_was_down_or_late_is_so_again(replayed, monkeypatch):
    chat, read = Chat(make_loan().customer_id), CustomerSystems._held_or_read

    async def unreliable(self, wanted, *args):
        if (wanted.name, STEP.get()) == ("loans", "call 0"):
            raise SystemUnavailable(System.LOANS)
        if wanted.name in ("cards", "payments"):
            await asyncio.sleep(60)
        return await read(self, wanted, *args)

    monkeypatch.setattr("servicing.agent.prefetch.LATE_S", 0.01)
    monkeypatch.setattr(CustomerSystems, "_held_or_read", unreliable)
    turn = chat.say("Close it, or prepay 50,000?", [ask("quote_foreclosure"), WHAT_IF])
    assert [call.error for call in turn.calls] == ["SYSTEM_UNAVAILABLE", None]
    assert "cards" not in Turn.objects.get().course["in_time"]
    assert replayed(turn).matches


def test_what_was_switched_off_is_so_again(replayed):
    def switch(off):
        set_switch("action:part_prepayment", off=off, by="operations", reason="A test", now=timezone.now())

    switch(off=True)
    turn = Chat(make_loan().customer_id).say("Prepay 50,000", ask("prepare_prepayment", amount_text="50,000"))
    switch(off=False)
    assert turn.calls[0].error == "SWITCHED_OFF"
    assert replayed(turn).matches


def test_a_model_is_not_asked_again_and_may_have_typed_a_figure(model, replayed):
    model.will("Your EMI is Rs 16,607.")
    turn = Chat(make_loan().customer_id).say("What is my EMI?")
    found = replayed(turn)
    assert (found.conclusion, turn.planner, len(model.requests)) == ("match", "anthropic", 1)
    assert [(c.then, c.now) for c in found.checks if c.topic is Topic.WORDS] == [("Rs 16,607", "₹16,607.15")]


def test_a_visitors_follow_up_builds_on_the_turn_before(without_model, replayed):
    chat = Chat("visitor", "public")
    chat.say("EMI for 5 lakh at 12% for 3 years")
    found = replayed(chat.say("What about 4 years?"))
    assert found.matches
    assert "₹13,166.92" in [check.now for check in found.checks]
