"""What proves that a loan was closed or rescheduled, a bounce disputed, or its charge reversed."""

import re

from servicing.guard.deeds import Claim, Deed
from servicing.guard.evidence import Evidence

_CLOSED = re.compile(r"clos|settled|band|बंद")
_REVERSED = re.compile(r"revers|refund|wapas|रिवर्स|वापस|रिफंड")
_OTHER_CHARGES = re.compile(r"penal|late|overdue|prepay|foreclos|annual|processing")
_DISPUTE = re.compile(r"dispute|विवाद|आपत्ति")
_OF_A_CLOSURE = frozenset({"closure", "payment", "principal", "outstanding"})
_OF_A_BOUNCE = frozenset({"bounce", "charge", "gst", "refund"})
_OF_A_SCHEDULE = frozenset({"emi", "tenure"})
_STEPS = (Deed.BOOK, Deed.PAY, Deed.CONFIRM, Deed.PREPARE, Deed.CANCEL)


def is_proved(claim: Claim, evidence: Evidence, statuses: tuple[str, ...]) -> bool:
    """`statuses` are those in which an action bears this deed out."""

    def receipt(kind: str, record: str = "") -> bool:
        """The latest action of the kind decides. Only with none can the account's record speak."""
        if latest := next((action for action in reversed(evidence.actions) if action.kind == kind), None):
            return latest.status in statuses
        return not claim.is_fresh and on_record(record)

    def on_record(role: str) -> bool:
        return any(fact.role == role for fact in evidence.facts.values())

    if claim.deed is Deed.OTHER and _CLOSED.search(claim.words):
        return claim.things <= _OF_A_CLOSURE and receipt("foreclosure", "loan.closed_on")
    if claim.deed is Deed.OTHER and _REVERSED.search(claim.words):
        is_the_bounce_charge = claim.things <= _OF_A_BOUNCE | {"request"} and not _OTHER_CHARGES.search(claim.part)
        # A dispute can be raised and leave the charge standing.
        return is_the_bounce_charge and on_record("bounce.reversed") and receipt("bounce_dispute", "bounce.reversed")
    if claim.deed in (*_STEPS, Deed.RAISE) and _DISPUTE.search(claim.part):
        return "card" not in claim.things and receipt("bounce_dispute")
    if claim.deed in _STEPS and "closure" in claim.things:
        return claim.things <= _OF_A_CLOSURE | {"request"} and receipt("foreclosure")
    if claim.deed is not Deed.PAY and claim.deed in (*_STEPS, Deed.CHANGE) and claim.things:
        return claim.things <= _OF_A_SCHEDULE and receipt("reset_choice")
    return False
