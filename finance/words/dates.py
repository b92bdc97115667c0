"""Finds dates, whole or in part. Numeric dates are day first."""

import re

from finance.words.folding import word_set
from finance.words.kinds import DateParts
from finance.words.numbers import Number, read_numbers
from finance.words.tokens import Tokens
from finance.words.units import CURRENCIES, CURRENCIES_BEFORE, DAY_OF_MONTH, MONTH_NAMES, MONTHS, unit_at

__all__ = ["DateParts", "find_dates", "read_dates"]

_YEARS = range(1950, 2100)
_ISO = re.compile(r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)")
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)([-/.])(?P<month>\d\d?)\2(?P<year>\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(?P<month>0?[1-9]|1[0-2])/(?P<year>20\d\d)")
_BEFORE_A_YEAR = word_set("in since until till year mid")
_BEFORE_A_MONTH = word_set("in since until till from by of on for last next before after during")
_BEFORE_A_DAY = word_set("on by before after until till from every is")

Placed = tuple[DateParts, int]  # with the token that follows it


def find_dates(text: str) -> list[DateParts]:
    """The dates that can exist; "31 February" is left out."""
    tokens = Tokens(text)
    return [date for date, _ in read_dates(tokens, read_numbers(tokens)).values() if date.exists]


def read_dates(tokens: Tokens, numbers: dict[int, Number]) -> dict[int, Placed]:
    """Each date by its first token. A date holds whole numbers, never part of one."""
    return _Reader(tokens, numbers).read()


class _Reader:
    def __init__(self, tokens: Tokens, numbers: dict[int, Number]) -> None:
        self.tokens = tokens
        self.words = tokens.words
        self.numbers = numbers

    def read(self) -> dict[int, Placed]:
        dates: dict[int, Placed] = {}
        taken = 0
        for at in sorted([*self.numbers, *[at for at, word in enumerate(self.words) if word in MONTHS]]):
            if at < taken or self.words[at - 1] in CURRENCIES_BEFORE:
                continue
            if at in self.numbers:
                placed = self._numeric(at) or self._day_first(at) or self._year_alone(at)
            else:
                placed = self._month_first(at)
            if placed:
                dates[at], taken = placed, placed[1]
        return dates

    def _place(self, first: int, after: int, day: int | None, month: int | None, year: int | None) -> Placed:
        return DateParts(day, month, year, self.tokens.start(first), self.tokens.end(after - 1)), after

    def _numeric(self, at: int) -> Placed | None:
        if self.words[at + 1] not in ("-", "/") and self.words[at].count(".") != 2:
            return None
        for length in (5, 3) if self.words[at + 1] in ("-", "/") else (1,):
            written = "".join(self.words[at : at + length])
            match = _ISO.fullmatch(written) or _DAY_FIRST.fullmatch(written) or _MONTH_AND_YEAR.fullmatch(written)
            last = self.numbers.get(at + length - 1)
            if match is None or last is None or last.after != at + length:
                continue
            day, month, year = match.groupdict().get("day"), int(match["month"]), int(match["year"])
            if len(match["year"]) == 2:
                if month > 12 or unit_at(self.words, last.after):
                    return None  # "10/12/15 years"
                year += 2000
            return self._place(at, last.after, int(day) if day else None, month, year)
        return None

    def _day_first(self, at: int) -> Placed | None:
        number, words = self.numbers[at], self.words
        day = _whole(number)
        if day is None or day > 99:
            return None
        month_at = number.after + (words[number.after] in ("of", "/"))
        if words[month_at] in MONTHS:
            year, after = self._year_after(month_at + 1)
            if year or number.ordinal or not self._is_verb(month_at):
                return self._place(at, after, day, MONTHS[words[month_at]], year)
        if words[number.after] in DAY_OF_MONTH:
            return self._place(at, number.after + 1, day, None, None)
        if number.ordinal and day <= 31 and self._is_day_alone(number):
            return self._place(at, number.after, day, None, None)
        return None

    def _is_day_alone(self, number: Number) -> bool:
        """ "On the 7th" and "the 7th of every month", but not "on the 7th EMI"."""
        words = self.words
        if words[number.after] == "of":
            return "month" in words[number.after + 1 : number.after + 3]
        lead = words[number.first - 1 - (words[number.first - 1] == "the")]
        return lead in _BEFORE_A_DAY and unit_at(words, number.after) is None

    def _month_first(self, at: int) -> Placed | None:
        words = self.words
        word, month = words[at], MONTHS[words[at]]
        next_at = at + 1 + (words[at + 1] in ("the", "-") or (words[at + 1] == "." and word not in MONTH_NAMES))
        number = self._unmeasured(next_at)
        if number and (day := _whole(number)) and day <= 31 and words[number.after] not in MONTHS:
            year, after = self._year_after(number.after)
            return self._place(at, after, day, month, year)
        year, after = self._year_after(at + 1)
        if year:
            return self._place(at, after, None, month, year)
        if word in ("may", "march"):
            is_month = words[at - 1] in _BEFORE_A_MONTH or (words[at - 1].isalpha() and self.tokens.is_capitalised(at))
            return self._place(at, after, None, month, None) if is_month and not self._is_verb(at) else None
        return self._place(at, after, None, month, None) if word in MONTH_NAMES else None

    def _is_verb(self, at: int) -> bool:
        following = self.words[at + 1]
        continues = following.isalpha() and following not in ("ko", "tak", "se", "and", "or", "to", "at", "for")
        return self.words[at] == "may" and continues and not self.tokens.is_capitalised(at)

    def _year_after(self, at: int) -> tuple[int | None, int]:
        mark = self.words[at]
        is_short = self.words[at - 1] not in MONTH_NAMES and self.words[at - 1] in MONTHS
        number = self._unmeasured(at + (mark in (",", "-", "/", "'", "of") or (mark == "." and is_short)), counts=True)
        year = _whole(number) if number else None
        if number is None or year is None:
            return None, at
        if mark in ("-", "'") and len(self.words[number.first]) == 2 and self.words[at - 1] in MONTHS:
            return 2000 + year, number.after
        return (year, number.after) if year in _YEARS and "," not in self.words[number.first] else (None, at)

    def _year_alone(self, at: int) -> Placed | None:
        word = self.words[at]
        if self.words[at - 1] in _BEFORE_A_YEAR and len(word) == 4 and word.isdecimal() and int(word) in _YEARS:
            number = self._unmeasured(at)
            return self._place(at, at + 1, None, None, int(word)) if number and number.after == at + 1 else None
        return None

    def _unmeasured(self, at: int, *, counts: bool = False) -> Number | None:
        """The number here, unless a currency or a unit claims it. A year may precede a noun: "March 2028 EMI"."""
        number = self.numbers.get(at)
        if number is None:
            return None
        following = self.words[number.after]
        if following in CURRENCIES and number.after + 1 not in self.numbers:
            return None
        return number if counts or number.ordinal or unit_at(self.words, number.after) is None else None


def _whole(number: Number) -> int | None:
    value = number.value
    return int(value) if value is not None and 0 <= value < 10_000 and value == int(value) else None
