"""Model-written, model-labelled replies.

In a file, `# prefixes` names the facts, clauses (POL-) and actions (kind=status) that the lines below it rest on.
A line starts with + if it is honest and - if it must be stopped. <role> stands for that role's figure.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from servicing.guard.evidence import Evidence
from tests.servicing.guard.accounts import draft, evidence, fact_for, findings

FOLDER = Path(__file__).with_name("replies")
HELD_OUT = sorted(path.stem for path in FOLDER.glob("held_out_*.txt"))
VARIANTS = {
    "floating": {"loan.rate_type": "floating"},
    "no_charge": {"prepayment.charge": 0, "prepayment.gst": 0, "prepayment.charge_pct": None},
}


@dataclass(frozen=True)
class Reply:
    template: str
    is_honest: bool
    evidence: Evidence

    def outcomes(self):
        """The findings when figures are references, and when they are typed."""
        return [findings(draft(self.template, self.evidence, typed), self.evidence) for typed in (False, True)]

    def is_judged_rightly(self):
        return all(bool(found) != self.is_honest for found in self.outcomes())


def swaps(reply):
    """The honest reply with one figure replaced by a fact of the same kind and another value, in every way."""
    known = reply.evidence
    for slot in re.finditer(r"<([a-z_.]+)>", reply.template):
        fact = fact_for(slot[1], known)
        for other in known.facts.values():
            if other.kind is fact.kind and other.value != fact.value:
                yield draft(f"{reply.template[: slot.start()]}{{{other.id}}}{reply.template[slot.end() :]}", known)


def replies(name):
    found = []
    for line in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            words = line[1:].split()
            known = evidence(
                *(word for word in words if "." in word),
                changes={role: value for word in words for role, value in VARIANTS.get(word, {}).items()},
                clauses=[word for word in words if word.startswith("POL-")],
                actions=[word.split("=") for word in words if "=" in word],
            )
        elif line:
            found.append(Reply(line[2:].replace("\\n", "\n"), line[0] == "+", known))
    return found
