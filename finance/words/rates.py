"""Finds interest rates and other percentages."""

import re
from dataclasses import dataclass
from decimal import Decimal

from finance.words.figures import Kind, find_figures
from finance.words.folding import fold

_MONTHLY = re.compile(
    r"\s*(?:interest |byaa?j )?(?:(?:a|per|every|each|har|prati|हर|प्रति|/) ?"
    r"(?:month|mahin[ae]|maah|महीन[ाे]|माह)(?![a-z])"
    r"|(?:monthly|maasik|masik|मासिक)(?! (?:emi|instal|pay|repay|reducing|rest))|p\.?m\b)"
)
_PERIOD_WITHIN = 40  # characters


@dataclass(frozen=True, slots=True)
class Rate:
    value: Decimal  # per cent; 50 basis points is 0.5
    start: int
    end: int
    marked: bool  # False in "the rate drops to 8.5", where only the context makes it a rate
    monthly: bool  # "3.5% a month"; the value is as written


def find_rates(text: str) -> list[Rate]:
    return [
        Rate(
            figure.value,
            figure.start,
            figure.end,
            marked=figure.unit is not None,
            monthly=_MONTHLY.match(fold(text[figure.end : figure.end + _PERIOD_WITHIN])) is not None,
        )
        for figure in find_figures(text)
        if figure.kind is Kind.RATE and figure.value is not None
    ]
