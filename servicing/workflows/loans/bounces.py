"""Failed payments: what became of each, and what a dispute of it would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from finance.money import Paise
from integrations.contracts.errors import System
from integrations.contracts.snapshots import BounceReason, LoanSnapshot, PaymentSnapshot
from policybook.clauses import Citation
from policybook.parameters import Policy
from policybook.rules import DisputeTerms, bounce_terms, dispute_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult, tool
from servicing.facts import Reading
from servicing.records import Json
from servicing.workflows.general import roles as general_roles
from servicing.workflows.loans import arrears_roles, roles
from servicing.workflows.loans.history import REASONS
from servicing.workflows.loans.selection import WhichLoan, reconciled_loan

MAX_SHOWN = 6


@dataclass(frozen=True)
class Bounce:
    payment: PaymentSnapshot
    reason: BounceReason
    terms: DisputeTerms
    # What a dispute would give back.
    reversal: Paise
    citations: tuple[Citation, ...]
    is_paid: bool
    paid_on: date | None

    @property
    def is_open(self) -> bool:
        return self.terms.allowed and self.payment.dispute is None

    @property
    def state(self) -> str:
        if self.payment.dispute:
            return "charge_reversed" if self.payment.is_reversed else "disputed_charge_stands"
        if not self.terms.allowed:
            return "too_late_to_dispute"
        return "dispute_would_reverse_charge" if self.reversal else "dispute_would_not_reverse_charge"

    @property
    def facts(self) -> list[Reading]:
        payment = self.payment
        return [
            (roles.BOUNCED_ON, payment.on),
            (roles.BOUNCE_AMOUNT, payment.amount),
            (roles.BOUNCE_REASON, REASONS[self.reason]),
            (arrears_roles.BOUNCE_CHARGE, payment.charge),
            (arrears_roles.BOUNCE_GST, payment.gst or None),
        ]

    @property
    def sequel(self) -> list[Reading]:
        paid: Reading = (arrears_roles.MADE_GOOD_ON, self.paid_on)
        if dispute := self.payment.dispute:
            return [
                paid,
                (general_roles.REQUEST_REFERENCE, dispute.reference),
                (general_roles.REQUEST_OPENED_ON, dispute.opened_on),
                (arrears_roles.REVERSED, dispute.reversal or None),
            ]
        reversal = self.reversal if self.is_open else 0
        return [paid, (arrears_roles.DISPUTE_BY, self.terms.last_day), (arrears_roles.REVERSAL, reversal or None)]


def bounces_of(loan: LoanSnapshot, payments: Sequence[PaymentSnapshot], policy: Policy, today: date) -> list[Bounce]:
    """Newest first."""
    own = [payment for payment in payments if payment.loan_id == loan.loan_id]
    paid_on = {payment.instalment: payment.on for payment in own if not payment.bounce_reason}

    def bounce(payment: PaymentSnapshot, reason: BounceReason) -> Bounce:
        charge = bounce_terms(reason is BounceReason.TECHNICAL, policy)
        # The rule says whether it is reversed. The amount is what was levied, whatever the charge is today.
        reversal = payment.charge + payment.gst if charge.reversible else 0
        on = paid_on.get(payment.instalment, loan.closure.on if loan.closure else payment.on)
        return Bounce(
            payment,
            reason,
            dispute_terms(payment.on, policy, today),
            reversal,
            charge.citations,
            is_paid=(payment.instalment or 0) <= loan.emis_paid,
            # A loan book does not say when a bounced EMI was paid, so it stands in the history on the bounce's day.
            paid_on=on if on > payment.on else None,
        )

    return [bounce(payment, payment.bounce_reason) for payment in own if payment.bounce_reason]


def timeline(loan_id: str, bounces: Sequence[Bounce], status: str) -> ToolResult:
    shown = bounces[:MAX_SHOWN]
    facts: list[Reading] = [(roles.BOUNCES, len(bounces) if status in ("found", "none") else None)]
    facts += [reading for bounce in shown for reading in (*bounce.facts, *bounce.sequel)]
    details: Json = {
        "status": status,
        "bounces": [{"state": bounce.state, "emi_since_paid": bounce.is_paid} for bounce in shown],
        "older_not_shown": len(bounces) > len(shown),
    }
    clauses = shown[0].citations if shown else ()
    return ToolResult(System.PAYMENTS, facts, loan_id, clauses, details, card="failed_payments" if shown else None)


@tool("Looking up failed payments")
async def get_failed_payments(turn: TurnContext, args: WhichLoan) -> ToolResult:
    """A timeline of bounced EMIs: why each failed, its charge, and whether a dispute would reverse that charge."""
    loan = await reconciled_loan(turn, args.loan_id)
    bounces = bounces_of(loan, await turn.systems.payments(), await turn.policy(), turn.today)
    return timeline(loan.loan_id, bounces, "found" if bounces else "none")
