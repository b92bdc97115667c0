"""Money in the currency that it was named in. Nothing is ever converted."""

from finance.money import PAISE_PER_RUPEE, format_inr

RUPEES = "INR"
SIGNS = {"USD": "$", "GBP": "£", "EUR": "€", "JPY": "¥", "AUD": "A$", "CAD": "C$", "SGD": "S$", "HKD": "HK$"}
# They have no coin below the unit.
WHOLE_UNITS = frozenset({"JPY"})


def sign_of(currency: str) -> str:
    return SIGNS.get(currency, f"{currency} ")


def format_money(hundredths: int, currency: str) -> str:
    """For people: "₹2,50,000", "$250,000", "AED 1,498.88"."""
    if currency == RUPEES:
        return format_inr(hundredths)
    units, rest = divmod(abs(hundredths), PAISE_PER_RUPEE)
    return f"{'-' if hundredths < 0 else ''}{sign_of(currency)}{units:,}{f'.{rest:02d}' if rest else ''}"
