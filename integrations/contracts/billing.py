"""A card's next statement, from its transactions and its earlier statements. Pure."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import pairwise

from finance.calendar import add_months
from finance.card_interest import CardEntry, CardInterest, EntryKind, card_interest, line_interest
from finance.card_minimum import Bill, Billing, paying_the_minimum
from finance.money import Paise, percent_of
from integrations.contracts.cards import CREDITS, CardSnapshot, StatementSnapshot, TransactionKind, TransactionSnapshot


def next_statement(card: CardSnapshot, on: date, billing: Billing) -> StatementSnapshot:
    """Its balance includes its own interest and GST, which are not among the card's transactions yet."""
    known = [transaction for transaction in card.transactions if transaction.on <= on]
    interest = _interest(card, known, on, billing.gst_pct)
    balance = sum(transaction.owed for transaction in known) + interest.total
    # Payments clear fees and tax first, so whatever of them is still unpaid stays in the minimum.
    minimum = billing.minimum_due(balance, _unpaid_fees(known) + interest.total)
    due_on = on + timedelta(days=billing.days_to_pay)
    return StatementSnapshot(on, due_on, balance, minimum, interest, card.annual_rate_pct)


def bills_on_the_minimum(card: CardSnapshot, today: date, billing: Billing) -> list[Bill]:
    """The statements to come, if only the minimum of the latest and of each of them is paid, and nothing is spent."""
    latest = card.statements[0]
    paid_on = max(today, latest.due_on)
    payment = TransactionSnapshot("", TransactionKind.PAYMENT, paid_on, time.max, "", card.minimum_left)
    paid = replace(card, transactions=(payment, *card.transactions)) if payment.amount else card
    coming = next_statement(paid, max(add_months(latest.on, 1), paid_on), billing)
    interest = coming.interest
    first = Bill(coming.on, coming.due_on, coming.balance, coming.minimum_due, interest.interest, interest.gst)
    return list(paying_the_minimum(first, card.annual_rate_pct, billing, _unpaid_fees(list(paid.transactions))))


def _interest(card: CardSnapshot, known: list[TransactionSnapshot], on: date, gst_pct: Decimal) -> CardInterest:
    if not card.statements:
        return CardInterest((), 0, 0)
    last = card.statements[0]
    entries = _since_last_cleared(card.statements, known)
    earned = card_interest(entries, card.annual_rate_pct, gst_pct, statement_on=last.on, due_on=last.due_on, until=on)
    if not last.interest.lines:
        return earned
    # The last statement has billed the days up to its own date.
    lines = []
    for line in earned.lines:
        if line.until > last.on:
            after = max(line.after, last.on)
            days = (line.until - after).days
            interest = line_interest(line.amount, card.annual_rate_pct, days)
            lines.append(replace(line, after=after, days=days, interest=interest))
    interest = sum(line.interest for line in lines)
    return CardInterest(tuple(lines), interest, percent_of(interest, gst_pct))


def _since_last_cleared(statements: Sequence[StatementSnapshot], known: list[TransactionSnapshot]) -> list[CardEntry]:
    """Leaves out the newest statement that kept its interest-free period, and the payments that cleared it."""
    cleared = next((earlier for later, earlier in pairwise(statements) if not later.interest.lines), None)
    if cleared is None:
        return [_entry(transaction, transaction.amount) for transaction in known]
    entries, to_clear = [], max(cleared.balance, 0)
    if cleared.balance < 0:
        entries.append(CardEntry(cleared.on, EntryKind.PAYMENT, -cleared.balance))
    for transaction in reversed(known):
        if transaction.on > cleared.on:
            used = min(transaction.amount, to_clear) if transaction.kind in CREDITS else 0
            to_clear -= used
            if transaction.amount > used:
                entries.append(_entry(transaction, transaction.amount - used))
    return entries


def _unpaid_fees(known: list[TransactionSnapshot]) -> Paise:
    fees = 0
    for transaction in reversed(known):
        if transaction.kind is not TransactionKind.PURCHASE:
            fees = max(0, fees + transaction.owed)
    return fees


def _entry(transaction: TransactionSnapshot, amount: Paise) -> CardEntry:
    if transaction.kind in CREDITS:
        return CardEntry(transaction.on, EntryKind.PAYMENT, amount)
    purchase = transaction.kind is TransactionKind.PURCHASE
    return CardEntry(transaction.on, EntryKind.PURCHASE if purchase else EntryKind.FEE, amount)
