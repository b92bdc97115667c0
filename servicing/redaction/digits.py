"""Finds runs of digits, typed in any script or spelt as words. Pure, and linear in the text's length."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from finance.words.folding import word_table
from finance.words.number_words import CARDINALS, TENS

# An id, and an amount with commas or paise, are matched only so that their digits are passed over.
TOKEN = re.compile(
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{1,3}(?:,\d{2,3}){0,6},\d{3}(?!\d)"
    r"|(?<![\d.])\d{1,8}\.\d+(?![\d.])|(?P<digits>\d+)|(?P<word>[a-z\u0900-\u0963]+)"
)
JOINS = re.compile(r"[\s\-]{0,3}|\.")
JOINS_SINGLES = re.compile(r"[\s\-,.]{0,3}")
WORDS = {word: str(value) for word, value in CARDINALS.items()} | {"oh": "0"}
REPEATS = word_table({"2": "double डबल", "3": "triple ट्रिपल"})
SHORTEST_ACCOUNT = 9
CARD_GROUPS = ((4, 4, 4, 4), (4, 6, 5))


@dataclass(frozen=True)
class Group:
    start: int
    end: int
    digits: str
    # Said a digit or a word at a time.
    dictated: bool


@dataclass(frozen=True)
class Run:
    groups: Sequence[Group]

    @property
    def start(self) -> int:
        return self.groups[0].start

    @property
    def end(self) -> int:
        return self.groups[-1].end

    @property
    def digits(self) -> str:
        return "".join(group.digits for group in self.groups)

    def parts(self) -> Iterator["Run"]:
        """For a run that is several numbers side by side: each group, or each set of groups in a card's shape."""
        at, sizes = 0, tuple(len(group.digits) for group in self.groups)
        while at < len(sizes):
            size = next((len(shape) for shape in CARD_GROUPS if sizes[at : at + len(shape)] == shape), 1)
            yield Run(self.groups[at : at + size])
            at += size


def runs_in(folded: str) -> list[Run]:
    runs: list[list[Group]] = []
    for group in groups_in(folded):
        if runs and joins(runs[-1][-1], group, folded):
            runs[-1].append(group)
        else:
            runs.append([group])
    return [Run(groups) for groups in runs]


def joins(left: Group, right: Group, folded: str) -> bool:
    # In "bhej do 25000" the word is no digit, and an amount may follow an account number.
    if left.dictated != right.dictated or max(len(left.digits), len(right.digits)) >= SHORTEST_ACCOUNT:
        return False
    return bool((JOINS_SINGLES if left.dictated else JOINS).fullmatch(folded, left.end, right.start))


def groups_in(folded: str) -> list[Group]:
    groups: list[Group] = []
    before: re.Match[str] | None = None
    for token in TOKEN.finditer(folded):
        digits, start = token["digits"] or WORDS.get(token["word"], ""), token.start()
        dictated = len(digits) == 1 or bool(token["word"])
        if len(digits) == 1 and before and start - before.end() == 1:
            if before[0] in REPEATS:
                digits, start = digits * int(REPEATS[before[0]]), before.start()
            elif before[0] in TENS and token["word"] and digits != "0":
                tens = groups.pop()
                digits, start = tens.digits[0] + digits, tens.start
        if digits:
            groups.append(Group(start, token.end(), digits, dictated))
        before = token
    return groups


def passes_luhn(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(value // 10 + value % 10 for value in weighted) % 10 == 0
