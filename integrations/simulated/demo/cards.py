"""The demo's credit card. Its merchants are fictional."""

from datetime import date, timedelta
from decimal import Decimal

from finance.calendar import add_months
from finance.money import to_paise
from integrations.contracts.cards import TransactionKind
from integrations.simulated.models import Card, CardTransaction, Customer
from integrations.simulated.systems.cards import issue_statement, post


def charged_twice(customer: Customer, today: date) -> None:
    """One duplicate, among honest repeats: a subscription, a daily fare, two coffees and a reversed charge."""
    recent = today - timedelta(days=8)
    last = recent.replace(day=min(recent.day, 28))
    card = Card.objects.create(
        id="CC-1003",
        customer=customer,
        last_four="4417",
        credit_limit=to_paise(2_00_000),
        annual_rate_pct=Decimal(42),
        statement_day=last.day,
        autopay=True,
        serviced_to=today,
    )

    def buy(before: date, days: int, at: str, merchant: str, rupees: str) -> CardTransaction | None:
        return post(card, TransactionKind.PURCHASE, before - timedelta(days=days), merchant, to_paise(rupees), at=at)

    first = add_months(last, -1)
    buy(first, 21, "11:42", "Neem Tree Grocers", "4312.50")
    buy(first, 12, "17:05", "Monsoon Air", "18640")
    buy(first, 4, "06:00", "Reelbox subscription", "649")
    statement = issue_statement(card, first)
    # Only a part is paid, so the next statement has interest to explain.
    post(card, TransactionKind.PAYMENT, statement.due_on, "Payment received", to_paise(15_000), at="10:15")
    buy(last, 17, "19:20", "Neem Tree Grocers", "2875")
    mistake = buy(last, 9, "14:31", "Loom and Thread", "3499")
    buy(last, 9, "14:33", "Loom and Thread", "3499")
    post(card, TransactionKind.REFUND, last - timedelta(days=7), "Loom and Thread", to_paise(3499), mistake, "09:00")
    buy(last, 4, "06:00", "Reelbox subscription", "649")
    issue_statement(card, last)

    buy(today, 6, "08:48", "City Metro", "60")
    buy(today, 5, "08:51", "City Metro", "60")
    buy(today, 4, "16:10", "Filter Kaapi House", "180")
    buy(today, 4, "16:13", "Filter Kaapi House", "180")
    buy(today, 3, "21:14", "Saffron Courtyard", "2840")
    buy(today, 3, "21:15", "Saffron Courtyard", "2840")
    buy(today, 1, "18:02", "Highway Fuels", "2100")
