"""Reads the details of a loan from one message. What could mean two things is marked as unclear, and never guessed."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import Any

from finance.currency import RUPEES
from finance.words.amounts import UnclearAmount, read_figure
from finance.words.figures import Figure, Kind, find_figures
from finance.words.folding import fold
from finance.words.rates import find_rates
from finance.words.tenures import find_durations
from finance.words.units import UNKNOWN_CURRENCY
from servicing.calculator import cues
from servicing.calculator.products import MAX_RATE_PCT, Frequency, Product, StudyInterest
from servicing.calculator.question import Tenure, Unit

# Besides the fields of a question: a number that nothing explains, and a tenure with no unit.
STRAY, UNITLESS = "stray", "unitless"
# An amount that is not yet the loan, and amounts in an unknown currency or in several.
DOWN_PAYMENT, PRICE, CURRENCIES = "down_payment", "price", "currencies"
# The field that answers a question about a mark.
ANSWERED_BY = {DOWN_PAYMENT: "amount", CURRENCIES: "amount", UNITLESS: "tenure"}

_NEARBY = 40  # characters
_LEAST_BARE_AMOUNT = 500
_LEAST_BARE_RATE = 5
_MOST_PERIODIC_RATE = 5
_SHIFTABLE = ("amount", "rate", "tenure", "gold_grams", "course_months", "moratorium_months")
_CARATS = {f"{carat}k": carat for carat in (14, 18, 20, 22, 24)} | {"916": 22, "750": 18, "999": 24}
_GRAMS_IN = {"gram": Decimal(1), "kilogram": Decimal(1000), "tola": Decimal("11.664"), "sovereign": Decimal(8)}
_FACTORS = {"double": Decimal(2), "twice": Decimal(2), "triple": Decimal(3)} | dict.fromkeys(
    ("half", "halve"), Decimal("0.5")
)
_INDIAN_SCALES = (1_00_000, 1_00_00_000)
# Each is easily heard as the other.
_SOUND_ALIKE = [{str(10 + digit), str(digit)} for digit in range(3, 10)]


@dataclass(frozen=True)
class Detail:
    field: str
    # None if the words for it are unclear.
    value: Any
    start: int
    end: int
    # 1 or -1 if it is a change to the value before it: "half a per cent lower".
    shift: int = 0
    currency: str | None = None
    # The earlier value that it stands in for: "8.25% instead of 8%".
    replaces: Any = None
    # What the value before it is multiplied by: "double the amount".
    factor: Decimal | None = None


def read_details(text: str, asked: tuple[str, ...] = ()) -> list[Detail]:
    """The figures that describe the loan, in order. `asked` names the fields that the last reply asked for."""
    reader = _Reader(text, asked)
    details: list[Detail] = []
    for detail in filter(None, map(reader.detail, reader.figures)):
        if cues.CORRECTION_BEFORE.search(fold(text[max(detail.start - _NEARBY, 0) : detail.start])):
            details = [earlier for earlier in details if earlier.field != detail.field]
        details.append(replace(detail, value=None) if cues.ONLY_A_SCALE.fullmatch(fold(text)) else detail)
    details = [replace(detail, replaces=reader.replaced.get(detail.field)) for detail in details]
    return _with_factors(text, _settle_amounts(text, _settle_rates(text, details)))


def read_choices(text: str) -> dict[str, Any]:
    """The fields that are given by words alone."""
    words = fold(text)
    found: dict[str, Any] = {
        "product": _first(cues.PRODUCT_LOANS, words) or _first(cues.PRODUCT_WORDS, words),
        "frequency": next((each for each, cue in cues.FREQUENCIES.items() if cue.search(words)), None),
        "moratorium_months": 0 if cues.NO_MORATORIUM.search(words) else None,
    }
    if cues.INTEREST_ADDED.search(words):
        found["study_interest"] = StudyInterest.ADDED
    elif cues.INTEREST_PAID.search(words):
        found["study_interest"] = StudyInterest.PAID
    return {field: value for field, value in found.items() if value is not None}


def _first(patterns: dict[Product, re.Pattern[str]], words: str) -> Product | None:
    named = [(found.start(), product) for product, pattern in patterns.items() if (found := pattern.search(words))]
    return min(named)[1] if named else None


class _Reader:
    def __init__(self, text: str, asked: tuple[str, ...]) -> None:
        self.text, self.asked, words = text, asked, fold(text)
        self.figures = find_figures(text)
        self.durations = {duration.start: duration for duration in find_durations(text)}
        self.monthly = {rate.start for rate in find_rates(text) if rate.monthly}
        self.has_rate = any(figure.kind is Kind.RATE for figure in self.figures)
        units = {figure.unit for figure in self.figures}
        self.of_gold = ("gold_carat" in asked or not units.isdisjoint(_GRAMS_IN)) and "carat" not in units
        self.intervals = [found.span() for found in cues.FREQUENCIES[Frequency.FORTNIGHTLY].finditer(words)]
        # Where the last label that followed a figure ended, so that it does not lead the next figure too.
        self.claimed = 0
        self.replaced: dict[str, Any] = {}

    def behind(self, end: int) -> str:
        return fold(self.text[end : end + _NEARBY])

    def detail(self, figure: Figure) -> Detail | None:
        if figure.ordinal or any(start <= figure.start < end for start, end in self.intervals):
            return None
        end = self.durations[figure.start].end if figure.start in self.durations else figure.end
        lead, rest = fold(self.text[max(figure.start - _NEARBY, self.claimed) : figure.start]), self.behind(end)
        if self.labelled(cues.OTHER_BEFORE, cues.OTHER_AFTER, lead, rest, end):
            return None
        is_changed = cues.CHANGED_BEFORE.search(lead) and cues.CHANGED_AFTER.match(rest)
        if is_changed or cues.REPLACED_BEFORE.search(lead) or cues.REPLACED_AFTER.match(rest):
            if figure.kind is not Kind.NUMBER and (old := self.meaning(figure, lead, rest, end)):
                self.replaced[old[0]] = old[1]
            return None
        if figure.kind is not Kind.DURATION and self.labelled(cues.DOWN_BEFORE, cues.DOWN_AFTER, lead, rest, end):
            return Detail(DOWN_PAYMENT, True, figure.start, end)
        found = self.meaning(figure, lead, rest, end)
        if found is None:
            return None
        named = _currency(figure) if found[0] in ("amount", PRICE) else None
        shift = _shift(lead, fold(self.text[figure.start : end]), rest) if found[0] in _SHIFTABLE else 0
        if found[0] == "rate" and found[1] is not None and found[1] < _LEAST_BARE_RATE and not shift:
            shift = bool(cues.RISES_BEFORE.search(lead)) - bool(cues.FALLS_BEFORE.search(lead))
        return Detail(*found, figure.start, end, shift, named)

    def labelled(self, before: re.Pattern[str], after: re.Pattern[str], lead: str, rest: str, end: int) -> bool:
        if before.search(lead):
            return True
        label = after.match(rest)
        following = next((figure.start for figure in self.figures if figure.start >= end), end)
        between = fold(self.text[end:following])
        # In "5 years course duration 4 years", the label is the next figure's.
        if label is None or (before.search(between) and cues.LABEL_LEADS.search(between)):
            return False
        self.claimed = end + label.end()
        return True

    def meaning(self, figure: Figure, lead: str, rest: str, end: int) -> tuple[str, Any] | None:
        value, written = figure.value, fold(self.text[figure.start : figure.end])
        if self.of_gold and written in _CARATS:
            return "gold_carat", _CARATS[written]
        if figure.kind is Kind.RATE:
            return self.percentage(figure, lead, rest)
        if figure.kind is Kind.DURATION:
            return self.duration(figure, lead, rest, end)
        if figure.unit in _GRAMS_IN:
            return "gold_grams", value and value * _GRAMS_IN[figure.unit]
        if figure.unit == "carat":
            return "gold_carat", value and _whole(value)
        if figure.unit in ("emi", "payment") and value is not None and value > 1:
            return "tenure", Tenure(value, Unit.INSTALMENT)
        if figure.unit == UNKNOWN_CURRENCY and written.endswith("taka"):
            return "rate", value
        if figure.kind is Kind.MONEY or (figure.kind is Kind.NUMBER and (value is None or value >= _LEAST_BARE_AMOUNT)):
            return _amount(figure, lead, rest)
        return self.bare(value, written, lead, rest) if figure.kind is Kind.NUMBER and value is not None else None

    def percentage(self, figure: Figure, lead: str, rest: str) -> tuple[str, Any]:
        if cues.SHARE_BEFORE.search(lead) or (cues.SHARE_AFTER.match(rest) and not cues.RATE_BEFORE.search(lead)):
            return "amount", None
        if (figure.value or 0) > MAX_RATE_PCT and cues.BORROWED_AFTER.match(rest) and not cues.RATE_BEFORE.search(lead):
            return "amount", None
        times = next((times for times, cue in cues.RATE_PERIODS.items() if cue.match(rest)), None)
        if figure.value is None or figure.value > _MOST_PERIODIC_RATE:
            # "9% per month" may be the rate for a month, or only say how often the instalments fall.
            return "rate", None if times else figure.value
        return "rate", figure.value * (times or (12 if figure.start in self.monthly else 1))

    def duration(self, figure: Figure, lead: str, rest: str, end: int) -> tuple[str, Any] | None:
        duration = self.durations.get(figure.start)
        if duration is None:
            return ("tenure", None) if figure.value is None else None
        tenure = Tenure(duration.value, Unit(duration.unit))
        labels = [
            ("course_months", cues.COURSE_BEFORE, cues.COURSE_AFTER),
            ("moratorium_months", cues.MORATORIUM_BEFORE, cues.MORATORIUM_AFTER),
        ]
        for field, before, after in sorted(labels, key=lambda label: not label[1].search(lead)):
            if self.labelled(before, after, lead, rest, end):
                return field, tenure.instalments()
        if self.asked in (("course_months",), ("moratorium_months",)):
            return self.asked[0], tenure.instalments()
        return None if cues.WHEN_BEFORE.search(lead) or cues.WHEN_AFTER.match(rest) else ("tenure", tenure)

    def bare(self, value: Decimal, written: str, lead: str, rest: str) -> tuple[str, Any] | None:
        if self.asked == ("gold_carat",):
            return "gold_carat", _whole(value)
        if self.asked == ("gold_grams",):
            return "gold_grams", value
        is_alone = len(self.figures) == 1
        if value <= MAX_RATE_PCT and (cues.RATE_BEFORE.search(lead) or cues.RATE_AFTER.match(rest)):
            return "rate", value
        if written in ("one", "ek", "do", "एक", "दो"):
            return None
        if cues.BORROWED_AFTER.match(rest) or re.search(r"(?:loan of|borrow|amount(?: is)?) $", lead):
            return "amount", None
        if cues.TENURE_BEFORE.search(lead) or (is_alone and self.asked == ("tenure",)):
            return UNITLESS, value
        if not self.has_rate and self.asked[:1] == ("rate",) and (self.asked == ("rate",) or not is_alone):
            self.has_rate = True
            return "rate", value
        if value % 1 and _LEAST_BARE_RATE <= value <= MAX_RATE_PCT and "amount" not in self.asked:
            return "rate", value
        if is_alone and self.asked[:1] == ("amount",):
            return "amount", None
        return (STRAY, value) if is_alone or cues.CHOICE_BEFORE.search(lead) else None


def _currency(figure: Figure) -> str | None:
    return figure.unit or (RUPEES if figure.scale in _INDIAN_SCALES else None)


def _whole(value: Decimal) -> int | None:
    return None if value % 1 else int(value)


def _amount(figure: Figure, lead: str, rest: str) -> tuple[str, Any] | None:
    if (cues.INSTALMENT_BEFORE.search(lead) or cues.INSTALMENT_AFTER.match(rest)) and not cues.BORROWED_AFTER.match(
        rest
    ):
        return None
    try:
        paise = read_figure(figure).paise
    except UnclearAmount:
        return "amount", None
    is_price = cues.PRICE_BEFORE.search(lead) or cues.PRICE_AFTER.match(rest)
    return PRICE if is_price else "amount", paise


def _shift(lead: str, written: str, rest: str) -> int:
    if re.search(r"\bto $", lead) and not cues.UP_WITHIN.search(written):
        return 0
    if cues.UP_BEFORE.search(lead) or cues.UP_AFTER.match(rest) or cues.UP_WITHIN.search(written):
        return 1
    return -1 if cues.LESS_BEFORE.search(lead) or cues.LESS_AFTER.match(rest) or cues.LESS_WITHIN.search(written) else 0


def _with_factors(text: str, details: list[Detail]) -> list[Detail]:
    """A figure for the same field wins: "double the amount to 40 lakh"."""
    for words in cues.SCALED.finditer(text.lower()):
        field = "amount" if words[2] in ("amount", "loan") else "tenure"
        details = [detail for detail in details if not words.start() <= detail.start < words.end()]
        if all(detail.field != field for detail in details):
            details.append(Detail(field, True, *words.span(), factor=_FACTORS[words[1]]))
    return details


def _settle_rates(text: str, details: list[Detail]) -> list[Detail]:
    """A benchmark with its spread, or a rate that steps up, is not a choice of rates."""
    rates = [detail for detail in details if detail.field == "rate"]
    if any(cues.RATES_JOINED.search(fold(text[one.end : other.start][:_NEARBY])) for one, other in pairwise(rates)):
        return [replace(detail, value=None) if detail.field == "rate" else detail for detail in details]
    return details


def _settle_amounts(text: str, details: list[Detail]) -> list[Detail]:
    """A price is the loan only if nothing else is, and after a down payment only what is called a loan is one."""

    def is_called_a_loan(detail: Detail) -> bool:
        lead, rest = fold(text[max(detail.start - _NEARBY, 0) : detail.start]), fold(text[detail.end :][:_NEARBY])
        return bool(cues.BORROWED_BEFORE.search(lead) or cues.BORROWED_AFTER.match(rest))

    fields = {detail.field for detail in details}
    if "amount" in fields or fields & {DOWN_PAYMENT, "gold_grams"}:
        details = [detail for detail in details if detail.field != PRICE]
    details = [replace(detail, field="amount") if detail.field == PRICE else detail for detail in details]
    if DOWN_PAYMENT in fields:
        details = [detail for detail in details if detail.field != "amount" or is_called_a_loan(detail)]
    amounts = [detail for detail in details if detail.field == "amount" and detail.value]
    currencies = {detail.currency for detail in amounts if detail.currency}
    if len(currencies) > 1 or UNKNOWN_CURRENCY in currencies:
        return [Detail(CURRENCIES, None, d.start, d.end) if d in amounts else d for d in details]
    is_misheard = not cues.COMPARES.search(fold(text)) and any(
        {str(one.value).rstrip("0"), str(other.value).rstrip("0")} in _SOUND_ALIKE
        and len(str(one.value)) == len(str(other.value))
        and cues.OR.fullmatch(fold(text[one.end : other.start]).strip(" ,"))
        for one, other in pairwise(amounts)
    )
    return [replace(d, value=None) if d in amounts and is_misheard else d for d in details]
