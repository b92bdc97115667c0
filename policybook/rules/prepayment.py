"""Whether a part-prepayment is allowed, within what limits, and at what cost."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum

from finance.calendar import financial_year
from finance.money import PAISE_PER_RUPEE, Paise, format_pct, percent_of, to_paise
from policybook.clauses import Citation, Clause, Finding, cite_findings
from policybook.loan_facts import LoanFacts, RateType
from policybook.parameters import Parameters, Policy, PrepaymentOption
from policybook.rules.early_repayment_charges import charges_clause, prepayment_charge_pct
from policybook.rules.lock_in import LOCK_IN, lock_in_ends_on
from policybook.wording import counted, listed, rupees


def _limits_text(p: Parameters) -> str:
    always = (
        "Any EMI that has fallen due must be paid first. After an EMI is paid early, a part-prepayment waits until its "
        "due date. Repaying the whole balance counts as foreclosure."
    )
    if not p.prepayment_limits_cover:
        return f"You can make a part-prepayment of any size, as often as you like. {always}"
    sizes = [f"at least {rupees(p.prepayment_min_rupees)}"] if p.prepayment_min_rupees else []
    sizes.append(f"at most {format_pct(p.prepayment_max_pct)} of the outstanding principal")
    exempt = "".join(
        f"These limits do not apply to a {rate_type}-rate loan. "
        for rate_type in RateType
        if rate_type not in p.prepayment_limits_cover
    )
    return (
        f"A part-prepayment must be {listed(sizes)}, rounded down to the rupee. "
        f"You can make {counted(p.prepayments_per_year, 'part-prepayment')} in a financial year (April to March). "
        f"{exempt}{always}"
    )


PREPAYMENT_LIMITS = Clause(
    "POL-PL-002", "Part-prepayment limits", _limits_text, about=("prepayment", "limit"), mentions=("year",)
)


def _effect_text(p: Parameters) -> str:
    shorter, lower = "your EMI and shortens the loan", "your tenure and lowers the EMI"
    default, other = (shorter, lower) if p.prepayment_default == "keep_emi" else (lower, shorter)
    return f"By default a part-prepayment keeps {default}. If you prefer, it keeps {other} instead."


PREPAYMENT_EFFECT = Clause(
    "POL-PL-007", "After a part-prepayment", _effect_text, about=("prepayment", "tenure", "choice"), mentions=("emi",)
)


class Obstacle(StrEnum):
    LOCK_IN = "lock_in"
    EMI_UNPAID = "emi_unpaid"
    EMI_PAID_AHEAD = "emi_paid_ahead"
    YEARLY_LIMIT = "yearly_limit"
    TOO_SMALL_A_BALANCE = "too_small_a_balance"
    BELOW_MINIMUM = "below_minimum"
    ABOVE_MAXIMUM = "above_maximum"


@dataclass(frozen=True)
class PrepaymentTerms:
    obstacles: tuple[Obstacle, ...]  # those that no other amount would cure come first
    min_allowed: Paise
    max_allowed: Paise  # under `min_allowed` with TOO_SMALL_A_BALANCE, when the way out is foreclosure
    lock_in_ends_on: date | None  # only with LOCK_IN
    next_allowed_on: date | None  # only with YEARLY_LIMIT or EMI_PAID_AHEAD
    charge_pct: Decimal
    charge: Paise
    gst_pct: Decimal
    gst: Paise
    default_option: PrepaymentOption
    citations: tuple[Citation, ...]

    @property
    def allowed(self) -> bool:
        return not self.obstacles


def prepayment_terms(loan: LoanFacts, amount: Paise | None, policy: Policy, today: date) -> PrepaymentTerms:
    """With no amount, says whether any prepayment is possible today; `charge` and `gst` are then zero."""
    p = policy.parameters
    smallest, largest = _allowed_range(loan, p)
    locked_until = lock_in_ends_on(loan, p, today)
    limited_until = _yearly_limit_ends_on(loan, p, today)
    # A prepayment before then would change an instalment that is already settled.
    paid_until = next((day for day in loan.due_dates[: loan.emis_paid][-1:] if day > today), None)
    next_allowed_on = max(filter(None, (limited_until, paid_until)), default=None)
    any_fits = smallest <= largest
    checks = {
        Obstacle.LOCK_IN: locked_until is not None,
        Obstacle.EMI_UNPAID: loan.emis_unpaid > 0,
        Obstacle.EMI_PAID_AHEAD: paid_until is not None,
        Obstacle.YEARLY_LIMIT: limited_until is not None,
        Obstacle.TOO_SMALL_A_BALANCE: not any_fits,
        Obstacle.BELOW_MINIMUM: any_fits and amount is not None and amount < smallest,
        Obstacle.ABOVE_MAXIMUM: any_fits and amount is not None and amount > largest,
    }
    obstacles = tuple(obstacle for obstacle, applies in checks.items() if applies)
    findings = [Finding(LOCK_IN, blocks=checks[Obstacle.LOCK_IN])] if loan.rate_type is RateType.FIXED else []
    findings += [
        Finding(PREPAYMENT_LIMITS, blocks=any(obstacle is not Obstacle.LOCK_IN for obstacle in obstacles)),
        Finding(charges_clause(loan)),
        Finding(PREPAYMENT_EFFECT),
    ]
    charge_pct = prepayment_charge_pct(loan, p)
    charge = percent_of(max(amount or 0, 0), charge_pct)
    return PrepaymentTerms(
        obstacles=obstacles,
        min_allowed=smallest,
        max_allowed=largest,
        lock_in_ends_on=locked_until,
        next_allowed_on=next_allowed_on,
        charge_pct=charge_pct,
        charge=charge,
        gst_pct=p.gst_pct,
        gst=percent_of(charge, p.gst_pct),
        default_option=p.prepayment_default,
        citations=cite_findings(policy, *findings),
    )


def _allowed_range(loan: LoanFacts, p: Parameters) -> tuple[Paise, Paise]:
    # Even with no limits some principal must remain, or a prepayment would be a way round the foreclosure charge.
    smallest, largest = PAISE_PER_RUPEE, max(loan.outstanding - 1, 0)
    if loan.rate_type in p.prepayment_limits_cover:
        smallest = max(smallest, to_paise(p.prepayment_min_rupees))
        largest = min(largest, int(loan.outstanding * p.prepayment_max_pct / 100))
    return smallest, largest - largest % PAISE_PER_RUPEE


def _yearly_limit_ends_on(loan: LoanFacts, p: Parameters, today: date) -> date | None:
    year = financial_year(today)
    made = sum(financial_year(day) == year for day in loan.prepayment_dates)
    if loan.rate_type in p.prepayment_limits_cover and made >= p.prepayments_per_year:
        return year.end + timedelta(days=1)
    return None
