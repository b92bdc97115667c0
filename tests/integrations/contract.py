"""What every adapter must do. Subclass a contract and give it two fixtures: `adapter` and `accounts`.

The suite calls the adapter directly and makes real bookings, so point it at a sandbox.
"""

import asyncio
import json
from dataclasses import dataclass, replace
from datetime import date, timedelta
from uuid import uuid4

import pytest

from finance.prepayment import compare_prepayment
from integrations.contracts.book import MAX_PAGE
from integrations.contracts.cards import BlockReason, TransactionKind
from integrations.contracts.commands import BlockCard, BookPrepayment, DisputeCharge, OpenRequest, SendMoney
from integrations.contracts.errors import Refusal, RefusalCode
from integrations.contracts.reads import READS
from integrations.contracts.transfers import NewPayee, Rail, SavedPayee
from integrations.sealing import has_fingerprint, seal

NOBODY = "no-such-customer"
AMOUNT = 10_000_00


@dataclass(frozen=True)
class Accounts:
    today: date
    # Has a loan with nothing unpaid and over ₹30,000 to go, some payments, and a card with an undisputed purchase.
    customer_id: str
    # Another customer, with a loan and payments of their own.
    stranger_id: str


async def read(adapter, name, argument):
    """Also checks that the answer is frozen and survives JSON, as the cache and replay need."""
    answer = await getattr(adapter, name)(argument)
    assert READS[name].from_json(json.loads(json.dumps(READS[name].to_json(answer)))) == answer
    hash(answer)
    return answer


async def refusal(adapter, customer_id, command, key=None):
    with pytest.raises(Refusal) as raised:
        await adapter.execute(customer_id, command, key or uuid4())
    return raised.value.code


def newest_first(dates):
    return bool(dates) and dates == sorted(dates, reverse=True)


class CrmContract:
    async def test_a_customer_is_found_by_id_email_or_mobile(self, adapter, accounts):
        profile = await read(adapter, "profile", accounts.customer_id)
        assert profile.customer_id == accounts.customer_id
        for identifier in (profile.customer_id.lower(), profile.email.upper(), profile.mobile, f"+91 {profile.mobile}"):
            assert await adapter.find_customer(identifier) == profile

    async def test_nobody_else_is_found(self, adapter, accounts):
        for identifier in (NOBODY, f"{accounts.customer_id}%", "' OR ''='"):
            assert await adapter.profile(identifier) is None
            assert await adapter.find_customer(identifier) is None


class PolicyContract:
    async def test_it_gives_the_version_asked_for(self, adapter, accounts):
        assert (await read(adapter, "policy", 1)).version == 1

    async def test_it_refuses_a_version_that_does_not_exist(self, adapter, accounts):
        with pytest.raises(Refusal):
            await adapter.policy(10**9)


class PaymentsContract:
    async def test_payments_are_the_customers_own_and_newest_first(self, adapter, accounts):
        own, others = [await read(adapter, "payments", who) for who in (accounts.customer_id, accounts.stranger_id)]
        assert newest_first([payment.on for payment in own])
        assert not {payment.loan_id for payment in own} & {payment.loan_id for payment in others}
        assert await adapter.payments(NOBODY) == ()


class WriteContract:
    """A subclass says how to make a valid command, and how to count the commands that have been applied."""

    async def test_a_repeated_key_gets_its_first_receipt(self, adapter, accounts):
        command, key, before = await self.command(adapter, accounts), uuid4(), await self.applied(adapter, accounts)
        receipt = await adapter.execute(accounts.customer_id, command, key)
        assert receipt.reference
        assert await adapter.execute(accounts.customer_id, command, key) == receipt
        assert await self.applied(adapter, accounts) == before + 1

    async def test_racing_attempts_with_one_key_apply_once(self, adapter, accounts):
        command, key, before = await self.command(adapter, accounts), uuid4(), await self.applied(adapter, accounts)
        receipts = await asyncio.gather(*(adapter.execute(accounts.customer_id, command, key) for _ in range(6)))
        assert len(set(receipts)) == 1
        assert await self.applied(adapter, accounts) == before + 1

    async def test_an_unknown_customer_is_refused(self, adapter, accounts):
        command = await self.command(adapter, accounts)
        assert await refusal(adapter, NOBODY, command) is RefusalCode.NO_SUCH_ACCOUNT


class AccountWriteContract(WriteContract):
    async def test_a_stranger_is_refused_as_if_there_were_no_account(self, adapter, accounts):
        command, before = await self.command(adapter, accounts), await self.applied(adapter, accounts)
        assert await refusal(adapter, accounts.stranger_id, command) is RefusalCode.NO_SUCH_ACCOUNT
        assert await self.applied(adapter, accounts) == before

    async def test_of_racing_keys_for_one_preview_only_one_applies(self, adapter, accounts):
        command, before = await self.command(adapter, accounts), await self.applied(adapter, accounts)
        attempts = (adapter.execute(accounts.customer_id, command, uuid4()) for _ in range(6))
        results = await asyncio.gather(*attempts, return_exceptions=True)
        assert [result.code for result in results if isinstance(result, Exception)] == [RefusalCode.ACCOUNT_CHANGED] * 5
        assert await self.applied(adapter, accounts) == before + 1


