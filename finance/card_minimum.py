"""A card's minimum due, and how a balance runs down when nothing more is paid."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import count

from finance.calendar import add_months
from finance.card_interest import line_interest
from finance.money import Paise, percent_of
from finance.terms import TermsError


@dataclass(frozen=True)
class Billing:
    days_to_pay: int
    minimum_pct: Decimal
    minimum_floor: Paise
    gst_pct: Decimal

    def __post_init__(self) -> None:
        # Without both, paying the minimum would never clear a balance.
        if self.minimum_pct <= 0 or self.minimum_floor <= 0:
            raise TermsError("minimum_pct", "and minimum_floor must be more than zero")

    def minimum_due(self, balance: Paise, fees: Paise) -> Paise:
        """`fees` is the unpaid interest, fees and tax within the balance."""
        usual = fees + percent_of(balance - fees, self.minimum_pct)
        return max(0, min(balance, max(usual, self.minimum_floor)))


@dataclass(frozen=True)
class Bill:
    """One statement. Its balance includes its own interest and GST."""

    on: date
    due_on: date
    balance: Paise
    minimum_due: Paise
    interest: Paise
    gst: Paise


def paying_the_minimum(first: Bill, annual_rate_pct: Decimal, billing: Billing, fees: Paise = 0) -> Iterator[Bill]:
    """`first` and every bill after it, if each minimum is paid on its due date and nothing more is spent.

    `first` has billed interest up to its own date. `fees` are those in its balance besides its interest and GST.
    """
    bill = first
    for month in count(1):
        yield bill
        left = bill.balance - bill.minimum_due
        if left <= 0:
            return
        on = add_months(first.on, month)
        carried = bill.balance - bill.interest - bill.gst - (fees if bill is first else 0)
        runs = [(carried, bill.on, bill.due_on), (left, bill.due_on, on)] if left < carried else [(left, bill.on, on)]
        interest = sum(line_interest(amount, annual_rate_pct, (until - after).days) for amount, after, until in runs)
        gst = percent_of(interest, billing.gst_pct)
        balance = left + interest + gst
        due_on = on + timedelta(days=billing.days_to_pay)
        bill = Bill(on, due_on, balance, billing.minimum_due(balance, interest + gst), interest, gst)
