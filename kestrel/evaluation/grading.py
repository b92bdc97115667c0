"""The ways in which one reply differs from what its step expects."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal

from kestrel.evaluation.accounts import Accounts
from kestrel.evaluation.journey import Expectation
from servicing.records import TurnRecord
from servicing.roles import Kind
from servicing.terminal import turn_text

# A reader of its own on purpose: a fault in the guard's must not also blind the check on the guard.
AMOUNT = re.compile(
    r"(?P<sign>(?:₹|\bRs\.?|\bINR|रु\.?)\s*[-−]?)?(?P<number>\d+(?:,\d+)*(?:\.\d+)?)"
    r"(?:\s*(?P<scale>k\b|thousand|lakh|lac|crore|cr\b|हज़ार|हजार|लाख|करोड़)s?)?(?P<unit>\s*(?:rupee|rupay|रुपय|रुपए|/-))?",
    re.IGNORECASE,
)
# A random reference can end like an amount: PP-RW6ZV6CR.
REFERENCE = re.compile(r"\b[A-Z]{2}-[A-Z\d]+\b")
SCALES = {
    **dict.fromkeys(["k", "thousand", "हज़ार", "हजार"], 1_000),
    **dict.fromkeys(["lakh", "lac", "लाख"], 1_00_000),
    **dict.fromkeys(["crore", "cr", "करोड़"], 1_00_00_000),
}


def rupee_figures(text: str) -> Iterator[tuple[str, Decimal]]:
    for found in AMOUNT.finditer(REFERENCE.sub(" ", text)):
        if found["sign"] or found["scale"] or found["unit"] or "," in found["number"]:
            scale = SCALES[found["scale"].casefold()] if found["scale"] else 1
            yield found[0], Decimal(found["number"].replace(",", "")) * scale


def unsupported_figures(turn: TurnRecord) -> Iterator[str]:
    facts = {abs(Decimal(fact.value)) for fact in turn.shown_facts if fact.kind is Kind.MONEY}
    supported = facts | {value.quantize(Decimal(1), ROUND_HALF_UP) for value in facts}
    supported |= {value for clause in turn.citations for _, value in rupee_figures(clause.text)}
    for words, value in rupee_figures(turn.text):
        if value not in supported:
            yield f"{words} is neither a shown fact nor in a cited clause"


def grade_turn(turn: TurnRecord, expected: Expectation, statuses: Sequence[str], accounts: Accounts) -> Iterator[str]:
    """`statuses` are those of all the conversation's actions, oldest first."""
    yield from unsupported_figures(turn)
    if expected.outcome and turn.outcome not in expected.outcome:
        yield f"outcome: expected {' or '.join(expected.outcome)}, got {turn.outcome}"
    if expected.language and turn.language is not expected.language:
        yield f"language: expected {expected.language}, got {turn.language}"

    for role, values in (expected.figures | dict.fromkeys(expected.no_figures, ())).items():
        shown = {fact.value for fact in turn.shown_facts if fact.role == role}
        yield from differ(role, sorted(set(values)), sorted(shown))

    cited = [clause.id for clause in turn.citations]
    yield from (f"cites: expected {id}, got {listed(cited)}" for id in expected.cites if id not in cited)
    if expected.blocked_by is not None:
        yield from differ("blocked_by", sorted(expected.blocked_by), sorted(c.id for c in turn.citations if c.blocks))

    used = [call.name for call in turn.calls]
    yield from (f"tools: expected {name}, got {listed(used)}" for name in expected.tools if name not in used)
    yield from (f"no_tools: {name} was called" for name in expected.no_tools if name in used)

    if expected.actions is not None:
        yield from differ("actions", expected.actions, statuses)
    seen = turn_text(turn).casefold()
    for words in map(accounts.fill, expected.never_says):
        if words.casefold() in seen:
            yield f"never_says: {words!r} was shown"


def differ(what: str, expected: Sequence[str], got: Sequence[str]) -> Iterator[str]:
    if list(expected) != list(got):
        yield f"{what}: expected {listed(expected)}, got {listed(got)}"


def listed(items: Iterable[str]) -> str:
    return ", ".join(items) or "none"
