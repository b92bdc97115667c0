"""What a sentence may rest on. The customer's words and earlier replies are not here, by design."""

from collections.abc import Mapping
from dataclasses import dataclass

from policybook.clauses import Citation
from servicing.facts import Fact
from servicing.roles import Role


@dataclass(frozen=True)
class ActionState:
    id: str
    kind: str
    status: str
    reference: str | None = None


@dataclass(frozen=True)
class Evidence:
    # This turn's facts by id, from the context and from tools.
    facts: Mapping[str, Fact]
    # The clauses that tools returned in this conversation, by id.
    clauses: Mapping[str, Citation]
    # This conversation's actions as they stand now. Of each kind, a claim is taken to be about the last.
    actions: tuple[ActionState, ...]
    # Every role that the assistant knows, with or without a fact, by name.
    roles: Mapping[str, Role]
