import csv
import re
from io import StringIO

import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from audit.models import Event
from integrations.contracts.errors import Forbidden
from integrations.gateway import gateway
from servicing.agent import pace
from servicing.models import HandOff, Turn
from servicing.portal import visitors
from servicing.portal.session import COOKIE, new_session
from tests.chat import Chat, ask
from tests.factories import make_loan

pytestmark = pytest.mark.django_db(transaction=True)

LOAN = "10 lakh at 12 or 10% for 5 years"


def say(client, message, **options):
    return client.post("/calculator/", {"message": message}, follow=True, **options)


def signed_in(customer_id):
    client = Client()
    client.cookies[COOKIE] = new_session(customer_id=customer_id).session_key
    return client


def test_a_visitor_gets_a_checked_and_audited_answer_and_its_schedule(client):
    page = say(client, LOAN).text
    assert "₹22,244.45" in page
    assert Event.objects.filter(kind="turn.answered", chain__startswith="customer:visitor-").count() == 1
    link = re.search(r'href="([^"]+\.csv)"', page)[1]
    rows = list(csv.DictReader(StringIO(client.get(link).text)))
    assert [len(rows), rows[60]["scenario"], rows[60]["payment"], rows[-1]["balance"]] == [120, "B", "21247.04", "0.00"]
    assert Client().get(link).status_code == client.get(link.replace("0.csv", "1.csv")).status_code == 404


def test_a_customers_schedule_is_only_theirs():
    own, other = make_loan().customer_id, make_loan().customer_id
    link = f"/calculator/{Chat(own).say(LOAN).id}/0.csv"
    assert [client.get(link).status_code for client in (signed_in(own), signed_in(other), Client())] == [200, 404, 404]


def test_the_page_knows_no_account_even_for_a_customer_who_is_signed_in():
    client = signed_in(make_loan().customer_id)
    for message in ("What is my outstanding balance?", "Let me talk to a human", "Prepay 20,000"):
        say(client, message)
    assert [(turn.calls, turn.context, turn.inputs) for turn in Turn.objects.all()] == [([], [], {})] * 3
    assert client.get("/calculator/").text.count("Please sign in for that") == 3
    assert not HandOff.objects.exists()


def test_no_planner_and_no_read_can_reach_an_account():
    chat = Chat(make_loan().customer_id, "public")
    turn = chat.say(
        "Go on", [ask("get_loan_details"), ask("hand_off", reason="asked"), ask("search_policy", query="x")]
    )
    assert [call.error for call in turn.calls] == ["FORBIDDEN"] * 3
    for read in ("profile", "loans", "cards", "payments", "requests"):
        with pytest.raises(Forbidden):
            async_to_sync(getattr(gateway().for_visitor(), read))()


def test_claude_is_given_only_the_calculator(model, client):
    model.will("Please sign in.")
    say(client, "What do I owe?")
    assert [tool["name"] for tool in model.requests[0]["tools"]] == ["calculate_loan"]


@pytest.mark.parametrize(("module", "limit"), [(pace, "MAX_A_MINUTE"), (visitors, "MAX_AN_HOUR")])
def test_the_limit_follows_the_address_and_keeps_the_draft(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    replies = [say(Client(), "hello <b>", REMOTE_ADDR=f"2001:db8::{n}") for n in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert int(replies[2]["Retry-After"]) > 0
    assert "hello &lt;b&gt;</textarea>" in replies[2].text
    assert say(Client(), "hello", REMOTE_ADDR="192.0.2.7").status_code == 200


@pytest.mark.parametrize("message", ["", "9" * 1001])
def test_a_message_past_a_limit_stores_nothing(client, message):
    assert (say(client, message).status_code, Turn.objects.count()) == (400, 0)
