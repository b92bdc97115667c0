"""Whether a loan can be closed today, and at what rate of charge."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from policybook.clauses import Citation, Clause, Finding, cite_findings
from policybook.loan_facts import LoanFacts, RateType
from policybook.parameters import Parameters, Policy
from policybook.rules.early_repayment_charges import charges_clause, slabs_ahead
from policybook.rules.lock_in import LOCK_IN, lock_in_ends_on
from policybook.wording import counted


def _cooling_off_text(p: Parameters) -> str:
    return (
        f"Within {counted(p.cooling_off_days, 'day')} of disbursal you can leave the loan by repaying the principal "
        "and the interest for the days you used it. No lock-in or foreclosure charge applies in that time."
    )


COOLING_OFF = Clause(
    "POL-PL-010", "Cooling-off period", _cooling_off_text, free_of=lambda _: ("cooling_off",), about=("cooling_off",)
)


@dataclass(frozen=True)
class ForeclosureTerms:
    lock_in_ends_on: date | None  # only when refused
    cooling_off_ends_on: date | None  # its last day; only while it lasts
    charge_pct: Decimal  # of the outstanding principal
    gst_pct: Decimal
    next_slab_on: date | None  # when the charge next drops, if that is before the loan ends
    next_slab_pct: Decimal | None
    citations: tuple[Citation, ...]

    @property
    def allowed(self) -> bool:
        return self.lock_in_ends_on is None

    @property
    def cooling_off(self) -> bool:
        return self.cooling_off_ends_on is not None


def last_cooling_off_day(loan: LoanFacts, policy: Policy) -> date:
    return loan.disbursed_on + timedelta(days=policy.parameters.cooling_off_days)


def foreclosure_terms(loan: LoanFacts, policy: Policy, today: date) -> ForeclosureTerms:
    p = policy.parameters
    last_cooling_day = last_cooling_off_day(loan, policy)
    cooling_off = today <= last_cooling_day
    locked_until = None if cooling_off else lock_in_ends_on(loan, p, today)
    slabs = [] if cooling_off else slabs_ahead(loan, p)
    rates = [*(slab.charge_pct for slab in slabs), Decimal(0)]

    next_slab_on, next_slab_pct = None, None
    if slabs and (emis_needed := slabs[0].up_to_emis + 1) < len(loan.due_dates):
        next_slab_on, next_slab_pct = loan.will_have_paid_on(emis_needed, today), rates[1]

    if cooling_off:
        findings = [Finding(COOLING_OFF)]
    elif loan.rate_type is RateType.FIXED:
        findings = [Finding(charges_clause(loan)), Finding(LOCK_IN, blocks=locked_until is not None)]
    else:
        findings = [Finding(charges_clause(loan))]
    return ForeclosureTerms(
        lock_in_ends_on=locked_until,
        cooling_off_ends_on=last_cooling_day if cooling_off else None,
        charge_pct=rates[0],
        gst_pct=p.gst_pct,
        next_slab_on=next_slab_on,
        next_slab_pct=next_slab_pct,
        citations=cite_findings(policy, *findings),
    )
