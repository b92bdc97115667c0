"""Whether "rose" and "fell" agree with the facts."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from finance.words.folding import word_set
from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.labels import naming, role_of
from servicing.guard.reading import Reading
from servicing.guard.verdict import Finding
from servicing.guard.wording import Phrase, Word
from servicing.roles import Kind

_PAST = word_set(
    "rose risen increased jumped climbed higher hiked badhi badh बढ़ी बढ़ "
    "fell fallen dropped decreased reduced lowered lower ghati ghat घटी घट"
) | {f"{verb} {way}" for verb in ("went", "gone", "came", "come") for way in ("up", "down")}
_UNSURE = frozenset("not no never hasn't didn't haven't isn't nahi नहीं if when whether unless agar अगर why".split())


def wrong_directions(reading: Reading, facts: Mapping[int, Fact], evidence: Evidence) -> Iterator[Finding]:
    """`facts` gives the fact behind each figure, by figure number."""
    for phrase in reading.phrases:
        for at, word in enumerate(phrase.words):
            if word.terms.isdisjoint({"rise", "fall"}) or not _UNSURE.isdisjoint(w.text for w in phrase.words[:at]):
                continue
            changes = _stated_change(phrase, at, reading, facts, evidence) or _recorded_changes(phrase, word, evidence)
            rises = "rise" in word.terms
            wrong = [
                (old, new)
                for old, new in changes
                if (Decimal(new.value) - Decimal(old.value)) * (1 if rises else -1) <= 0
            ]
            if wrong and len(wrong) == len(changes):
                old, new = wrong[0]
                advice = f"From {{{old.id}}} ({old.text}) to {{{new.id}}} ({new.text}) is not a {'rise' if rises else 'fall'}."
                yield Finding("wrong_direction", word.text, advice)


def _stated_change(
    phrase: Phrase, at: int, reading: Reading, facts: Mapping[int, Fact], evidence: Evidence
) -> list[tuple[Fact, Fact]]:
    ahead = phrase.words[at + 1 :]
    reach = next((n for n, word in enumerate(ahead) if word.terms & {"rise", "fall"}), len(ahead))
    numbers = [
        word.figure
        for word in phrase.words[max(at - 2, 0) : at] + ahead[:reach]
        if word.figure in facts
        and word.figure is not None
        and facts[word.figure].kind in (Kind.MONEY, Kind.RATE, Kind.COUNT)
    ]
    old = next((n for n in numbers if "from" in reading.descriptions[n].stated), None)
    new = next((n for n in numbers if "to" in reading.descriptions[n].stated), None)
    if old is not None and new is None:  # "X, up from Y"
        new = next((n for n in range(old - 1, -1, -1) if n in facts and facts[n].kind is facts[old].kind), None)
        new = new if phrase.words[at].text in ("up", "down") else None
    if new is None:
        return []
    if old is not None:
        return [(facts[old], facts[new])] if facts[old].kind is facts[new].kind else []
    return _before(facts[new], evidence)


def _recorded_changes(phrase: Phrase, word: Word, evidence: Evidence) -> list[tuple[Fact, Fact]]:
    """For "your EMI went up", which has no figure."""
    is_supposed = phrase.terms & {"would", "will", "allowed", "keep_emi", "keep_tenure", "prepayment"}
    if (
        word.text not in _PAST
        or is_supposed
        or not _UNSURE.isdisjoint([*phrase.openers, *(w.text for w in phrase.words)])
    ):
        return []
    subjects = [
        w.terms & {"emi", "rate"} for w in phrase.words[: phrase.words.index(word)] if w.terms & {"emi", "rate"}
    ]
    return [
        change
        for fact in evidence.facts.values()
        if subjects and subjects[-1] in naming(role_of(fact, evidence)).names
        for change in _before(fact, evidence)
    ]


def _before(new: Fact, evidence: Evidence) -> list[tuple[Fact, Fact]]:
    was = role_of(new, evidence).was
    return [(old, new) for old in evidence.facts.values() if old.role == was and old.subject == new.subject]
