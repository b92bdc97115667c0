"""Finds amounts of money. The currency is kept and never converted, and what is unclear is never guessed."""

from dataclasses import dataclass
from enum import StrEnum

from finance.money import PAISE_PER_RUPEE, Paise, decimal_places, to_paise
from finance.words.figures import Figure, Flaw, Kind, find_figures

HOME_CURRENCY = "INR"
SMALLEST_BARE_AMOUNT: Paise = 100 * PAISE_PER_RUPEE  # a bare "20" may be thousands or lakhs
LARGEST_AMOUNT: Paise = 10**12 * PAISE_PER_RUPEE  # one lakh crore


class Reason(StrEnum):
    NONE = "none"
    SEVERAL = "several"
    TOO_SMALL = "too_small"
    MALFORMED = "malformed"
    TOO_PRECISE = "too_precise"
    NEGATIVE = "negative"
    TOO_LARGE = "too_large"
    VAGUE = "vague"


_MESSAGES = {
    Reason.NONE: "no amount was given",
    Reason.SEVERAL: "more than one amount was given",
    Reason.TOO_SMALL: "the amount is too small to be sure what was meant",
    Reason.MALFORMED: "the digits of the amount are grouped in an unusual way",
    Reason.TOO_PRECISE: "the amount has more than two decimal places",
    Reason.NEGATIVE: "the amount is negative",
    Reason.TOO_LARGE: "the amount is too large",
    Reason.VAGUE: "the amount is not exact",
}
_FLAWS = {Flaw.MALFORMED: Reason.MALFORMED, Flaw.TOO_LONG: Reason.TOO_LARGE}


class UnclearAmount(ValueError):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return _MESSAGES[self.reason]


@dataclass(frozen=True, slots=True)
class Amount:
    paise: Paise  # hundredths of `currency`
    currency: str  # an ISO code; INR when none was named
    start: int
    end: int
    marked: bool  # it has a currency or a scale word, so it is surely money
    currency_named: bool


def find_amounts(text: str) -> list[Amount]:
    """Every exact amount, bare and negative ones included. Use `read_amount` before acting on one."""
    readings = [_read(figure) for figure in find_figures(text) if _may_be_money(figure)]
    return [reading for reading in readings if isinstance(reading, Amount)]


def read_amount(text: str) -> Amount:
    """The one amount in a phrase, which may repeat it: "₹50,000 (fifty thousand)". Raises UnclearAmount."""
    figures = find_figures(text)
    amounts = []
    for reading in map(_read, filter(_may_be_money, figures)):
        if isinstance(reading, Reason):
            raise UnclearAmount(reading)
        amounts.append(reading)
    if not amounts:
        digits = [int(figure.reference[:20]) for figure in figures if figure.reference and figure.reference.isdecimal()]
        too_large = any(rupees * PAISE_PER_RUPEE > LARGEST_AMOUNT for rupees in digits)
        raise UnclearAmount(Reason.TOO_LARGE if too_large else Reason.NONE)
    currencies = {amount.currency for amount in amounts if amount.currency_named}
    if len({amount.paise for amount in amounts}) > 1 or len(currencies) > 1:
        raise UnclearAmount(Reason.SEVERAL)
    amount = max(amounts, key=lambda amount: (amount.currency_named, amount.marked))
    if amount.paise < 0:
        raise UnclearAmount(Reason.NEGATIVE)
    if amount.paise < (1 if amount.marked else SMALLEST_BARE_AMOUNT):
        raise UnclearAmount(Reason.TOO_SMALL)
    return amount


def read_figure(figure: Figure) -> Amount:
    """One figure as an amount, of any size or sign. Raises UnclearAmount."""
    reading = _read(figure)
    if isinstance(reading, Reason):
        raise UnclearAmount(reading)
    return reading


def _may_be_money(figure: Figure) -> bool:
    is_no_charge = figure.kind is Kind.MONEY and figure.value == 0 and figure.unit is None and not figure.scaled
    return figure.kind in (Kind.MONEY, Kind.NUMBER) and not figure.ordinal and not is_no_charge


def _read(figure: Figure) -> Amount | Reason:
    value = figure.value
    if value is None:
        return _FLAWS.get(figure.flaw or Flaw.VAGUE, Reason.VAGUE)
    if abs(value) * PAISE_PER_RUPEE > LARGEST_AMOUNT:
        return Reason.TOO_LARGE
    # Trailing zeros count: "50.000" is how much of Europe writes fifty thousand.
    if (decimal_places(value) if figure.scaled else -int(value.as_tuple().exponent)) > 2:
        return Reason.TOO_PRECISE
    named = figure.unit is not None
    return Amount(
        to_paise(value), figure.unit or HOME_CURRENCY, figure.start, figure.end, named or figure.scaled, named
    )
