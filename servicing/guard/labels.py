"""Whether what is said of a figure fits a fact's role."""

from dataclasses import dataclass
from functools import lru_cache

from servicing.facts import Fact
from servicing.guard.descriptions import Description
from servicing.guard.evidence import Evidence
from servicing.guard.settings import ACCOUNT
from servicing.guard.vocabulary import HARMLESS, RIVALS, TERMS
from servicing.guard.wording import Terms, terms_of, words_of
from servicing.roles import Kind, Role


@dataclass(frozen=True)
class Naming:
    names: tuple[Terms, ...]
    own: Terms
    allowed: Terms
    never: Terms
    amid: Terms


@lru_cache(maxsize=1024)
def naming(role: Role) -> Naming:
    if role.called:
        names = tuple(_terms(name) for name in role.called.split("|"))
    else:
        words = [word for word in words_of(role.label) if word.terms or (word.is_unknown and word.text.isalpha())]
        names = (frozenset(term for word in words for term in word.terms or [word.text]),)
    own = _terms(role.near).union(*names)
    return Naming(names, own, own | HARMLESS.get(role.kind, frozenset()), _terms(role.never), _terms(role.amid))


def _terms(words: str) -> Terms:
    """A word of the vocabulary stands for its terms, and any other for itself."""
    return frozenset(term for word in words.split() for term in ([word] if word in TERMS else terms_of(word) or [word]))


def role_of(fact: Fact, evidence: Evidence) -> Role:
    return evidence.roles.get(fact.role) or Role(fact.role, fact.kind, fact.label)


def describes(role: Role, description: Description) -> bool:
    """Whether it names the role, and says nothing that belongs to another."""
    words, setting = naming(role), description.setting
    if any(term[0] != ACCOUNT for term in description.stated - words.allowed):
        return False
    if role.kind is Kind.REFERENCE:
        return True
    # What is left over from an earlier sentence counts only between siblings.
    settings = setting.named | {term for term in setting.assumed if RIVALS.get(term) in words.own}
    ruled_out = (description.stated - RIVALS.keys() | settings) & words.never
    if any(RIVALS.get(term) not in settings for term in ruled_out):
        return False
    return bool(words.amid & description.amid) or any(name <= description.around for name in words.names)


def fits(fact: Fact, description: Description, evidence: Evidence) -> bool:
    if not description.setting.allows_account(fact.subject):
        return False
    return describes(role_of(fact, evidence), description) and not _is_outdone(fact, description, evidence)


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
