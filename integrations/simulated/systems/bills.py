"""Bills paid from the linked account. Each runs in the ledger's transaction, so a debit never stands alone."""

from finance.money import Paise
from integrations.contracts.bills import PayCard, PayInstalments, credited_to, payable_rows
from integrations.contracts.cards import TransactionKind
from integrations.contracts.errors import Refusal, RefusalCode
from integrations.contracts.snapshots import PaymentKind
from integrations.simulated.models import Card, Debit, Loan, Origin
from integrations.simulated.systems.cards import card_snapshot, post
from integrations.simulated.systems.linked_accounts import debit, refund
from integrations.simulated.systems.loans import loan_snapshot, locked_loan


def pay_instalments(customer_id: str, command: PayInstalments, reference: str) -> None:
    loan = locked_loan(customer_id, command.loan_id)
    if loan.version != command.account_version:
        raise Refusal(RefusalCode.ACCOUNT_CHANGED)
    if loan.closed_on or loan.unreconciled or not _are_the_next_unpaid(loan, command):
        raise Refusal(RefusalCode.NOT_POSSIBLE)
    debit(customer_id, command.account_id, command.amount, reference)
    for each in command.instalments:
        loan.payments.create(
            kind=PaymentKind.EMI,
            on=command.on,
            amount=each.amount,
            instalment=each.n,
            charge=each.penal_charge + each.bounce_charge,
            gst=each.gst,
            reference=reference,
            origin=Origin.BOOKED,
        )
    loan.emis_paid = command.instalments[-1].n
    loan.version += 1
    loan.save(update_fields=["emis_paid", "version"])


def _are_the_next_unpaid(loan: Loan, command: PayInstalments) -> bool:
    paying = command.instalments
    rows = payable_rows(loan_snapshot(loan), command.on)[: len(paying)]
    return (
        bool(paying)
        and [(row.n, row.payment) for row in rows] == [(each.n, each.amount) for each in paying]
        and all(min(each.penal_charge, each.bounce_charge, each.gst) >= 0 for each in paying)
        and not loan.payments.filter(instalment__gte=paying[0].n, bounce_reason="").exists()
    )


def pay_card(customer_id: str, command: PayCard, reference: str) -> None:
    card = Card.objects.select_for_update().filter(pk=command.card_id, customer_id=customer_id).first()
    if card is None:
        raise Refusal(RefusalCode.NO_SUCH_ACCOUNT)
    snapshot = card_snapshot(card)
    if credited_to(snapshot) != command.credited:
        raise Refusal(RefusalCode.ACCOUNT_CHANGED)
    if not 0 < command.amount <= snapshot.balance:
        raise Refusal(RefusalCode.NOT_POSSIBLE)
    debit(customer_id, command.account_id, command.amount, reference)
    post(card, TransactionKind.PAYMENT, command.on, f"Payment, {reference}", command.amount)


def refund_if_paid_here(loan: Loan, instalment: int, reversal: Paise, reference: str) -> None:
    """A bounce charge that was taken from the linked account goes back to it when it is reversed."""
    paid = loan.payments.filter(instalment=instalment, bounce_reason="", origin=Origin.BOOKED, charge__gt=0)
    if taken := Debit.objects.filter(reference__in=paid.values("reference")).first():
        refund(taken, reversal, reference)
