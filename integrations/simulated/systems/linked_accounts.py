"""The bank accounts from which customers pay."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef

from finance.money import Paise
from integrations.contracts.errors import Refusal, RefusalCode
from integrations.contracts.transfers import AccountState, LinkedAccountSnapshot, Rail, TransferSnapshot
from integrations.simulated.models import Debit, LinkedAccount, Transfer
from integrations.simulated.systems.payees import payee_snapshot

HISTORY = timedelta(days=100)


def linked_account(customer_id: str) -> LinkedAccountSnapshot | None:
    account = LinkedAccount.objects.filter(customer_id=customer_id).first()
    if account is None:
        return None
    payees = account.payees.annotate(paid=Exists(Transfer.objects.filter(payee=OuterRef("pk")))).order_by("id")
    return LinkedAccountSnapshot(
        account_id=account.id,
        bank=account.bank,
        ending=account.ending,
        state=AccountState(account.state),
        balance=account.balance,
        payees=tuple(payee_snapshot(payee, payee.paid) for payee in payees),
        transfers=_recent_transfers(account),
    )


def active_account(customer_id: str, account_id: str) -> LinkedAccount:
    """Locked until the caller's transaction ends, so that payments from one account take turns."""
    account = LinkedAccount.objects.select_for_update().filter(id=account_id, customer_id=customer_id).first()
    if account is None:
        raise Refusal(RefusalCode.NO_SUCH_ACCOUNT)
    if account.state != AccountState.ACTIVE:
        raise Refusal(RefusalCode.ACCOUNT_NOT_ACTIVE)
    return account


@transaction.atomic
def debit(customer_id: str, account_id: str, amount: Paise, reference: str) -> Debit:
    """Call it in the transaction that credits the money, so that neither happens without the other."""
    account = active_account(customer_id, account_id)
    if amount <= 0:
        raise Refusal(RefusalCode.NOT_POSSIBLE)
    if amount > account.balance:
        raise Refusal(RefusalCode.INSUFFICIENT_FUNDS)
    account.balance -= amount
    account.save(update_fields=["balance"])
    return account.debits.create(reference=reference, amount=amount)


@transaction.atomic
def refund(taken: Debit, amount: Paise, reference: str) -> None:
    """A frozen account still takes money in."""
    LinkedAccount.objects.filter(pk=taken.account_id).update(balance=F("balance") + amount)
    taken.refunds.create(reference=reference, amount=amount)


def _recent_transfers(account: LinkedAccount) -> tuple[TransferSnapshot, ...]:
    sent = Transfer.objects.filter(debit__account=account)
    # Counted from the latest transfer, so that a read needs no clock.
    latest = sent.aggregate(latest=Max("on"))["latest"]
    if latest is None:
        return ()
    recent = sent.filter(on__gte=latest - HISTORY).select_related("debit", "payee").order_by("-on", "-id")
    return tuple(
        TransferSnapshot(each.reference, str(each.payee), each.amount, Rail(each.rail), each.on) for each in recent
    )
