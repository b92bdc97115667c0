"""A sentence as the guard reads it: its figures, each with what is said of it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from finance.words import figures
from finance.words.figures import Figure, find_figures
from finance.words.folding import word_set
from finance.words.plain import is_plain
from servicing.facts import Fact
from servicing.guard.antecedents import Carried
from servicing.guard.descriptions import Description, describe
from servicing.guard.draft import Mark
from servicing.guard.evidence import Evidence
from servicing.guard.labels import role_of
from servicing.guard.settings import account_term, after_phrases
from servicing.guard.values import equals, kind_of
from servicing.guard.verdict import Finding
from servicing.guard.vocabulary import THING
from servicing.guard.wording import NO_TERMS, Phrase, Slot, Terms, Word, phrases_of, words_around, words_of
from servicing.roles import Kind
from servicing.sentences import Sentence

# How far back an option or an account stays in mind. It keeps the cost of a reply linear.
REMEMBERED_SENTENCES = 4

_NAMING_KINDS = frozenset({Kind.REFERENCE, Kind.TEXT})
_PRODUCTS = word_set("personal home housing car vehicle auto bike education gold business")
_UNITS_OF_EMIS = (None, "emi", "payment", "month", "year", "time", "bounce", "day")
# Numbers that count the reply's own parts, and say nothing of an account.
_OF_THE_REPLY = re.compile(
    r" (?:\w+ )?(?:(?:option|way|choice|thing|step|reason|part|question|point)s?|vikalp|tarike|विकल्प|तरीके)(?!\w)",
    re.I,
)
_IN_THE_REPLY = re.compile(r"(?:\b(?:option|step|choice|vikalp)|विकल्प) \w+$|\b(?:the|these|those) two$", re.I)
_SUPPOSING = re.compile(r"\b(?:if|whether|sorry|understand)\b")
_GLUED_BEFORE = re.compile(
    r"(?:[\w$£€¥₹]|\d[.,]|(?<![\w%])[-−–+]|\b(?:minus|negative|double|twice|triple|thrice|half of|times) )$", re.I
)
_GLUED_AFTER = re.compile(r"\w|[.,]\d|%| ?[+×] ?\d")
_OWN_UNIT = re.compile(r" (?:EMIs?|instalments?|months?)(?![\w'’-])")
# Before an account's last digits, it says nothing of when anything ends.
_ENDING = re.compile(r"\b(?:ending|ends)(?: in| with)? $", re.I)
_A_LETTER = re.compile(r"[^\W\d]")

# Each way of naming an account, with the term for the accounts that it can mean.
Accounts = tuple[tuple[str, Terms], ...]


class Mention(NamedTuple):
    """A figure in the sentence: typed, or put there by a reference to `fact`."""

    start: int
    end: int
    kind: Kind
    typed: Figure | None = None
    fact: Fact | None = None


class Reading(NamedTuple):
    mentions: list[Mention]
    phrases: list[Phrase]
    descriptions: dict[int, Description]
    findings: list[Finding]


def accounts_in(evidence: Evidence) -> Accounts:
    subjects: dict[str, list[str]] = {}
    for fact in evidence.facts.values():
        if fact.kind in _NAMING_KINDS and fact.subject and role_of(fact, evidence).names_account:
            subjects.setdefault(_account_name(fact.value), []).append(fact.subject)
    return tuple((name, account_term(named)) for name, named in subjects.items())


def _account_name(value: str) -> str:
    return value.lower().replace("_", " ").removesuffix(" loan")


def read(text: str, marks: Sequence[Mark], accounts: Accounts, carried: Carried) -> Reading:
    """A mark with neither fact nor clause is passed over."""
    mentions, findings = _mentions(text, marks)
    names = dict(accounts)
    slots = [_slot(text, number, mention, names) for number, mention in enumerate(mentions)]
    for mark in marks:
        if mark.fact is None:
            slots.append(Slot(mark.start, mark.end))
        elif mark.fact.kind is Kind.TEXT:
            ending = _ENDING.search(text, 0, mark.start) if mark.fact.value.isdigit() else None
            name = Word("such", names.get(_account_name(mark.fact.value), NO_TERMS))
            slots.append(Slot(ending.start() if ending else mark.start, mark.end, (name,)))
    words = _with_products(words_around(text, sorted(slots, key=lambda slot: slot.start)), names)
    return Reading(mentions, *_understood(words, tuple(mention.kind for mention in mentions), carried), findings)


@lru_cache(maxsize=1024)
def _understood(
    words: tuple[Word, ...], kinds: tuple[Kind, ...], carried: Carried
) -> tuple[list[Phrase], dict[int, Description]]:
    """The words hold no values, so one reading serves every customer who is sent the same wording."""
    phrases = phrases_of(words)
    return phrases, describe(phrases, kinds, carried)


def _mentions(text: str, marks: Sequence[Mark]) -> tuple[list[Mention], list[Finding]]:
    """Figures are found in the rendered text, so whatever a neighbour makes of a reference is what gets checked."""
    mentions = {
        m.start: Mention(m.start, m.end, m.fact.kind, fact=m.fact)
        for m in marks
        if m.fact and m.fact.kind is not Kind.TEXT
    }
    altered = [
        m
        for m in mentions.values()
        if _GLUED_BEFORE.search(text[max(m.start - 9, 0) : m.start]) or _GLUED_AFTER.match(text, m.end)
    ]
    findings = []
    for figure in () if _has_only_references(text, marks) else find_figures(text):
        touched = [mark for mark in marks if mark.start < figure.end and figure.start < mark.end]
        if not touched:
            if not _states_nothing(figure, text):
                mentions[figure.start] = Mention(figure.start, figure.end, kind_of(figure), figure)
            continue
        mark = touched[0]
        is_inside = mark.start <= figure.start and figure.end <= mark.end
        if mark.fact and mark.fact.kind is Kind.TEXT and figure.kind is figures.Kind.MONEY:
            advice = f"{{{mark.fact.id}}} is free text, and not an amount. Put no sign or scale beside it."
            findings.append(Finding("figure_in_text", text[figure.start : figure.end], advice))
        elif is_inside:
            continue
        elif mark.fact and len(touched) == 1 and _keeps_its_value(figure, mark.fact, text[figure.start : mark.start]):
            mentions[mark.start] = Mention(mark.start, mark.end, mark.fact.kind, figure, mark.fact)
        else:
            altered.append(Mention(min(mark.start, figure.start), max(touched[-1].end, figure.end), kind_of(figure)))
    for mention in altered[:1]:
        advice = "A reference is a whole figure with its own sign. Put no digit, sign, scale or other unit beside it."
        findings.append(Finding("altered_reference", text[max(mention.start - 1, 0) : mention.end + 1].strip(), advice))
    return [mentions[start] for start in sorted(mentions)], findings


def _has_only_references(text: str, marks: Sequence[Mark]) -> bool:
    """Whether nothing beside the references can be a figure or change one, so that parsing would add nothing."""
    between, position = [], 0
    for mark in marks:
        kind = mark.fact.kind if mark.fact else None
        if kind is Kind.REFERENCE or kind is Kind.DAYS:
            return False
        if kind is Kind.COUNT and not _OWN_UNIT.match(text, mark.end):
            return False
        if mark.clause or kind not in (None, Kind.TEXT):
            between.append(text[position : mark.start])
            position = mark.end
            if mark.fact and len(between) > 1 and not _A_LETTER.search(between[-1]):
                return False
    return is_plain(" x ".join([*between, text[position:]]))


def _keeps_its_value(figure: Figure, fact: Fact, before: str) -> bool:
    return equals(figure, fact) and not figure.ordinal and not any(character.isdigit() for character in before)


def _states_nothing(figure: Figure, text: str) -> bool:
    """Whether a small number is only a turn of phrase."""
    if figure.kind not in (figures.Kind.NUMBER, figures.Kind.COUNT) or figure.value is None:
        return False
    if figure.ordinal and text[figure.start : figure.start + 5].lower().startswith(("first", "pehl", "पहल")):
        return True
    before, written = text[: figure.start].lower(), text[figure.start : figure.end].lower()
    if written == "twice" and (text.endswith("?") or _SUPPOSING.search(before)):
        return True
    if written == "once" and text.startswith((" a month", " every month"), figure.end):
        return True
    if written.startswith("one ") and before.endswith((" for ", " in ", " any ")):
        return True  # "the limit for one prepayment"
    is_listed = _OF_THE_REPLY.match(text, figure.end) or _IN_THE_REPLY.search(
        text[max(figure.start - 8, 0) : figure.end]
    )
    return figure.kind is figures.Kind.NUMBER and figure.value in (1, 2, 3, 4) and bool(is_listed)


def _slot(text: str, number: int, mention: Mention, accounts: dict[str, Terms]) -> Slot:
    written = text[mention.start : mention.end]
    words = [Word("", accounts.get(written.lower(), NO_TERMS) if mention.kind is Kind.REFERENCE else NO_TERMS, number)]
    if mention.typed and mention.kind in (Kind.COUNT, Kind.DAYS):
        # The unit and its adjectives describe it: "30 remaining EMIs".
        words += [word for word in words_of(written) if word.terms or word.text in ("more", "less", "further")]
        unit = mention.typed.unit
        if unit not in _UNITS_OF_EMIS and mention.kind is Kind.COUNT:
            words.append(Word(unit or "", frozenset({f"{unit}s"})))
    return Slot(mention.start, mention.end, tuple(words))


def _with_products(words: list[Word], accounts: dict[str, Terms]) -> tuple[Word, ...]:
    """ "Your home loan" names the accounts of that product, which may be none."""
    if not _PRODUCTS.isdisjoint(accounts):
        for at, word in enumerate(words[1:]):
            if "loan" in word.terms and ((product := words[at].text) in _PRODUCTS or product in accounts):
                words[at] = Word(product, accounts.get(product, account_term([])))
    return tuple(words)


def carried_from(earlier: Sequence[Sentence], accounts: Accounts) -> Carried:
    recent = [_recalled(sentence, accounts) for sentence in earlier[-REMEMBERED_SENTENCES:] if sentence.parts]
    if not recent:
        return Carried()
    setting = after_phrases(NO_TERMS, [phrase for phrases in recent for phrase in phrases])
    topic = next((phrase.terms for phrase in recent[-1] if phrase.terms & THING), NO_TERMS)
    return Carried(topic, not any(part.fact for part in earlier[-1].parts), setting)


@lru_cache(maxsize=256)
def _recalled(sentence: Sentence, accounts: Accounts) -> list[Phrase]:
    names = dict(accounts)
    slots, position = [], 0
    for part in sentence.parts:
        if named := names.get(_account_name(part.text)):
            slots.append(Slot(position, position + len(part.text), (Word("", named),)))
        elif part.fact:
            # Free text is not our wording: a merchant may be called "Home Loan Depot".
            slots.append(Slot(position, position + len(part.text)))
        position += len(part.text)
    return phrases_of(_with_products(words_around(sentence.text, slots), names))
