"""Whether what is said of a figure fits a fact's role."""

from dataclasses import dataclass
from functools import lru_cache

from servicing.facts import Fact
from servicing.guard.descriptions import Description
from servicing.guard.evidence import Evidence
from servicing.guard.settings import ACCOUNT
from servicing.guard.vocabulary import HARMLESS, INCIDENTAL, RIVALS, TERMS, THING, TIME, VAGUE
from servicing.guard.wording import NO_TERMS, Terms, terms_of, words_of
from servicing.roles import Kind, Role


@dataclass(frozen=True)
class Naming:
    """A role's words, as terms."""

    names: tuple[Terms, ...]
    own: Terms
    allowed: Terms
    never: Terms
    amid: Terms
    only_in_names: Terms


@lru_cache(maxsize=1024)
def naming(role: Role) -> Naming:
    if role.called:
        names = tuple(_terms(name) for name in role.called.split("|"))
    else:
        words = [word for word in words_of(role.label) if word.terms or word.is_unknown]
        names = (frozenset(term for word in words for term in word.terms or [word.text]),)
    own = _terms(role.near).union(*names)
    harmless = HARMLESS.get(role.kind, NO_TERMS)
    only_in_names = own & THING - _terms(role.near) - harmless - names[0]
    return Naming(names, own, own | harmless, _terms(role.never), _terms(role.amid), only_in_names)


def _terms(words: str) -> Terms:
    """A word of the vocabulary stands for its terms, and any other for itself."""
    return frozenset(term for word in words.split() for term in ([word] if word in TERMS else terms_of(word) or [word]))


def role_of(fact: Fact, evidence: Evidence) -> Role:
    return evidence.roles.get(fact.role) or Role(fact.role, fact.kind, fact.label)


def fits(fact: Fact, description: Description, evidence: Evidence) -> bool:
    """Whether the description names the fact, and says nothing that belongs to something else."""
    words = naming(role_of(fact, evidence))
    if _foreign(words, description) or not is_its_account(fact, description, evidence):
        return False
    if fact.kind is Kind.REFERENCE:
        return True
    names = [name for name in words.names if name <= description.around]
    if not names and not words.amid & description.amid:
        return False
    # A thing that is only part of some other way of naming the role is no evidence for it.
    stray = description.stated & words.only_in_names
    if stray and stray - NO_TERMS.union(*names):
        return False
    return not _is_ruled_out(words, description) and not _is_outdone(fact, description, evidence)


def fits_loosely(fact: Fact, description: Description, evidence: Evidence) -> bool:
    """For wording that is nobody's exact name: it touches on this role, and no other role has a claim to it."""
    words = naming(role_of(fact, evidence))
    if fact.kind is Kind.REFERENCE or _is_ruled_out(words, description) or _is_outdone(fact, description, evidence):
        return False
    incidental = INCIDENTAL[fact.kind] - (NO_TERMS if description.stated & words.own & THING else THING)
    # Neither strays in where it is the very point: "you save X a month", "your EMI falls by X".
    incidental -= {"monthly"} if "saving" in description.stated else NO_TERMS
    incidental -= {"difference"} if description.stated & {"rise", "fall"} else NO_TERMS
    if _foreign(words, description) - incidental or not is_its_account(fact, description, evidence):
        return False
    is_unsaid_cost = "charge" in words.names[0] and not description.around & {"charge", "cost", "payment"}
    if is_unsaid_cost and "allowed" in description.stated:
        return False  # "you can prepay 2%" is a limit
    touches = (description.around | description.amid) & NO_TERMS.union(*words.names) & TERMS - TIME
    return bool(touches) and not _has_rival(fact, description, evidence)


def is_its_account(fact: Fact, description: Description, evidence: Evidence) -> bool:
    """Naming one loan rules out the others, but "your card" may follow it, and the other way round."""
    setting = description.setting
    if setting.allows_account(fact.subject):
        return True
    # The product is the first part of the role that names the account, as in "loan.id".
    products = {
        other.subject: other.role.partition(".")[0]
        for other in evidence.facts.values()
        if role_of(other, evidence).names_account
    }
    named = {products.get(subject) for term in setting.terms if term[0] == ACCOUNT for subject in term.split(ACCOUNT)}
    own = products.get(fact.subject)
    if own in named or named == {None}:
        return False
    return own in description.around or all(term[0] != ACCOUNT for term in setting.named)


def _foreign(words: Naming, description: Description) -> Terms:
    foreign = description.stated - words.allowed
    return foreign and frozenset(term for term in foreign if term[0] != ACCOUNT)


def _is_ruled_out(words: Naming, description: Description) -> bool:
    if not words.never:
        return False
    # What is left over from an earlier sentence counts only between siblings.
    setting = description.setting
    settings = setting.named | {term for term in setting.assumed if RIVALS.get(term) in words.own}
    ruled_out = (description.stated - RIVALS.keys() | settings) & words.never
    return any(RIVALS.get(term) not in settings for term in ruled_out)


def _has_rival(fact: Fact, description: Description, evidence: Evidence) -> bool:
    """A role with a fact of another value needs only to fit. One with no fact must be named outright."""
    others = [other for other in evidence.facts.values() if other.kind is fact.kind and other.value != fact.value]
    if any(fits(other, description, evidence) for other in others):
        return True
    real = (role for role in evidence.roles.values() if not role.supposed)
    rivals = (naming(role) for role in real if role.kind is fact.kind and role.name != fact.role)
    return any(
        not _foreign(words, description)
        and not _is_ruled_out(words, description)
        and any(name <= description.stated and name - VAGUE for name in words.names)
        for words in rivals
    )


def _is_outdone(fact: Fact, description: Description, evidence: Evidence) -> bool:
    """ "Your new balance" may be today's, but not while a projected one is on the table."""
    around = description.around
    if around.isdisjoint(("after", "new", "to")) or description.stated & {"now", "same"}:
        return False
    if around & {"from", "was", "change"}:
        return False
    return any(
        other.subject == fact.subject and other.value != fact.value and fits(other, description, evidence)
        for other in evidence.facts.values()
        if other.kind is fact.kind and role_of(other, evidence).was == fact.role
    )
