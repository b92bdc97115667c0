"""Two policies side by side: the clauses that read differently, and the words that differ."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from policybook.book import CLAUSES
from policybook.parameters import Policy

# A figure with its sign and separators is one word, so that ₹10,000 never shows as a change to its "10".
WORD = re.compile(r"₹?\d+(?:[.,]\d+)*%?|\w+(?:[-']\w+)*|\s+|.")

# Pieces of a text in order, each with whether it changed.
Marked = list[tuple[str, bool]]


@dataclass(frozen=True)
class ClauseChange:
    id: str
    title: str
    before: Marked
    after: Marked


def changed_clauses(before: Policy, after: Policy) -> list[ClauseChange]:
    texts = ((clause, clause.cite(before).text, clause.cite(after).text) for clause in CLAUSES.values())
    return [ClauseChange(clause.id, clause.title, *marked(old, new)) for clause, old, new in texts if old != new]


def marked(before: str, after: str) -> tuple[Marked, Marked]:
    old, new = WORD.findall(before), WORD.findall(after)
    left: Marked = []
    right: Marked = []
    for kind, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for side, piece in ((left, "".join(old[i:j])), (right, "".join(new[k:m]))):
            # A lone space between two changed words belongs to the change.
            changed = kind != "equal" or (piece.isspace() and bool(side) and side[-1][1])
            if side and side[-1][1] == changed:
                side[-1] = (side[-1][0] + piece, changed)
            elif piece:
                side.append((piece, changed))
    return left, right
