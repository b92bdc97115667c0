"""When a typed figure equals a fact."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from finance.words import figures
from finance.words.figures import Figure
from servicing.facts import Fact
from servicing.roles import Kind

_MONTHS_IN = {"month": 1, "year": 12}
_KINDS = {
    figures.Kind.MONEY: Kind.MONEY,
    figures.Kind.RATE: Kind.RATE,
    figures.Kind.COUNT: Kind.COUNT,
    figures.Kind.DATE: Kind.DATE,
    figures.Kind.REFERENCE: Kind.REFERENCE,
}
_LARGEST_BARE_COUNT = 499


def kind_of(figure: Figure) -> Kind:
    """A bare number is taken for money or a count by its size."""
    if figure.kind is figures.Kind.DURATION:
        return Kind.COUNT if figure.unit in _MONTHS_IN else Kind.DAYS
    if figure.kind is figures.Kind.NUMBER:
        is_small = figure.value is not None and figure.value <= _LARGEST_BARE_COUNT and not figure.paise_given
        return Kind.COUNT if is_small else Kind.MONEY
    return _KINDS[figure.kind]


def equals(figure: Figure, fact: Fact) -> bool:
    if figure.date is not None:
        return fact.kind is Kind.DATE and figure.date.matches(date.fromisoformat(fact.value))
    if figure.reference is not None:
        return fact.kind is Kind.REFERENCE and figure.reference == fact.value.upper()
    if figure.value is None or fact.kind is not kind_of(figure):
        return False
    value = Decimal(fact.value)
    match fact.kind:
        case Kind.MONEY:
            may_round = not figure.paise_given and figure.scale < 100_000
            rounded = value.quantize(Decimal(1), ROUND_HALF_UP) if may_round else value
            return figure.unit in (None, fact.currency) and figure.value in (value, rounded)
        case Kind.COUNT:
            return figure.value * _MONTHS_IN.get(figure.unit or "", 1) == value
        case Kind.DAYS:
            return figure.unit == "day" and figure.value == value
        case _:
            return figure.value == value


def are_equal(typed: Figure, written: Figure) -> bool:
    """Whether a figure repeats one in a clause."""
    if typed.date and written.date:
        return (typed.date.day, typed.date.month, typed.date.year) == (
            written.date.day,
            written.date.month,
            written.date.year,
        )
    if typed.reference or typed.value is None:
        return typed.reference is not None and typed.reference == written.reference
    kind = kind_of(typed)
    if kind is not kind_of(written) or written.value is None:
        return False
    if kind is Kind.COUNT:
        return typed.value * _MONTHS_IN.get(typed.unit or "", 1) == written.value * _MONTHS_IN.get(
            written.unit or "", 1
        )
    is_same_unit = kind is Kind.RATE or (typed.unit or written.unit) == written.unit
    return is_same_unit and typed.value == written.value
