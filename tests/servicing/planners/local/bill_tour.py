"""The leg of the wording tour that reaches the templates of bills."""

from tests.factories import make_bounce, make_linked_account, make_loan
from tests.servicing.workflows.cards.cards import entry, make_card

SHOP = entry(40, "Shop", 10_000_00)


def bills(tour):
    emis(tour)
    card_bills(tour)


def emis(tour):
    loan = make_loan(emis_paid=5)
    make_bounce(loan, 6)
    account = make_linked_account(loan.customer)
    tour.visit(loan.customer_id, "pay_emi")
    tour.ask("pay_emi", later=True)
    tour.ask("pay_emi", order=True, amount="9,00,000")
    for slots in ({"oldest": True}, {}, {}, {}):
        tour.ask("pay_emi", order=True, **slots)
        assert tour.ask("confirm", "yes").actions[0].status == "committed"
    tour.ask("pay_emi", order=True)
    tour.ask("pay_emi", order=True, overdue=True)
    assert "paid early" in tour.ask("prepay").citations[0].text
    assert account.debits.count() == 4

    for columns in (None, {"state": "frozen"}, {"balance": 100_00}):
        loan = make_loan()
        if columns:
            make_linked_account(loan.customer, **columns)
        tour.visit(loan.customer_id)
        assert not tour.ask("pay_emi", order=True).actions


def card_bills(tour):
    card = make_card(SHOP, entry(3, "Cafe", 900_00), statements=[10])
    make_linked_account(card.customer)
    tour.visit(card.customer_id, "pay_card")
    tour.ask("pay_card", order=True, amount="50,000")
    for slots in ({"amount": "₹200"}, {"portion": "minimum"}, {"portion": "total"}, {"portion": "balance"}):
        tour.ask("pay_card", order=True)
        tour.ask("pay_card", order=True, **slots)
        assert tour.ask("confirm", "yes").actions[0].status == "committed"
    tour.ask("pay_card", order=True)
    tour.visit("C-1003")
    tour.ask("pay_card", order=True, portion="minimum")
