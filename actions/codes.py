"""Confirmation codes. Each belongs to one action, and only its latest one works."""

from datetime import datetime
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import F

from actions.models import ConfirmationCode, PendingAction
from actions.one_time import LIFETIME, WINDOW, SpentCode, TooManyCodes, WrongCode, fits, new_code
from actions.transitions import note
from finance.words.folding import fold

MAX_TRIES = 3
MAX_FOR_ONE_ACTION = 3
# Otherwise each new preview would bring new guesses.
MAX_FOR_ONE_CUSTOMER = 10


class CodeNeeded(Exception):
    """The action needs a code, and none came with the confirmation."""


class NoCodeNeeded(Exception):
    """The action never needed a code, or no longer waits for one."""


def issue(action: PendingAction, now: datetime) -> str:
    if not (action.needs_code and action.is_open(now)):
        raise NoCodeNeeded
    unused = ConfirmationCode.objects.filter(
        action__customer_id=action.customer_id, action__code_used_at=None, issued_at__gt=now - WINDOW
    )
    id, number = uuid4(), action.codes.count() + 1
    if number > MAX_FOR_ONE_ACTION or unused.count() >= MAX_FOR_ONE_CUSTOMER:
        raise TooManyCodes
    code, code_hash = new_code(id)
    try:
        with transaction.atomic():
            action.codes.create(id=id, number=number, code_hash=code_hash, issued_at=now)
            note(action, "code_issued", now, number=number)
    except IntegrityError:
        # A request sent at the same moment took this number.
        return issue(action, now)
    return code


def check(action: PendingAction, code: str | None, now: datetime, turn_id: UUID) -> ConfirmationCode:
    """The row of a right code. What makes it single use is that an action is confirmed only once."""
    # Spaces, and digits in any script, as a phone may paste them.
    code = fold("".join((code or "").split()))
    if not code:
        raise CodeNeeded
    row = action.codes.order_by("number").last()
    if row is None:
        raise SpentCode
    # Counted before it is checked, in one UPDATE, so that guesses sent together cannot pass the limit.
    if not action.codes.filter(id=row.id, issued_at__gt=now - LIFETIME, tries__lt=MAX_TRIES).update(
        tries=F("tries") + 1
    ):
        raise SpentCode
    if fits(code, row.id, row.code_hash):
        return row
    row.refresh_from_db()
    with transaction.atomic():
        note(action, "code_refused", now, turn_id=turn_id, actor="customer", number=row.number, tries=row.tries)
    raise WrongCode(MAX_TRIES - row.tries)
