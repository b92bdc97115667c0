"""How long a borrower has to dispute a payment, and how long the lender has to answer."""

from dataclasses import dataclass
from datetime import date, timedelta

from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy
from policybook.wording import counted
from policybook.working_days import add_working_days


def _dispute_text(p: Parameters) -> str:
    outcome = "is reversed" if p.technical_bounce_reversed else "is not reversed automatically"
    return (
        f"You can dispute a payment within {counted(p.payment_dispute_days, 'day')} of its date, and we resolve the "
        f"dispute within {counted(p.payment_dispute_working_days, 'working day')}. "
        f"A charge for a bounce caused by a technical fault {outcome}. Each payment can be disputed once."
    )


PAYMENT_DISPUTES = Clause(
    "POL-PL-008",
    "Payment disputes",
    _dispute_text,
    about=("dispute", "technical"),
    mentions=("bounce", "resolution"),
)


@dataclass(frozen=True)
class DisputeTerms:
    allowed: bool
    last_day: date
    resolve_by: date  # if raised today
    citations: tuple[Citation, ...]


def dispute_terms(payment_on: date, policy: Policy, today: date) -> DisputeTerms:
    p = policy.parameters
    last_day = payment_on + timedelta(days=p.payment_dispute_days)
    too_late = today > last_day
    return DisputeTerms(
        allowed=not too_late,
        last_day=last_day,
        resolve_by=add_working_days(today, p.payment_dispute_working_days),
        citations=(PAYMENT_DISPUTES.cite(policy, blocks=too_late),),
    )
