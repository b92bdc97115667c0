"""Puts parameters into sentences."""

from collections.abc import Sequence

from finance.money import format_inr, to_paise


def rupees(amount: int) -> str:
    return format_inr(to_paise(amount))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Sequence[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
