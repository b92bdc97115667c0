"""Parsers for what a borrower is aiming at: a date, an EMI, an option after a reset, or one of several bounces."""

import re
from datetime import date

from finance.words.deadlines import find_deadlines
from finance.words.figures import Kind, find_figures
from finance.words.units import MONTHS
from servicing.records import Json
from servicing.workflows.intents import AMOUNT

MAX_LENGTH = 200

_EMI = r"(?:emis?|instalments?|installments?|monthly \w+|kist|ईएमआई|किस्त)"
_TENURE = r"(?:tenure|term|duration|period|end date|अवधि)"
_MY = r"(?:(?:my|the|a|old|same|loan|earlier|previous|original) )*"
_BEFORE_AN_EMI = re.compile(
    rf"{_EMI}\b(?: \w+){{0,4}}? (?:under|below|to|at|of|than|within|around)\s*$"
    rf"|{_EMI} (?:ko |को )?$|mix (?:at|with|of) $"
)
_AFTER_AN_EMI = re.compile(r" (?:a month|per month|monthly|(?:ki |की )?emi|se kam|से कम)")
# The first that matches wins.
CHOICES = {
    "mix": r"mix\w*|मिश्रण|bit of (?:both|each)|in between|middle|half ?way|(?:third|3 rd) option",
    "keep_emi": rf"""(?:keep\w*|retain\w*|back to|restore|same|old) {_MY}{_EMI}(?: the same)?|{_EMI} (?:same|wahi|वही)
        |(?:longer|extend\w*|increas\w+|lengthen|stretch|shorte\w+|reduc\w+|chang\w+) {_MY}{_TENURE}
        |{_TENURE} (?:extension|badha\w*|बढा\S*)|(?:first|1 st) option""",
    "keep_tenure": rf"""(?:keep\w*|retain\w*|same) {_MY}{_TENURE}(?: the same)?|{_TENURE} (?:same|wahi|वही)
        |(?:higher|bigger|increase|raise) {_MY}{_EMI}
        |(?:second|2 nd) option""",
    "prepay": r"prepay(?:ment)? option|प्रीपेमेंट वाला विकल्प|(?:fourth|4 th) option",
}
_CHOICES = {name: re.compile(r"\b(?:{})".format(re.sub(r"\n\s*", "", words))) for name, words in CHOICES.items()}
_UNDECIDED = re.compile(r"\b(?:or|vs|versus|ya|options|not|cannot|afford|never|without)\b")
BOUNCES = {
    "technical": re.compile(r"\btechnical(?: fault| bounce)?\b"),
    "insufficient_funds": re.compile(r"\binsufficient(?: funds)?\b"),
    "latest": re.compile(r"\b(?:latest|most recent|recent|last) (?:one|bounce)\b|\bthe latest$"),
}
_OF_A_DATE = re.compile(
    rf"(?<!\S)(?:{'|'.join(MONTHS)}|{AMOUNT}|\d+|st|nd|rd|th|years?|months?|before|within|end|sooner|earlier)(?!\S)"
)
_THE_MONTH = re.compile(r"\bthe (may|march)(?= [a-z])")
_OF_AN_EMI = re.compile(rf"(?<!\S)(?:{_EMI}|under|below)(?!\S)")
# The figure in these is a goal, though it looks like an amount to prepay. A message with such an amount is left alone.
GOAL_CUE = re.compile(
    r"""^(?!.*(?:pay(?:ing|ment\ of)?\ (?:₹|rs\.?\ ?)?\d|n't|\bnot\b|\bmix|\btenure|\bwhy\b|\?.*\w))
    .*\b(?:(?:reduce|bring|lower|get|cut)\ (?:my\ |the\ )?emi\b.{0,25}\b(?:under|below|to)\ (?:₹|rs\.?\ ?)?\d
    |how\ much\b.{0,40}\b(?:finish|end|close|clear)\b.{0,20}\b(?:by|before)\ (?:[a-z]+\ )?20\d\d\b)""",
    re.VERBOSE | re.IGNORECASE,
)
# Cut in two, this would be a question about why, and a plea for help.
OPTIONS_CUE = re.compile(
    r"\brate (?:has |just )*(?:went up|gone up|rose|risen|increased|was reset)\W+(?:so |and |now )*"
    r"what (?:can|should|do) i do(?: now| about it)?\W*$",
    re.IGNORECASE,
)


def read_aims(text: str, words: str, rest: str, today: date) -> tuple[Json, str]:
    """The slots, and `rest` without the words that gave them. `text` is folded, and has no loan ids in it."""
    values: Json = {}
    if emi := emi_wanted(text):
        values["emi"], rest = emi, _OF_AN_EMI.sub("", rest)
    elif deadlines := find_deadlines(_THE_MONTH.sub(r"in \1,", text), today, today):
        values["when"], rest = "; ".join(each.words for each in deadlines)[:MAX_LENGTH], _OF_A_DATE.sub("", rest)
    choice = None if _UNDECIDED.search(words) else first_match(_CHOICES, words)
    for slot, patterns, name in (("choice", _CHOICES, choice), ("bounce", BOUNCES, first_match(BOUNCES, words))):
        if name:
            values[slot], rest = name, patterns[name].sub("", rest)
    return values, rest


def first_match(patterns: dict[str, re.Pattern[str]], words: str) -> str | None:
    return next((name for name, pattern in patterns.items() if pattern.search(words)), None)


def emi_wanted(text: str) -> str | None:
    """The last amount that is said of the EMI, as in "take my EMI from 18,000 to 15,000"."""
    amounts = [
        figure for figure in find_figures(text) if figure.kind in (Kind.MONEY, Kind.NUMBER) and not figure.ordinal
    ]
    for figure in reversed(amounts):
        before = re.sub(r"(?:from|of) [₹\d,.k]+ (?=(?:down )?to|under|below)", "", text[: figure.start])
        if _BEFORE_AN_EMI.search(before) or _AFTER_AN_EMI.match(text, figure.end):
            return text[figure.start : figure.end][:MAX_LENGTH]
    return None
