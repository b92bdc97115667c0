"""Cuts text into folded words, numerals, references and signs."""

import re
from collections.abc import Iterator

from finance.words.folding import THIN_SPACE, UNREADABLE, fold_with_offsets, word_set
from finance.words.number_words import ANY_SCALE, CARDINALS, ORDINAL_ENDINGS
from finance.words.units import ALTERNATIVES, AND, CURRENCIES, MONTHS, SMALL_CHANGE, UNITS

REFERENCE = "<reference>"  # the token that stands for one; no text folds to it
_PADDING = 8

# Every repeat is possessive, so matching never backtracks.
_GROUP_MARK = rf"\.|,(?!(?:19|20)\d\d(?!\d))|{THIN_SPACE}(?=\d{{2,3}}(?!\d))|,? (?=0\d\d(?!\d)|00 \d)"
_TOKEN = re.compile(
    rf"""[a-z]++(?:'[a-z]++)?
    |\d++(?:(?:{_GROUP_MARK.replace(" ", "[ ]")})\d++)*+
    |(?<![^\s(])\.\d++
    |[\u0900-\u0963\u0971-\u097f]++
    |/-(?!\d)|{UNREADABLE}++|\n
    |(?<![a-z\d])-|-(?![a-z])   # a hyphen inside "twenty-five" or "12-month" is only a space
    |[^\s*_`-]                  # and so is emphasis""",
    re.VERBOSE,
)
_WITH_DIGIT = re.compile(r"(?<![a-z\d])(?<![a-z]-)(?:[a-z]++-?)*+\d(?:[a-z\d]|-(?=[a-z\d])|(?<=\d)[.,](?=\d))*+")
_TOUCHING_DIGIT = re.compile(r"(?<=\d)[a-z]++|(?<![a-z])[a-z]++(?=\d)")
_NUMBER_THEN_WORD = re.compile(r"[\d.,]++[a-z]{4,}+")
_MAY_LEAD = {*CURRENCIES, *MONTHS, *CARDINALS, *word_set("mid end")}
_MAY_TOUCH = {*_MAY_LEAD, *ANY_SCALE, *UNITS, *ORDINAL_ENDINGS, *SMALL_CHANGE, *ALTERNATIVES, *AND}
_LONGEST_PREFIX = 4


def _is_reference(chunk: str) -> bool:
    """ "pl-2001" and "9f3a" are references; "rs500", "50k", "12-month" and "5-nov-2026" are not."""
    lead = chunk[: len(chunk) - len(chunk.lstrip("abcdefghijklmnopqrstuvwxyz"))]
    if lead and lead not in _MAY_LEAD and len(lead) <= _LONGEST_PREFIX:
        return True
    if _NUMBER_THEN_WORD.fullmatch(chunk):
        return False
    return any(word not in _MAY_TOUCH for word in _TOUCHING_DIGIT.findall(chunk))


def _cut(folded: str) -> Iterator[tuple[str, int, int]]:
    position = 0
    for chunk in _WITH_DIGIT.finditer(folded):
        if _is_reference(chunk[0]):
            yield from ((token[0], *token.span()) for token in _TOKEN.finditer(folded, position, chunk.start()))
            yield REFERENCE, *chunk.span()
            position = chunk.end()
    yield from [(token[0], *token.span()) for token in _TOKEN.finditer(folded, position)]


class Tokens:
    """`words` ends in empty tokens, so a look a few places ahead of the end, or behind the start, finds ""."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._folded, self._offsets = fold_with_offsets(text)
        self._tokens = list(_cut(self._folded))
        self.count = len(self._tokens)
        self.words = [token[0] for token in self._tokens] + [""] * _PADDING

    def start(self, at: int) -> int:
        """Where this token starts in the original text."""
        return self._offsets[self._tokens[at][1]]

    def end(self, at: int) -> int:
        return self._offsets[self._tokens[at][2]]

    def touches_previous(self, at: int) -> bool:
        return 0 < at < self.count and self._tokens[at - 1][2] == self._tokens[at][1]

    def is_capitalised(self, at: int) -> bool:
        return self._text[self.start(at)].isupper()

    def spelling(self, at: int) -> str:
        _, start, end = self._tokens[at]
        return self._folded[start:end]


def is_numeral(word: str) -> bool:
    return word[-1:].isdecimal()
