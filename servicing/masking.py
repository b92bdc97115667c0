"""Hides contact details and account numbers in free text. Pure."""

import re

from servicing.redaction.text import shortened

GAP = r"[ \-.]?"
PATTERNS = {
    "address": r"(?<![\w.+\-])[\w.+\-]+@[\w\-]+(?:\.[\w\-]+)*",
    "card number": r"(?<!\d)\d{4}(?:[ \-]\d{4}){2,3}(?:[ \-]\d{1,3})?(?!\d)|(?<!\d)\d{4}[ \-]\d{6}[ \-]\d{5}(?!\d)",
    "phone number": rf"\+\d(?:{GAP}\d){{7,14}}|(?<![\d,])0?[6-9६-९]\d(?:{GAP}\d){{8}}(?![\d]|,\d)"
    r"|(?<!\d)\(?0\d{2,4}\)?[ \-]\d{3,4}[ \-]?\d{3,4}(?!\d)",
    # Nine digits is the shortest bank account number. An amount that large is written with commas or in crore.
    "account number": r"(?<!\d)\d{9,}",
    "PAN": r"\b[A-Za-z]{5}\d{4}[A-Za-z]\b",
}
PERSONAL = re.compile("|".join(f"({pattern})" for pattern in PATTERNS.values()))
NAMES = list(PATTERNS)


def masked(text: str) -> str:
    # Last, for the account numbers that are spelt in words or oddly spaced.
    return shortened(PERSONAL.sub(lambda found: f"({NAMES[(found.lastindex or 1) - 1]} hidden)", text))
