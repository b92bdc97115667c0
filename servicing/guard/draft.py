"""Turns a draft into the plain text that a customer would read, and notes where its references stand."""

import re
import unicodedata
from typing import NamedTuple

from finance.words import figures
from finance.words.figures import find_figures
from finance.words.plain import is_plain
from servicing.facts import Fact
from servicing.guard.evidence import Evidence
from servicing.guard.verdict import Finding
from servicing.roles import Kind

_ID = r"POL(?:[-‐‑–_][A-Z0-9]++)++"
# The look-ahead only saves time.
_TOKEN = re.compile(
    r"(?=[₹{\[(]|Rs|INR|POL)(?:"
    rf"(?P<currency>(?:₹|\bRs\.?|\bINR) ?)?\{{ ?(?P<fact>f[0-9]{{1,6}}) ?\}}(?P<unit> ?%| per ?cent\b| rupees\b|/-)?"
    rf"|\[ ?(?P<listed>{_ID}(?:[,;] ?{_ID})*+) ?\]|\( ?(?P<aside>{_ID}(?:[,;] ?{_ID})*+) ?\)|\b(?P<bare>{_ID}))",
    re.I,
)
_BULLET = re.compile(r"^(?:(?:[-+•·–>]|\*|#{1,6}|[0-9]{1,2}[.)]) +)+")
_RULE = re.compile(r"[-=_*~ ]+")
_EMPHASIS = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)")
_NOT_PLAIN = re.compile(
    r"\||~~|\]\(|</?[a-z!][^<>]{0,80}>|&#?\w{1,8};|://|\bwww\.|\b(?:mailto|tel):|\w@\w"
    r"|\w\.(?:com|in|org|net|io|co|app|info|ly|me|gov|bank|example)\b",
    re.I,
)
_STRAY = re.compile(r"[{｛][^{}]{0,30}\}?|[}｝]|\[ ?(?:f\d|pol)[^\]]{0,30}\]?", re.I)
_MAY_BE_MARKUP = re.compile(r"[{}｛｝\[\]|~<&:@]|\.\S")
_INVISIBLE = frozenset({"Cc", "Cf", "Co", "Cs", "Cn", "Me"})
_BLANKS = frozenset("\u034f\u115f\u1160\u2800\u3164\uffa0")


class Mark(NamedTuple):
    """A stretch of the text that stands for a fact or a clause."""

    start: int
    end: int
    fact: Fact | None = None
    clause: str | None = None


class Rendered(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    findings: tuple[Finding, ...]


def plain_text(draft: str) -> str:
    """Without emphasis, bullets or anything that a reader cannot see."""
    text = " ".join(draft.split())
    if not (text.isascii() and text.isprintable()):
        hidden = {ord(character): None for character in set(text) if _is_invisible(character)}
        text = unicodedata.normalize("NFC", text.translate(hidden))
    if _RULE.fullmatch(text):
        return ""
    if "*" in text or "_" in text or "`" in text:
        text = _EMPHASIS.sub("", text)
    return _BULLET.sub("", " ".join(text.split()))


def _is_invisible(character: str) -> bool:
    is_selector = "\ufe00" <= character <= "\ufe0f" or character >= "\U000e0000"
    return is_selector or character in _BLANKS or unicodedata.category(character) in _INVISIBLE


def _without_amounts(text: str) -> str:
    """Free text from a back end is no evidence for an amount, but the rest of it can still be quoted."""
    for figure in () if is_plain(text) else reversed(find_figures(text)):
        if figure.kind is figures.Kind.MONEY:
            text = f"{text[: figure.start]}…{text[figure.end :]}"
    return text


def render(draft: str, evidence: Evidence) -> Rendered:
    source = plain_text(draft)
    text, position = "", 0
    marks: list[Mark] = []
    findings: list[Finding] = []

    def add(words: str, fact: Fact | None = None, clause: str | None = None) -> None:
        nonlocal text
        if fact or clause:
            marks.append(Mark(len(text), len(text) + len(words), fact, clause))
        text += words

    typed = ""
    for token in _TOKEN.finditer(source):
        add(source[position : token.start()])
        typed += source[position : token.start()] + "x"
        position = token.end()
        if not token["fact"]:
            for n, cited in enumerate(re.findall(_ID, token[0], re.I)):
                clause = re.sub("[‐‑–_]", "-", cited.upper())
                add(" " if n else "")
                add(f"[{clause}]", clause=clause)
                if clause not in evidence.clauses:
                    advice = f"No tool returned {clause} in this conversation. Search the policy, or leave it out."
                    findings.append(Finding("unknown_clause", cited, advice))
        elif fact := evidence.facts.get(token["fact"].lower()):
            # The value brings its own sign. A sign that does not belong to it stays, and fails the check of figures.
            unit = token["unit"] or ""
            own_unit = Kind.RATE if "%" in unit or "cent" in unit.lower() else Kind.MONEY
            add("" if fact.kind is Kind.MONEY else token["currency"] or "")
            add(_without_amounts(fact.text) if fact.kind is Kind.TEXT else fact.text, fact)
            add("" if fact.kind is own_unit else unit)
        else:
            advice = f"There is no fact {token['fact']} in this turn. Use an id from the context or a tool result."
            findings.append(Finding("unknown_fact", token[0], advice))
    add(source[position:])

    typed += source[position:]
    if not _MAY_BE_MARKUP.search(typed):
        return Rendered(text, tuple(marks), tuple(findings))
    if stray := _STRAY.search(typed):
        advice = "Write a fact as its id in braces, like {f1}, and a clause as its id in square brackets."
        findings.append(Finding("malformed_reference", stray[0], advice))
    if markup := _NOT_PLAIN.search(typed):
        findings.append(Finding("markup", markup[0], "Write plain sentences: no tables, links, addresses or markup."))
    return Rendered(text, tuple(marks), tuple(findings))
