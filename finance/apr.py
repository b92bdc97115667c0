"""The annual percentage rate of a Key Facts Statement."""

from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal, localcontext

from finance.emi import PRECISE, opening_payment
from finance.money import Paise, format_inr
from finance.periods import nominal_period
from finance.schedule import Schedule, build_schedule
from finance.terms import Terms, TermsError, check_amount

_TOLERANCE = Decimal("1e-16")


@dataclass(frozen=True, slots=True)
class Apr:
    net_disbursed: Paise
    apr_pct: Decimal  # to two places


def apr(terms: Terms, upfront_fees: Paise) -> Apr:
    """The IRR of a period times the periods in a year, for the loan as signed: events play no part."""
    check_amount("upfront_fees", upfront_fees, least=0)
    if upfront_fees >= terms.principal:
        raise TermsError("upfront_fees", f"must be less than the principal, {format_inr(terms.principal)}")
    net = terms.principal - upfront_fees
    schedule = build_schedule(replace(terms, events=()))
    first_due, period = terms.due_date(1), nominal_period(terms)
    with localcontext(PRECISE):
        first_days = (first_due - max(terms.interest_from, terms.start_date)).days
        first_share = Decimal(first_days) / (first_due - terms.start_date).days
        pct = _irr(net, _payments(schedule), first_share) * 100 * period.denominator / period.numerator
        # The search ends a hair to one side of the root, which must not decide a tie such as 10.125.
        return Apr(net, pct.quantize(Decimal("1e-9")).quantize(Decimal("0.01"), ROUND_HALF_UP))


def _payments(schedule: Schedule) -> list[Decimal]:
    """The unrounded EMI where the loan is level; what the rows really ask for where it is not."""
    terms = schedule.terms
    payments = [Decimal(row.payment) for row in schedule.rows]
    if terms.emi or terms.instalments is None or terms.interest_from > terms.start_date:
        return payments
    level = [opening_payment(terms, schedule.periods, terms.instalments)] * (terms.instalments - terms.moratorium)
    if terms.moratorium:
        level[0] += schedule.rows[terms.moratorium - 1].deferred_interest
    return payments[: terms.moratorium] + level


def _irr(net: Paise, payments: list[Decimal], first_share: Decimal) -> Decimal:
    def repays_more(rate: Decimal) -> bool:
        value = Decimal(0)
        for payment in reversed(payments):
            value = payment + value / (1 + rate)
        return value / (1 + rate * first_share) > net

    low, high = Decimal(0), Decimal(1)
    while repays_more(high):
        low, high = high, high * 2
    while high - low > _TOLERANCE:
        middle = (low + high) / 2
        low, high = (middle, high) if repays_more(middle) else (low, middle)
    return low
