"""The level payment that clears a balance."""

from decimal import ROUND_CEILING, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal, localcontext
from fractions import Fraction

from finance.money import Paise
from finance.periods import Periods, nominal_period
from finance.terms import Conventions, EmiBasis, Rounding, Terms
from finance.timeline import accrue

PRECISE = Context(prec=70)
# Far below a paisa and far above the working error: an EMI that is exactly on a tie or a step stays on it.
_SNAP = Decimal("1e-30")
_MODES = {Rounding.HALF_UP: ROUND_HALF_UP, Rounding.CEILING: ROUND_CEILING, Rounding.HALF_EVEN: ROUND_HALF_EVEN}


def level_payment(
    terms: Terms,
    periods: Periods,
    balance: Paise,
    rate: Decimal,
    first: int,
    last: int,
    interest: Fraction | None = None,
) -> Decimal:
    """The unrounded payment, in paise, for instalments `first` to `last`.

    `interest` is what period `first` really earns, for when it is not a plain whole period.
    """
    with localcontext(PRECISE):
        if interest is None:
            return balance / _present_value(terms, periods, rate, first, last)
        owed = balance + Decimal(interest.numerator) / interest.denominator
        return owed / (1 + _present_value(terms, periods, rate, first + 1, last))


def opening_payment(terms: Terms, periods: Periods, instalments: int) -> Decimal:
    """The unrounded payment of the loan as it was signed."""
    first, interest = terms.moratorium + 1, None
    if first == 1 and terms.conventions.emi_basis is EmiBasis.ACTUAL_PERIODS:
        interest = accrue(terms, 1, terms.principal, terms.annual_rate_pct, (), periods.due_dates[1])
    return level_payment(terms, periods, terms.principal, terms.annual_rate_pct, first, instalments, interest)


def round_emi(conventions: Conventions, payment: Decimal) -> Paise:
    """Never less than one step: an EMI of nothing would repay nothing."""
    step = conventions.emi_step.paise
    with localcontext(PRECISE):
        steps = (payment / step).quantize(_SNAP).to_integral_value(_MODES[conventions.emi_rounding])
    return max(1, int(steps)) * step


def _present_value(terms: Terms, periods: Periods, rate: Decimal, first: int, last: int) -> Decimal:
    """What one paisa at each of the instalments `first` to `last` is worth when period `first` opens."""
    count = last - first + 1
    if not rate:
        return Decimal(count)
    if terms.conventions.emi_basis is EmiBasis.ANNUITY:
        period = nominal_period(terms)
        per_period = rate * period.numerator / (100 * period.denominator)
        return (1 - (1 + per_period) ** -count) / per_period
    per_weight = rate / (100 * periods.year)
    value = Decimal(0)
    for weight in reversed(periods.weights[first : last + 1]):
        value = (1 + value) / (1 + per_weight * weight)
    return value
