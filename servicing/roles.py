"""A role says what a fact is: its kind of value, its label and the words that describe it. Pure."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    MONEY = "money"
    RATE = "rate"
    COUNT = "count"
    DAYS = "days"
    DATE = "date"
    REFERENCE = "reference"
    TEXT = "text"


@dataclass(frozen=True)
class Role:
    name: str
    kind: Kind
    label: str
