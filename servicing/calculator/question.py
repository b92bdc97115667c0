"""What is being asked, as typed fields. A conversation stores it, and a follow-up changes a part of it."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from finance.currency import RUPEES
from finance.money import Paise
from servicing.calculator.products import A_YEAR, PERIOD_DAYS, Frequency, Product, StudyInterest


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"
    INSTALMENT = "instalment"


_IN_A_YEAR = {Unit.DAY: 365, Unit.WEEK: 52, Unit.MONTH: 12, Unit.YEAR: 1}
_DAYS_IN = {Unit.DAY: 1, Unit.WEEK: 7}


@dataclass(frozen=True)
class Tenure:
    value: Decimal
    unit: Unit

    def instalments(self, frequency: Frequency = Frequency.MONTHLY) -> int:
        """To the nearest whole one."""
        if self.unit is Unit.INSTALMENT:
            exact = self.value
        elif self.unit in _DAYS_IN and frequency in PERIOD_DAYS:
            exact = self.value * _DAYS_IN[self.unit] / PERIOD_DAYS[frequency]
        else:
            exact = self.value * A_YEAR[frequency] / _IN_A_YEAR[self.unit]
        return int(exact.to_integral_value(ROUND_HALF_UP))


@dataclass(frozen=True)
class Option:
    """One scenario's inputs, as far as they are known."""

    amount: Paise | None = None
    rate: Decimal | None = None
    tenure: Tenure | None = None


@dataclass(frozen=True)
class Question:
    options: tuple[Option, ...] = (Option(),)
    product: Product = Product.PLAIN
    currency: str = RUPEES
    # Each of these belongs to one product.
    frequency: Frequency | None = None
    gold_grams: Decimal | None = None
    gold_carat: int | None = None
    course_months: int | None = None
    moratorium_months: int | None = None
    study_interest: StudyInterest | None = None

    @property
    def repaid(self) -> Frequency:
        return self.frequency or Frequency.MONTHLY

    @property
    def months_before_emis(self) -> int:
        return (self.course_months or 0) + (self.moratorium_months or 0)

    @property
    def missing(self) -> tuple[str, ...]:
        """The fields to ask for next. Gold stands in for an amount."""
        fields = [name for name in ("amount", "rate", "tenure") if any(getattr(o, name) is None for o in self.options)]
        if self.gold_grams is not None:
            return ("gold_carat",) if self.gold_carat is None else tuple(name for name in fields if name != "amount")
        return tuple(fields)
