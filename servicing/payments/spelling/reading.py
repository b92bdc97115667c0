"""Finds every identifier in one message."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from servicing.payments.spelling import vocabulary as v
from servicing.payments.spelling.corrections import distance, read_correction
from servicing.payments.spelling.identifiers import Kind, Problem, Spelt
from servicing.payments.spelling.runs import Found, find_account_numbers, find_ifscs
from servicing.payments.spelling.tokens import Token, tokens_of
from servicing.payments.spelling.upi import find_upi_ids

AND = ("and", "aur", "और")


def read_identifiers(
    message: str, earlier: Mapping[Kind, str] | None = None, asked: Kind | None = None
) -> dict[Kind, Spelt]:
    """What this message gives or corrects. A kind that it says nothing about is left out.

    `earlier` has the values from earlier turns, against which "the last digit is 3, not 2" is read. `asked` is the kind
    that the last reply asked for, or the argument that these words were passed as: it then needs no label.
    """
    tokens = tokens_of(message)
    upi_ids = list(find_upi_ids(message, tokens, asked=asked is Kind.UPI))
    rest = without(tokens, upi_ids)
    ifscs = list(find_ifscs(message, rest, asked=asked is Kind.IFSC))
    rest = without(rest, ifscs)
    accounts = list(find_account_numbers(message, rest, expected=asked is Kind.ACCOUNT))
    rest = without(rest, accounts)
    read = {each[0].spelt.kind: settle(each, tokens) for each in (ifscs, accounts, upi_ids) if each}

    known = {kind: value for kind, value in (earlier or {}).items() if value and kind not in read}
    known |= {kind: spelt.value for kind, spelt in read.items() if spelt.value}
    start = max((found.span.stop for found in (*upi_ids, *ifscs, *accounts)), default=0)
    if known and start < len(tokens):
        words = message[tokens[start].start :].lstrip(" ,.…-")
        for kind, corrected in read_corrections(message, words, rest[start:], known, asked).items():
            read[kind] = replace(corrected, heard=(read[kind].heard if kind in read else ()) + corrected.heard)
    return read


def read_corrections(
    message: str, words: str, tokens: Sequence[Token], known: Mapping[Kind, str], asked: Kind | None
) -> dict[Kind, Spelt]:
    """Two that are joined by "and" stand if each is clear alone, and neither touches the other's characters."""
    whole = read_correction(words, tokens, known, asked)
    joins = [at for at, token in enumerate(tokens) if token.text in AND]
    if len(joins) != 1 or not 0 < joins[0] < len(tokens) - 1 or not any(each.problem for each in whole.values()):
        return whole
    values, read = dict(known), dict[Kind, Spelt]()
    for part in (tokens[: joins[0]], tokens[joins[0] + 1 :]):
        said = message[part[0].start : part[-1].end]
        alone, in_turn = (read_correction(said, part, each, asked) for each in (known, values))
        if len(alone) != 1 or alone.keys() != in_turn.keys():
            return whole
        [(kind, spelt)] = in_turn.items()
        if not len(known[kind]) == len(alone[kind].value) == len(spelt.value):
            return whole
        changed = distance(known[kind], values[kind]) + distance(known[kind], alone[kind].value)
        if distance(known[kind], spelt.value) != changed:
            return whole
        values[kind] = spelt.value
        read[kind] = replace(spelt, heard=(read[kind].heard if kind in read else ()) + spelt.heard)
    return read


def without(tokens: Sequence[Token], found: Sequence[Found]) -> list[Token]:
    taken = {at for each in found for at in each.span}
    return [Token("identifier", token.start, token.end) if at in taken else token for at, token in enumerate(tokens)]


def settle(found: Sequence[Found], tokens: Sequence[Token]) -> Spelt:
    """Of two values, the second stands only if the first was taken back, and the first only in "this, not that"."""
    spelt = found[0].spelt
    for before, after in pairwise(found):
        between = [token.text for token in tokens[before.span.stop : after.span.start] if token.text not in v.PAUSES]
        first, *others = after.spelt.heard
        if between == ["not"] or (spelt.value and spelt.value == after.spelt.value):
            continue
        if v.RETRACTIONS.intersection(between[:2]) and "not" not in between:
            spelt = replace(after.spelt, heard=(*spelt.heard, replace(first, is_correction=True), *others))
        else:
            spelt = Spelt(spelt.kind, spelt.heard + after.spelt.heard, Problem.SEVERAL)
    return spelt
