"""Finds a UPI ID, typed or spoken."""

import re
from collections.abc import Iterator, Sequence

from servicing.payments.spelling import vocabulary as v
from servicing.payments.spelling.identifiers import Hearing, Kind, Problem, Spelt, shape_problem
from servicing.payments.spelling.runs import LONGEST_RUN, Found
from servicing.payments.spelling.tokens import Token, label_before, text_at

LONGEST_HANDLE = 16
TYPED_MARKS = (".", "_", "-")


def find_upi_ids(message: str, tokens: Sequence[Token], *, asked: bool) -> Iterator[Found]:
    """A spoken "at" needs a well-known handle or a label: "Rakesh at HDFC" is a person and a bank."""
    floor = 0
    for at, token in enumerate(tokens):
        if token.text not in ("@", "at", "एट") or at < floor:
            continue
        after = at + 1
        if (text_at(tokens, at + 1), text_at(tokens, at + 2)) == ("the", "rate"):
            after = at + 3 + (text_at(tokens, at + 3) == "of")
        typed = token.text == "@" and at > 0 and tokens[at - 1].end == token.start
        first = typed_start(tokens, at, floor) if typed else spoken_start(tokens, at, floor)
        handle, stop = handle_at(tokens, after)
        if first == at or not handle:
            continue
        expected = asked or label_before(tokens, first) in v.LABELS[Kind.UPI]
        is_marked = typed or after > at + 1
        if not (expected or handle in v.HANDLES or (is_marked and "." not in handle and handle[0].isalpha())):
            continue
        name = "".join(each.text if typed else piece(each) for each in tokens[first:at])
        value, words = f"{name}@{handle}", message[tokens[first].start : tokens[stop - 1].end]
        problem = shape_problem(Kind.UPI, value) or (None if typed else doubt(tokens, first, at))
        notes = () if words.lower() == value else ("Spoken marks were written out, and the spaces closed.",)
        floor = stop
        yield Found(Spelt(Kind.UPI, (Hearing(words, value, notes),), problem), range(first, stop))


def piece(token: Token) -> str:
    """A name such as "Victor" is a word here, and not a letter."""
    is_name = token.text in v.LETTERS and len(token.text) > 2
    return v.MARKS.get(token.text) or (token.text if is_name else token.chars.lower()) or token.text


def is_word(token: Token) -> bool:
    return piece(token) == token.text and token.text.isalpha() and len(token.text) > 1


def typed_start(tokens: Sequence[Token], at: int, floor: int) -> int:
    while at > floor and tokens[at - 1].end == tokens[at].start and re.fullmatch(r"[\w.+\-]+", tokens[at - 1].text):
        at -= 1
    return at


def spoken_start(tokens: Sequence[Token], at: int, floor: int) -> int:
    """Goes back over letters, digits and marks. A word is the start of the name, unless a mark joins it on."""
    first = at
    while first > max(floor, at - LONGEST_RUN):
        token, joined = tokens[first - 1], piece(tokens[first]) in TYPED_MARKS
        is_mark = token.text in v.MARKS or (token.text in TYPED_MARKS and token.end == tokens[first].start)
        if not is_mark and not piece(token).isalnum():
            break
        if not is_mark and not joined:
            is_spelt_name = len(piece(tokens[first])) == 1 and piece(tokens[first]).isalpha() and token.text.isdigit()
            if token.text in v.BEFORE_UPI_ID | v.RETRACTIONS or (is_spelt_name and len(token.text) > 2):
                break
            if first < at and is_word(tokens[first]):
                break
        first -= 1
    return first


def doubt(tokens: Sequence[Token], first: int, at: int) -> Problem | None:
    if any(token.clashes for token in tokens[first:at]):
        return Problem.LETTER_AND_WORD
    # In "meena sharma at okhdfc", the name may be one word or both.
    before = text_at(tokens, first - 1)
    runs_on = before.isalpha() and before not in v.BEFORE_UPI_ID | v.RETRACTIONS | v.AFTER_MONEY
    return Problem.SEVERAL if runs_on else None


def handle_at(tokens: Sequence[Token], start: int) -> tuple[str, int]:
    """The handle, with any dots of an e-mail address, and the position after it."""
    near = [piece(token) for token in tokens[start : start + LONGEST_HANDLE]]
    if not near or not near[0].isalnum():
        return "", start
    spelt = next((n for n, text in enumerate(near) if len(text) > 1 or not text.isalpha()), len(near))
    known = (n for n in range(len(near), 0, -1) if "".join(near[:n]) in v.HANDLES)
    width = next(known, max(spelt, 1))
    while near[width : width + 1] == ["."] and width + 1 < len(near) and near[width + 1].isalnum():
        dot, word = tokens[start + width], tokens[start + width + 1]
        if dot.text == "." and dot.end != word.start:
            break
        width += 2
    return "".join(near[:width]), start + width
