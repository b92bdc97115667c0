"""A role says what a fact is: its kind of value, its label and the words that describe it. Pure."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, is_dataclass
from enum import StrEnum


class Kind(StrEnum):
    MONEY = "money"
    RATE = "rate"
    COUNT = "count"
    DAYS = "days"
    DATE = "date"
    REFERENCE = "reference"
    TEXT = "text"


@dataclass(frozen=True)
class Role:
    """Its words are written in the terms of `servicing.guard.vocabulary`, which knows each term in
    English, Hindi and Hinglish. A word that is not a term stands for itself.
    """

    name: str
    kind: Kind
    label: str
    # The ways to name it, between bars: "outstanding | principal left". A figure needs every term of one way.
    # The label always names it too, so a new role works without this.
    called: str = ""
    _: KW_ONLY
    # Other terms that may describe it. Any term beyond these belongs to something else.
    near: str = ""
    # Terms that rule it out, even when they are said earlier in the sentence or are harmless to other roles.
    never: str = ""
    # With no label at all, a figure may be this one in a sentence that has any of these terms.
    amid: str = ""
    # The role that holds its value before a change, so that "rose" and "fell" can be checked.
    was: str = ""
    # Its value says which account is meant, as "home loan" does.
    names_account: bool = False
    # It describes a loan that does not exist, so without a fact it has no claim on any words.
    supposed: bool = False
    # Its value may be words that a person typed, so it is erased with the transcript and never audited as it is.
    typed: bool = False


def roles_in(values: Iterable[object]) -> tuple[Role, ...]:
    """The roles among a module's values, including those grouped in a dataclass."""
    found: list[Role] = []
    for value in values:
        if isinstance(value, Role):
            found.append(value)
        elif is_dataclass(value) and not isinstance(value, type):
            found += roles_in(vars(value).values())
    return tuple(found)
