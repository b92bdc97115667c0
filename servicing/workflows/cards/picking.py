"""Which transactions a customer's words point to: by id, merchant, amount or date. A planner never chooses."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from difflib import get_close_matches

from finance.calendar import add_months
from finance.money import PAISE_PER_RUPEE
from finance.words.figures import Figure, Kind, find_figures
from finance.words.folding import fold, word_set
from integrations.contracts.cards import TransactionSnapshot
from servicing.workflows.cards.merchants import merchant_name

WORD = re.compile(r"[\w\u0900-\u0963]+")
# A bare number below this counts things, as in "my last 5 payments".
SMALLEST_BARE_AMOUNT = 21
# These are in many a message, so they name a merchant only with the rest of its name.
EVERYDAY = word_set(
    """a about account again ago all also amount an and any app are at bank been bill but by can card cards cash charge
    charged charges credit day days did dispute don double duplicate fee first for fraud from get got has have help
    her him his home how india interest it its last late latest least limited list ltd made me money month more my new
    night no not now of on once one online our out pay payment payments please purchase purchases pvt received recent
    refund replacement rs rupees same second see services shop show some someone somewhere spend spent statement store
    that the them there these this those time today transaction transactions twice two want was week what which why
    with wrong yesterday you your"""
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAYS_AGO = {
    "day before yesterday|parso|परसों": 2,
    "yesterday|last night|kal|कल": 1,
    "today|this morning|aaj|आज": 0,
}
_A_PLACE = re.compile(r"\b(?:at|from) (?:the )?([a-z]{3,})|\bthe ([a-z]{3,}) (?:charge|transaction|purchase|order)\b")
_NOT_A_PLACE = EVERYDAY | word_set(
    f"""{" ".join(WEEKDAYS)} other extra unknown disputed earlier later newest previous third restaurant merchant
    unauthorised unauthorized fraudulent duplicated repeated incorrect suspicious strange pending"""
)

Test = Callable[[TransactionSnapshot], bool]


@dataclass(frozen=True)
class Description:
    """A transaction must pass every test. With none, the words describe nothing."""

    tests: tuple[Test, ...]
    # The words that gave no test.
    rest: str

    def among(self, transactions: Iterable[TransactionSnapshot]) -> list[TransactionSnapshot]:
        return [each for each in transactions if all(test(each) for test in self.tests)]


def describe(words: str, merchants: Sequence[str], today: date, card_names: Sequence[str] = ()) -> Description:
    """`merchants` are the names on the card. Digits in those, or in `card_names`, are not amounts."""
    text = fold(words)
    for name in card_names:
        text = re.sub(rf"(?<![\w₹,.-]){re.escape(fold(name))}(?!\w)", " ", text)
    named, text = take_merchants(text, merchants)
    days, text = take_days(text, today)
    figures = [figure for figure in find_figures(text) if is_detail(figure, text)]
    for figure in reversed(figures):
        text = f"{text[: figure.start]} | {text[figure.end :]}"
    ids = {figure.reference for figure in figures if figure.reference}
    amounts = {int(figure.value * PAISE_PER_RUPEE) for figure in figures if figure.value}
    dates = [figure.date for figure in figures if figure.date]

    tests: list[Test] = []
    if ids:
        tests.append(lambda each: each.transaction_id.upper() in ids)
    # A merchant that is not on the card must match nothing, and not leave the choice to the amount.
    if named or any("".join(place) not in _NOT_A_PLACE for place in _A_PLACE.findall(text)):
        tests.append(lambda each: merchant_name(each.description) in named)
    if amounts:
        tests.append(lambda each: any(abs(each.amount - amount) < PAISE_PER_RUPEE for amount in amounts))
    if dates or days:
        tests.append(lambda each: each.on in days or any(parts.matches(each.on) for parts in dates))
    return Description(tuple(tests), text)


def is_detail(figure: Figure, text: str) -> bool:
    if figure.kind is Kind.NUMBER:
        return not figure.ordinal and (figure.value or 0) >= SMALLEST_BARE_AMOUNT
    return figure.kind in (Kind.MONEY, Kind.DATE, Kind.REFERENCE) and not text.startswith("pol-", figure.start)


def take_merchants(text: str, merchants: Sequence[str]) -> tuple[set[str], str]:
    """The merchants with the most of their name in the text, and the text without those words."""
    said = WORD.findall(text)
    found: dict[str, list[str]] = {}
    for merchant in merchants:
        own = WORD.findall(fold(merchant))
        matched = [heard for word in own if (heard := heard_as(word, said))]
        is_whole = f" {' '.join(own)} " in f" {' '.join(said)} " and len(own) > 1
        if is_whole or any(word not in EVERYDAY and not word.isdigit() and len(word) > 2 for word in matched):
            found[merchant] = matched
    most = max(map(len, found.values()), default=0)
    best = {merchant: matched for merchant, matched in found.items() if len(matched) == most}
    for word in {word for matched in best.values() for word in matched}:
        text = re.sub(rf"(?<![\w,.])₹?{re.escape(word)}(?![\w]|[,.]\d)", " | ", text, count=1)
    return set(best), text


def heard_as(word: str, said: Sequence[str]) -> str | None:
    if word in said:
        return word
    unusual = [each for each in said if each.isalpha() and each not in EVERYDAY]
    return next(iter(get_close_matches(word, unusual, n=1, cutoff=0.85)), None) if len(word) > 4 else None


def take_days(text: str, today: date) -> tuple[set[date], str]:
    """The days that are named in relation to today, and the text without those words."""
    first, monday = today.replace(day=1), today - timedelta(days=today.weekday())
    spans = {words: (today - timedelta(days=ago),) * 2 for words, ago in DAYS_AGO.items()}
    spans |= {
        f"(?:last )?{name}": (today - timedelta(days=(today.weekday() - number) % 7),) * 2
        for number, name in enumerate(WEEKDAYS)
    }
    spans |= {
        "this month": (first, today),
        "last month": (add_months(first, -1), first - timedelta(days=1)),
        "this week": (monday, today),
        "(?:last|past) week": (monday - timedelta(weeks=1), today),
    }
    for figure in find_figures(text):
        if figure.unit == "day" and figure.value and figure.value < 1000:
            then, written = today - timedelta(days=int(figure.value)), re.escape(text[figure.start : figure.end])
            spans |= {f"{written} (?:ago|back)": (then, then), f"(?:last|past) {written}": (then, today)}
    days: set[date] = set()
    for words, (start, end) in spans.items():
        text, times = re.subn(rf"(?<!\w)(?:{words})(?:'?s)?(?!\w)", " | ", text)
        if times:
            days |= {start + timedelta(days=n) for n in range((end - start).days + 1)}
    return days, text
