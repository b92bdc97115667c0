"""A merchant chooses its own name, so the name is cut down to one that cannot pose as our words or figures."""

import unicodedata

from finance.words.figures import Kind, find_figures

LONGEST = 40
KEPT_SIGNS = frozenset("&'.,-/*#")
UNNAMED = "Unnamed merchant"


def merchant_name(description: str) -> str:
    """ "₹99 Store" becomes "99 Store": the guard refuses an amount of money inside free text."""
    kept = (sign if sign in KEPT_SIGNS or unicodedata.category(sign)[0] in "LMN" else " " for sign in description)
    name = " ".join("".join(kept).split())[:LONGEST]
    # Without one amount, its neighbours may read as another.
    while money := next((figure for figure in find_figures(name) if figure.kind is Kind.MONEY), None):
        digits = "".join(sign for sign in name[money.start : money.end] if sign.isdigit())
        bare = f"{name[: money.start]}{digits}{name[money.end :]}"
        name = " ".join((bare if bare != name else name[: money.start] + name[money.end :]).split())
    return name if any(map(str.isalnum, name)) else UNNAMED
