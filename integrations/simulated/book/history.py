"""Merges a file's events with those that a loan already has, so that none is lost and none is doubled."""

from dataclasses import dataclass, field
from operator import attrgetter

from integrations.simulated.book.records import BOUNCE, BookEvent
from integrations.simulated.book.stored import StoredLoan
from integrations.simulated.models import Origin


@dataclass(slots=True)
class History:
    kept: list[BookEvent] = field(default_factory=list)
    added: list[BookEvent] = field(default_factory=list)
    removed: list[BookEvent] = field(default_factory=list)

    @property
    def changed(self) -> bool:
        return bool(self.added or self.removed)

    @property
    def events(self) -> list[BookEvent]:
        """In the order in which the loan system will read them back."""
        return sorted([*self.kept, *self.added], key=attrgetter("on"))

    @property
    def loan_events(self) -> list[BookEvent]:
        return [event for event in self.events if event.kind != BOUNCE]

    @property
    def forgotten(self) -> list[BookEvent]:
        """Removed with no corrected version in their place."""
        days = {(event.kind, event.on) for event in self.added}
        return [event for event in self.removed if (event.kind, event.on) not in days]


def merge(stored: StoredLoan | None, given: list[BookEvent] | None) -> History:
    """`given` is the loan's whole imported history, or None where the import does not speak of it."""
    if stored is None:
        return History(added=given or [])
    if given is None:
        return History(kept=stored.events)
    history, unmatched = History(), given.copy()
    for event in stored.events:
        if event.origin == Origin.IMPORTED:
            twin = event if event in unmatched else None
        else:
            # The lender's export repeats what happened here, perhaps with a reason in its own words.
            twin = next((other for other in unmatched if _echoes(other, event)), None)
        if twin:
            unmatched.remove(twin)
        (history.kept if twin or event.origin != Origin.IMPORTED else history.removed).append(event)
    history.added = unmatched
    return history


def _echoes(given: BookEvent, event: BookEvent) -> bool:
    return given.same_occasion(event) and (given.annual_rate_pct, given.then) == (event.annual_rate_pct, event.then)
