"""Reads "the last digit is 3, not 2" against the values that were given before."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from servicing.payments.spelling import vocabulary as v
from servicing.payments.spelling.identifiers import Hearing, Kind, Problem, Spelt, normalised, shape_problem
from servicing.payments.spelling.tokens import Token, text_at

# The patterns read a message in which each group of characters is written as <AB12>.
NEW, OLD = r"<(?P<new>\w+)>", r"<(?P<old>\w+)>"
SAYING = r"(?:(?:but|it|its|is|should|be|thats|was|use|make) ){0,4}"
SWAPS = [
    re.compile(pattern)
    for pattern in (
        rf"{NEW} (?:(?:hai|है|and) )?(?:not|instead of|rather than|in place of) {OLD}",
        rf"{NEW} (?:hai|है) {OLD} (?:nahi|nahin|नहीं)",
        rf"(?:not|isnt|instead of) {OLD} {SAYING}{NEW}",
        rf"{OLD} (?:nahi|nahin|नहीं|ki jagah|की जगह|should be) (?:(?:hai|है) )?{NEW}",
        rf"(?:change|replace) (?:[a-z0-9]+ ){{0,5}}{OLD} (?:to|with|by) {NEW}",
    )
]
GROUP = re.compile(r"(?<!not )<(\w+)>(?! nahi| नहीं)")
PLACING = v.LAST | v.ENDS | v.STARTS | frozenset(v.ORDINALS)
# "Ends 1843" mends the one value that already ends almost so.
NEAR_MISS = 2


@dataclass(frozen=True)
class Place:
    """Counted in `unit`s, from 1."""

    nth: int
    from_end: bool
    unit: str = "character"
    # "The last four digits" has one. "Ends" takes as many as follow it.
    width: int | None = None


@dataclass(frozen=True)
class Correction:
    new: str
    old: str
    place: Place | None


def read_correction(
    message: str, tokens: Sequence[Token], earlier: Mapping[Kind, str], asked: Kind | None
) -> dict[Kind, Spelt]:
    place, tokens = take_place(tokens)
    text = outline(tokens)
    swaps = {(found["new"], found["old"]) for pattern in SWAPS for found in pattern.finditer(text)}
    groups = GROUP.findall(text)
    said = {token.text for token in tokens}
    if not swaps and not (place and (groups or said & v.DENIALS)):
        return {}
    new, old = min(swaps) if swaps else (next(iter(groups), ""), "")
    correction = Correction(new, old, place)
    named = [kind for kind in Kind if said & v.LABELS[kind]] or [kind for kind in earlier if kind is asked]
    if not (named or place or said & set(v.UNITS)) and is_about_an_amount(correction, earlier):
        return {}
    results = {kind: apply(correction, kind, value) for kind, value in earlier.items() if kind in (named or earlier)}
    fitting = {kind: values for kind, values in results.items() if values}
    if len(fitting) > 1 and not old and len(new) > NEAR_MISS:
        near = {kind: values for kind, values in fitting.items() if distance(earlier[kind], values[0]) <= NEAR_MISS}
        fitting = near or fitting
    problem = None
    if any(token.clashes for token in tokens):
        problem = Problem.LETTER_AND_WORD
    elif len(swaps) > 1 or (not swaps and len(groups) > 1) or sum(token.text in PLACING for token in tokens):
        problem = Problem.SEVERAL
    elif sum(map(len, fitting.values())) > 1:
        problem = Problem.TWO_PLACES
    elif not fitting:
        problem = Problem.NO_SUCH_PLACE
    if not fitting and not (named or place or (new + old).isalpha()):
        return {}
    if problem:
        return {kind: Spelt(kind, (Hearing(message, "", (), True),), problem) for kind in fitting or results}
    [(kind, [chars])] = fitting.items()
    value, notes = normalised(kind, chars)
    hearing = Hearing(message, value, (changes(earlier[kind], value), *notes), is_correction=True)
    return {} if value == earlier[kind] else {kind: Spelt(kind, (hearing,), shape_problem(kind, value))}


def is_about_an_amount(correction: Correction, earlier: Mapping[Kind, str]) -> bool:
    """As "fifteen, not fifty" is. The four digits that were read back as an account's ending are not."""
    figures, old = correction.new + correction.old, correction.old
    is_ending = old == earlier.get(Kind.ACCOUNT, "")[-4:] and not old.endswith("00")
    return figures.isdigit() and len(figures) > 2 and not is_ending


