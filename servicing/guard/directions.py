"""Whether "rose" and "fell" agree with the facts."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import pairwise

from finance.words.folding import word_set
from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.labels import naming, role_of
from servicing.guard.reading import Reading
from servicing.guard.verdict import Finding
from servicing.guard.vocabulary import OPTIONS
from servicing.guard.wording import Phrase, says
from servicing.roles import Kind

_DIRECTIONS = frozenset({"rise", "fall"})
_QUANTITIES = (Kind.MONEY, Kind.RATE, Kind.COUNT)
_PAST = word_set(
    "rose risen increased jumped climbed higher hiked badhi badh बढ़ी बढ़ "
    "fell eased fallen dropped decreased reduced lowered lower ghati ghat घटी घट"
) | {f"{verb} {way}" for verb in ("went", "gone", "came", "come") for way in ("up", "down")}
_UNSURE = word_set("not no never hasn't didn't haven't isn't nahi नहीं if when whether unless agar अगर why")
_SUPPOSED = OPTIONS | {"would", "will", "allowed", "prepayment"}

# The fact before and the fact after.
Change = tuple[Fact, Fact]


def wrong_directions(reading: Reading, facts: Mapping[int, Fact], evidence: Evidence) -> Iterator[Finding]:
    """`facts` gives the fact behind each figure, by figure number."""
    quantities = {number: fact for number, fact in facts.items() if fact.kind in _QUANTITIES}
    yield from _changes_to_the_same(reading, quantities)
    for phrase in reading.phrases:
        for at, word in enumerate(phrase.words):
            if word.terms.isdisjoint(_DIRECTIONS) or says(phrase.words[:at], _UNSURE):
                continue
            changes = _stated(phrase, at, reading, quantities, evidence) or _recorded(phrase, at, evidence)
            way, sign = ("rise", 1) if "rise" in word.terms else ("fall", -1)
            if changes and all((Decimal(new.value) - Decimal(old.value)) * sign <= 0 for old, new in changes):
                old, new = changes[0]
                advice = f"From {{{old.id}}} ({old.text}) to {{{new.id}}} ({new.text}) is not a {way}."
                yield Finding("wrong_direction", word.text, advice)


def _changes_to_the_same(reading: Reading, facts: Mapping[int, Fact]) -> Iterator[Finding]:
    """ "From X to X" and "X instead of X" have the wrong fact on one side."""
    for (first, one), (second, other) in pairwise(facts.items()):
        said = reading.descriptions[first], reading.descriptions[second]
        is_change = ("from" in said[0].stated and "to" in said[1].stated) or "from" in said[1].around
        if is_change and (one.kind, one.value, one.subject) == (other.kind, other.value, other.subject):
            yield Finding(
                "wrong_direction", one.text, f"{{{one.id}}} and {{{other.id}}} are equal, so this is no change."
            )


def _stated(phrase: Phrase, at: int, reading: Reading, facts: Mapping[int, Fact], evidence: Evidence) -> list[Change]:
    ahead = phrase.words[at + 1 :]
    reach = next((n for n, word in enumerate(ahead) if word.terms & _DIRECTIONS), len(ahead))
    nearby = phrase.words[max(at - 2, 0) : at] + ahead[:reach]
    numbers = [word.figure for word in nearby if word.figure is not None and word.figure in facts]
    old = next((n for n in numbers if "from" in reading.descriptions[n].stated), None)
    new = next((n for n in numbers if "to" in reading.descriptions[n].stated), None)
    if old is None:
        return [] if new is None else _changes_to(facts[new], evidence)
    if new is None and phrase.words[at].text in ("up", "down"):  # "X, up from Y"
        new = next((n for n in range(old - 1, -1, -1) if n in facts and facts[n].kind is facts[old].kind), None)
    return [(facts[old], facts[new])] if new is not None and facts[old].kind is facts[new].kind else []


def _recorded(phrase: Phrase, at: int, evidence: Evidence) -> list[Change]:
    """For "your EMI went up", which has no figure."""
    is_unsure = says(phrase.words, _UNSURE) or not _UNSURE.isdisjoint(phrase.openers) or phrase.terms & _SUPPOSED
    # What moved is the object if there is one ("lowered your EMI"), and otherwise the subject.
    reach = at + 3 if says(phrase.words[at + 1 : at + 2], {"your", "the"}) else at
    subjects = [subject for word in phrase.words[:reach] if (subject := word.terms & {"emi", "rate"})]
    if phrase.words[at].text not in _PAST or is_unsure or not subjects:
        return []
    named = (fact for fact in evidence.facts.values() if subjects[-1] in naming(role_of(fact, evidence)).names)
    return [change for fact in named for change in _changes_to(fact, evidence)]


def _changes_to(new: Fact, evidence: Evidence) -> list[Change]:
    was = role_of(new, evidence).was
    return [(old, new) for old in evidence.facts.values() if old.role == was and old.subject == new.subject]
