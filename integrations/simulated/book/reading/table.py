"""A file's data rows, under the names of the columns that we know."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from integrations.simulated.book.reading import limits
from integrations.simulated.book.reading.cells import Cell, Sheet, Source, Unusable, folded, tidy
from integrations.simulated.book.reading.delimited import text_sheets
from integrations.simulated.book.reading.headers import PLAIN_UNIT, Header, Layout, find_header, refuse_scaled_amounts
from integrations.simulated.book.reading.problems import Problem, Problems, Unreadable, quoted
from integrations.simulated.book.reading.workbook import workbook_sheets

T = TypeVar("T")

TOTAL = re.compile(r"(?:grand |sub[- ]?)?totals?(?![\w-])|sum:?$")
FOOTER = re.compile(
    r"```|# |[-*= ]*end of |(?:report )?(?:generated|printed|exported|prepared)\b|page \d|(?:notes?|source) ?:"
    r"|\(?\d+ (?:rows?|records?)\b"
)
UNIT = re.compile(rf"[-=:_ ]*|[(\[]?{PLAIN_UNIT}[)\]]?")
TOO_LONG = Unusable(f"A cell can have at most {limits.MAX_CELL_LENGTH} characters.")
SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old XLS workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed file",
}


class Progress(Protocol):
    def __call__(self, items: Iterable[T], step: str, total: int | None, /) -> Iterable[T]: ...


def silently(items: Iterable[T], step: str, total: int | None, /) -> Iterable[T]:
    return items


@dataclass
class Table:
    file: str
    header: Header
    problems: Problems
    rows: list[tuple[int, tuple[Cell, ...]]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """Of the cells in each row."""
        return list(self.header.matches)

    def column(self, name: str) -> Iterator[Cell]:
        position = self.names.index(name) if name in self.names else None
        return ("" if position is None else cells[position] for _, cells in self.rows)

    def complain(self, row: int | None, name: str, message: str) -> None:
        column = self.header.label(self.header.matches[name][0]) if name in self.header.matches else name
        self.problems.add(Problem(self.file, row, column, message))


def read_table(
    source: Source,
    layout: Layout,
    problems: Problems,
    sheet: str,
    encoding: str,
    named: Mapping[str, str],
    progress: Progress,
) -> Table:
    sheets = _sheets(source.content, encoding)
    header = find_header(sheets, layout, sheet, named)
    table = Table(source.name, header, problems)
    skipped = _fill(table, layout, progress)
    used = {indexes[0] for indexes in header.matches.values()}
    table.notes.append(f"Read as {header.sheet.description}, with the header in row {header.row}.")
    left_out = {
        "Sheets not read": [quoted(other.name) for other in sheets if other.name != header.sheet.name],
        "Columns not read": [quoted(title) for index, title in enumerate(header.titles) if title and index not in used],
        "Rows skipped as totals, units or notes": list(map(str, skipped)),
    }
    for what, items in left_out.items():
        if items:
            more = f" and {len(items) - 20:,} more" if len(items) > 20 else ""
            table.notes.append(f"{what}: {', '.join(items[:20])}{more}.")
    return table


def _sheets(content: bytes, encoding: str) -> list[Sheet]:
    """By content, because exports often carry the wrong extension."""
    if len(content) > limits.MAX_FILE_BYTES:
        raise Unreadable(f"A file can be at most {limits.MAX_FILE_BYTES // limits.MEGABYTE} MB. Split it.")
    for signature, kind in SIGNATURES.items():
        if content.startswith(signature):
            raise Unreadable(f"This is {kind}. Save the sheet as CSV, or as XLSX without a password.")
    return workbook_sheets(content) if content.startswith(b"PK\x03\x04") else text_sheets(content, encoding)


def _fill(table: Table, layout: Layout, progress: Progress) -> list[int]:
    """Adds the data rows, and returns the numbers of the other rows that are not blank."""
    header = table.header
    indexes = [indexes[0] for indexes in header.matches.values()]
    titles = tuple(header.titles[index] for index in indexes)
    width, (dates,) = len(header.titles), header.matches[layout.date_column]
    skipped = []
    # Equal cells share one object, which halves the memory that a large book needs.
    shared: dict[Cell, Cell] = {}
    for number, row in progress(header.sheet.rows(), f"Reading {layout.noun}", header.sheet.expected_rows):
        if number > limits.MAX_SHEET_ROWS or len(table.rows) > layout.max_rows:
            break
        if number <= header.row or not any(map(_is_filled, row)):
            continue
        row += [""] * (width - len(row))
        cells = tuple([_tidied(row[index], shared) for index in indexes])
        if cells == titles:
            skipped.append(number)
        elif _is_remark(row, cells, row[dates]):
            refuse_scaled_amounts(" ".join(cell for cell in row if isinstance(cell, str)), "note", number)
            skipped.append(number)
        elif not header.sheet.name and any(map(_is_filled, row[width:])):
            message = "The row has more cells than the header. Put a value that contains the separator in quotes."
            table.problems.add(Problem(table.file, number, header.label(width), message))
        else:
            table.rows.append((number, cells))
    else:
        if len(table.rows) <= layout.max_rows:
            return skipped
    raise Unreadable(
        f"A file can have at most {layout.max_rows:,} {layout.noun} in {limits.MAX_SHEET_ROWS:,} rows. Split it."
    )


def _is_filled(cell: Cell) -> bool:
    # Old Windows programs end a file with Ctrl-Z.
    return not isinstance(cell, str) or bool(cell.strip().strip("\0\x1a"))


def _tidied(cell: Cell, shared: dict[Cell, Cell]) -> Cell:
    if isinstance(cell, str):
        cell = tidy(cell)
        if len(cell) > limits.MAX_CELL_LENGTH:
            return TOO_LONG
    return shared.setdefault(cell, cell)


def _is_remark(row: list[Cell], cells: tuple[Cell, ...], day: Cell) -> bool:
    """A total, a row of units or a footer. Each must say so: a row that is merely incomplete is an error."""
    first = next(filter(_is_filled, row))
    if not isinstance(first, str):
        return False
    label = folded(first.strip()[: limits.MAX_CELL_LENGTH])
    if TOTAL.match(label):
        # A customer may be called Total Logistics, but a total has no date.
        return not any(map(str.isdigit, str(day)))
    if FOOTER.match(label):
        return sum(map(_is_filled, row)) <= 2
    return bool(UNIT.fullmatch(label)) and all(isinstance(cell, str) and UNIT.fullmatch(folded(cell)) for cell in cells)
