"""Money as integer paise, and how Indian statements write it."""

from decimal import Decimal, InvalidOperation

Paise = int

PAISE_PER_RUPEE = 100
MAX_DIGITS = 30  # keeps "1e999999999" from becoming an integer that fills the memory


def to_paise(rupees: Decimal | str | int) -> Paise:
    """Convert exactly. Floats, fractions of a paisa and anything that is not a number raise ValueError."""
    if isinstance(rupees, bool) or not isinstance(rupees, Decimal | str | int):
        raise ValueError("an amount must be a decimal, a string or an integer")
    try:
        amount = Decimal(rupees)
    except InvalidOperation:
        raise ValueError("an amount must be a number, such as 50000.00") from None
    if not amount.is_finite():
        raise ValueError("an amount must be a finite number")
    if not amount:
        return 0
    if amount.adjusted() >= MAX_DIGITS:
        raise ValueError(f"an amount can have at most {MAX_DIGITS} digits")
    if decimal_places(amount) > 2:
        raise ValueError("an amount can have at most two decimal places")
    numerator, denominator = amount.as_integer_ratio()
    return numerator * PAISE_PER_RUPEE // denominator


def decimal_places(value: Decimal) -> int:
    """The places that a finite value needs, trailing zeros aside: 2 for 11.250."""
    _, digits, exponent = value.as_tuple()
    significant = bytes(digits).rstrip(b"\0")
    return max(0, len(significant) - len(digits) - int(exponent)) if significant else 0


def to_rupees(paise: Paise) -> Decimal:
    return Decimal(plain(paise))


def plain(paise: Paise) -> str:
    """For machines: "50000.00"."""
    rupees, rest = divmod(abs(paise), PAISE_PER_RUPEE)
    return f"{'-' if paise < 0 else ''}{rupees}.{rest:02d}"


def format_inr(paise: Paise, *, always_paise: bool = False) -> str:
    """For people: "₹4,28,592.64", or "₹50,000" when the amount is whole."""
    rupees, rest = divmod(abs(paise), PAISE_PER_RUPEE)
    digits = str(rupees)
    head, groups = digits[:-3], [digits[-3:]]
    while head:
        groups.insert(0, head[-2:])
        head = head[:-2]
    fraction = f".{rest:02d}" if rest or always_paise else ""
    return f"{'-' if paise < 0 else ''}₹{','.join(groups)}{fraction}"


def divide_half_up(numerator: int, denominator: int) -> int:
    """Divide by a positive number, with halves going away from zero."""
    if numerator < 0:
        return -divide_half_up(-numerator, denominator)
    return (2 * numerator + denominator) // (2 * denominator)


def percent_of(paise: Paise, pct: Decimal) -> Paise:
    numerator, denominator = pct.as_integer_ratio()
    return divide_half_up(paise * numerator, denominator * 100)


def format_pct(pct: Decimal) -> str:
    """Every digit and no trailing zeros: "11.25%", "18%"."""
    return f"{pct:.{decimal_places(pct)}f}%"
