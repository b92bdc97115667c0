"""Sends money from a linked account. Whatever the read-back checked is checked again, under the account's lock."""

from django.db.models import Sum

from integrations.contracts.commands import SendMoney
from integrations.contracts.errors import Refusal, RefusalCode
from integrations.contracts.transfers import Rail, SavedPayee
from integrations.simulated.models import Transfer
from integrations.simulated.systems.banks import bank_branch
from integrations.simulated.systems.linked_accounts import active_account, debit
from integrations.simulated.systems.payees import save_payee, saved_payee


def send_money(customer_id: str, command: SendMoney, reference: str) -> None:
    account = active_account(customer_id, command.account_id)
    if isinstance(command.payee, SavedPayee):
        payee = saved_payee(account, command.payee)
    else:
        payee = save_payee(account, command.payee, command.on)
    if not (payee.upi_id if command.rail == Rail.UPI else bank_branch(payee.ifsc)):
        raise Refusal(RefusalCode.NOT_POSSIBLE)
    today = account.debits.filter(transfer__on=command.on, transfer__rail=command.rail)
    if today.aggregate(sent=Sum("amount", default=0))["sent"] + command.amount > command.daily_limit:
        raise Refusal(RefusalCode.OVER_DAILY_LIMIT)
    taken = debit(customer_id, account.id, command.amount, reference)
    Transfer.objects.create(debit=taken, payee=payee, rail=command.rail, on=command.on)
