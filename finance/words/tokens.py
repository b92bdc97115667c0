"""Cuts text into folded words, numerals, references and signs."""

import re

from finance.words.folding import THIN_SPACE, UNREADABLE, fold_with_offsets, word_set
from finance.words.number_words import ANY_SCALE, CARDINALS, ORDINAL_ENDINGS
from finance.words.units import ALTERNATIVES, AND, CURRENCIES, MONTHS, SMALL_CHANGE, UNITS

_REFERENCE = "<reference>"  # the token that stands for one; no text folds to it
_PADDING = 8

# Every repeat is possessive, so matching never backtracks.
_GROUP_MARK = rf"\.|,(?!(?:19|20)\d\d(?!\d))|{THIN_SPACE}(?=\d{{2,3}}(?!\d))|,? (?=0\d\d(?!\d)|00 \d)"
_TOKEN = re.compile(
    rf"""(?!\ )(?:(?:us|au?|ca?|sg?|hk|nz)\$
    |[a-z]++(?:'[a-z]++)?
    |\d++(?:(?:{_GROUP_MARK.replace(" ", "[ ]")})\d++)*+
    |(?<![^\s(])\.\d++
    |[\u0900-\u0963\u0971-\u097f]++
    |/-(?!\d)|{UNREADABLE}++|\n
    |(?<![a-z\d])-|-(?![a-z])   # a hyphen inside "twenty-five" or "12-month" is only a space
    |[^\s*_`-])                 # and so is emphasis""",
    re.VERBOSE,
)
_WITH_DIGIT = re.compile(r"(?<![a-z\d])(?<![a-z]-)(?:[a-z]++-?)*+\d(?:[a-z\d]|-(?=[a-z\d])|(?<=\d)[.,](?=\d))*+")
_TOUCHING_DIGIT = re.compile(r"(?<=\d)[a-z]++|(?<![a-z])[a-z]++(?=\d)")
_NUMBER_THEN_WORD = re.compile(r"[\d.,]++(?:[a-z]{4,}+)?")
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


class Tokens:
    """`words` ends in empty tokens, so a look a few places ahead of the end, or behind the start, finds ""."""

    def __init__(self, text: str) -> None:
        self._text = text
        folded, self._offsets = fold_with_offsets(text)
        self._matches: list[re.Match[str]] = []
        self.references: dict[int, str] = {}  # the spelling of each reference, in capitals
        position = 0
        for chunk in _WITH_DIGIT.finditer(folded):
            if _is_reference(chunk[0]):
                self._matches += _TOKEN.finditer(folded, position, chunk.start())
                self.references[len(self._matches)] = chunk[0].upper()
                self._matches.append(chunk)
                position = chunk.end()
        self._matches += _TOKEN.finditer(folded, position)
        self.words = [match[0] for match in self._matches] + [""] * _PADDING
        for at in self.references:
            self.words[at] = _REFERENCE

    def start(self, at: int) -> int:
        """Where this token starts in the original text."""
        return self._offsets[self._matches[at].start()]

    def end(self, at: int) -> int:
        return self._offsets[self._matches[at].end()]

    def touches_previous(self, at: int) -> bool:
        return 0 < at < len(self._matches) and self._matches[at - 1].end() == self._matches[at].start()

    def is_capitalised(self, at: int) -> bool:
        return self._text[self.start(at)].isupper()


def is_numeral(word: str) -> bool:
    return word[-1:].isdecimal()
