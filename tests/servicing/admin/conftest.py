from types import SimpleNamespace

import pytest
from django.test import Client

from actions.models import PendingAction
from tests.chat import Chat, ask
from tests.factories import make_loan, make_staff

FALSE_DRAFT = "Your EMI is ₹12,345."


@pytest.fixture
def as_role(transactional_db):
    def signed_in(group):
        client = Client()
        client.user = make_staff(group)
        client.force_login(client.user)
        return client

    return signed_in


@pytest.fixture
def story(transactional_db):
    """A what-if with a stopped draft, a preview, and a typed yes that books it."""
    loan = make_loan()
    chat = Chat(loan.customer_id)
    amount = {"amount_text": "50,000"}
    asked = chat.say("What if I prepay 50,000?", ask("simulate_prepayment", **amount), FALSE_DRAFT)
    prepared = chat.say("Prepay 50,000", ask("prepare_prepayment", **amount))
    confirmed = chat.say("Yes, go ahead", ask("confirm_action"))
    return SimpleNamespace(
        loan=loan, chat=chat, asked=asked, prepared=prepared, confirmed=confirmed, action=PendingAction.objects.get()
    )
