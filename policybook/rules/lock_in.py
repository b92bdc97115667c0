"""How soon a fixed-rate loan may be repaid early."""

from datetime import date

from policybook.clauses import Clause
from policybook.loan_facts import LoanFacts, RateType
from policybook.parameters import Parameters
from policybook.wording import counted


def _lock_in_text(p: Parameters) -> str:
    if not p.lock_in_emis:
        return "There is no lock-in on part-prepayment or foreclosure, whether your rate is fixed or floating."
    return (
        f"You can part-prepay or foreclose a fixed-rate loan once you have paid {counted(p.lock_in_emis, 'EMI')}. "
        "A floating-rate loan has no lock-in."
    )


LOCK_IN = Clause(
    "POL-PL-001",
    "Lock-in",
    _lock_in_text,
    about=("lock_in", "when"),
    mentions=("prepayment", "foreclosure", "fixed"),
)


def lock_in_ends_on(loan: LoanFacts, p: Parameters, today: date) -> date | None:
    """None if the loan is not locked in."""
    if loan.rate_type is RateType.FIXED and loan.emis_paid < p.lock_in_emis:
        return loan.will_have_paid_on(p.lock_in_emis, today)
    return None
