"""A document as plain values. Every string is text, and none is ever read as markup. Pure."""

from dataclasses import dataclass

Pair = tuple[str, str]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    small: bool = False


@dataclass(frozen=True)
class Notice:
    """Something that the reader must not miss."""

    text: str


@dataclass(frozen=True)
class Passage:
    """Somebody's words under a label, with their line breaks. The one block that can print Hindi."""

    label: str
    text: str
    marked: bool = False


@dataclass(frozen=True)
class Highlights:
    """Up to four labelled figures, side by side."""

    pairs: tuple[Pair, ...]


@dataclass(frozen=True)
class Figures:
    """A label and a short value on each line."""

    pairs: tuple[Pair, ...]
    total: Pair | None = None


@dataclass(frozen=True)
class Definitions:
    """A label and a passage on each line."""

    pairs: tuple[Pair, ...]


@dataclass(frozen=True)
class Column:
    title: str
    numeric: bool = False
    # Its cells may run to several lines, and it takes the width that the others leave.
    wraps: bool = False


@dataclass(frozen=True)
class Table:
    """Runs over pages, with its head on each. A short row ends in a wrapping column, and runs on to the margin."""

    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    total: tuple[str, ...] | None = None


Block = Heading | Text | Notice | Passage | Highlights | Figures | Definitions | Table


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    dated: str
    # Whom and what it is about.
    particulars: tuple[Pair, ...]
    blocks: tuple[Block, ...]
    # At the foot of every page.
    caution: str = ""
