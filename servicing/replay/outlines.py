"""Where two JSON values part, in words. Pure."""

from collections.abc import Iterator
from itertools import islice

ABSENT = "nothing"
MAX_PLACES = 3
MAX_LENGTH = 120


def contrast(then: object, now: object) -> tuple[str, str]:
    """The first few places in which they differ, as each has them. Both are empty if there are none."""
    found = list(islice(places(then, now, ""), MAX_PLACES))
    return "; ".join(at + shown(old) for at, old, _ in found), "; ".join(at + shown(new) for at, _, new in found)


def places(then: object, now: object, path: str) -> Iterator[tuple[str, object, object]]:
    if isinstance(then, dict) and isinstance(now, dict):
        for key in dict.fromkeys([*then, *now]):
            yield from places(then.get(key), now.get(key), f"{path} {key.replace('_', ' ')}")
    elif isinstance(then, list | tuple) and isinstance(now, list | tuple):
        old, new = dict(enumerate(then, 1)), dict(enumerate(now, 1))
        for number in old | new:
            yield from places(old.get(number), new.get(number), f"{path} {number}")
    elif then != now:
        yield f"{path.strip()}: " if path else "", then, now


def shown(value: object) -> str:
    match value:
        case None | "" | [] | ():
            return ABSENT
        case bool():
            return "yes" if value else "no"
        case dict():
            return shown([*value.values()])
        case list() | tuple():
            value = ", ".join(map(shown, value))
    text = str(value)
    return text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH] + "…"
