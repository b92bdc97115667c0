from datetime import date

import pytest

from tests.chat import Chat
from tests.factories import make_linked_account, make_payee, make_transfer
from tests.servicing.planners.local.conftest import without_model

__all__ = ["without_model"]


@pytest.fixture
def account(transactional_db, without_model):
    """₹5,00,000, and the fictional Rakesh Sharma, Rakesh Verma and Meena Iyer."""
    account = make_linked_account()
    make_payee(account)
    make_payee(account, name="Rakesh Verma", ifsc="SBIN0000691", account_number="90412557730", upi_id="")
    make_payee(account, name="Meena Iyer", ifsc="", account_number="", upi_id="meena.iyer@okexample")
    # A first transfer to anyone needs a code, which would hide what these tests look for.
    for payee in account.payees.all():
        make_transfer(payee, 100_00, on=date(2026, 6, 1))
    return account


@pytest.fixture
def chat(account):
    return Chat(account.customer_id)
