"""How much can be lent against gold."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from finance.money import PAISE_PER_RUPEE, Paise, format_pct
from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy
from policybook.wording import rupees

PURE_CARAT = 24


def _gold_text(p: Parameters) -> str:
    return (
        f"Pure gold is valued at {rupees(p.gold_price_rupees)} a gram, and other gold in proportion to its carat. "
        f"A gold loan can be at most {format_pct(p.gold_ltv_pct)} of that value."
    )


GOLD_LOANS = Clause("POL-GL-001", "Gold loans", _gold_text, about=("gold",))


@dataclass(frozen=True)
class GoldTerms:
    # Both are whole rupees, rounded down.
    value: Paise
    max_loan: Paise
    ltv_pct: Decimal
    allowed: bool
    citations: tuple[Citation, ...]


def gold_terms(grams: Decimal, carat: int, wanted: Paise | None, policy: Policy) -> GoldTerms:
    p = policy.parameters
    worth = Fraction(grams) * carat * p.gold_price_rupees / PURE_CARAT
    max_loan = int(worth * Fraction(p.gold_ltv_pct) / 100) * PAISE_PER_RUPEE
    allowed = wanted is None or wanted <= max_loan
    citation = GOLD_LOANS.cite(policy, blocks=not allowed)
    return GoldTerms(int(worth) * PAISE_PER_RUPEE, max_loan, p.gold_ltv_pct, allowed, (citation,))
