from dataclasses import replace
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from finance.calendar import add_months
from finance.card_minimum import Billing
from integrations.contracts.billing import next_statement
from integrations.contracts.cards import CardSnapshot, TransactionKind, TransactionSnapshot

FIRST = date(2026, 4, 10)
BILLING = Billing(days_to_pay=20, minimum_pct=Decimal(5), minimum_floor=200_00, gst_pct=Decimal(18))


def bill(lines, months):
    """Statements on the 10th from April, oldest first, for lines of (days after 10 April, kind, paise)."""
    lines = [(FIRST + timedelta(days=days), kind, amount) for days, kind, amount in lines]
    card = CardSnapshot("CC-1", "0000", 1_00_000_00, Decimal(42), 0)
    for month in range(months):
        rows = [TransactionSnapshot("", TransactionKind(kind), on, time(), "", amount) for on, kind, amount in lines]
        card = replace(card, transactions=tuple(sorted(rows, key=lambda row: row.on))[::-1])
        statement = next_statement(card, add_months(FIRST, month), BILLING)
        card = replace(card, statements=(statement, *card.statements))
        if statement.interest.total:
            lines.append((statement.on, "interest", statement.interest.total))
    return card.statements[::-1]


def carried(statement):
    return [(line.amount, line.days) for line in statement.interest.lines]


def test_a_part_payment_loses_the_free_period_and_no_day_is_billed_twice():
    first, second, third = bill([(-20, "purchase", 10_000_00), (20, "payment", 8_000_00)], 3)
    assert (first.balance, first.minimum_due, first.interest.total) == (10_000_00, 500_00, 0)
    assert (second.interest.interest, second.interest.gst, second.balance) == (483_28, 86_99, 2_570_27)
    assert second.minimum_due == 570_27 + 100_00
    # The unpaid interest and tax earn nothing, and stay in the minimum.
    assert carried(third) == [(2_000_00, 31)]
    assert third.minimum_due == 570_27 + third.interest.total + 100_00


def test_a_statement_that_was_paid_in_full_stays_free_when_the_next_is_not():
    lines = [(-20, "purchase", 10_000_00), (5, "purchase", 3_000_00), (15, "payment", 10_000_00)]
    assert [carried(statement) for statement in bill(lines, 3)] == [[], [], [(3_000_00, 56)]]


def test_a_card_in_credit_owes_no_minimum_and_the_credit_pays_later_purchases():
    statements = bill([(-5, "refund", 1_000_00), (5, "purchase", 3_000_00)], 3)
    assert (statements[0].balance, statements[0].minimum_due) == (-1_000_00, 0)
    assert carried(statements[2]) == [(2_000_00, 56)]


LINES = st.tuples(st.integers(-25, 150), st.sampled_from(["purchase", "payment", "fee"]), st.integers(1, 50_000_00))


@given(st.lists(LINES, max_size=12))
def test_interest_runs_on_purchases_alone_and_once_for_each_day(lines):
    statements = bill(lines, 6)
    billed = [line for statement in statements for line in statement.interest.lines]
    assert all(earlier.until <= later.after for earlier, later in pairwise(billed))
    assert all(line.amount <= sum(amount for _, kind, amount in lines if kind == "purchase") for line in billed)
    for statement in statements:
        assert min(statement.interest.total, statement.balance) <= statement.minimum_due <= max(statement.balance, 0)
