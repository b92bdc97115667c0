"""In a list or a range, one item's unit or scale serves the others: "15 vs 20 years", "fifteen or fifty thousand"."""

from itertools import pairwise

from finance.words.kinds import DateParts, Figure, Kind
from finance.words.measures import EXACT, HIGHEST_IMPLIED_RATE, Placed
from finance.words.number_words import HUNDRED, THOUSAND
from finance.words.units import ALTERNATIVES, AND, CURRENCIES_BEFORE

_LARGEST = {Kind.RATE: HIGHEST_IMPLIED_RATE, Kind.DURATION: 999, Kind.COUNT: 499}


def share_units(words: list[str], placed: list[Placed]) -> list[Figure]:
    figures = [figure for figure, _, _ in placed]
    links = [_link(words[after:first]) for (_, _, after), (_, first, _) in pairwise(placed)]
    in_list = False
    for at in reversed(range(len(links))):
        # A comma alone is no list: "at 9, 15 years". It joins only in front of one: "10, 15 or 20 years".
        link, source = links[at], figures[at + 1]
        joined = link in ("or", "and") or (link == "," and in_list) or (link == "of" and source.kind is Kind.COUNT)
        shared = _share(source, figures[at], words[placed[at + 1][1]]) if joined else None
        figures[at] = shared or figures[at]
        in_list = shared is not None
    for at, link in enumerate(links):
        if link == "or" and figures[at].kind in (Kind.RATE, Kind.DURATION):
            figures[at + 1] = _share_unit(figures[at], figures[at + 1]) or figures[at + 1]
    return figures


def _link(between: list[str]) -> str | None:
    if between in ([","], ["of"], ["out", "of"]):
        return between[-1]
    joining = [word for word in between if word not in (",", ".")] if len(between) <= 2 else []
    if len(joining) != 1 or between[0] == ".":
        return None
    return "or" if joining[0] in ALTERNATIVES else "and" if joining[0] in AND else None


def _share(source: Figure, item: Figure, source_starts_with: str) -> Figure | None:
    if source.kind is Kind.MONEY:
        return None if source_starts_with in CURRENCIES_BEFORE else _share_scale(source, item)
    if source.date:
        return _share_month(source.date, item)
    return _share_unit(source, item)


def _share_unit(source: Figure, item: Figure) -> Figure | None:
    is_bare = item.kind is Kind.NUMBER or (item.kind is source.kind and item.unit is None)
    if not is_bare or item.value is None or source.kind not in _LARGEST:
        return None
    value = EXACT.divide(item.value, HUNDRED) if source.unit == "basis point" else item.value
    if value > _LARGEST[source.kind]:
        return None
    return item._replace(kind=source.kind, unit=source.unit, value=value, paise_given=False)


def _share_scale(source: Figure, item: Figure) -> Figure | None:
    if item.kind not in (Kind.NUMBER, Kind.MONEY) or item.value is None or item.ordinal:
        return None
    unit = item.unit or source.unit
    # "500 or 2 lakh" starts at ₹500, but "200 or 250 thousand" does not start at ₹200.
    rises = source.value is not None and item.value < THOUSAND and item.value * source.scale <= source.value
    if source.scaled and not item.scaled and (item.value < HUNDRED or rises):
        value = EXACT.multiply(item.value, source.scale)
        return item._replace(kind=Kind.MONEY, unit=unit, value=value, scale=source.scale, paise_given=False)
    return item._replace(kind=Kind.MONEY, unit=unit)


def _share_month(date: DateParts, item: Figure) -> Figure | None:
    is_day = item.kind is Kind.NUMBER and item.value is not None and item.value in range(1, 32)
    if not is_day or item.value is None or date.day is None:
        return None
    day = DateParts(int(item.value), date.month, date.year, item.start, item.end)
    return Figure(Kind.DATE, None, item.start, item.end, date=day)
