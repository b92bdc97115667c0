"""A quick look that spares the readers a text in which they would find nothing."""

import re

from finance.words.folding import fold, word_set
from finance.words.kinds import Kind
from finance.words.number_words import ANY_SCALE, ORDINAL_ENDINGS
from finance.words.numbers import MINUS, STARTERS
from finance.words.units import CURRENCIES, DAY_OF_MONTH, MONTHS, NATIONALITIES, SMALL_CHANGE, UNITS

_ARTICLES = word_set("a an")
_OF_FIGURES = (
    STARTERS.union(ANY_SCALE, ORDINAL_ENDINGS, MINUS, CURRENCIES, DAY_OF_MONTH, MONTHS, NATIONALITIES, SMALL_CHANGE)
    - _ARTICLES
)
_PERIODS = frozenset(word for word, (kind, _) in UNITS.items() if kind is Kind.DURATION)
_LETTERS = r"a-z\u0900-\u0963\u0971-\u097f"
_WORD = re.compile(f"[{_LETTERS}]+")
_NOT_PLAIN = re.compile(rf"[^{_LETTERS} ,.;:!?'()।-]|-(?:(?![a-z])|(?<![a-z]-))")


def is_plain(text: str) -> bool:
    """True only if the text holds no figure, and no sign, scale, currency or month that could join one."""
    folded = fold(text)
    if _NOT_PLAIN.search(folded):
        return False
    words = _WORD.findall(folded)
    return _OF_FIGURES.isdisjoint(words) and (_ARTICLES.isdisjoint(words) or _PERIODS.isdisjoint(words))
