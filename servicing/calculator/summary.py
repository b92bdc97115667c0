"""What a conversation has said of a loan so far, and how the next message changes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice, pairwise, product
from typing import Any

from finance.words.folding import fold
from servicing.calculator import cues
from servicing.calculator.products import OWNERS, Frequency, Product
from servicing.calculator.question import Option, Question, Tenure, Unit
from servicing.calculator.reading import ANSWERED_BY, CURRENCIES, DOWN_PAYMENT, STRAY, UNITLESS, Detail, read_choices

VARYING = ("amount", "rate", "tenure")
# Only the first three are shown. The rest are kept, because a follow-up may bring one forward.
MAX_OPTIONS = 27

NOTHING_YET = Question()

Values = dict[str, list[Detail]]


@dataclass(frozen=True)
class Summary:
    question: Question = NOTHING_YET
    # The fields that the last reply asked for.
    asked: tuple[str, ...] = ()
    # A tenure that waits for its unit.
    unitless: Decimal | None = None


@dataclass(frozen=True)
class Update:
    summary: Summary
    # A field, or one of the reader's marks, that has to be asked about.
    unclear: str | None
    # What was said but cannot be worked out, such as "frequency" or "flat_rate".
    passed_over: tuple[str, ...]


def update(earlier: Summary | None, text: str, details: Sequence[Detail]) -> Update:
    """`details` are those of `text`. Only what they name changes, unless they describe a different loan."""
    words, choices = fold(text), read_choices(text)
    if earlier is None or _starts_afresh(earlier, words, choices, details):
        earlier = Summary()
    details = [_against(earlier.question, d) for d in (*details, *_given_in_words(earlier, words, details))]
    unclear = [detail.field for detail in details if detail.value is None or detail.field in (UNITLESS, STRAY)]
    clear = [detail for detail in details if detail.field not in unclear]
    if {detail.field for detail in details} & {DOWN_PAYMENT, "amount"} == {DOWN_PAYMENT}:
        unclear.insert(0, DOWN_PAYMENT)

    question, passed_over = _with_fields(earlier.question, choices | {d.field: d.value for d in clear})
    forgotten = {ANSWERED_BY.get(field, field) for field in unclear} & {*VARYING}
    if any(detail.field == "gold_grams" for detail in clear):
        forgotten.add("amount")
    options = [replace(option, **dict.fromkeys(forgotten)) for option in question.options]
    varied = [detail for detail in clear if detail.field in VARYING]
    changed = _changed(options, _groups(text, varied), question.repaid)
    currency = next((detail.currency for detail in clear if detail.currency), question.currency)
    if len(varied) == 1 and cues.COMPARES.search(words) and not question.missing and currency == question.currency:
        changed = [*options, *changed]
    question = replace(question, options=_distinct(changed, question.repaid), currency=currency)

    if question.missing and STRAY in unclear:
        unclear.remove(STRAY)
    unitless = next((detail.value for detail in details if detail.field in {UNITLESS, STRAY} & {*unclear}), None)
    if cues.LONG_INTERVALS.search(words):
        passed_over.append("long_interval")
    if cues.FLAT_RATE.search(words):
        passed_over.append("flat_rate")
    if cues.AFFORDABILITY.search(words) and "amount" in question.missing and question.product is not Product.GOLD:
        passed_over.append("affordability")
    if (
        question.product is Product.GOLD
        and question.gold_grams is None
        and "amount" in question.missing
        and not unclear
    ):
        unclear = ["gold_grams"] if cues.AFFORDABILITY.search(words) or question.gold_carat else []
    return Update(Summary(question, unitless=unitless), next(iter(unclear), None), tuple(passed_over))


def _starts_afresh(earlier: Summary, words: str, choices: dict[str, Any], details: Sequence[Detail]) -> bool:
    if cues.CONTINUES.search(words) or not (details or choices or cues.NAMES_A_LOAN.search(words)):
        return False
    fields = {detail.field for detail in details if not (detail.shift or detail.factor)}
    names_a_loan = bool(cues.NAMES_A_LOAN.search(words))
    is_another = choices.get("product", earlier.question.product) is not earlier.question.product
    if earlier.asked:
        is_another = is_another and earlier.question.product is not Product.PLAIN
        return bool(fields & {"amount", "gold_grams"}) and (
            is_another or (names_a_loan and "amount" not in earlier.asked)
        )
    return fields >= {*VARYING} or (names_a_loan and (is_another or bool(fields & {"amount", "gold_grams"})))


def _against(earlier: Question, detail: Detail) -> Detail:
    """Settles what a detail owes to the question before it."""
    if detail.shift and detail.value is not None:
        if detail.field in OWNERS:
            base = getattr(earlier, detail.field)
            return replace(detail, value=None if base is None else base + detail.shift * detail.value, shift=0)
        if detail.currency not in (None, earlier.currency) and any(option.amount for option in earlier.options):
            return Detail(CURRENCIES, None, detail.start, detail.end)
    if detail.field in VARYING and not any(
        _is_same(getattr(option, detail.field), detail.replaces, earlier.repaid) for option in earlier.options
    ):
        return replace(detail, replaces=None)
    return detail


def _is_same(one: Any, other: Any, frequency: Frequency) -> bool:
    if isinstance(one, Tenure) and isinstance(other, Tenure):
        return one.instalments(frequency) == other.instalments(frequency)
    return one is not None and bool(one == other)


def _given_in_words(earlier: Summary, words: str, details: Sequence[Detail]) -> list[Detail]:
    fields, found = {detail.field for detail in details}, []
    if "rate" not in fields and cues.NO_INTEREST.search(words):
        found.append(Detail("rate", Decimal(0), 0, 0))
    units = [unit for unit, cue in ((Unit.YEAR, cues.YEARS), (Unit.MONTH, cues.MONTHS)) if cue.search(words)]
    if earlier.unitless is not None and "tenure" not in fields and len(units) == 1:
        found.append(Detail("tenure", Tenure(earlier.unitless, units[0]), 0, 0))
    return found


def _with_fields(question: Question, said: dict[str, Any]) -> tuple[Question, list[str]]:
    """Gold or a course names its product. A field of another product is dropped."""
    implied = next((OWNERS[field] for field in ("gold_grams", "course_months") if field in said), None)
    chosen = implied or said.get("product", question.product)
    own: dict[str, Any] = {
        field: said.get(field, getattr(question, field)) if owner is chosen else None for field, owner in OWNERS.items()
    }
    dropped = [field for field in ("frequency", "moratorium_months") if OWNERS[field] is not chosen]
    passed_over = [field for field in dropped if said.get(field) not in (None, 0, Frequency.MONTHLY)]
    return replace(question, product=chosen, **own), passed_over


def _changed(options: list[Option], groups: list[Values], frequency: Frequency) -> list[Option]:
    """Each group of details applied to each earlier option. "8 or 9%" multiplies; "8% for 20 years" goes together."""
    details = [detail for group in groups for values in group.values() for detail in values]
    for group in groups:
        for other in groups:
            for field, values in other.items():
                group.setdefault(field, [value for value in values if not value.shift] or values)
    first = {d.field: d.value for d in reversed(details) if not (d.shift or d.factor)}
    changed: list[Option] = []
    for group in groups:
        for together in islice(product(*group.values()), MAX_OPTIONS):
            for option in options:
                new = {
                    d.field: _value(d, first.get(d.field, getattr(option, d.field)), frequency)
                    for d in together
                    if d.replaces is None or _is_same(getattr(option, d.field), d.replaces, frequency)
                }
                changed.append(replace(option, **new))
    return changed


def _groups(text: str, details: Sequence[Detail]) -> list[Values]:
    """A new group starts where a field comes round again, other than in a list."""
    groups: list[Values] = [{}]
    for last, detail in pairwise([*details[:1], *details]):
        is_listed = last.field == detail.field and not cues.NEW_THOUGHT.search(fold(text[last.end : detail.start]))
        if detail.field in groups[-1] and not is_listed:
            groups.append({})
        groups[-1].setdefault(detail.field, []).append(detail)
    return groups[:MAX_OPTIONS]


def _value(detail: Detail, base: Any, frequency: Frequency) -> Any:
    if not (detail.shift or detail.factor):
        return detail.value
    if base is None:
        return None
    if detail.factor:
        return (
            replace(base, value=base.value * detail.factor) if detail.field == "tenure" else int(base * detail.factor)
        )
    if detail.field != "tenure":
        return base + detail.shift * detail.value
    if base.unit is detail.value.unit:
        return Tenure(base.value + detail.shift * detail.value.value, base.unit)
    return Tenure(
        Decimal(base.instalments(frequency) + detail.shift * detail.value.instalments(frequency)), Unit.INSTALMENT
    )


def _distinct(options: Iterable[Option], frequency: Frequency) -> tuple[Option, ...]:
    distinct: dict[object, Option] = {}
    for option in options:
        distinct.setdefault(
            (option.amount, option.rate, option.tenure and option.tenure.instalments(frequency)), option
        )
    return tuple(distinct.values())[:MAX_OPTIONS]
