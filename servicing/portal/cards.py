"""A stored result as a card's template sees it."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from actions.models import PendingAction, Status
from servicing.facts import Fact
from servicing.models import HandOff
from servicing.portal.sources import Working
from servicing.records import Result


@dataclass(frozen=True)
class Card:
    """Notes which facts its template has shown, so that the frame can list the rest and none is left out."""

    result: Result
    working: Working | None
    # For a card about an action: its row as it is now, and `state_of` it.
    action: PendingAction | None = None
    state: str = ""
    # For a hand-off's card: its row as it is now.
    hand_off: HandOff | None = None
    shown: set[str] = field(default_factory=set)

    @property
    def templates(self) -> list[str]:
        return [f"cards/{self.result.card}.html", "cards/card.html"]

    @property
    def action_templates(self) -> list[str]:
        return [f"cards/actions/{self.result.details.get('kind')}.html", "cards/actions/action.html"]

    def fact(self, role: str) -> Fact | None:
        return next((fact for fact in self.result.facts if fact.role == role), None)

    def rest(self) -> list[Fact]:
        return [fact for fact in self.result.facts if fact.id not in self.shown]

    def split(self, role: str) -> list["Card"]:
        """For facts that repeat, such as each failed payment's: a card for every run that begins with this role."""
        runs: list[list[Fact]] = []
        for fact in self.result.facts:
            if fact.role == role:
                runs.append([])
            if runs:
                runs[-1].append(fact)
        return [replace(self, result=replace(self.result, facts=tuple(run))) for run in runs]


def state_of(action: PendingAction, now: datetime) -> str:
    """Its status, without waiting for the sweeper to mark a preview as expired."""
    return Status.EXPIRED.value if action.status == Status.PREPARED and not action.is_open(now) else action.status
