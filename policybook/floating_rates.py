"""The one thing that a policy owner cannot decide: floating-rate loans have no lock-in and no charge for repaying."""

from collections.abc import Mapping

from policybook.loan_facts import RateType

REASONS = {
    "lock_in_covers": (
        "A floating-rate loan cannot have a lock-in. The RBI's rules forbid one on an individual's personal borrowing, "
        "and POL-PL-001 promises there is none. The lock-in can apply to fixed-rate loans only."
    ),
    "charges_cover": (
        "A floating-rate loan cannot be charged for a part-prepayment or a foreclosure. The RBI's rules forbid it on "
        "an individual's personal borrowing, and POL-PL-003 promises there is none. "
        "These charges can apply to fixed-rate loans only."
    ),
}


def objection_to(name: str, value: object) -> str | None:
    """Why a setting is refused, if it asks for either. It need not be a real parameter: none exists for this."""
    name = name.lower()
    named = value if isinstance(value, list | tuple) else [value]
    floating = RateType.FLOATING in name or any(RateType.FLOATING in str(item).lower() for item in named)
    if floating and "lock" in name:
        return REASONS["lock_in_covers"]
    if floating and any(word in name for word in ("charge", "foreclos", "slab", "fee", "penalt")):
        return REASONS["charges_cover"]
    return None


def first_objection(changes: Mapping[str, object]) -> str | None:
    return next(filter(None, (objection_to(name, value) for name, value in changes.items())), None)
