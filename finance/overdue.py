"""What is owed on missed instalments, item by item. A penalty is a flat charge: it earns nothing and never grows."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from finance.money import Paise, percent_of
from finance.position import unpaid_rows
from finance.schedule import Schedule
from finance.terms import check_amount, check_rate


@dataclass(frozen=True, slots=True)
class Charge:
    """A flat charge. Its GST rate is zero where the policy exempts it."""

    amount: Paise = 0
    gst_pct: Decimal = Decimal(0)

    def __post_init__(self) -> None:
        check_amount("amount", self.amount, least=0)
        check_rate("gst_pct", self.gst_pct)

    @property
    def gst(self) -> Paise:
        return percent_of(self.amount, self.gst_pct)


@dataclass(frozen=True, slots=True)
class OverdueInstalment:
    n: int
    due_date: date
    days_overdue: int
    principal: Paise
    interest: Paise
    penal_charge: Paise


@dataclass(frozen=True, slots=True)
class OverdueDues:
    instalments: tuple[OverdueInstalment, ...]
    principal: Paise
    interest: Paise
    penal_charges: Paise
    bounce_charges: Paise
    gst: Paise

    @property
    def charges(self) -> Paise:
        return self.penal_charges + self.bounce_charges + self.gst

    @property
    def total(self) -> Paise:
        return self.principal + self.interest + self.charges


def overdue_dues(
    schedule: Schedule, emis_paid: int, on: date, penal: Charge, bounce_charges: Paise = 0, bounce_gst: Paise = 0
) -> OverdueDues:
    """One penal charge for each instalment due before `on`, and the bounce charges that are still unpaid."""
    check_amount("bounce_charges", bounce_charges, least=0)
    check_amount("bounce_gst", bounce_gst, least=0)
    missed = tuple(
        OverdueInstalment(row.n, row.due_date, (on - row.due_date).days, row.principal, row.interest, penal.amount)
        for row in unpaid_rows(schedule, emis_paid, on)
        if row.due_date < on
    )
    return OverdueDues(
        instalments=missed,
        principal=sum(item.principal for item in missed),
        interest=sum(item.interest for item in missed),
        penal_charges=len(missed) * penal.amount,
        bounce_charges=bounce_charges,
        gst=len(missed) * penal.gst + bounce_gst,
    )
