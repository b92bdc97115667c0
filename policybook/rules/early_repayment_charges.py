"""What a part-prepayment or a foreclosure costs, by rate type."""

from collections.abc import Iterator
from decimal import Decimal

from finance.money import format_pct
from policybook.clauses import Clause
from policybook.loan_facts import LoanFacts, RateType
from policybook.parameters import ForeclosureSlab, Parameters
from policybook.wording import counted

FLOATING_RATE_CHARGES = Clause(
    "POL-PL-003",
    "No charge on floating-rate loans",
    lambda _: "There is no charge for part-prepaying or foreclosing a floating-rate loan.",
    free_of=lambda _: ("prepayment", "foreclosure"),
    about=("floating", "charge", "foreclosure", "prepayment"),
)


def _slab_text(slab: ForeclosureSlab) -> str:
    if not slab.up_to_emis:
        return "before any EMI is paid"
    return f"with up to {counted(slab.up_to_emis, 'EMI')} paid"


def _fixed_rate_text(p: Parameters) -> str:
    if p.prepayment_charge_pct:
        text = f"On a fixed-rate loan, a part-prepayment costs {format_pct(p.prepayment_charge_pct)} of the amount."
    else:
        text = "On a fixed-rate loan, there is no charge for a part-prepayment."
    if p.foreclosure_slabs:
        first, *later = p.foreclosure_slabs
        text += f" Foreclosure costs {format_pct(first.charge_pct)} of the outstanding principal {_slab_text(first)}"
        text += "".join(f", then {format_pct(slab.charge_pct)} {_slab_text(slab)}" for slab in later)
        text += ", and nothing after that."
    else:
        text += " There is no charge for foreclosure."
    if p.gst_pct and (p.prepayment_charge_pct or p.foreclosure_slabs):
        text += f" GST of {format_pct(p.gst_pct)} is added to the charge."
    return text


def _free_at_a_fixed_rate(p: Parameters) -> Iterator[str]:
    if not p.prepayment_charge_pct:
        yield "prepayment"
    if not p.foreclosure_slabs:
        yield "foreclosure"


FIXED_RATE_CHARGES = Clause(
    "POL-PL-004",
    "Charges on fixed-rate loans",
    _fixed_rate_text,
    free_of=_free_at_a_fixed_rate,
    about=("fixed", "charge", "foreclosure", "prepayment", "gst"),
)


def charges_clause(loan: LoanFacts) -> Clause:
    return FIXED_RATE_CHARGES if loan.rate_type is RateType.FIXED else FLOATING_RATE_CHARGES


def prepayment_charge_pct(loan: LoanFacts, p: Parameters) -> Decimal:
    return p.prepayment_charge_pct if loan.rate_type is RateType.FIXED else Decimal(0)


def slabs_ahead(loan: LoanFacts, p: Parameters) -> list[ForeclosureSlab]:
    """The slab that the loan is in, then those still to come. Empty when foreclosure is free."""
    if loan.rate_type is RateType.FLOATING:
        return []
    return [slab for slab in p.foreclosure_slabs if loan.emis_paid <= slab.up_to_emis]
