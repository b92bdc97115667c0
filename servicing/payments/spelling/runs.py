"""Finds an IFSC or an account number in a run of spelt characters, with the corrections made along the way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from servicing.payments.spelling import vocabulary as v
from servicing.payments.spelling.identifiers import (
    ACCOUNT_LENGTHS,
    IFSC_LENGTH,
    Hearing,
    Kind,
    Problem,
    Spelt,
    normalised,
    shape_problem,
)
from servicing.payments.spelling.tokens import Token, label_before, text_at

MOBILE = re.compile(r"(?:0|91)?[6-9][0-9]{9}")
LIKE_AN_IFSC = re.compile(r"[A-Z]{4}(?:[0O](?=.*[0-9])[A-Z0-9]{4,8}|[0-9]{7})")
# No run is followed further than this many tokens, which keeps the reading linear.
LONGEST_RUN = 120
MOST_CHARACTERS = 24
MOST_RETRACTIONS = 3
NO_BANK = v.LINKS | v.LABELS[Kind.IFSC] | v.LABELS[Kind.ACCOUNT] | v.ENDS | v.RETRACTIONS
RETRACTING = v.RETRACTIONS | v.PAUSES | v.words("i it its is thats make that")


@dataclass(frozen=True)
class Found:
    spelt: Spelt
    # The tokens that it was read from.
    span: range


def chars_of(tokens: Sequence[Token]) -> str:
    return "".join(token.chars for token in tokens)


def find_ifscs(message: str, tokens: Sequence[Token], *, asked: bool) -> Iterator[Found]:
    at = 0
    while at < len(tokens):
        labelled = label_before(tokens, at) in v.LABELS[Kind.IFSC]
        found = None
        if (labelled or not tokens[at].chars[:1].isdigit()) and not mid_spelling(tokens, at):
            lead = with_bank_code(tokens[at : at + LONGEST_RUN], expected=labelled or asked)
            found = read_run(Kind.IFSC, message, lead, at) if lead[0].chars else None
        if found and is_ifsc(found.spelt, tokens[at], labelled=labelled, asked=asked):
            yield found
            at = found.span.stop
        else:
            at += 1


def mid_spelling(tokens: Sequence[Token], at: int) -> bool:
    """An IFSC that began here would leave out a letter that was just spelt."""
    before = tokens[at - 1]
    return at > 0 and len(tokens[at].chars) == 1 and before.chars.isalpha() and before.text not in v.EVERYDAY


def with_bank_code(tokens: Sequence[Token], *, expected: bool) -> list[Token]:
    """Reads a word as letters where it can only be a bank's code: "HDFC zero zero…"."""

    def is_code(at: int) -> bool:
        token = tokens[at]
        if token.chars or len(token.text) != 4 or not token.text.isascii() or not token.text.isalpha():
            return False
        after = next((t for t in tokens[at + 1 : at + 3] if t.text not in v.PAUSES), None)
        stands_out = token.in_capitals or (expected and at == 0)
        known = token.text in v.BANK_CODES or (stands_out and token.text not in NO_BANK)
        return known and after is not None and after.chars[:1] in ("0", "O")

    if not tokens[0].chars and not is_code(0):
        return [tokens[0]]
    return [replace(t, chars=t.text.upper()) if not t.chars and is_code(at) else t for at, t in enumerate(tokens)]


def is_ifsc(spelt: Spelt, first: Token, *, labelled: bool, asked: bool) -> bool:
    values = [hearing.value for hearing in spelt.heard]
    longest = max(values, key=len)
    if labelled:
        return len(longest) > 4
    if first.text in v.EVERYDAY and spelt.problem and len(values) == 1:
        return False
    return any(map(LIKE_AN_IFSC.fullmatch, values)) or (asked and len(longest) > 4 and longest[:2].isalpha())


def find_account_numbers(message: str, tokens: Sequence[Token], *, expected: bool) -> Iterator[Found]:
    """With no label, only what is too long for an amount and is not shaped like a mobile number."""
    at = 0
    while at < len(tokens):
        label = label_before(tokens, at)
        labelled = label in v.LABELS[Kind.ACCOUNT]
        if not starts_a_number(tokens[at : at + 2], labelled=labelled):
            at += 1
            continue
        found = read_run(Kind.ACCOUNT, message, tokens[at : at + LONGEST_RUN], at)
        digits = found.spelt.value or chars_of(tokens[at : found.span.stop])
        if labelled:
            # Four digits or fewer name an account by its ending.
            wanted = len(digits) > 4
        elif label in v.NOT_ACCOUNTS or label == "+" or text_at(tokens, found.span.stop) in ("@", "at"):
            wanted = False
        elif expected and found.span.stop - at >= sum(token.text not in v.LINKS for token in tokens[:LONGEST_RUN]):
            wanted = len(digits) > 4
        else:
            wanted = (len(digits) > 10 and not MOBILE.fullmatch(digits)) or (
                expected and len(digits) in ACCOUNT_LENGTHS
            )
        if wanted:
            yield found
        at = found.span.stop


def starts_a_number(pair: Sequence[Token], *, labelled: bool) -> bool:
    """Not the 5000 in "send 5000 50100098761842", nor an "oh" by itself."""
    token, following = pair[0], pair[-1]
    if not labelled and len(token.chars) < ACCOUNT_LENGTHS.start <= len(following.chars):
        return False
    return is_digits(token) and (token.text != "oh" or is_digits(following))


