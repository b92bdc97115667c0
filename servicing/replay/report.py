"""What a replay found. Pure."""

from collections import Counter
from dataclasses import asdict, dataclass
from datetime import date
from enum import StrEnum
from typing import Any
from uuid import UUID


class Basis(StrEnum):
    """Where a check's `now` comes from."""

    RECOMPUTED = "recomputed"
    PREVIEW = "preview"
    RECORD = "record"
    AUDIT = "audit"

    @property
    def label(self) -> str:
        return {
            Basis.RECOMPUTED: "Recomputed",
            Basis.PREVIEW: "Recomputed in the turn that previewed it",
            Basis.RECORD: "Checked against its record",
            Basis.AUDIT: "Checked against the audit log",
        }[self]


class Topic(StrEnum):
    FIGURE = "figure"
    WORDS = "words"
    CLAUSE = "clause"
    CALL = "call"
    RECORD = "record"

    @property
    def label(self) -> str:
        return {
            Topic.FIGURE: "Figures and other facts, in the text or on a card",
            Topic.WORDS: "How each figure was written in the text",
            Topic.CLAUSE: "Cited clauses",
            Topic.CALL: "Decisions, tables and charts",
            Topic.RECORD: "The stored turn against its records",
        }[self]


class Conclusion(StrEnum):
    MATCH = "match"
    DIFFERS = "differs"
    # Nothing that could be checked differs, but something could not be.
    INCOMPLETE = "incomplete"


@dataclass(frozen=True)
class Check:
    topic: Topic
    name: str
    # Both as a person reads them. `same` was decided on the exact values.
    then: str
    now: str
    basis: Basis
    same: bool
    # The account, if it is about one.
    subject: str = ""
    # The id and role of the fact, if it is about one.
    fact: str = ""
    role: str = ""

    def __str__(self) -> str:
        account = f" ({self.subject})" if self.subject else ""
        written = ", as written" if self.topic is Topic.WORDS else ""
        return f"{self.name}{written}{account}: then {self.then}; now {self.now}"


@dataclass(frozen=True)
class Replay:
    turn_id: UUID
    number: int
    business_date: date
    policy_version: int
    checks: tuple[Check, ...]
    # A sentence for each thing that could not be replayed.
    limits: tuple[str, ...] = ()

    @property
    def differences(self) -> tuple[Check, ...]:
        return tuple(check for check in self.checks if not check.same)

    @property
    def conclusion(self) -> Conclusion:
        if self.differences:
            return Conclusion.DIFFERS
        return Conclusion.INCOMPLETE if self.limits else Conclusion.MATCH

    @property
    def matches(self) -> bool:
        return self.conclusion is Conclusion.MATCH

    @property
    def summary(self) -> str:
        if count := len(self.differences):
            return f"The replay differs from the stored turn in {count} {'place' if count == 1 else 'places'}."
        if not self.matches:
            return "The turn cannot be replayed in full. Nothing that could be checked differs."
        figures = Counter(check.basis for check in self.checks if check.topic is Topic.FIGURE)
        clauses = sum(check.topic is Topic.CLAUSE for check in self.checks)
        return (
            "The replay matches what the customer saw. "
            f"Figures recomputed: {figures[Basis.RECOMPUTED] + figures[Basis.PREVIEW]}. "
            f"Checked against their record: {figures[Basis.RECORD]}. Clauses: {clauses}."
        )

    def by_topic(self) -> list[tuple[Topic, list[Check]]]:
        topics = ((topic, [check for check in self.checks if check.topic is topic]) for topic in Topic)
        return [(topic, checks) for topic, checks in topics if checks]

    def as_json(self) -> dict[str, Any]:
        return {
            "turn": str(self.turn_id),
            "number": self.number,
            "business_date": self.business_date.isoformat(),
            "policy_version": self.policy_version,
            "conclusion": self.conclusion.value,
            "matches": self.matches,
            "summary": self.summary,
            "limits": list(self.limits),
            "checks": [asdict(c) | {"topic": c.topic.value, "basis": c.basis.value} for c in self.checks],
        }
