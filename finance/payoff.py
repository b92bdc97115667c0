"""What it costs to close a loan on a day. Only the days used are charged."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from finance.money import Paise, percent_of
from finance.periods import period_of
from finance.position import position, unpaid_rows
from finance.schedule import Row, Schedule
from finance.terms import TermsError, check_rate
from finance.timeline import accrue, round_interest


@dataclass(frozen=True, slots=True)
class PayOff:
    principal: Paise
    interest: Paise
    total: Paise


@dataclass(frozen=True, slots=True)
class ForeclosureQuote:
    """total = principal + unpaid_interest + accrued_interest - interest_refund + charge + gst."""

    principal: Paise  # all of it, with the principal of unpaid instalments
    unpaid_interest: Paise  # the interest of instalments that are due and unpaid
    accrued_interest: Paise  # earned since the last due date, with any that a moratorium deferred
    days: int  # since the last due date, or since disbursal
    interest_refund: Paise  # for days not used, where instalments were paid ahead of their dates
    charge: Paise
    gst: Paise
    total: Paise


def pay_off(schedule: Schedule, on: date) -> PayOff:
    """With earlier instalments paid on time. On a due date, the pay-off takes the place of that day's instalment."""
    if not schedule.terms.interest_from <= on <= schedule.ends_on:
        raise TermsError("payoff_date", f"must be from {schedule.terms.interest_from} to {schedule.ends_on}")
    quote = foreclosure_quote(schedule, schedule.due_by(on - timedelta(days=1)), on, Decimal(0), Decimal(0))
    return PayOff(quote.principal, quote.total - quote.principal, quote.total)


def foreclosure_quote(
    schedule: Schedule, emis_paid: int, on: date, charge_pct: Decimal, gst_pct: Decimal
) -> ForeclosureQuote:
    """Being late adds no interest: penal and bounce charges are itemised by `overdue_dues`."""
    check_rate("charge_pct", charge_pct)
    check_rate("gst_pct", gst_pct)
    now = position(schedule, emis_paid, on)
    if now.closed:
        return ForeclosureQuote(0, 0, 0, 0, 0, 0, 0, 0)
    due = schedule.due_by(on)
    unpaid = sum(row.interest for row in unpaid_rows(schedule, emis_paid, on))
    accrued, days = _accrued(schedule, due, on)
    paid_ahead = sum(row.interest for row in schedule.rows[due:emis_paid])
    refund = min(max(0, paid_ahead - accrued), now.outstanding)
    accrued = max(0, accrued - paid_ahead)
    charge = percent_of(now.outstanding, charge_pct)
    gst = percent_of(charge, gst_pct)
    total = now.outstanding + unpaid + accrued - refund + charge + gst
    return ForeclosureQuote(now.outstanding, unpaid, accrued, days, refund, charge, gst, total)


def closed_on(schedule: Schedule, on: date) -> Schedule:
    """The loan as it ran, once paid off: the instalments due by that day, and a last row on it for the rest."""
    terms, due = schedule.terms, schedule.due_by(on)
    if due == schedule.instalments:
        return schedule
    now, next_row = position(schedule, due, on), schedule.rows[due]
    principal, (interest, _) = now.outstanding, _accrued(schedule, due, on)
    rows = list(schedule.rows[:due])
    opening = rows[-1].balance if rows else terms.principal
    payment, prepaid = principal + interest, opening - principal
    rows.append(
        Row(due + 1, on, opening, principal, interest, payment, 0, prepaid, now.annual_rate_pct, next_row.emi, 0)
    )
    return replace(
        schedule,
        rows=tuple(rows),
        # Until the broken period ends, its interest is part of the pay-off.
        broken_period_interest=schedule.broken_period_interest if on > terms.start_date else 0,
        changes=tuple(change for change in schedule.changes if change.on <= on),
    )


def _accrued(schedule: Schedule, due: int, on: date) -> tuple[Paise, int]:
    """Interest earned by `on` that none of the `due` instalments asked for, and the days of the open period."""
    terms = schedule.terms
    if due == schedule.instalments or on <= terms.interest_from:
        return 0, 0
    if due:
        row = schedule.rows[due - 1]
        since, balance, rate, deferred = row.due_date, row.balance, row.annual_rate_pct, row.deferred_interest
    else:
        since = terms.interest_from if on <= terms.start_date else max(terms.interest_from, terms.start_date)
        balance, rate, deferred = terms.principal, terms.annual_rate_pct, 0
    events = (change.placed for change in schedule.changes if change.placed.n == due + 1)
    interest = accrue(terms, due + 1 if period_of(terms, on) else 0, balance, rate, events, on)
    return deferred + round_interest(terms, interest), (on - since).days
