"""Whether the figures that a sentence puts together belong to one scenario of a comparison."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.reading import Reading
from servicing.guard.verdict import Finding
from servicing.sentences import Sentence

PREFIX, NAME = "scenario.", "scenario.name"
_INPUTS = ("scenario.principal", "scenario.annual_rate_pct", "scenario.tenure", "scenario.instalments", NAME)
_NAMED = re.compile(r"\b(?i:scenario|option) ([ABC123])\b|\b(?i:(first|second|third) (?:scenario|option|case))\b")
_POSITIONS = {name: at for at, names in enumerate(("a 1 first", "b 2 second", "c 3 third")) for name in names.split()}
_AGAINST = re.compile(r"\b(?:than|compared (?:with|to)|against|versus|instead of|from)(?: \w+){0,2} $", re.I)
_MOVES_ON = re.compile(
    r"\b(?:other|otherwise|alternative\w*|instead|(?:low|high|long|short|larg|small|cheap)e[rs]t?)\b", re.I
)
_OF_THE_ACCOUNT = re.compile(r"\b(?:current\w*|existing|present|now|today)\b|अभी|मौजूदा", re.I)
_LESS = re.compile(r"\b(?:less|lower|cheaper|sav(?:e|es|ing)|falls?|drops?)\b", re.I)
_MORE = re.compile(r"\b(?:more|higher|extra|dearer|rises?|adds?)\b", re.I)
_NEARBY = 24  # characters

Scenarios = frozenset[str]


class Said(NamedTuple):
    role: str
    # Every scenario that has this value, by the id of its name.
    scenarios: Scenarios
    # What something else is measured against: "from X", "than at X".
    is_baseline: bool = False


def mixed_scenarios(
    text: str, reading: Reading, facts: Mapping[int, Fact], evidence: Evidence, earlier: Sequence[Sentence]
) -> Iterator[Finding]:
    """`facts` gives the fact behind each figure, by figure number."""
    figures = {number: fact for number, fact in facts.items() if fact.role.startswith(PREFIX)}
    if not figures:
        return
    holders = _holders(evidence)
    if not _OF_THE_ACCOUNT.search(text):
        # The customer's own rate may equal a scenario's, and then a typed figure is matched to the account first.
        twins = {(fact.kind, fact.value): fact for fact in evidence.facts.values() if fact.role in _INPUTS}
        figures = {n: twin for n, fact in facts.items() if (twin := figures.get(n, twins.get((fact.kind, fact.value))))}
        roles = {fact.role for fact in facts.values()}
        if "loan.emi" in roles and "scenario.emi" not in roles:
            yield Finding("wrong_label", text, "That EMI is the customer's current one, and no scenario's.")
    names = [fact.id for fact in evidence.facts.values() if fact.role == NAME]
    said = [
        Said(NAME, frozenset(names[at : at + 1]), _is_against(text, found.start()))
        for found in _NAMED.finditer(text)
        for at in [_POSITIONS[(found[1] or found[2]).lower()]]
    ]
    said += [
        Said(fact.role, holders[fact.role, fact.value], _is_against(text, reading.mentions[number].start))
        for number, fact in figures.items()
    ]
    telling = [each for each in said if len(each.scenarios) < len(names)]
    if not any(each.role in _INPUTS and not each.is_baseline for each in telling) and not _MOVES_ON.search(text):
        telling += _under_discussion(earlier, evidence, holders, len(names))

    differences = {n: fact for n, fact in figures.items() if fact.role.endswith(("_less", "_more"))}
    subject = next((each for each in telling if each.role in _INPUTS and not each.is_baseline), None)
    for number, fact in differences.items():
        # A difference is its own scenario's, against the first. Said of the first, it points the other way.
        is_of_the_first = subject is not None and subject.scenarios.isdisjoint(holders[fact.role, fact.value])
        mention = reading.mentions[number]
        near = text[max(mention.start - _NEARBY, 0) : mention.end + _NEARBY]
        right, wrong = (_LESS, _MORE) if fact.role.endswith("_less") != is_of_the_first else (_MORE, _LESS)
        is_a_stranger = is_of_the_first and subject is not None and names[0] not in subject.scenarios
        if is_a_stranger or (wrong.search(near) and not right.search(near)):
            yield Finding("wrong_direction", fact.text, f"{{{fact.id}}} is '{fact.label}', for its own scenario.")

    by_role: dict[str, list[Said]] = {}
    for each in telling:
        if all(each.role != fact.role for fact in differences.values()):
            by_role.setdefault(each.role, []).append(each)
    if not all(_line_up(*pair) for pair in combinations(by_role.values(), 2)):
        advice = "These figures belong to different scenarios. A scenario's facts are those that follow its name."
        yield Finding("wrong_label", ", ".join(fact.text for fact in figures.values()), advice)


def _holders(evidence: Evidence) -> dict[tuple[str, str], Scenarios]:
    holders: dict[tuple[str, str], Scenarios] = {}
    current = ""
    for fact in evidence.facts.values():
        current = fact.id if fact.role == NAME else current
        holders[fact.role, fact.value] = holders.get((fact.role, fact.value), frozenset()) | {current}
    return holders


def _is_against(text: str, start: int) -> bool:
    return bool(_AGAINST.search(text[max(start - 2 * _NEARBY, 0) : start]))


def _under_discussion(
    earlier: Sequence[Sentence], evidence: Evidence, holders: Mapping[tuple[str, str], Scenarios], count: int
) -> list[Said]:
    """The scenario of the sentence before, if it had just one."""
    facts = (evidence.facts.get(part.fact or "") for sentence in earlier[-1:] for part in sentence.parts)
    sets = [holders[fact.role, fact.value] for fact in facts if fact and fact.role.startswith(PREFIX)]
    shared = frozenset.intersection(*sets) if sets else frozenset()
    return [Said(NAME, shared)] if 0 < len(shared) < count else []


def _line_up(one: list[Said], other: list[Said]) -> bool:
    """Two rates and two EMIs pair off in order. One rate with two EMIs has to be the rate of one of them."""
    fewer, more = sorted((one, other), key=len)
    if len(fewer) < len(more):
        return all(any(each.scenarios & theirs.scenarios for theirs in more) for each in fewer)
    if len(one) == 1 and one[0].is_baseline != other[0].is_baseline:
        return True
    orders = [(one, other), tuple(sorted(side, key=lambda each: each.is_baseline) for side in (one, other))]
    return any(all(a.scenarios & b.scenarios for a, b in zip(*order, strict=True)) for order in orders)