def take_place(tokens: Sequence[Token]) -> tuple[Place | None, list[Token]]:
    """The first place that is named, and the tokens without it."""
    for at, token in enumerate(tokens):
        place, stop = None, at + 1
        if token.text in v.ENDS | v.STARTS:
            place = Place(1, from_end=token.text in v.ENDS)
        elif token.text in PLACING:
            nth, from_end, width = int(v.ORDINALS.get(token.text, 1)), token.text in v.LAST, 1
            skip = text_at(tokens, stop) in ("to", "from", "-")
            if not from_end and text_at(tokens, stop + skip) in v.LAST:
                from_end, stop = True, stop + skip + 1
            if text_at(tokens, stop + 1) in v.UNITS and tokens[stop].chars.isdigit() and len(tokens[stop].chars) == 1:
                width, stop = int(tokens[stop].chars), stop + 1
            if unit := v.UNITS.get(text_at(tokens, stop)):
                ahead = [text_at(tokens, stop + step) for step in (1, 2, 3)]
                if ahead[0] == "from" and {"end", "last", "right"} & set(ahead):
                    from_end, stop = True, stop + 2 + (ahead[1] == "the")
                is_plural = tokens[min(stop, len(tokens) - 1)].text.endswith("s") and width == 1
                place, stop = Place(nth, from_end, unit, None if is_plural else width), stop + 1
        if place:
            return place, [*tokens[:at], replace(token, text="there"), *tokens[stop:]]
    return None, list(tokens)


def outline(tokens: Sequence[Token]) -> str:
    """A comma ends a group only after "not", as in "not 2, 3"."""
    parts: list[str] = []
    joins = False
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        is_article = token.text in ("a", "i") and following is not None and is_led_by_article(token, following)
        if token.text in v.PAUSES:
            joins = joins and parts[-2:-1] not in (["not"], ["isnt"], ["of"])
        elif token.chars and not is_article:
            parts.append(f"{parts.pop()[:-1] if joins else '<'}{token.chars}>")
            joins = True
        elif token.text != "an" and not is_article:
            parts.append(token.text)
            joins = False
    return " ".join(parts)


def is_led_by_article(token: Token, following: Token) -> bool:
    """Nothing is spelt by the first word of "a three" or "I said", as it is in "A, not E"."""
    if following.chars:
        return token.text == "a" and not token.in_capitals
    return following.text.isalpha() and following.text not in ("not", "instead", "nahi", "hai", "to", "with", "but")


def apply(correction: Correction, kind: Kind, value: str) -> list[str]:
    """The value as it would be, for each place where the correction fits."""
    value, new, old, place = value.upper(), correction.new, correction.old, correction.place
    if not new:
        return []
    if kind is Kind.ACCOUNT:
        new, old = new.replace("O", "0"), old.replace("O", "0")
        if not (new + old).isdigit():
            return []
    width = len(old or new)
    if place is None:
        starts = [at for at in range(len(value)) if value.startswith(old, at)]
    else:
        counts = {"digit": str.isdigit, "letter": str.isalpha}.get(place.unit, str.isalnum)
        places = [at for at, char in enumerate(value.partition("@")[0]) if counts(char)]
        first = len(places) - place.nth - width + 1 if place.from_end else place.nth - 1
        fits = place.width in (None, width) and 0 <= first <= len(places) - width
        starts = [places[first]] if fits and value.startswith(old, places[first]) else []
        if kind is Kind.UPI and not old and new.isdigit() and starts and not value[starts[0]].isdigit():
            return []
    return list(dict.fromkeys(value[:at] + new + value[at + width :] for at in starts))


def distance(before: str, after: str) -> int:
    return sum(old != new for old, new in zip(before.upper(), after, strict=False))


def changes(before: str, after: str) -> str:
    if len(before) != len(after):
        return f"The length changed from {len(before)} to {len(after)}."
    pairs = enumerate(zip(before, after, strict=True), start=1)
    return " ".join(f"Character {at} changed from {old} to {new}." for at, (old, new) in pairs if old != new)
