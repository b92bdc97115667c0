"""The identifiers of a payee, their shapes, and what reading one gives."""

import re
from dataclasses import dataclass
from enum import StrEnum

IFSC_LENGTH = 11
ACCOUNT_LENGTHS = range(9, 19)
UPI_SHAPE = re.compile(r"[a-z0-9][a-z0-9._\-]{1,63}@[a-z][a-z0-9]{1,31}")


class Kind(StrEnum):
    IFSC = "ifsc"
    ACCOUNT = "account_number"
    UPI = "upi_id"


class Problem(StrEnum):
    """Why the customer must be asked. No value repeats the identifier, so a planner or a log may have it."""

    IFSC_LENGTH = "An IFSC has eleven characters."
    IFSC_BANK = "An IFSC starts with four letters."
    IFSC_ZERO = "The fifth character of an IFSC is a zero."
    ACCOUNT_SHAPE = "An account number has nine to eighteen digits, and nothing else."
    UPI_SHAPE = "A UPI ID is a name, the sign @ and a handle with no dot in it."
    LETTER_AND_WORD = "A letter and the word given for it disagree."
    TWO_PLACES = "The correction could apply in more than one place."
    NO_SUCH_PLACE = "The correction does not fit what was given before."
    SEVERAL = "The words can be read as more than one value."


@dataclass(frozen=True)
class Hearing:
    """Some of the customer's words, and the value as it stood after them."""

    words: str
    value: str
    # How the words were normalised, for staff. It may quote a few characters of the value.
    notes: tuple[str, ...] = ()
    is_correction: bool = False


@dataclass(frozen=True)
class Spelt:
    """With a problem, the value is empty and the customer must be asked."""

    kind: Kind
    # In order. A correction follows the hearing that it corrects.
    heard: tuple[Hearing, ...]
    problem: Problem | None = None

    @property
    def value(self) -> str:
        return "" if self.problem else self.heard[-1].value


def shape_problem(kind: Kind, value: str) -> Problem | None:
    """For a normalised value: an IFSC in capitals, a UPI ID in small letters. A good shape does not prove it exists."""
    if kind is Kind.UPI:
        return None if UPI_SHAPE.fullmatch(value) else Problem.UPI_SHAPE
    if kind is Kind.ACCOUNT:
        return None if re.fullmatch("[0-9]+", value) and len(value) in ACCOUNT_LENGTHS else Problem.ACCOUNT_SHAPE
    if not re.fullmatch(f"[A-Z0-9]{{{IFSC_LENGTH}}}", value):
        return Problem.IFSC_LENGTH
    if not value[:4].isalpha():
        return Problem.IFSC_BANK
    return None if value[4] == "0" else Problem.IFSC_ZERO


def spell_ifsc(ifsc: str) -> str:
    """The bank, the zero and the branch in threes: "H D F C, 0, 0 0 1, 2 3 4"."""
    return ", ".join(" ".join(chunk) for chunk in (ifsc[:4], ifsc[4:5], ifsc[5:8], ifsc[8:]))


def normalised(kind: Kind, chars: str) -> tuple[str, tuple[str, ...]]:
    """Puts a zero for the letter O where only a zero can stand, and says so."""
    if kind is Kind.UPI:
        return chars.lower(), ()
    if kind is Kind.ACCOUNT and "O" in chars:
        return chars.replace("O", "0"), ("The letter O was read as zero.",)
    if chars[4:5] == "O":
        return f"{chars[:4]}0{chars[5:]}", ("The letter O in fifth place was read as zero.",)
    return chars, ()
