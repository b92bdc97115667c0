"""Whether what is said of a figure fits a fact's role."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from servicing.facts import Fact
from servicing.guard.descriptions import Description
from servicing.guard.evidence import Evidence
from servicing.guard.settings import ACCOUNT
from servicing.guard.vocabulary import HARMLESS, RIVALS
from servicing.guard.wording import Terms, words_of
from servicing.roles import Kind, Role


@dataclass(frozen=True)
class Naming:
    names: tuple[Terms, ...]
    own: Terms
    allowed: Terms
    never: Terms


@lru_cache(maxsize=1024)
def naming(role: Role) -> Naming:
    if role.called:
        names = tuple(frozenset(name.split()) for name in role.called.split("|"))
    else:
        words = [word for word in words_of(role.label) if word.terms or (word.is_unknown and word.text.isalpha())]
        names = (frozenset(term for word in words for term in word.terms or [word.text]),)
    own = frozenset(role.near.split()).union(*names)
    return Naming(names, own, own | HARMLESS.get(role.kind, frozenset()), frozenset(role.never.split()))


def role_of(fact: Fact, evidence: Evidence) -> Role:
    return evidence.roles.get(fact.role) or Role(fact.role, fact.kind, fact.label)


def names_that_fit(role: Role, description: Description) -> list[Terms]:
    """Empty when the description does not name the role, or says something that belongs to another."""
    words, setting = naming(role), description.setting
    if any(term[0] != ACCOUNT for term in description.stated - words.allowed):
        return []
    if role.kind is Kind.REFERENCE:
        return list(words.names)
    # What is left over from an earlier sentence counts only between siblings.
    settings = setting.named | {term for term in setting.assumed if RIVALS.get(term) in words.own}
    ruled_out = (description.stated - RIVALS.keys() | settings) & words.never
    if any(RIVALS.get(term) not in settings for term in ruled_out):
        return []
    return [name for name in words.names if name <= description.around]


def fits(fact: Fact, description: Description, evidence: Evidence) -> bool:
    if not description.setting.allows_account(fact.subject):
        return False
    names = names_that_fit(role_of(fact, evidence), description)
    return bool(names) and not _is_outdone(fact, description, evidence)


def _is_outdone(fact: Fact, description: Description, evidence: Evidence) -> bool:
    """ "Your new balance" may be today's, but not while a projected one is on the table."""
    if description.around.isdisjoint({"after", "new", "to"}) or not description.stated.isdisjoint(
        {"from", "now", "same"}
    ):
        return False
    if "from" in description.around or description.around & {"was"} or "change" in description.around - {"to"}:
        return False
    successors = (other for other in evidence.facts.values() if role_of(other, evidence).was == fact.role)
    return any(
        other.subject == fact.subject and other.value != fact.value and fits(other, description, evidence)
        for other in successors
    )


def fitting(facts: Iterable[Fact], description: Description, evidence: Evidence) -> list[Fact]:
    return [fact for fact in facts if fits(fact, description, evidence)]
