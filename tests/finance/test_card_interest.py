from decimal import Decimal

import pytest

from finance.card_interest import CardEntry, EntryKind, card_interest
from finance.terms import TermsError
from tests.finance.loans import day

BOUGHT = ("03-11", "purchase", 10_000)


def interest(*entries, due_on="04-20"):
    return card_interest(
        [CardEntry(day(f"2026-{on}"), EntryKind(kind), rupees * 100) for on, kind, rupees in entries],
        Decimal(42),
        Decimal(18),
        statement_on=day("2026-03-31"),
        due_on=day(f"2026-{due_on}"),
        until=day("2026-04-30"),
    )


def runs(found):
    return [(line.amount // 100, line.days) for line in found.lines]


def test_a_part_payment_loses_the_interest_free_period():
    found = interest(BOUGHT, ("04-20", "payment", 8_000))
    assert runs(found) == [(10_000, 40), (2_000, 10)]
    assert [line.interest for line in found.lines] == [460_27, 23_01]
    assert (found.interest, found.gst, found.total) == (483_28, 86_99, 570_27)


def test_paying_in_full_on_time_costs_nothing():
    assert interest(BOUGHT, ("04-10", "purchase", 500), ("04-20", "payment", 10_000)).total == 0


def test_paying_in_full_a_day_late_does_not():
    assert runs(interest(BOUGHT, ("04-21", "payment", 10_000))) == [(10_000, 41)]


def test_new_purchases_earn_interest_while_a_balance_revolves():
    assert runs(interest(("04-25", "purchase", 500), BOUGHT, ("05-02", "purchase", 9))) == [(10_000, 45), (10_500, 5)]


def test_fees_earn_nothing_and_are_paid_first():
    assert runs(interest(BOUGHT, ("03-20", "fee", 590), ("04-20", "payment", 8_590))) == [(10_000, 40), (2_000, 10)]
    assert interest(("03-20", "fee", 590)).total == 0


def test_a_credit_balance_covers_later_purchases():
    assert runs(interest(("03-01", "payment", 4_000), BOUGHT)) == [(6_000, 50)]


def test_dates_out_of_order_are_refused():
    with pytest.raises(TermsError, match="due_on"):
        interest(BOUGHT, due_on="03-30")