class LoansContract(AccountWriteContract):
    async def loan(self, adapter, accounts):
        return (await read(adapter, "loans", accounts.customer_id))[0]

    async def command(self, adapter, accounts, option="keep_emi"):
        loan = await self.loan(adapter, accounts)
        then = getattr(compare_prepayment(loan.schedule, AMOUNT, accounts.today), option).event.then
        return BookPrepayment(loan.loan_id, loan.version, accounts.today, AMOUNT, 0, 0, then)

    async def applied(self, adapter, accounts):
        return len((await self.loan(adapter, accounts)).prepaid_on)

    async def test_loans_are_the_customers_own(self, adapter, accounts):
        own, others = [await read(adapter, "loans", who) for who in (accounts.customer_id, accounts.stranger_id)]
        assert own
        assert not {loan.loan_id for loan in own} & {loan.loan_id for loan in others}
        assert await adapter.loans(NOBODY) == ()

    async def test_the_books_pages_hold_each_loan_once_and_as_its_borrower_sees_it(self, adapter, accounts):
        await adapter.execute(accounts.customer_id, await self.command(adapter, accounts), uuid4())
        size, book, start = await adapter.book_size(), [], ""
        limit = min(size // 3 + 1, MAX_PAGE)
        while start is not None:
            page = await adapter.book_page(start, limit)
            book += page.loans
            assert len(page.loans) <= limit
            assert len(book) <= size
            assert page.next != start
            assert not page.unreadable
            start = page.next
        assert len({loan.loan_id for loan in book}) == size
        for who in (accounts.customer_id, accounts.stranger_id):
            assert set(await adapter.loans(who)) <= set(book)

    @pytest.mark.parametrize("option", ["keep_emi", "keep_tenure"])
    async def test_a_booking_gives_exactly_the_previewed_schedule(self, adapter, accounts, option):
        before = await self.loan(adapter, accounts)
        previewed = getattr(compare_prepayment(before.schedule, AMOUNT, accounts.today), option)
        await adapter.execute(accounts.customer_id, await self.command(adapter, accounts, option), uuid4())
        after = await self.loan(adapter, accounts)
        assert after.schedule.rows == previewed.schedule.rows
        assert after.position(accounts.today).outstanding == before.position(accounts.today).outstanding - AMOUNT
        assert after.version != before.version

    async def test_more_than_the_outstanding_is_refused(self, adapter, accounts):
        loan = await self.loan(adapter, accounts)
        command = replace(await self.command(adapter, accounts), amount=loan.position(accounts.today).outstanding + 1)
        assert await refusal(adapter, accounts.customer_id, command) is RefusalCode.NOT_POSSIBLE
        assert await self.loan(adapter, accounts) == loan

    async def test_a_refused_key_stays_refused_when_the_command_would_now_apply(self, adapter, accounts):
        command, key = await self.command(adapter, accounts), uuid4()
        early = replace(command, account_version=command.account_version + 1)
        assert await refusal(adapter, accounts.customer_id, early, key) is RefusalCode.ACCOUNT_CHANGED
        await adapter.execute(accounts.customer_id, command, uuid4())
        assert await refusal(adapter, accounts.customer_id, early, key) is RefusalCode.ACCOUNT_CHANGED


class TransfersContract(WriteContract):
    """For Payments. The customer has an active linked account with over ₹30,000, and a payee on both rails."""

    async def account(self, adapter, accounts):
        return await read(adapter, "linked_account", accounts.customer_id)

    async def command(self, adapter, accounts, **changes):
        account = await self.account(adapter, accounts)
        payee = next(payee for payee in account.payees if len(payee.rails) == len(Rail))
        shown = SavedPayee(payee.payee_id, payee.fingerprint)
        # There is room for this transfer, and not a paisa more.
        limit = account.sent_on(accounts.today)[Rail.UPI] + AMOUNT
        return replace(SendMoney(account.account_id, shown, AMOUNT, Rail.UPI, accounts.today, limit), **changes)

    async def applied(self, adapter, accounts):
        return len((await self.account(adapter, accounts)).transfers)

    async def test_a_transfer_is_debited_and_listed_first(self, adapter, accounts):
        before, command = await self.account(adapter, accounts), await self.command(adapter, accounts)
        receipt = await adapter.execute(accounts.customer_id, command, uuid4())
        after = await self.account(adapter, accounts)
        assert after.balance == before.balance - AMOUNT
        assert (after.transfers[0].reference, after.transfers[0].payee_id) == (
            receipt.reference,
            command.payee.payee_id,
        )
        assert await refusal(adapter, accounts.customer_id, command) is RefusalCode.OVER_DAILY_LIMIT
        assert await adapter.linked_account(NOBODY) is None

    async def test_a_refused_transfer_changes_nothing(self, adapter, accounts):
        before, command = await self.account(adapter, accounts), await self.command(adapter, accounts)
        unknown_branch = NewPayee("Anita Rao", "ZZZZ0999999", seal("900012345566"))
        for code, changes in (
            (RefusalCode.INSUFFICIENT_FUNDS, {"amount": before.balance + 1, "daily_limit": 10**15}),
            (RefusalCode.OVER_DAILY_LIMIT, {"amount": AMOUNT + 1}),
            (RefusalCode.ACCOUNT_CHANGED, {"payee": replace(command.payee, fingerprint="of other details")}),
            (RefusalCode.NOT_POSSIBLE, {"payee": unknown_branch, "rail": Rail.IMPS}),
        ):
            assert await refusal(adapter, accounts.customer_id, replace(command, **changes)) is code
        assert await refusal(adapter, accounts.stranger_id, command) is RefusalCode.NO_SUCH_ACCOUNT
        assert await self.account(adapter, accounts) == before

    async def test_a_new_payee_is_saved_and_never_shown_in_full(self, adapter, accounts):
        ifsc = next(payee.ifsc for payee in (await self.account(adapter, accounts)).payees if payee.ifsc)
        number = f"9{uuid4().int % 10**13:013d}"
        new = NewPayee("Anita Rao", ifsc, seal(number))
        assert (await read(adapter, "bank_branch", ifsc)).ifsc == ifsc
        assert await read(adapter, "bank_branch", "ZZZZ0999999") is None
        assert await read(adapter, "account_holder", f"{ifsc}/{new.sealed_account_number}") is None
        command = await self.command(adapter, accounts, payee=new, rail=Rail.IMPS, daily_limit=10**15)
        await adapter.execute(accounts.customer_id, command, uuid4())
        after = await self.account(adapter, accounts)
        (saved,) = (payee for payee in after.payees if has_fingerprint(number, payee.account_fingerprint))
        assert (saved.account_ending, saved.ever_paid) == (number[-4:], True)
        assert number not in repr(after)


class ServiceOpsContract(WriteContract):
    async def command(self, adapter, accounts):
        return OpenRequest("Change of address <b>₹</b>", accounts.today, accounts.today + timedelta(days=3))

    async def applied(self, adapter, accounts):
        return len(await read(adapter, "requests", accounts.customer_id))

    async def test_a_request_is_listed_first_and_only_for_its_customer(self, adapter, accounts):
        command = await self.command(adapter, accounts)
        receipts = [await adapter.execute(accounts.customer_id, command, uuid4()) for _ in range(2)]
        newest = (await adapter.requests(accounts.customer_id))[0]
        assert (newest.reference, newest.topic, newest.due_on) == (receipts[1].reference, command.topic, command.due_on)
        assert newest not in await adapter.requests(accounts.stranger_id)


class CardsContract(AccountWriteContract):
    async def card(self, adapter, accounts):
        return (await read(adapter, "cards", accounts.customer_id))[0]

    async def command(self, adapter, accounts):
        card = await self.card(adapter, accounts)
        taken = {each.reverses for each in card.transactions} | {each.transaction_id for each in card.disputes}
        purchases = (each for each in card.transactions if each.kind is TransactionKind.PURCHASE)
        charge = next(each for each in purchases if each.transaction_id not in taken)
        due_on = accounts.today + timedelta(days=30)
        return DisputeCharge(card.card_id, charge.transaction_id, "Charged twice", accounts.today, due_on, 1_00)

    async def applied(self, adapter, accounts):
        return len((await self.card(adapter, accounts)).disputes)

    async def test_cards_are_the_customers_own(self, adapter, accounts):
        card = await self.card(adapter, accounts)
        assert newest_first([transaction.on for transaction in card.transactions])
        assert card not in await adapter.cards(accounts.stranger_id)
        assert await adapter.cards(NOBODY) == ()

    async def test_a_card_is_blocked_once_and_replaced_once(self, adapter, accounts):
        before, due_on = await self.card(adapter, accounts), accounts.today + timedelta(days=7)
        block = BlockCard(before.card_id, before.last_four, BlockReason.LOST, accounts.today, None, 0, 0)
        for command in (block, replace(block, replacement_due_on=due_on, fee=200_00, gst=36_00)):
            key = uuid4()
            receipt = await adapter.execute(accounts.customer_id, command, key)
            assert await adapter.execute(accounts.customer_id, command, key) == receipt
            for customer_id in (accounts.customer_id, accounts.stranger_id):
                with pytest.raises(Refusal):
                    await adapter.execute(customer_id, command, uuid4())
        after = await self.card(adapter, accounts)
        assert (after.block.replacement_due_on, after.balance) == (due_on, before.balance + 236_00)

    async def test_a_dispute_brings_its_provisional_credit(self, adapter, accounts):
        before, command = await self.card(adapter, accounts), await self.command(adapter, accounts)
        receipt = await adapter.execute(accounts.customer_id, command, uuid4())
        after = await self.card(adapter, accounts)
        assert after.balance == before.balance - command.provisional_credit
        assert (receipt.reference, command.transaction_id) in [(d.reference, d.transaction_id) for d in after.disputes]
