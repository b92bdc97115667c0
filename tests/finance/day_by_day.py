"""A slow second opinion: interest one day at a time, in exact fractions, sharing no arithmetic with the engine."""

from calendar import isleap, monthrange
from datetime import date, timedelta
from fractions import Fraction
from math import ceil, floor

from finance.terms import Prepayment, RateChange

DAY = timedelta(1)


def due_date(terms, n):
    if terms.period_days:
        return terms.start_date + n * terms.period_days * DAY
    year, month = terms.start_date.year, terms.start_date.month + n
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    return date(year, month, min(terms.start_date.day, monthrange(year, month)[1]))


def days_of(terms, n):
    """Period 0 is the broken period."""
    after = max(due_date(terms, n - 1), terms.interest_from) if n else terms.interest_from
    return [after + DAY * (i + 1) for i in range((due_date(terms, n) - after).days)]


def share_of_year(terms, n, day):
    match terms.conventions.day_count if n else "act/365":
        case "periodic" if not terms.period_days:
            return Fraction(1, 12 * (due_date(terms, n) - due_date(terms, n - 1)).days)
        case "act/360":
            return Fraction(1, 360)
        case "act/act":
            return Fraction(1, 366 if isleap(day.year) else 365)
    return Fraction(1, 365)


def rate_on(terms, day):
    rate, since = terms.annual_rate_pct, date.min
    for event in terms.events:
        if isinstance(event, RateChange):
            first_day = event.on or days_of(terms, event.n)[0]
            if since <= first_day <= day:
                rate, since = event.annual_rate_pct, first_day
    return Fraction(rate) / 100


def prepaid_by(terms, day):
    prepayments = (event for event in terms.events if isinstance(event, Prepayment))
    return sum(event.amount for event in prepayments if (event.on or due_date(terms, event.n)) <= day)


def interest(schedule, n, until=date.max):
    """What period n earns up to a day, taking from the schedule only the principal that earlier rows repaid."""
    terms = schedule.terms
    owed = terms.principal - sum(row.principal for row in schedule.rows if row.n < n)
    exact = sum(
        (owed - prepaid_by(terms, day - DAY)) * rate_on(terms, day) * share_of_year(terms, n, day)
        for day in days_of(terms, n)
        if day <= until
    )
    return rounded(exact, terms.conventions.interest_step, "half_up")


def opening_emi(terms):
    """The payment that leaves nothing, found by growing the debt and a stream of ones side by side."""
    rate = Fraction(terms.annual_rate_pct) / 100
    debt, ones = Fraction(terms.principal), Fraction(0)
    for n in range(terms.moratorium + 1, terms.instalments + 1):
        if terms.conventions.emi_basis == "actual_periods":
            years = sum(share_of_year(terms, n, day) for day in days_of(terms, n))
        elif terms.period_days:
            years = Fraction(terms.period_days, 360 if terms.conventions.day_count == "act/360" else 365)
        else:
            years = Fraction(1, 12)
        debt, ones = debt * (1 + rate * years), ones * (1 + rate * years) + 1
    return rounded(debt / ones, terms.conventions.emi_step, terms.conventions.emi_rounding)


def rounded(paise, step, mode):
    step = int(Fraction(step.value) * 100)
    steps = Fraction(paise) / step
    return {"half_up": floor(steps + Fraction(1, 2)), "ceiling": ceil(steps), "half_even": round(steps)}[mode] * step
