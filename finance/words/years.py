"""Finds financial years: "last year", "FY 2025-26", "2025-26", "FY26", "AY 2026-27"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from finance.calendar import FinancialYear, financial_year
from finance.words.folding import fold

_STARTS = range(1950, 2100)
_CENTURY = 2000

_FY = r"(?:f\.? ?y\.?|(?:financial|fiscal|tax) (?:year|yr)|fiscal|वित्त(?:ीय)? वर्ष)"
_AY = r"(?:a\.? ?y\.?|assessment (?:year|yr))"
_YEAR = rf"(?:{_FY}|year|yr|saal|sal|varsh|साल|वर्ष)(?:'?s)?"
_FULL = r"(?:19|20)\d\d"
_TO = r" ?(?:[-/‐‑–—]|to|till|se) ?"
_APRIL = r"(?:0?1(?:st)? )?apr(?:il)?,? "
_MARCH = r"(?:31(?:st)? )?mar(?:ch)?,? (?:31(?:st)?,? )?"
_LAST = r"(?:last|previous|prev|past|prior|pichh?l[ea]|पिछले|पिछला|गत)"
_THIS = r"(?:this|current|present|ongoing|running|is|iss|इस|चालू)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"


@dataclass(frozen=True)
class Years:
    # Each different year, in order. None stands for words that name a period but no one financial year.
    found: tuple[FinancialYear | None, ...]
    # The text, folded, without them.
    rest: str

    @property
    def only(self) -> FinancialYear | None:
        return self.found[0] if len(self.found) == 1 else None


def _span(match: re.Match[str], now: int) -> int | None:
    first, second = match["first"], match["second"]
    start = int(first) + (_CENTURY if len(first) == 2 else 0)
    follows = int(second) == (start + 1) % 10 ** len(second)
    # Income is assessed in the year after it is earned.
    return start - bool(match.groupdict().get("assessed")) if follows else None


def _short_span(match: re.Match[str], now: int) -> int | None:
    """Without "FY", "25-26" is a year only if it is a recent one."""
    start = _span(match, now)
    return start if start and now - 10 <= start <= now + 1 else None


# Each gives the year in which the financial year starts. An earlier pattern takes its words from the later ones.
_FORMS: tuple[tuple[str, Callable[[re.Match[str], int], int | None]], ...] = (
    (rf"{_APRIL}(?P<first>{_FULL}){_TO}{_MARCH}(?P<second>{_FULL})", _span),
    (rf"{_YEAR} end(?:ing|ed)(?: on| in)? {_MARCH}(?P<last>{_FULL})", lambda match, now: int(match["last"]) - 1),
    (rf"{_FULL}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?", lambda match, now: None),
    (rf"(?:{_FY}|(?P<assessed>{_AY}))[ :'-]*(?P<first>{_FULL}|\d\d){_TO}(?P<second>{_FULL}|\d\d)", _span),
    (rf"(?P<first>{_FULL}){_TO}(?P<second>{_FULL}|\d\d)", _span),
    (r"(?P<first>\d\d)[-/–](?P<second>\d\d)", _short_span),
    (rf"{_FY}[ '-]*(?P<last>\d\d)", lambda match, now: _CENTURY + int(match["last"]) - 1),
    (rf"{_YEAR} before (?:the )?last(?: year)?|last to last {_YEAR}|(?:two|2) years (?:ago|back)", lambda _, n: n - 2),
    (rf"{_LAST} {_YEAR}", lambda match, now: now - 1),
    (rf"{_THIS} {_YEAR}", lambda match, now: now),
    (rf"(?:next|coming|agle|अगले) {_YEAR}", lambda match, now: now + 1),
    # "2025" overlaps two financial years, and "FY 2025" is used for both.
    (rf"(?:(?:{_FY}|{_AY}|{_MONTH})[ '-]*)?{_FULL}|{_AY}[ '-]*\d\d", lambda match, now: None),
    (rf"{_LAST} (?:\w+ )?(?:years|calendar year)|this calendar year|\w+ years? (?:ago|back)", lambda match, now: None),
)
_PATTERNS = [(re.compile(rf"(?<![\w₹])(?<!\w[-/])(?:{form})(?!\w|[-/.,]\d)"), start) for form, start in _FORMS]


def find_financial_years(text: str, today: date) -> Years:
    now = financial_year(today).start.year
    rest = " ".join(fold(text).split())
    placed: list[tuple[int, FinancialYear | None]] = []
    for pattern, start_of in _PATTERNS:
        for match in pattern.finditer(rest):
            start = start_of(match, now)
            placed.append((match.start(), financial_year(date(start, 4, 1)) if start and start in _STARTS else None))
        rest = pattern.sub(lambda match: " " * len(match[0]), rest)
    years = (year for _, year in sorted(placed, key=lambda each: each[0]))
    return Years(tuple(dict.fromkeys(years)), " ".join(rest.split()))
