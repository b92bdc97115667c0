"""What is wrong with a file, and where."""

from dataclasses import dataclass, field

from integrations.simulated.book.reading.limits import MAX_PROBLEMS_KEPT

QUOTED_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    row: int | None
    column: str
    message: str

    def __str__(self) -> str:
        place = [self.file, f"row {self.row}" if self.row else "", f"column {self.column}" if self.column else ""]
        return f"{', '.join(filter(None, place))}: {self.message}"


@dataclass
class Problems:
    """Counts every problem and keeps the first ones."""

    kept: list[Problem] = field(default_factory=list)
    count: int = 0

    def add(self, problem: Problem) -> None:
        self.count += 1
        if len(self.kept) < MAX_PROBLEMS_KEPT:
            self.kept.append(problem)


class Unreadable(Exception):
    """The file as a whole cannot be read."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.row = row


def quoted(value: object) -> str:
    """A file's text inside a message: short, and with nothing that a terminal would obey."""
    text = str(value)
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:QUOTED_LENGTH])
    return f'"{shown}{"…" if len(text) > QUOTED_LENGTH else ""}"'
