"""One page of a timeline, in a fixed number of queries however long the log is."""

from collections.abc import Iterator
from dataclasses import dataclass

from servicing.admin.timeline.episodes import Episode, add_words, grouped
from servicing.admin.timeline.filters import Place, TimelineForm
from servicing.admin.timeline.matching import matcher
from servicing.admin.timeline.scope import Scope

EVENTS_SHOWN = 60
# A search reads this many for one page, and offers to go on.
EVENTS_SEARCHED = 500


@dataclass(frozen=True)
class Page:
    episodes: list[Episode]
    # Where the next page starts, if there is one.
    rest: Place | None


class Pages:
    def __init__(self, scope: Scope, form: TimelineForm) -> None:
        self._newest_first = form.newest_first
        self._matches = matcher(form.cleaned_data["q"]) if form.cleaned_data["q"] else None
        order = ("-at", "-id") if self._newest_first else ("at", "id")
        sources = (scope.events(), scope.policy_changes())
        self._sources = [events.filter(form.condition()).order_by(*order) for events in sources]

    def after(self, place: Place | None) -> Page:
        page = self._read(place, EVENTS_SEARCHED if self._matches else EVENTS_SHOWN)
        return self._shortened(page) if self._matches else page

    def everything(self) -> Iterator[Episode]:
        page = self._read(None, EVENTS_SEARCHED)
        yield from page.episodes
        while page.rest:
            page = self._read(page.rest, EVENTS_SEARCHED)
            yield from page.episodes

    def _read(self, place: Place | None, size: int) -> Page:
        sources = [events.filter(place.beyond(self._newest_first)) if place else events for events in self._sources]
        events = [event for source in sources for event in source[: size + 1]]
        events.sort(key=Place.of, reverse=self._newest_first)
        episodes, rest = grouped(events[:size]), None
        if len(events) > size:
            page = self._cut(episodes, self._last_turn(episodes))
            episodes, rest = page.episodes, page.rest
        add_words(episodes)
        return Page(list(filter(self._matches, episodes)), rest)

    def _last_turn(self, episodes: list[Episode]) -> int:
        """The last turn may go on past the events that were read, so it is left for the next page."""
        return max((at for at, episode in enumerate(episodes) if episode.turn_id), default=0) or len(episodes)

    def _shortened(self, page: Page) -> Page:
        shown = 0
        for at, episode in enumerate(page.episodes):
            if shown >= EVENTS_SHOWN:
                return self._cut(page.episodes, at)
            shown += len(episode.lines)
        return page

    def _cut(self, episodes: list[Episode], at: int) -> Page:
        """Keeps the events that come before that episode. Turns in two conversations can overlap."""
        events = [line.event for episode in episodes for line in episode.lines]
        events.sort(key=Place.of, reverse=self._newest_first)
        left = {line.event.pk for episode in episodes[at:] for line in episode.lines}
        count = next((index for index, event in enumerate(events) if event.pk in left), len(events))
        kept = {event.pk for event in events[:count]}
        for episode in episodes[:at]:
            episode.lines = [line for line in episode.lines if line.event.pk in kept]
        return Page(episodes[:at], Place.of(events[count - 1]))
