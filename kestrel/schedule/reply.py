"""Everything that a schedule request asked for, computed."""

from dataclasses import dataclass, replace

from finance.apr import Apr, apr
from finance.money import Paise
from finance.payoff import PayOff, pay_off
from finance.schedule import Schedule, build_schedule
from kestrel.schedule.request import ScheduleRequest


@dataclass(frozen=True, slots=True)
class Saving:
    """Against the loan without its events. A rate rise makes these negative."""

    interest: Paise
    instalments: int


@dataclass(frozen=True, slots=True)
class Reply:
    schedule: Schedule
    broken_period_interest: Paise | None
    saving: Saving | None
    apr: Apr | None
    payoff: PayOff | None


def answer(request: ScheduleRequest) -> Reply:
    terms = request.terms()
    schedule = build_schedule(terms)
    return Reply(
        schedule=schedule,
        broken_period_interest=schedule.broken_period_interest if terms.interest_from < terms.start_date else None,
        saving=_saving(schedule) if terms.events else None,
        apr=None if request.upfront_fees is None else apr(terms, request.upfront_fees),
        payoff=None if request.payoff_date is None else pay_off(schedule, request.payoff_date),
    )


def _saving(schedule: Schedule) -> Saving:
    signed = build_schedule(replace(schedule.terms, events=()))
    return Saving(schedule.interest_saved_against(signed), signed.instalments - schedule.instalments)
