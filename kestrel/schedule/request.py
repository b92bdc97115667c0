"""A schedule request, read strictly: whatever is refused is refused by name."""

import json
import re
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError, model_validator
from pydantic_core import ErrorDetails

from finance.money import Paise, decimal_places, to_paise
from finance.terms import (
    MAX_EVENTS,
    Conventions,
    DayCount,
    EmiBasis,
    Event,
    Prepayment,
    RateChange,
    Rounding,
    Step,
    Terms,
    TermsError,
    Then,
)

MAX_REQUEST_BYTES = 256 * 1024
_NUMBER = re.compile(r"[+-]?([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})([eE][+-]?[0-9]{1,2})?")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_FAULTS_SHOWN = 10


class RequestError(ValueError):
    """A request that cannot be read, with a line for each fault."""


def _number(value: object) -> Decimal:
    if not isinstance(value, str) or not _NUMBER.fullmatch(value.strip()):
        raise ValueError("must be a plain number, such as 1250 or 10.5, with no commas or symbols")
    return Decimal(value) or Decimal(0)  # "-0" is zero


def _count(value: object) -> int:
    number = _number(value)
    if decimal_places(number):
        raise ValueError("must be a whole number")
    return int(number)


def _amount(value: object) -> Paise:
    return to_paise(_number(value))


def _date(value: object) -> date:
    if not isinstance(value, str) or not _ISO_DATE.fullmatch(value.strip()):
        raise ValueError("must be a date written as YYYY-MM-DD")
    return date.fromisoformat(value.strip())


Amount = Annotated[Paise, PlainValidator(_amount)]
Rate = Annotated[Decimal, PlainValidator(_number)]
Count = Annotated[int, PlainValidator(_count)]
Day = Annotated[date, PlainValidator(_date)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            raise ValueError("must be a JSON object")
        return {name: value for name, value in fields.items() if value is not None or name not in cls.model_fields}


class _EventRequest(_Strict):
    then: Then
    date: Day | None = None
    n: Count | None = None


class PrepaymentRequest(_EventRequest):
    type: Literal["prepayment"]
    amount: Amount

    def event(self) -> Event:
        return Prepayment(self.amount, self.then, self.date, self.n)


class RateChangeRequest(_EventRequest):
    type: Literal["rate_change"]
    annual_rate_pct: Rate

    def event(self) -> Event:
        return RateChange(self.annual_rate_pct, self.then, self.date, self.n)


class ScheduleRequest(_Strict):
    """Numbers come in as text, so that no float ever holds one. The descriptions are the flags' help."""

    principal: Amount = Field(description="the amount lent, in rupees")
    annual_rate_pct: Rate = Field(description="the yearly rate, such as 10.5")
    start_date: Day = Field(description="YYYY-MM-DD; instalment k falls k periods later (with flags: today)")
    instalments: Count | None = Field(None, description="how many; derived from the EMI if left out")
    emi: Amount | None = Field(None, description="the level payment; derived from the instalments if left out")
    period_days: Count | None = Field(None, description="a period other than a month")
    due_day: Count | None = Field(None, description="the due day, where the month of the start date is too short")
    disbursed_on: Day | None = Field(None, description="if not the start date: a short or a broken first period")
    interest_only_periods: Count = Field(0, description="opening instalments that pay only interest")
    interest_deferred_periods: Count = Field(0, description="opening instalments that pay nothing")
    day_count: DayCount = Field(DayCount.PERIODIC, description=", ".join(DayCount))
    emi_basis: EmiBasis = Field(EmiBasis.ANNUITY, description=", ".join(EmiBasis))
    emi_step: Step = Field(Step.PAISA, description=", ".join(Step))
    emi_rounding: Rounding = Field(Rounding.HALF_UP, description=", ".join(Rounding))
    interest_step: Step = Field(Step.PAISA, description=", ".join(Step))
    upfront_fees: Amount | None = Field(None, description="asks for the APR")
    payoff_date: Day | None = Field(None, description="asks for a pay-off on that day")
    events: list[Annotated[PrepaymentRequest | RateChangeRequest, Field(discriminator="type")]] = Field(
        default_factory=list, max_length=MAX_EVENTS
    )

    def terms(self) -> Terms:
        events = []
        for index, event in enumerate(self.events):
            try:
                events.append(event.event())
            except TermsError as error:
                raise TermsError(f"events[{index}].{error.field}", error.reason) from None
        return Terms(
            principal=self.principal,
            annual_rate_pct=self.annual_rate_pct,
            start_date=self.start_date,
            instalments=self.instalments,
            emi=self.emi,
            period_days=self.period_days,
            disbursed_on=self.disbursed_on,
            due_day=self.due_day,
            interest_only_periods=self.interest_only_periods,
            interest_deferred_periods=self.interest_deferred_periods,
            conventions=Conventions(
                self.day_count, self.emi_basis, self.emi_step, self.emi_rounding, self.interest_step
            ),
            events=tuple(events),
        )


def read_json(raw: bytes) -> ScheduleRequest:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if len(raw) > MAX_REQUEST_BYTES:
        raise RequestError(f"the request is larger than the limit of {MAX_REQUEST_BYTES // 1024} KiB")
    if not raw.strip():
        raise RequestError("no request: send JSON on standard input, or use the flags in --help")
    try:
        fields = json.loads(raw, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_each_once)
    except json.JSONDecodeError as error:
        raise RequestError(f"the request is not JSON: {error}") from None
    except UnicodeDecodeError:
        raise RequestError("the request is not text in UTF-8 or UTF-16") from None
    except RecursionError:
        raise RequestError("the request is nested too deeply") from None
    return read_fields(fields)


def read_fields(fields: object) -> ScheduleRequest:
    try:
        return ScheduleRequest.model_validate(fields)
    except ValidationError as error:
        raise RequestError("\n".join(map(_describe, error.errors()[:_FAULTS_SHOWN]))) from None


def _each_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise RequestError(f"{_printable(name)}: is given twice")
        fields[name] = value
    return fields


def _describe(fault: ErrorDetails) -> str:
    place = list(fault["loc"])
    if len(place) > 1:
        place[:3] = [f"{place[0]}[{place[1]}]"]  # the third part is only the event's type
    name = ".".join(_printable(str(part)) for part in place) or "the request"
    context = fault.get("ctx", {})
    match fault["type"]:
        case "missing":
            return f"{name}: is required"
        case "extra_forbidden":
            return f"{name}: is not a known field"
        case "value_error":
            return f"{name}: {context['error']}"
        case "enum":
            return f"{name}: must be {context['expected']}"
        case "union_tag_invalid" | "union_tag_not_found":
            return f"{name}.type: must be 'prepayment' or 'rate_change'"
        case "too_long":
            return f"{name}: a loan can have at most {MAX_EVENTS}"
    return f"{name}: {fault['msg']}"


def _printable(name: str) -> str:
    """A field's name goes to a terminal, so control characters stay escaped."""
    return json.dumps(name[:60])[1:-1]
