"""A clause is worded from the same parameters that its rule reads, so the two cannot disagree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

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
        parameters = policy.parameters
        return Citation(self.id, self.title, self.template(parameters), blocks, tuple(self.free_of(parameters)))


@dataclass(frozen=True)
class Finding:
    """A clause that a decision relied on, and whether it stands in the way."""

    clause: Clause
    blocks: bool = False


def cite_findings(policy: Policy, *findings: Finding) -> tuple[Citation, ...]:
    """The clauses behind a refusal come first."""
    ordered = sorted(findings, key=lambda finding: not finding.blocks)
    return tuple(finding.clause.cite(policy, blocks=finding.blocks) for finding in ordered)
