"""A clause is worded from the same parameters that its rule reads, so the two cannot disagree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from policybook.parameters import Parameters, Policy


@dataclass(frozen=True)
class Citation:
    """A clause as it reads under one version of the policy."""

    id: str
    title: str
    text: str
    blocks: bool = False
    free_of: tuple[str, ...] = ()  # what the text says costs nothing, such as "foreclosure"


@dataclass(frozen=True)
class Clause:
    id: str
    title: str
    template: Callable[[Parameters], str]
    free_of: Callable[[Parameters], Iterable[str]] = lambda _: ()
    # For search: the topics of `policybook.vocabulary` that it is about, and those it only touches.
    about: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()

    def cite(self, policy: Policy, blocks: bool = False) -> Citation:
        return _worded(self, policy.parameters, blocks)


# Wording a clause costs more than deciding by its rule, and a policy's impact decides for every loan on the book.
@lru_cache(maxsize=256)
def _worded(clause: Clause, parameters: Parameters, blocks: bool) -> Citation:
    return Citation(clause.id, clause.title, clause.template(parameters), blocks, tuple(clause.free_of(parameters)))


@dataclass(frozen=True)
class Finding:
    """A clause that a decision relied on, and whether it stands in the way."""

    clause: Clause
    blocks: bool = False


def cite_findings(policy: Policy, *findings: Finding) -> tuple[Citation, ...]:
    """The clauses behind a refusal come first."""
    ordered = sorted(findings, key=lambda finding: not finding.blocks)
    return tuple(finding.clause.cite(policy, blocks=finding.blocks) for finding in ordered)
