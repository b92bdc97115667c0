"""Numbers as people write them. Every function takes tidied cells and raises ValueError with a message for the user."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from integrations.simulated.book.reading.cells import Cell, folded
from integrations.simulated.book.reading.problems import quoted


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


def _pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    group = f"[{grouping} ']"
    western, indian = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+", rf"[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    whole = rf"\d+|{western}|{indian}|(?=[{decimal}]\d)"
    return re.compile(rf"([+-]?)({whole})(?:[{decimal}](\d*))?(e[+-]?\d\d?)?")


PATTERNS = {DecimalMark.POINT: _pattern(".", ","), DecimalMark.COMMA: _pattern(",", ".")}
PLAIN_AMOUNT = re.compile(r"\d+(?:\.\d\d?)?")
# Saving as Windows-1252 turns the rupee sign into a question mark.
RUPEES = re.compile(r"^(?:₹|rs\.?|inr|\?) ?| ?(?:/[-=]|₹|rs\.?|inr|rupees)$")
PER_YEAR = re.compile(r" ?(?:p\.? ?a\.?|per annum)$")
PERCENT = re.compile(r" ?(?:%|per ?cent)$")


def read_number(text: str, mark: DecimalMark) -> Decimal | None:
    if not (match := PATTERNS[mark].fullmatch(text)):
        return None
    sign, whole, fraction, exponent = match.groups("")
    return Decimal(f"{sign}0{''.join(filter(str.isdecimal, whole))}.{fraction}{exponent}")


def _bare(text: str) -> str:
    return PERCENT.sub("", PER_YEAR.sub("", RUPEES.sub("", folded(text))))


@dataclass(frozen=True)
class NumberStyle:
    mark: DecimalMark
    chosen: bool = False

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "NumberStyle":
        """By the cells that can be read only one way, such as 10,5 or 1,23,456."""
        votes: Counter[DecimalMark] = Counter()
        for cell, count in Counter(cells).items():
            if isinstance(cell, str) and ("," in cell or "." in cell):
                text = cell if PLAIN_AMOUNT.fullmatch(cell) else _bare(cell)
                marks = [mark for mark, pattern in PATTERNS.items() if pattern.fullmatch(text)]
                if len(marks) == 1:
                    votes[marks[0]] += count
        return cls(max(DecimalMark, key=votes.__getitem__))

    def read(self, cell: Cell, text: str, example: str) -> Decimal:
        if (number := read_number(text, self.mark)) is not None:
            return number
        for other, pattern in PATTERNS.items():
            if pattern.fullmatch(text):
                raise ValueError(
                    f"{quoted(cell)} does not fit the decimal {self.mark} of this file. "
                    f"Correct it, or use --decimal-mark {other}."
                )
        raise ValueError(f"{quoted(cell)} is not {example}.")

    def amount(self, cell: Cell) -> Decimal:
        if isinstance(cell, Decimal):
            return cell
        if self.mark is DecimalMark.POINT and isinstance(cell, str) and PLAIN_AMOUNT.fullmatch(cell):
            return Decimal(cell)
        text = RUPEES.sub("", folded(str(cell)))
        number = self.read(cell, text, "an amount in rupees, such as 5,00,000")
        # Rupees have two decimals, so three digits after the mark may well be thousands.
        grouped = all(pattern.fullmatch(text) for pattern in PATTERNS.values())
        if grouped and not self.chosen and number.as_tuple().exponent == -3:
            raise ValueError(
                f"{quoted(cell)} could be {number.normalize():f} or {number * 1000:.0f}. "
                "Say which with --decimal-mark point or --decimal-mark comma."
            )
        return number

    def small_number(self, cell: Cell, text: str, example: str) -> Decimal:
        """A rate or a count, which is never in the thousands: 10,125 has decimals whatever the file's style."""
        if isinstance(cell, Decimal):
            return cell
        if not self.chosen and re.fullmatch(r"\d\d?[.,]\d{3}", text):
            return Decimal(text.replace(",", "."))
        return self.read(cell, text, example)
