"""Cards for tests. The business date is 5 October 2026, and amounts are paise."""

from datetime import date, time, timedelta
from decimal import Decimal
from itertools import count

from integrations.contracts.cards import CardSnapshot, DisputeSnapshot, TransactionKind, TransactionSnapshot
from integrations.gateway import invalidate
from integrations.simulated.models import Card
from integrations.simulated.systems.cards import issue_statement, post
from tests.factories import make_customer

TODAY = date(2026, 10, 5)
_numbers = count(6001)


def entry(days_ago, merchant, amount, at="12:00", kind="purchase", reverses=None):
    return TransactionKind(kind), TODAY - timedelta(days=days_ago), time.fromisoformat(at), merchant, amount, reverses


def snapshot(*entries, disputed=()):
    """The transactions are TX-1, TX-2 and so on, in the order given."""
    rows = [TransactionSnapshot(f"TX-{n}", *columns) for n, columns in enumerate(entries, 1)]
    disputes = tuple(DisputeSnapshot(f"CD-{id}", id, "", TODAY, TODAY, 0) for id in disputed)
    newest_first = tuple(sorted(rows, key=lambda row: (row.on, row.at))[::-1])
    return CardSnapshot("CC-1", "4417", 1_00_000_00, Decimal(42), 0, newest_first, disputes=disputes)


def make_card(*entries, customer=None, statements=()):
    """`statements` are in days ago, oldest first."""
    number = next(_numbers)
    card = Card.objects.create(
        id=f"CC-{number}",
        customer=customer or make_customer(),
        last_four=str(number + 1000),
        credit_limit=1_00_000_00,
        annual_rate_pct=Decimal(42),
        statement_day=28,
        serviced_to=TODAY,
    )
    for kind, on, at, merchant, amount, _ in entries:
        post(card, kind, on, merchant, amount, at=at.isoformat())
    for days_ago in statements:
        issue_statement(card, TODAY - timedelta(days=days_ago))
    invalidate(card.customer_id)
    return card
