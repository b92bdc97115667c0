"""Tells a duplicate charge from an honest repeat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import pairwise

from finance.money import Paise
from integrations.contracts.cards import CardSnapshot, TransactionKind, TransactionSnapshot
from policybook.rules.cards import DuplicateTerms

# A week, or a month of any length, give or take a day.
BILLING_CYCLES = {*range(6, 9), *range(27, 33)}


class Verdict(StrEnum):
    DUPLICATE = "duplicate"
    DISPUTED = "disputed"
    REVERSED = "reversed"
    SMALL = "small"
    REGULAR = "regular"
    APART = "apart"


@dataclass(frozen=True)
class Repeat:
    """Charges of one amount from one merchant, oldest first."""

    charges: tuple[TransactionSnapshot, ...]
    verdict: Verdict
    # Of a duplicate: the charges to dispute, which leave one standing.
    extra: tuple[TransactionSnapshot, ...] = ()


def purchases(card: CardSnapshot) -> list[TransactionSnapshot]:
    """Newest first."""
    return [each for each in card.transactions if each.kind is TransactionKind.PURCHASE]


def likeness(transaction: TransactionSnapshot) -> tuple[str, Paise]:
    return " ".join(transaction.description.casefold().split()), transaction.amount


def refunded(card: CardSnapshot) -> set[str]:
    """A refund that names no charge is set against the latest like it that has none yet."""
    refunds = [each for each in reversed(card.transactions) if each.kind is TransactionKind.REFUND]
    ids = {refund.reverses for refund in refunds if refund.reverses}
    for refund in (refund for refund in refunds if not refund.reverses):
        like = (each for each in purchases(card) if likeness(each) == likeness(refund) and each.on <= refund.on)
        if charge := next((each for each in like if each.transaction_id not in ids), None):
            ids.add(charge.transaction_id)
    return ids


def disputed(card: CardSnapshot) -> set[str]:
    return {dispute.transaction_id for dispute in card.disputes}


def find_repeats(card: CardSnapshot, terms: DuplicateTerms) -> list[Repeat]:
    """Newest first, among the charges that are recent enough to dispute."""
    groups: dict[tuple[str, Paise], list[TransactionSnapshot]] = defaultdict(list)
    # Of two in the same instant, the one that was posted later counts as the later.
    for charge in sorted(purchases(card), key=moment, reverse=True):
        groups[likeness(charge)].insert(0, charge)
    settled = dict.fromkeys(refunded(card), Verdict.REVERSED) | dict.fromkeys(disputed(card), Verdict.DISPUTED)
    repeats = []
    for charges in groups.values():
        close = [judge(burst, settled, terms) for burst in bursts(charges, terms.within) if len(burst) > 1]
        if not close and len(charges) > 1:
            is_regular = all((later.on - earlier.on).days in BILLING_CYCLES for earlier, later in pairwise(charges))
            close = [Repeat(tuple(charges), Verdict.REGULAR if is_regular else Verdict.APART)]
        repeats += close
    recent = (repeat for repeat in repeats if repeat.charges[-1].on >= terms.since)
    return sorted(recent, key=lambda repeat: moment(repeat.charges[-1]), reverse=True)


def duplicates(card: CardSnapshot, terms: DuplicateTerms) -> list[Repeat]:
    return [repeat for repeat in find_repeats(card, terms) if repeat.verdict is Verdict.DUPLICATE]


def moment(charge: TransactionSnapshot) -> datetime:
    return datetime.combine(charge.on, charge.at)


def bursts(charges: Sequence[TransactionSnapshot], within: timedelta) -> Iterator[list[TransactionSnapshot]]:
    burst = [charges[0]]
    for charge in charges[1:]:
        if moment(charge) - moment(burst[-1]) > within:
            yield burst
            burst = []
        burst.append(charge)
    yield burst


def judge(burst: list[TransactionSnapshot], settled: dict[str, Verdict], terms: DuplicateTerms) -> Repeat:
    standing = [charge for charge in burst if charge.transaction_id not in settled]
    if len(standing) < 2:
        return Repeat(tuple(burst), next(settled[each.transaction_id] for each in burst if each not in standing))
    if burst[0].amount < terms.smallest:
        return Repeat(tuple(burst), Verdict.SMALL)
    return Repeat(tuple(burst), Verdict.DUPLICATE, tuple(standing[1:]))
