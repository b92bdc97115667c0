from decimal import Decimal

from finance.overdue import Charge, overdue_dues
from tests.finance.loans import day, loan

PENAL = Charge(300_00)


def test_dues_are_itemised():
    dues = overdue_dues(loan(), 0, day("2026-03-15"), PENAL, bounce_charges=500_00, bounce_gst=90_00)
    assert [(item.n, item.days_overdue, item.interest) for item in dues.instalments] == [
        (1, 38, 5_000_00),
        (2, 10, 4_883_93),
    ]
    assert (dues.penal_charges, dues.bounce_charges, dues.gst) == (600_00, 500_00, 90_00)
    assert dues.total == 2 * 16_607_15 + 1_190_00


def test_nothing_is_overdue_on_the_due_date():
    assert overdue_dues(loan(), 0, day("2026-02-05"), PENAL).total == 0


def test_the_penalty_never_grows():
    totals = {overdue_dues(loan(), 35, day(on), PENAL).total for on in ("2029-01-06", "2035-01-01")}
    assert totals == {loan().rows[-1].payment + 300_00}


def test_a_penalty_can_carry_gst():
    assert overdue_dues(loan(), 0, day("2026-03-15"), Charge(300_00, Decimal(18))).gst == 108_00
