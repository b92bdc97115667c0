"""The timeline's search. It reads what a person would, so it never matches inside a digest or a field's name."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from servicing.admin.event_wording import DIGEST
from servicing.admin.timeline.episodes import Episode

NUMBER = r"[0-9]+(?:,[0-9]{2,3})*(?:\.[0-9]+)?"
AMOUNT = re.compile(rf"(?:₹|rs\.?|inr)?\s*({NUMBER})", re.IGNORECASE)
# Not the digits of an id or a date, such as those of POL-PL-002.
STANDING_ALONE = re.compile(rf"(?:(?<![\w,.-])|(?<=rs)|(?<=rs\.))({NUMBER})(?![0-9-])")


def matcher(term: str) -> Callable[[Episode], bool]:
    """An amount matches by value, however it is written. Otherwise, every word must be somewhere in the episode."""
    if amount := AMOUNT.fullmatch(term):
        wanted = value_of(amount[1])
        return lambda episode: wanted in map(value_of, STANDING_ALONE.findall(text_of(episode)))
    words = term.casefold().split()
    return lambda episode: all(map(text_of(episode).__contains__, words))


def value_of(number: str) -> Decimal:
    return Decimal(number.replace(",", ""))


def text_of(episode: Episode) -> str:
    pieces = (piece for line in episode.lines for piece in (line.told.sentence, line.words, *texts(line.event.data)))
    return "\n".join(pieces).casefold()


def texts(value: Any) -> Iterator[str]:
    if isinstance(value, str) and not DIGEST.fullmatch(value):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts(item)
