"""Reads the part of a number that stands before a scale word: "2.5", "twenty-five", "sawa do", "half a"."""

import re
from decimal import Decimal
from typing import NamedTuple

from finance.words.folding import THIN_SPACE
from finance.words.kinds import Flaw
from finance.words.number_words import (
    CARDINALS,
    ENGLISH,
    ENGLISH_FRACTIONS,
    FRACTION_SIGNS,
    HALF,
    HINDI_FRACTIONS,
    HINDI_OFFSETS,
    ORDINAL_ENDINGS,
    ORDINALS,
    POINTS,
    SCALES,
    SEVEN_OR_SIXTY,
    TENS,
)
from finance.words.tokens import Tokens, is_numeral
from finance.words.units import unit_at

MAX_DIGITS = 24
_WELL_GROUPED = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_SPACES_AS_COMMAS = str.maketrans({THIN_SPACE: ",", " ": ","})


class Coefficient(NamedTuple):
    value: Decimal
    after: int  # the token that follows it
    ordinal: bool = False
    flaw: Flaw | None = None


def read_coefficient(tokens: Tokens, at: int) -> Coefficient | None:
    words = tokens.words
    word = words[at]
    if word in HINDI_OFFSETS:
        if whole := _whole(tokens, at + 1):
            return whole._replace(value=whole.value + HINDI_OFFSETS[word])
        measured = words[at + 1] in SCALES or unit_at(words, at + 1)
        return Coefficient(1 + HINDI_OFFSETS[word], at + 1) if measured and HINDI_OFFSETS[word] != HALF else None
    if word in HINDI_FRACTIONS:
        return Coefficient(HINDI_FRACTIONS[word], at + 1)
    if fraction := _fraction(words, at):
        return _fraction_of_something(words, fraction)
    if word in POINTS:
        # "At this point two EMIs are due" has no decimal in it.
        is_noun = words[at - 1] in ("this", "that", "the", "some", "any", "which", "one")
        return None if is_noun or is_numeral(words[at + 1]) else _decimals(words, Coefficient(Decimal(0), at))
    whole = _whole(tokens, at)
    if whole is None or whole.ordinal or whole.flaw:
        return whole
    if extra := read_added_fraction(words, whole.after):
        return Coefficient(whole.value + extra.value, extra.after)
    return _decimals(words, whole) or whole


def read_added_fraction(words: list[str], at: int) -> Coefficient | None:
    """ "and a half", "and three quarters" or "½"."""
    if words[at] in FRACTION_SIGNS:
        return Coefficient(FRACTION_SIGNS[words[at]], at + 1)
    return _fraction(words, at + 1) if words[at] in ("and", "&") else None


def _whole(tokens: Tokens, at: int) -> Coefficient | None:
    word, following = tokens.words[at : at + 2]
    if is_numeral(word):
        if following in ORDINAL_ENDINGS and (tokens.touches_previous(at + 1) or not following.isascii()):
            return _numeral(word, at + 2)._replace(ordinal=True)
        return _numeral(word, at + 1)
    if word in TENS:
        if 0 < ENGLISH.get(following, 0) < 10:
            return Coefficient(Decimal(TENS[word] + ENGLISH[following]), at + 2)
        if ORDINALS.get(following, 10) < 10:
            return Coefficient(Decimal(TENS[word] + ORDINALS[following]), at + 2, ordinal=True)
    if word in CARDINALS:
        return Coefficient(Decimal(CARDINALS[word]), at + 1, flaw=Flaw.VAGUE if word == SEVEN_OR_SIXTY else None)
    if word in ORDINALS:
        return Coefficient(Decimal(ORDINALS[word]), at + 1, ordinal=True)
    return None


def _numeral(word: str, after: int) -> Coefficient:
    grouped = word.translate(_SPACES_AS_COMMAS)
    digits = grouped.replace(",", "")
    if len(digits) > MAX_DIGITS:
        return Coefficient(Decimal(0), after, flaw=Flaw.TOO_LONG)
    if not _WELL_GROUPED.fullmatch(grouped):
        return Coefficient(Decimal(0), after, flaw=Flaw.MALFORMED)
    return Coefficient(Decimal(digits), after)


def _decimals(words: list[str], whole: Coefficient) -> Coefficient | None:
    """The digits after "point", said one by one or as a pair: "seven five", "seventy-five"."""
    if words[whole.after] not in POINTS or whole.value % 1:
        return None
    at, digits = whole.after + 1, []
    if words[at].isdecimal():
        digits.append(words[at])
        at += 1
    else:
        while words[at] in CARDINALS or words[at] == "oh":
            value = CARDINALS.get(words[at], 0)
            is_pair = words[at] in TENS and 0 < ENGLISH.get(words[at + 1], 0) < 10
            digits.append(str(value // 10 if is_pair else value))
            at += 1
    decimals = "".join(digits)
    return _numeral(f"{int(whole.value)}.{decimals}", at) if decimals else None


def _fraction(words: list[str], at: int) -> Coefficient | None:
    word, following = words[at : at + 2]
    if word in FRACTION_SIGNS:
        return Coefficient(FRACTION_SIGNS[word], at + 1)
    if word in ("half", "quarter"):
        return Coefficient(ENGLISH_FRACTIONS[word], at + 1)
    if (word in ("a", "one") and following in ("half", "quarter")) or (word, following) == ("three", "quarters"):
        return Coefficient(ENGLISH_FRACTIONS[following] * ENGLISH.get(word, 1), at + 2)
    return None


def _fraction_of_something(words: list[str], fraction: Coefficient) -> Coefficient | None:
    """ "Half a lakh" has a value, "half of your balance" has none, and "next quarter" is no number."""
    at = fraction.after
    at += words[at] == "of"
    at += words[at] in ("a", "an")
    if words[at] in SCALES or unit_at(words, at):
        return fraction._replace(after=at)
    if words[fraction.after - 1] in FRACTION_SIGNS:
        return fraction
    return fraction._replace(flaw=Flaw.VAGUE) if words[fraction.after] in ("of", "the", "your", "my") else None