def is_digits(token: Token) -> bool:
    """A long number with a stray letter in it counts, so that it is refused whole and not read in part."""
    mistyped = token.chars[:1].isdigit() and sum(map(str.isdigit, token.chars)) > 2 * sum(map(str.isalpha, token.chars))
    return token.chars.replace("O", "0").isdigit() or (mistyped and len(token.chars) > 3 and token.chars[-1] != "K")


def read_run(kind: Kind, message: str, tokens: Sequence[Token], offset: int) -> Found:
    """The run that starts at the first token. Each stretch after "no" or "sorry" corrects the one before."""
    so_far, stop = stretch(kind, tokens, 0, 0)
    heard = [hearing(kind, message[tokens[0].start : so_far[-1].end], so_far, so_far)]
    problem = None
    while not problem and (start := after_retraction(kind, tokens, stop)):
        again, end = stretch(kind, tokens, start, len(chars_of(so_far[:-1])))
        if text_at(tokens, end + (text_at(tokens, end) == ",")) in ("not", "instead", "nahi", "ki"):
            # "Sorry, F not S" names what it replaces, and is read with the other corrections.
            break
        mended = mend(kind, so_far, again) if len(heard) <= MOST_RETRACTIONS else []
        problem = None if mended else Problem.TWO_PLACES
        said = message[so_far[-1].end : again[-1].end].lstrip(" ,.…-")
        heard.append(replace(hearing(kind, said, mended, again), is_correction=True))
        so_far, stop = mended, end
    if any(token.clashes for token in so_far):
        problem = Problem.LETTER_AND_WORD
    spelt = Spelt(kind, tuple(heard), problem or shape_problem(kind, heard[-1].value))
    return Found(spelt, range(offset, offset + stop))


def stretch(kind: Kind, tokens: Sequence[Token], start: int, before: int) -> tuple[list[Token], int]:
    """The characters from `start` until something else is said, and the position after them."""
    taken: list[Token] = []
    stop, length = start, 0
    whole = {IFSC_LENGTH, IFSC_LENGTH - before} if kind is Kind.IFSC else range(ACCOUNT_LENGTHS.start, LONGEST_RUN)
    for at in range(start, len(tokens)):
        token = tokens[at]
        if token.text in v.PAUSES:
            continue
        if length > MOST_CHARACTERS or not token.chars or (kind is Kind.ACCOUNT and not is_digits(token)):
            break
        if taken and length in whole and starts_something_else(kind, taken, tokens, at):
            break
        taken.append(token)
        stop, length = at + 1, length + len(token.chars)
    return taken, stop


def starts_something_else(kind: Kind, taken: Sequence[Token], tokens: Sequence[Token], at: int) -> bool:
    """Whether a token after a whole value is the next thing said, and not one character too many."""
    token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else None
    if len(taken[-1].chars) >= ACCOUNT_LENGTHS.start or len(token.chars) >= ACCOUNT_LENGTHS.start:
        return True
    leads_words = following is not None and not following.chars and following.text.isalpha()
    if kind is Kind.IFSC:
        return len(taken[-1].chars) > 4 or (leads_words and token.text in v.EVERYDAY and token.text != "one")
    return token.text in ("do", "oh") and text_at(tokens, at + 1) in ("it", "not", "you", "sorry", "no")


def after_retraction(kind: Kind, tokens: Sequence[Token], at: int) -> int | None:
    """Where the characters start again, if "no" or "sorry" comes first."""
    retracted = False
    while text_at(tokens, at) in RETRACTING and not (retracted and is_the_letter_i(tokens, at)):
        retracted = retracted or tokens[at].text in v.RETRACTIONS
        at += 1
    resumes = at < len(tokens) and (is_digits(tokens[at]) if kind is Kind.ACCOUNT else bool(tokens[at].chars))
    return at if retracted and resumes else None


def is_the_letter_i(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].text == "i" and at + 1 < len(tokens) and bool(tokens[at + 1].chars)


def mend(kind: Kind, before: list[Token], again: list[Token]) -> list[Token]:
    """The speaker began again, or took back the last thing that they said. Empty if it is not plain which."""
    old, new, last, first = chars_of(before), chars_of(again), before[-1].chars, again[0].chars
    is_whole = shape_problem(kind, normalised(kind, new)[0]) is None
    if kind is Kind.IFSC:
        if is_whole or (len(old) <= 4 and len(new) >= 4 and new[:4].isalpha() and len(old) > 1):
            return again
    elif is_whole and (len(again) == 1 or (len(old) > 3 and new.startswith(old[: min(len(old) - 1, 4)]))):
        return again
    if len(last) != len(first) or (last.isalpha() != first.isalpha() and "O" not in last + first):
        return []
    if kind is Kind.ACCOUNT and len(again) > 1:
        # With no fixed length to check against, a speaker who went back a few digits would go unnoticed.
        went_back = new[:2] in old[-6:] or new[0] in old[-3:-1]
        if is_whole or went_back or len(old) >= ACCOUNT_LENGTHS.start:
            return []
    return [*before[:-1], *again]


def hearing(kind: Kind, words: str, so_far: Sequence[Token], said: Sequence[Token]) -> Hearing:
    value, notes = normalised(kind, chars_of(so_far))
    return Hearing(words, value, tuple(dict.fromkeys([*(token.note for token in said if token.note), *notes])))
