"""What a loan's contract says, and the events that have changed it since. Terms that exist are within limits."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Literal, Self

from finance.calendar import add_months
from finance.money import Paise, decimal_places, format_inr, to_paise

MAX_AMOUNT: Paise = to_paise(10_000 * 10**7)  # ₹10,000 crore
MAX_RATE_PCT = Decimal(200)
MAX_RATE_PLACES = 6
MAX_INSTALMENTS = 4000
MAX_YEARS = 100
MAX_EVENTS = 500
MAX_PERIOD_DAYS = 366
EARLIEST_DATE = date(1950, 1, 1)
LATEST_DATE = date(2199, 12, 31)


class TermsError(ValueError):
    """A refusal that names the field to correct."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"


class DayCount(StrEnum):
    PERIODIC = "periodic"
    ACT_365 = "act/365"
    ACT_360 = "act/360"
    ACT_ACT = "act/act"


class EmiBasis(StrEnum):
    ANNUITY = "annuity"
    ACTUAL_PERIODS = "actual_periods"


class Rounding(StrEnum):
    HALF_UP = "half_up"
    CEILING = "ceiling"
    HALF_EVEN = "half_even"


class Step(StrEnum):
    """The unit, in rupees, that a figure is rounded to."""

    PAISA = "0.01"
    RUPEE = "1"

    @property
    def paise(self) -> Paise:
        return 100 if self is Step.RUPEE else 1

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        # The same number written another way: 1, "1.00", Decimal("0.010").
        text = str(value)
        text = text.rstrip("0").removesuffix(".") if "." in text else text
        return next((step for step in cls if step.value == text), None)


class Then(StrEnum):
    """What gives way after an event."""

    CHANGE_EMI = "change_emi"
    CHANGE_TENURE = "change_tenure"


def _settle_choice(owner: object, field: str, choices: type[StrEnum]) -> None:
    """Turn a stored string into its member, so that a misspelt convention can never pass as the default."""
    try:
        object.__setattr__(owner, field, choices(getattr(owner, field)))
    except ValueError:
        raise TermsError(field, f"must be one of {', '.join(choices)}") from None


@dataclass(frozen=True, slots=True)
class Conventions:
    day_count: DayCount = DayCount.PERIODIC
    emi_basis: EmiBasis = EmiBasis.ANNUITY
    emi_step: Step = Step.PAISA
    emi_rounding: Rounding = Rounding.HALF_UP
    interest_step: Step = Step.PAISA

    def __post_init__(self) -> None:
        _settle_choice(self, "day_count", DayCount)
        _settle_choice(self, "emi_basis", EmiBasis)
        _settle_choice(self, "emi_step", Step)
        _settle_choice(self, "emi_rounding", Rounding)
        _settle_choice(self, "interest_step", Step)


@dataclass(frozen=True, slots=True)
class Prepayment:
    """Principal repaid early: at the end of the day `on`, or straight after instalment `n`."""

    amount: Paise
    then: Then
    on: date | None = None
    n: int | None = None
    type: Literal["prepayment"] = "prepayment"

    def __post_init__(self) -> None:
        check_amount("amount", self.amount)
        _check_event(self)


@dataclass(frozen=True, slots=True)
class RateChange:
    """A new rate whose first day is `on`, or which covers all of period `n`."""

    annual_rate_pct: Decimal
    then: Then
    on: date | None = None
    n: int | None = None
    type: Literal["rate_change"] = "rate_change"

    def __post_init__(self) -> None:
        check_rate("annual_rate_pct", self.annual_rate_pct)
        _check_event(self)


@dataclass(frozen=True, slots=True)
class Rescheduling:
    """Sets the EMI, or the number of the last instalment, for the instalments due after `on`. The other follows."""

    on: date
    emi: Paise | None = None
    instalments: int | None = None
    type: Literal["rescheduling"] = "rescheduling"

    def __post_init__(self) -> None:
        check_date("date", self.on)
        if (self.emi is None) == (self.instalments is None):
            raise TermsError("emi", "set the EMI or the instalments, one of the two")
        if self.emi is not None:
            check_amount("emi", self.emi)
        if self.instalments is not None:
            check_count("instalments", self.instalments, 1, MAX_INSTALMENTS)

    @property
    def then(self) -> Then:
        return Then.CHANGE_TENURE if self.emi else Then.CHANGE_EMI


Event = Prepayment | RateChange | Rescheduling


