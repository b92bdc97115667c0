"""Parameter values as a policy owner types and reads them."""

from policybook.floating_rates import objection_to
from policybook.parameters import ForeclosureSlab

NOTHING = "none"


def read_value(name: str, text: str) -> object:
    """Splits the list parameters into their items. `Parameters` converts and checks every value."""
    if objection := objection_to(name, text):
        raise ValueError(objection)
    items = [] if text.strip().lower() == NOTHING else [item.strip() for item in text.split(",")]
    if name == "prepayment_limits_cover":
        return items
    if name == "foreclosure_slabs":
        if any(item.count(":") != 1 for item in items):
            raise ValueError(f"{name}: write each slab as EMIS:PERCENT, as in 23:4,35:2, or write {NOTHING}.")
        return [dict(zip(("up_to_emis", "charge_pct"), item.split(":"), strict=True)) for item in items]
    return text.strip()


def write_value(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ",".join(map(write_value, value)) or NOTHING
        case ForeclosureSlab():
            return f"{value.up_to_emis}:{value.charge_pct}"
    return str(value)
