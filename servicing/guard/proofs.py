"""The claims that a workflow says its actions bear out, such as "your card is blocked"."""

import re

from finance.words.folding import word_set
from servicing.guard.deeds import Claim
from servicing.guard.evidence import Evidence, Proof

_WORD = re.compile(r"[\w\u0900-\u0963]+")
_WAITING = ("prepared", "confirmed")


def is_proved(claim: Claim, evidence: Evidence) -> bool | None:
    """None if no declared proof settles it either way."""
    verbs, words = set(_WORD.findall(claim.words)), set(_WORD.findall(claim.part))
    proofs = [proof for proof in evidence.proofs if verbs & word_set(proof.verbs) and words & word_set(proof.about)]
    if any(_bears_out(proof, claim, evidence) for proof in proofs):
        return True
    # While a dispute is only a preview, an older request on record must not pass for it.
    return False if any(proof.kind == action.kind for proof in proofs for action in evidence.actions[-1:]) else None


def _bears_out(proof: Proof, claim: Claim, evidence: Evidence) -> bool:
    roles = {fact.role for fact in evidence.facts.values()}
    status = next((action.status for action in reversed(evidence.actions) if action.kind == proof.kind), None)
    if status == "committed" and (not proof.needs or not roles.isdisjoint((proof.needs, proof.record))):
        return True
    return proof.record in roles and not claim.is_fresh and status not in _WAITING
