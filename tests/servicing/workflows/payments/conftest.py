import pytest

from tests.chat import Chat
from tests.factories import make_linked_account, make_payee


@pytest.fixture
def account(transactional_db):
    """₹5,00,000, and the fictional Rakesh Sharma, Rakesh Verma and Meena Iyer."""
    account = make_linked_account()
    make_payee(account)
    make_payee(account, name="Rakesh Verma", ifsc="SBIN0000691", account_number="90412557730", upi_id="")
    make_payee(account, name="Meena Iyer", ifsc="", account_number="", upi_id="meena.iyer@okexample")
    return account


@pytest.fixture
def chat(account):
    return Chat(account.customer_id)
