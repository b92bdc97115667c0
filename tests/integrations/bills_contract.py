"""What a Payments adapter must do with a bill. It reads the loan and the card through their own adapters."""

from dataclasses import replace
from uuid import uuid4

from django.conf import settings
from django.utils.module_loading import import_string

from integrations.contracts.bills import InstalmentDue, PayCard, PayInstalments, credited_to, payable_rows
from integrations.contracts.errors import RefusalCode
from tests.integrations.contract import AccountWriteContract, refusal


async def first(read, accounts):
    return (await getattr(import_string(settings.KESTREL_ADAPTERS[read])(), read)(accounts.customer_id))[0]


class BillContract(AccountWriteContract):
    """The customer's linked account is active, and covers their next EMI. Their card has over ₹1,000 on it."""

    async def test_the_debit_is_the_amount_and_a_refusal_debits_nothing(self, adapter, accounts):
        before, command = await adapter.linked_account(accounts.customer_id), await self.command(adapter, accounts)
        assert await refusal(adapter, accounts.customer_id, await self.impossible(command, accounts)) is (
            RefusalCode.NOT_POSSIBLE
        )
        await adapter.execute(accounts.customer_id, command, uuid4())
        assert (await adapter.linked_account(accounts.customer_id)).balance == before.balance - command.amount

    async def test_another_customers_account_cannot_pay_it(self, adapter, accounts):
        theirs, before = await adapter.linked_account(accounts.stranger_id), await self.applied(adapter, accounts)
        command = replace(await self.command(adapter, accounts), account_id=theirs.account_id)
        assert await refusal(adapter, accounts.customer_id, command) is RefusalCode.NO_SUCH_ACCOUNT
        assert await self.applied(adapter, accounts) == before


class EmiPaymentContract(BillContract):
    async def command(self, adapter, accounts):
        account, loan = await adapter.linked_account(accounts.customer_id), await first("loans", accounts)
        row = payable_rows(loan, accounts.today)[0]
        due = (InstalmentDue(row.n, row.payment),)
        return PayInstalments(account.account_id, loan.loan_id, loan.version, accounts.today, due)

    async def impossible(self, command, accounts):
        return replace(command, instalments=tuple(replace(due, amount=due.amount - 1) for due in command.instalments))

    async def applied(self, adapter, accounts):
        return (await first("loans", accounts)).emis_paid


class CardPaymentContract(BillContract):
    async def command(self, adapter, accounts):
        account, card = await adapter.linked_account(accounts.customer_id), await first("cards", accounts)
        return PayCard(account.account_id, card.card_id, accounts.today, 1_000_00, credited_to(card))

    async def impossible(self, command, accounts):
        return replace(command, amount=(await first("cards", accounts)).balance + 1)

    async def applied(self, adapter, accounts):
        return len((await first("cards", accounts)).transactions)
