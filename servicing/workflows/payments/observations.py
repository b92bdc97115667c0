"""What the evidence log is told about a transfer: the customer's words, and apart from them what they resolved to."""

from finance.money import format_inr
from integrations.contracts.transfers import LinkedAccountSnapshot, PayeeSnapshot
from servicing.agent.context import TurnContext
from servicing.payments.dialogue import Discussion, Utterance
from servicing.payments.evidence_log import Heard, Purpose, Resolved, Slot, heard_spelt, log_evidence
from servicing.payments.instruction import among
from servicing.payments.payees import Fit

FITS = {
    Fit.FULL: "Everything that was said fits.",
    Fit.PARTIAL: "Some of what was said does not fit, so the customer was asked.",
    Fit.SEVERAL_PEOPLE: "More than one person was named, so the customer was asked.",
    Fit.NOBODY: "No saved payee has that name.",
}
SEVERAL_FIT = "More than one saved payee fits, so the customer was asked."


def described(payee: PayeeSnapshot) -> str:
    account = payee.account_ending and f"account ending {payee.account_ending}"
    return ", ".join(filter(None, (payee.name, payee.bank, payee.branch, account, payee.masked_upi_id)))


async def note_what_was_heard(
    turn: TurnContext, said: Utterance, now: Discussion, account: LinkedAccountSnapshot, *, fresh: bool
) -> None:
    heard, instruction = said.heard, now.instruction
    amount = format_inr(instruction.amount) if instruction.amount else ""
    steps: list[Heard | Resolved] = []
    if heard.amount:
        how = f"Not one clear amount in rupees ({instruction.unclear})." if instruction.unclear else "Read as rupees."
        steps.append(Heard(Slot.AMOUNT, heard.amount, amount, how))
    elif heard.same_amount:
        steps.append(Heard(Slot.AMOUNT, turn.message, heard.period.value, "Refers to an earlier transfer."))
    if instruction.same_amount_as and instruction.payee_id:
        how = "The only amount among the transfers meant." if amount else "No single earlier amount fits."
        steps.append(Resolved(Slot.AMOUNT, amount, how))
    if words := [word for word in heard.words if word in instruction.words]:
        steps.append(Heard(Slot.PAYEE, " ".join(words), " ".join(instruction.words), "Compared by sound and spelling."))
    elif heard.same_payee or heard.place is not None or heard.other_one:
        steps.append(Heard(Slot.PAYEE, turn.message, "", "Refers to an earlier transfer, or to a payee just named."))
    steps += [step for spelt in said.spelt.values() for step in heard_spelt(spelt)]
    # A new payee is resolved later, against the bank directory.
    if instruction.candidates or (instruction.words and not instruction.identifiers):
        candidates = tuple(map(described, among(account, instruction.candidates)))
        chosen = candidates[0] if instruction.payee_id and candidates else ""
        why = SEVERAL_FIT if instruction.fit is Fit.FULL and len(candidates) > 1 else FITS[instruction.fit]
        steps.append(Resolved(Slot.PAYEE, chosen, why, candidates))
    if heard.rail:
        steps.append(Heard(Slot.RAIL, heard.rail.name, heard.rail.name, "Named by the customer."))
    await log_evidence(turn, Purpose.TRANSFER, steps, fresh=fresh)
