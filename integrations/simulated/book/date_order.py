"""Whether 04/05/2026 is in May or in April.

Day first is the rule, but a month-first file with no day above 12 would pass for one. So each order is tried,
and a file that makes more sense in another is refused.
"""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache, partial

from finance.calendar import format_date
from integrations.simulated.book.reading.cells import Cell
from integrations.simulated.book.reading.dates import DateOrder, date_or_none, depends_on_order, half_converted
from integrations.simulated.book.reading.problems import Unreadable, quoted
from integrations.simulated.book.reading.table import Table

DateOf = Callable[[Cell], date | None]
# How much of a table looks ordinary when its dates are read one way.
Sense = Callable[[DateOf], int]


def settle_date_order(table: Table, columns: Iterable[str], chosen: DateOrder | None, sense: Sense) -> DateOrder:
    cells = dict.fromkeys(cell for name in columns for cell in table.column(name))
    doubtful = [cell for cell in cells if depends_on_order(cell)]
    order = chosen or DateOrder.DAY_FIRST
    if not doubtful:
        return order
    if not chosen:
        if half_converted(cells):
            raise Unreadable(
                f"Dates up to the 12th are date cells while later ones, such as {quoted(doubtful[0])}, are text: "
                "a spreadsheet has probably swapped day and month in the first kind. Export the file again. "
                "If the date cells are right, say how the text is written with --date-order."
            )
        _refuse_if_another_fits_better(table, doubtful, sense)
    if example := next((cell for cell in doubtful if date_or_none(cell, order)), None):
        table.notes.append(f"Dates are read {order}: {quoted(example)} is {_spelled(example, order)}.")
    return order


def _refuse_if_another_fits_better(table: Table, doubtful: list[Cell], sense: Sense) -> None:
    readers = {order: cache(partial(date_or_none, order=order)) for order in DateOrder}
    day_first = readers.pop(DateOrder.DAY_FIRST)
    scores = {order: sense(read) for order, read in readers.items() if all(map(read, doubtful))}
    if not scores:
        return
    rival = max(scores, key=scores.__getitem__)
    impossible = next((cell for cell in doubtful if not day_first(cell)), None)
    if impossible:
        example, advice = impossible, f"It is no date day-first, so use --date-order {rival}."
    elif scores[rival] > sense(day_first):
        example = next(cell for cell in doubtful if day_first(cell) != readers[rival](cell))
        advice = (
            f"Day-first it is {_spelled(example, DateOrder.DAY_FIRST)}, but the loans make more sense {rival}. "
            f"Say which with --date-order {rival} or --date-order day-first."
        )
    else:
        return
    row = next(number for number, cells in table.rows if example in cells)
    raise Unreadable(f"The dates look {rival}, with {quoted(example)} for {_spelled(example, rival)}. {advice}", row)


def _spelled(cell: Cell, order: DateOrder) -> str:
    day = date_or_none(cell, order)
    return format_date(day) if day else "no date"
