"""Which words are an order to pay a bill. The sentences are model-written."""

import pytest

from actions.consent import Consent, Subject, read_consent
from servicing.workflows.bills.orders import CARD_ORDER, EMI_ORDER

ORDERS = {
    "emi": """Pay my EMI | please clear the overdue amount | can you pay my instalment?
        | I'd like to pay this month's EMI | pay my loan dues | pay the dues on VL-1005 | kist bhar do
        | मेरी EMI का भुगतान कर दो | pay all my overdue EMIs""",
    "card": """pay my card bill | Pay 2,500 to my credit card | pay the minimum due | I want to pay my bill
        | card ka bill pay kar do | make a payment to my card | I'd like to put 2500 on my credit card""",
    "neither": """how much is my EMI | did I pay my EMI | how do I pay my EMI | I can't pay my EMI
        | don't pay my card bill
        | prepay 20,000 and keep the EMI | pay 20,000 and reduce my EMI | pay an extra EMI | pay all my EMIs
        | what if I pay the minimum | pay my electricity bill | pay my EMI with my credit card | pay Rakesh 500
        | I need to know when to pay my EMI | EMI nahi bhar paunga | EMI kab bharni hai | I paid my card bill
        | pay the plumber with my card | pay my EMI and show my card statement | clear my doubt about the EMI
        | pay Meena 500 for the card | pay 900 to rakesh for the emi | put a block on my card
        | put 2 disputes on hold for my card""",
}


@pytest.mark.parametrize("kind", ORDERS)
def test_only_a_plain_order_is_one(kind):
    for text in map(str.strip, ORDERS[kind].split("|")):
        found = [name for name, order in (("emi", EMI_ORDER), ("card", CARD_ORDER)) if order.search(text)]
        assert (found or ["neither"]) == [kind], text


def test_a_yes_that_names_another_bill_is_no_consent():
    assert read_consent("yes, pay my EMI", Subject.EMI) is Consent.YES
    assert read_consent("yes, pay the card bill", Subject.CARD_BILL) is Consent.YES
    for text, subject in (
        ("yes, pay my EMI", Subject.CARD_BILL),
        ("pay my EMI", Subject.EMI),
        ("send it", Subject.EMI),
    ):
        assert read_consent(text, subject) is not Consent.YES
