import asyncio
from datetime import date, timedelta

import pytest
from django.db.models import F

from integrations.contracts.errors import System, SystemUnavailable
from integrations.gateway import CustomerSystems
from servicing.models import Conversation, Turn
from servicing.portal.session import COOKIE, new_session
from tests.chat import Chat
from tests.factories import make_customer, make_loan

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def customer(client):
    customer = make_customer()
    client.cookies[COOKIE] = new_session(customer_id=customer.id).session_key
    return customer


def said_in_the_portal(customer, message):
    chat = Chat(customer.id)
    Conversation.objects.filter(id=chat.conversation.id).update(channel="portal")
    chat.say(message, "Hello.")


@pytest.mark.parametrize(
    ("columns", "there", "missing"),
    [
        ({}, ["Up to date", "₹16,607.15", "5 November 2026", "Prepay"], ["Overdue"]),
        ({"emis_paid": 6}, ["Overdue since", "5 September 2026", "data-attention"], ["Up to date", "Prepay"]),
        ({"disbursed_on": date(2023, 2, 5), "first_due_on": date(2023, 3, 5), "emis_paid": 36}, ["repaid"], ["Cost"]),
        (
            {"unreconciled": True, "stated_outstanding": 4_11_111_00},
            ["Being checked", "₹4,11,111", "Figures as of"],
            ["data-say"],
        ),
    ],
    ids=["running", "overdue", "closed", "unreconciled"],
)
def test_a_loans_panel(client, customer, columns, there, missing):
    make_loan(customer, **columns)
    make_loan(id="PL-OTHER")
    html = client.get("/panels/").text
    assert [words for words in there if words not in html] == []
    assert [words for words in [*missing, "PL-OTHER"] if words in html] == []


def test_a_customer_without_accounts_is_told_so(client, customer):
    assert "no accounts" in client.get("/panels/").text


def test_a_dead_loan_system_is_not_mistaken_for_no_accounts(client, customer, monkeypatch):
    async def down(self):
        raise SystemUnavailable(System.LOANS)

    monkeypatch.setattr(CustomerSystems, "loans", down)
    html = client.get("/panels/").text
    assert "not answering" in html
    assert "no accounts" not in html


def test_a_system_that_never_answers_holds_up_neither_the_panels_nor_the_page(client, customer, monkeypatch):
    async def never(self):
        await asyncio.Event().wait()

    make_loan(customer, id="PL-1")
    monkeypatch.setattr(CustomerSystems, "payments", never)
    assert "PL-1" in client.get("/panels/").text
    monkeypatch.setattr(CustomerSystems, "loans", never)
    page = client.get("/")
    assert "AI assistant" in page.text
    assert "no-store" in page["Cache-Control"]


def test_the_page_resumes_the_customers_own_portal_conversation_for_a_day(client, customer):
    said_in_the_portal(customer, "my own words")
    said_in_the_portal(make_customer(), "a neighbour's words")
    Chat(customer.id).say("an operator's words", "Hello.")
    Conversation.objects.update(started_at=F("started_at") - timedelta(days=2))
    page = client.get("/").text
    assert "my own words" in page
    assert "neighbour" not in page
    assert "operator" not in page
    Turn.objects.update(started_at=F("started_at") - timedelta(days=2))
    assert "my own words" not in client.get("/").text


def test_a_new_conversation_is_opened_only_when_the_last_was_used(client, customer):
    said_in_the_portal(customer, "my own words")
    for _ in range(2):
        assert "my own words" not in client.post("/conversations/new/", follow=True).text
    assert Conversation.objects.count() == 2
