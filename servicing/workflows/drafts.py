"""Fills a sentence template with references to facts and clauses. No figure is ever typed into one."""

import re
from collections.abc import Iterable
from decimal import Decimal

from policybook.clauses import Citation
from servicing.facts import Fact
from servicing.records import Result
from servicing.roles import Role

PLACEHOLDER = re.compile(r"\{([a-z_.]+)\}")


class Drafts:
    """A placeholder is a role's name, as in "Your EMI is {loan.emi}.", or `{clause}`."""

    def __init__(self, facts: Iterable[Fact], clauses: Iterable[Citation] = ()) -> None:
        self.facts = {fact.role: fact for fact in reversed(list(facts))}
        self.clauses = [clause.id for clause in clauses]
        self.sentences: list[str] = []

    @classmethod
    def of(cls, result: Result) -> "Drafts":
        return cls(result.facts, result.clauses)

    def has(self, role: Role) -> bool:
        return role.name in self.facts

    def number(self, role: Role) -> Decimal:
        """For choosing between templates. A fact that is missing counts as zero."""
        return Decimal(self.facts[role.name].value) if self.has(role) else Decimal(0)

    def count(self, role: Role) -> int:
        return int(self.number(role))

    def add(self, template: str, *clauses: str) -> None:
        """`{clause}` cites the first of `clauses` that the tool returned, or its first clause if none is named."""
        cited = next((id for id in clauses or self.clauses if id in self.clauses), None)
        template = template.replace(" {clause}", f" [{cited}]" if cited else "")
        self.sentences.append(PLACEHOLDER.sub(lambda found: f"{{{self.facts[found[1]].id}}}", template))


def records(result: Result, first: Role) -> list[Drafts]:
    """Cuts a list of facts, such as those of several bounces, wherever the role `first` comes round again."""
    starts = [at for at, fact in enumerate(result.facts) if fact.role == first.name]
    return [Drafts(result.facts[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=False)]
