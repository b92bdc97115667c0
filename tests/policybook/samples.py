"""A policy and a loan to vary, one detail at a time."""

from datetime import date

from finance.calendar import add_months
from finance.money import to_paise
from policybook.parameters import Parameters, Policy
from policybook.rules import LoanFacts

TODAY = date(2026, 10, 5)


def policy(**changes):
    return Policy(1, date.min, Parameters(**changes))


def loan(rate_type="fixed", *, paid=12, unpaid=0, owes=2_00_000, months=48, prepaid_on=()):
    """EMIs fall on the first of the month, and the latest one fell due on 1 October 2026."""
    disbursed_on = add_months(date(2026, 10, 1), -(paid + unpaid))
    due_dates = tuple(add_months(disbursed_on, n) for n in range(1, months + 1))
    return LoanFacts(rate_type, to_paise(owes), paid, unpaid, disbursed_on, due_dates, tuple(prepaid_on))