@dataclass(frozen=True, slots=True)
class Terms:
    """Instalment k falls k periods after `start_date`. Give `instalments`, `emi` or both."""

    principal: Paise
    annual_rate_pct: Decimal
    start_date: date
    instalments: int | None = None
    emi: Paise | None = None
    period_days: int | None = None
    disbursed_on: date | None = None
    due_day: int | None = None
    interest_only_periods: int = 0
    interest_deferred_periods: int = 0
    conventions: Conventions = Conventions()
    events: tuple[Event, ...] = ()

    def __post_init__(self) -> None:
        check_amount("principal", self.principal)
        check_rate("annual_rate_pct", self.annual_rate_pct)
        self._check_calendar()
        self._check_tenure()
        object.__setattr__(self, "events", tuple(self.events))
        if len(self.events) > MAX_EVENTS:
            raise TermsError("events", f"a loan can have at most {MAX_EVENTS}")

    def with_event(self, event: Event) -> Self:
        return replace(self, events=(*self.events, event))

    @property
    def interest_from(self) -> date:
        """The day the money went out. Interest runs from the day after."""
        return self.disbursed_on or self.start_date

    @property
    def moratorium(self) -> int:
        """How many instalments at the start repay no principal. The two kinds of moratorium overlap."""
        return max(self.interest_only_periods, self.interest_deferred_periods)

    @property
    def max_instalments(self) -> int:
        fit = MAX_YEARS * 365 // self.period_days if self.period_days else MAX_YEARS * 12
        return min(fit, MAX_INSTALMENTS)

    def due_date(self, n: int) -> date:
        if self.period_days:
            return date.fromordinal(self.start_date.toordinal() + n * self.period_days)
        return add_months(self.start_date, n, self.due_day)

    def _check_calendar(self) -> None:
        check_date("start_date", self.start_date)
        if self.period_days is not None:
            check_count("period_days", self.period_days, 1, MAX_PERIOD_DAYS)
        if self.due_day is not None:
            check_count("due_day", self.due_day, 1, 31)
            if self.period_days:
                raise TermsError("due_day", "applies to monthly loans, so it cannot go with period_days")
            if self.due_date(0) != self.start_date:
                raise TermsError("due_day", "must be the day of start_date, or a later day that its month lacks")
        if self.disbursed_on is not None:
            check_date("disbursed_on", self.disbursed_on)
            if self.disbursed_on >= self.due_date(1):
                raise TermsError("disbursed_on", f"must be before the first due date, {self.due_date(1)}")
            if (self.start_date - self.disbursed_on).days > MAX_PERIOD_DAYS:
                raise TermsError("disbursed_on", f"can be at most {MAX_PERIOD_DAYS} days before start_date")

    def _check_tenure(self) -> None:
        if self.instalments is None and self.emi is None:
            raise TermsError("instalments", "give instalments, emi or both")
        if self.instalments is not None:
            check_count("instalments", self.instalments, 1, self.max_instalments)
        if self.emi is not None:
            check_amount("emi", self.emi)
        longest = (self.instalments or self.max_instalments) - 1
        check_count("interest_only_periods", self.interest_only_periods, 0, longest)
        check_count("interest_deferred_periods", self.interest_deferred_periods, 0, longest)


def check_amount(field: str, amount: Paise, least: Paise = 1) -> None:
    if type(amount) is not int:
        raise TermsError(field, "must be a whole number of paise")
    if not least <= amount <= MAX_AMOUNT:
        raise TermsError(field, f"must be from {format_inr(least)} to {format_inr(MAX_AMOUNT)}")


def check_rate(field: str, pct: Decimal) -> None:
    if not isinstance(pct, Decimal) or not pct.is_finite():
        raise TermsError(field, "must be a finite decimal")
    if not 0 <= pct <= MAX_RATE_PCT:
        raise TermsError(field, f"must be from 0 to {MAX_RATE_PCT}")
    if decimal_places(pct) > MAX_RATE_PLACES:
        raise TermsError(field, f"can have at most {MAX_RATE_PLACES} decimal places")


def check_count(field: str, count: int, least: int, most: int) -> None:
    if type(count) is not int or not least <= count <= most:
        raise TermsError(field, f"must be a whole number from {least} to {most}")


def check_date(field: str, on: date) -> None:
    if type(on) is not date or not EARLIEST_DATE <= on <= LATEST_DATE:
        raise TermsError(field, f"must be a date from {EARLIEST_DATE} to {LATEST_DATE}")


def _check_event(event: Prepayment | RateChange) -> None:
    _settle_choice(event, "then", Then)
    if (event.on is None) == (event.n is None):
        raise TermsError("date", "place an event by its date or by instalment n, one of the two")
    if event.on is not None:
        check_date("date", event.on)
    if event.n is not None:
        check_count("n", event.n, 1, MAX_INSTALMENTS)
