"""The leg of the wording tour that reaches the templates of bills."""

from integrations.simulated.models import LinkedAccount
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

    tour.visit(make_loan().customer_id)
    assert not tour.ask("pay_emi", order=True).actions
    for change in ({"state": "frozen"}, {"balance": 100_00}):
        account = make_linked_account(make_loan().customer)
        tour.visit(account.customer_id)
        tour.ask("pay_emi", order=True)
        LinkedAccount.objects.filter(pk=account.pk).update(**change)
        assert tour.ask("confirm", "yes").actions[0].status == "rejected"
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
