"""Revolving interest on a credit card, line by line: amount × annual rate × days / 365."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from itertools import groupby

from finance.money import Paise, divide_half_up, percent_of
from finance.terms import TermsError, check_amount, check_rate


class EntryKind(StrEnum):
    FEE = "fee"  # fees and tax, which earn no interest
    PURCHASE = "purchase"
    PAYMENT = "payment"  # payments and refunds


@dataclass(frozen=True, slots=True)
class CardEntry:
    on: date
    kind: EntryKind
    amount: Paise

    def __post_init__(self) -> None:
        check_amount("amount", self.amount)


@dataclass(frozen=True, slots=True)
class InterestLine:
    """One balance, carried over the days (after, until]."""

    amount: Paise
    after: date
    until: date
    days: int
    interest: Paise


@dataclass(frozen=True, slots=True)
class CardInterest:
    lines: tuple[InterestLine, ...]
    interest: Paise
    gst: Paise

    @property
    def total(self) -> Paise:
        return self.interest + self.gst


def line_interest(amount: Paise, annual_rate_pct: Decimal, days: int) -> Paise:
    numerator, denominator = annual_rate_pct.as_integer_ratio()
    return divide_half_up(amount * numerator * days, denominator * 100 * 365)


def card_interest(
    entries: Iterable[CardEntry],
    annual_rate_pct: Decimal,
    gst_pct: Decimal,
    *,
    statement_on: date,
    due_on: date,
    until: date,
) -> CardInterest:
    """The interest for the statement of `until`, given the one of `statement_on` that fell due on `due_on`.

    Paying that statement in full by its due date keeps the interest-free period. Anything less loses it,
    and every purchase then earns interest from its own date, the newer ones too.
    """
    check_rate("annual_rate_pct", annual_rate_pct)
    check_rate("gst_pct", gst_pct)
    if not statement_on <= due_on <= until:
        raise TermsError("due_on", "must be from statement_on to until")
    known = sorted((entry for entry in entries if entry.on <= until), key=lambda entry: entry.on)
    billed = sum(entry.amount for entry in known if entry.kind != EntryKind.PAYMENT and entry.on <= statement_on)
    paid = sum(entry.amount for entry in known if entry.kind == EntryKind.PAYMENT and entry.on <= due_on)
    if paid >= billed:
        return CardInterest((), 0, 0)
    lines = []
    for amount, after, end in _balances(known, until):
        days = (end - after).days
        if amount > 0 and days:
            lines.append(InterestLine(amount, after, end, days, line_interest(amount, annual_rate_pct, days)))
    interest = sum(line.interest for line in lines)
    return CardInterest(tuple(lines), interest, percent_of(interest, gst_pct))


def _balances(entries: list[CardEntry], until: date) -> Iterator[tuple[Paise, date, date]]:
    """Each run of days with one interest-bearing balance. Payments clear fees and tax before purchases."""
    fees = purchases = credit = carried = 0
    since = entries[0].on
    for on, same_day in groupby(entries, key=lambda entry: entry.on):
        for entry in same_day:
            if entry.kind == EntryKind.FEE:
                fees += entry.amount
            elif entry.kind == EntryKind.PURCHASE:
                purchases += entry.amount
            else:
                credit += entry.amount
        to_fees = min(credit, fees)
        to_purchases = min(credit - to_fees, purchases)
        fees, purchases, credit = fees - to_fees, purchases - to_purchases, credit - to_fees - to_purchases
        if purchases != carried:
            yield carried, since, on
            carried, since = purchases, on
    yield carried, since, until
