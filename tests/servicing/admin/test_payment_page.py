import json
from datetime import date

import pytest
from django.db import connection
from django.utils import timezone

from actions.models import PendingAction
from audit.models import Event
from audit.verification import verify_chains
from integrations.simulated.models import Transfer
from servicing.admin.markup import list_url, page_url
from servicing.models import Observation, PaymentAttempt, ReadBack, Resolution, Turn
from servicing.payments.evidence_store import erase_words
from tests.chat import Chat
from tests.factories import make_linked_account, make_loan, make_payee, make_transfer
from tests.servicing.admin.pages import listed, text_of

ACCOUNT_NUMBER = "50100098761842"


@pytest.fixture
def chat(transactional_db):
    loan = make_loan()
    account = make_linked_account(loan.customer)
    make_transfer(make_payee(account), 700_00, on=date(2026, 3, 1))
    make_payee(account, name="Rakesh Verma", account_number="90100234567777", upi_id="", ifsc="SBIN0004321")
    return Chat(loan.customer_id)


def test_one_page_settles_fifteen_or_fifty(chat, as_role):
    chat.say("Send fifty rupees to Rakesh by IMPS")
    first = chat.say("Sharma")
    chat.say("I said fifteen rupees, not fifty")
    chat.say("IFSC H D S as in Surat C triple zero one two three four")
    chat.say("it's F not S")
    chat.say("What is my EMI? <b>")
    last, agreed = chat.say("continue"), chat.say("yes")
    assert Transfer.objects.latest("pk").debit.amount == 15_00

    attempt, action = PaymentAttempt.objects.get(), PendingAction.objects.get(status="committed")
    client, url = as_role("Compliance"), page_url(PaymentAttempt, attempt.id)
    page = client.get(url)
    confirmed = text_of(page, "confirmed")
    assert "Read-back 4 of 4" in confirmed
    assert " ".join(last.text.split()) in confirmed
    assert "agreed in their own words: yes" in confirmed
    assert "More than one saved payee fits" in text_of(page, "turn-1")
    assert "Read-back 1 Superseded" in text_of(page, "turn-2")
    assert " ".join(first.text.split()) in text_of(page, "turn-2")
    assert "₹15 Changed ₹50" in text_of(page, "turn-3")
    assert "Character 3 changed from S to F." in text_of(page, "turn-5")
    assert "Read-back 3 Shown again later" in text_of(page, "turn-5")
    assert "What is my EMI? <b>" in text_of(page, "turn-6")
    corrections = [(row.corrects.value, row.value) for row in attempt.observations.exclude(corrects=None)]
    assert corrections == [("₹50", "₹15"), ("HDSC0001234", "HDFC0001234")]

    for source in (page_url(PendingAction, action.id), page_url(Turn, first.id), page_url(Turn, agreed.id)):
        assert url in client.get(source).text
    assert listed(client.get(list_url(PaymentAttempt, q=action.reference))) == [attempt.id]
    support = as_role("Support")
    assert support.get(url).status_code == 403
    assert url not in support.get(page_url(PendingAction, action.id)).text

    chat.say("Send 20 rupees to Rakesh Sharma")
    assert [each.readbacks.count() for each in PaymentAttempt.objects.order_by("number")] == [4, 1]


def test_an_account_number_is_sealed_revealed_on_the_record_and_erasable(chat, as_role):
    chat.say(f"Send 2000 to Meena Iyer, account number {ACCOUNT_NUMBER}, IFSC HDFC0001234")
    chat.say("the last digit is 3, not 2")
    attempt = PaymentAttempt.objects.get()
    with connection.cursor() as cursor:
        for model in (Observation, Resolution, ReadBack):
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            rows = str(cursor.fetchall())
            assert "sealed:" in rows
            assert ACCOUNT_NUMBER[:-1] not in rows
            assert "meena iyer" not in rows.lower()
    events = Event.objects.filter(kind__startswith="payment.")
    assert events.count() == sum(model.objects.count() for model in (Observation, Resolution, ReadBack))
    assert ACCOUNT_NUMBER[:-1] not in json.dumps([event.data for event in events])

    client, url = as_role("Compliance"), page_url(PaymentAttempt, attempt.id)
    masked = client.get(url)
    assert ACCOUNT_NUMBER[:-1] not in masked.text
    assert "the last digit is 3, not 2 → •••1843" in text_of(masked, "heard")
    assert "Nothing was confirmed" in text_of(masked, "confirmed")
    assert f"{ACCOUNT_NUMBER[:-1]}3" in text_of(client.get(f"{url}?reveal"), "heard")
    views = Event.objects.filter(kind="staff.viewed").order_by("sequence")
    assert [event.data["page"] for event in views] == ["payment", "payment in full"]

    assert erase_words(PaymentAttempt.objects.all(), timezone.now()) == 1
    erased = text_of(client.get(f"{url}?reveal"))
    assert ACCOUNT_NUMBER[:-1] not in erased
    assert "Read-back 1 Superseded" in erased
    assert "Corrects step" in erased
    assert not any(report.first_break for report in verify_chains())
