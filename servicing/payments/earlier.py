"""References to earlier transfers, which resolve only on a single match, and the repeat of one. Pure."""

from collections.abc import Sequence
from datetime import date, timedelta

from finance.money import Paise
from integrations.contracts.transfers import Rail, TransferSnapshot
from servicing.payments.hearing import Period


def referred_to(
    transfers: Sequence[TransferSnapshot],
    period: Period,
    today: date,
    payee_ids: Sequence[str] = (),
    rail: Rail | None = None,
) -> list[TransferSnapshot]:
    """`transfers` are newest first, and so is the result."""
    found = [t for t in transfers if (not payee_ids or t.payee_id in payee_ids) and rail in (None, t.rail)]
    if period is Period.LAST_TIME:
        return found[:1]
    month, monday = today.replace(day=1), today - timedelta(days=today.weekday())
    first, after = {
        Period.ANY: (date.min, date.max),
        Period.LAST_MONTH: ((month - timedelta(days=1)).replace(day=1), month),
        Period.LAST_WEEK: (monday - timedelta(days=7), monday),
        Period.YESTERDAY: (today - timedelta(days=1), today),
    }[period]
    return [transfer for transfer in found if first <= transfer.on < after]


def repeat_of(
    transfers: Sequence[TransferSnapshot], payee_id: str, amount: Paise, since: date
) -> TransferSnapshot | None:
    return next((t for t in transfers if (t.payee_id, t.amount) == (payee_id, amount) and t.on >= since), None)
