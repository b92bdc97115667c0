"""The whole loan book, a page at a time. It is for staff's work, and no customer's turn can reach it."""

from dataclasses import dataclass

from integrations.contracts.snapshots import LoanSnapshot

MAX_PAGE = 1_000


@dataclass(frozen=True)
class BookPage:
    loans: tuple[LoanSnapshot, ...]
    # Where the next page starts, in any form that the adapter likes, of up to 200 characters. None after the last.
    next: str | None
    # The ids of loans on this page whose records do not make a snapshot.
    unreadable: tuple[str, ...] = ()
