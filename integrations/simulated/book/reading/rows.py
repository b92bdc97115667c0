"""Turns a table's cells into values, and reports each cell that will not turn."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any

from integrations.simulated.book.reading.cells import Cell, Unusable
from integrations.simulated.book.reading.table import Table

Reader = Callable[[Cell], Any]

NOTHING = {"", "-", "--", "n/a", "n.a.", "na", "null", "none"}
REMEMBERED_CELLS = 8192


def read_rows(
    table: Table, readers: Mapping[str, Reader], required: Collection[str]
) -> Iterator[tuple[int, dict[str, Any], bool]]:
    """Each row's number, its values by column, and whether all were read. An empty optional cell gives None."""
    # Most columns repeat a few values, so remembering them skips most of the parsing.
    columns = [
        (name, lru_cache(REMEMBERED_CELLS)(_of_filled_cells(readers[name], name in required))) for name in table.names
    ]
    for number, cells in table.rows:
        values = {}
        for (name, read), cell in zip(columns, cells, strict=True):
            try:
                values[name] = read(cell)
            except ValueError as error:
                table.complain(number, name, str(error))
        yield number, values, len(values) == len(columns)


def _of_filled_cells(reader: Reader, required: bool) -> Reader:
    def read(cell: Cell) -> Any:
        if isinstance(cell, Unusable):
            raise ValueError(cell.reason)
        if isinstance(cell, str) and cell.lower() in NOTHING:
            if required:
                raise ValueError("A value is needed here.")
            return None
        return reader(cell)

    return read
