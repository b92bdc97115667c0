from dataclasses import replace
from datetime import date, time
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from finance.calendar import add_months
from finance.card_minimum import Billing
from integrations.contracts.billing import bills_on_the_minimum, next_statement
from integrations.contracts.cards import TransactionKind, TransactionSnapshot
from tests.servicing.workflows.cards.cards import TODAY, entry, snapshot

FIRST = date(2026, 9, 21)


def posted(card, kind, on, amount):
    row = TransactionSnapshot("", TransactionKind(kind), on, time.max, "", amount)
    return replace(card, transactions=(row, *card.transactions)) if amount else card


def billed(card, on, billing):
    statement = next_statement(card, on, billing)
    return replace(posted(card, "interest", on, statement.interest.total), statements=(statement, *card.statements))


@settings(max_examples=30)
@given(st.integers(300_00, 20_000_00), st.integers(0, 5_000_00), st.booleans(), st.integers(15, 100))
def test_the_projection_is_what_billing_month_by_month_would_do(old, new, has_fee, minimum_pct):
    billing = Billing(20, Decimal(minimum_pct), 200_00, Decimal(18))
    card = billed(snapshot(entry(30, "Shop", old)), FIRST, billing)
    card = posted(posted(card, "purchase", TODAY, new), "fee", TODAY, 236_00 * has_fee)

    for month, bill in enumerate(bills_on_the_minimum(card, TODAY, billing), 1):
        card = posted(card, "payment", card.statements[0].due_on, card.minimum_left)
        card = billed(card, add_months(FIRST, month), billing)
        real = card.statements[0]
        assert (bill.due_on, bill.balance, bill.minimum_due) == (real.due_on, real.balance, real.minimum_due)
    assert card.minimum_left == card.statement_left
