from datetime import date, timedelta

import pytest

from integrations.gateway import invalidate
from integrations.simulated.daily.service_ops import resolve_requests
from integrations.simulated.models import ServiceRequest
from tests.chat import Chat, values
from tests.factories import make_loan

TODAY = date(2026, 10, 5)


def request_of(chat, days_old, category="complaint"):
    opened_on = TODAY - timedelta(days=days_old)
    ServiceRequest.objects.create(
        reference="SR-7K2M9QXA",
        customer_id=chat.conversation.customer_id,
        topic="A delay",
        category=category,
        opened_on=opened_on,
        due_on=opened_on + timedelta(days=3),
    )
    invalidate(chat.conversation.customer_id)


@pytest.mark.parametrize(
    ("category", "days_old", "status", "route"),
    [
        ("complaint", 3, "open", {}),
        ("complaint", 4, "overdue", {"request.ombudsman_after": "2026-10-31"}),
        ("complaint", 30, "overdue", {"request.ombudsman_after": "2026-10-05"}),
        ("complaint", 31, "overdue", {"request.ombudsman_since": "2026-10-04"}),
        ("dispute", 31, "overdue", {}),
    ],
)
def test_only_an_overdue_complaint_shows_the_ombudsman(chat, category, days_old, status, route):
    request_of(chat, days_old, category)
    turn = chat.say("What about sr-7k2m9qxa?")
    told = values(turn.cards[0])
    assert (told["request.status"], turn.verdict) == (status, "pass")
    assert {role: value for role, value in told.items() if "ombudsman" in role} == route
    assert [clause.id for clause in turn.citations] == ["POL-GN-001"] * len(route)


def test_another_customers_reference_is_like_one_that_does_not_exist(chat):
    request_of(chat, 1)
    stranger = Chat(make_loan().customer_id)
    theirs, unknown = stranger.say("status of SR-7K2M9QXA"), stranger.say("status of SR-22222222")
    assert (theirs.text, theirs.cards) == (unknown.text, ())


def test_a_complaint_is_never_resolved_by_the_calendar(chat):
    request_of(chat, 9)
    resolve_requests(TODAY)
    assert ServiceRequest.objects.get().resolved_on is None


def test_a_complaint_takes_the_whole_message_and_waits_for_a_yes(chat):
    message = "I want to complain. My EMI went up and nobody told me."
    turn = chat.say(message)
    assert ([call.name for call in turn.calls], ServiceRequest.objects.count()) == (["prepare_complaint"], 0)
    chat.say("yes")
    assert ServiceRequest.objects.values_list("category", "details").get() == ("complaint", message)


def test_backing_out_is_not_taken_for_the_complaint(chat):
    assert chat.say("I want to file a complaint").outcome == "asked"
    assert [chat.say(said).actions for said in ("never mind", "the weather is nice")] == [(), ()]
