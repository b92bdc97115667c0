"""Files, sheets and cells, whatever the format."""

import hashlib
import unicodedata
from collections.abc import Callable, Generator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from integrations.simulated.book.reading.limits import MAX_FILE_BYTES


@dataclass(frozen=True)
class Source:
    """A file's bytes, read once, so that what is checked, imported and audited is one thing."""

    name: str
    content: bytes

    @classmethod
    def from_path(cls, path: Path) -> "Source":
        with path.open("rb") as file:
            return cls(path.name, file.read(MAX_FILE_BYTES + 1))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True, slots=True)
class Percent:
    """A number that the workbook shows as a percentage: 12 for a stored 0.12."""

    shown: Decimal

    def __str__(self) -> str:
        return f"{self.shown:f}%"


@dataclass(frozen=True, slots=True)
class Unusable:
    """A cell that holds something, but no value."""

    reason: str


Cell = str | Decimal | date | Percent | Unusable
Rows = Generator[tuple[int, list[Cell]], None, None]


@dataclass(frozen=True)
class Sheet:
    """A worksheet, or a text file split at one delimiter. Rows are numbered as a spreadsheet shows them."""

    name: str
    description: str
    rows: Callable[[], Rows]
    hidden: bool = False
    expected_rows: int | None = None


# What word processors, web pages and fixed-width exports put in place of plain characters.
_PLAIN = str.maketrans(
    dict.fromkeys("‘’", "'") | dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("\0\u200b\u200e\u200f\ufeff", "")
)


def tidy(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    return " ".join(text.split())


def folded(text: str) -> str:
    """For numbers, dates and keywords, where case and full-width forms mean nothing."""
    return unicodedata.normalize("NFKC", text).casefold()


def letters(text: str) -> str:
    """For names and keywords, where spacing and punctuation mean nothing either."""
    return "".join(filter(str.isalnum, folded(text)))
