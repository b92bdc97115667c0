"""One-time sign-in codes. Nothing that a visitor can see here depends on whether they named a customer."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID, uuid4

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import F

from actions.one_time import LIFETIME, WINDOW, SpentCode, TooManyCodes, WrongCode, fits, keyed_hash, new_code
from audit.log import Entry, customer_chain, record
from servicing.models import SignInCode

MAX_ATTEMPTS = 5
MAX_FOR_ONE_CUSTOMER = 5
MAX_FROM_ONE_ADDRESS = 30


@dataclass(frozen=True)
class Challenge:
    id: UUID
    # None when there is nobody to send it to.
    code: str | None


@transaction.atomic
def issue(identifier: str, address: str, customer_id: str | None, now: datetime) -> Challenge:
    SignInCode.objects.filter(issued_at__lte=now - WINDOW).delete()
    SessionStore.clear_expired()
    identifier_hash, address_hash = keyed_hash(identifier.casefold()), keyed_hash(address)
    if (
        SignInCode.objects.filter(identifier_hash=identifier_hash).count() >= MAX_FOR_ONE_CUSTOMER
        or SignInCode.objects.filter(address_hash=address_hash).count() >= MAX_FROM_ONE_ADDRESS
    ):
        raise TooManyCodes
    # Silently, because a refusal would show that two identifiers belong to one customer.
    if SignInCode.objects.filter(customer_id=customer_id or "").count() >= MAX_FOR_ONE_CUSTOMER:
        customer_id = None
    id = uuid4()
    code, code_hash = new_code(id)
    SignInCode.objects.create(
        id=id,
        customer_id=customer_id or "",
        code_hash=code_hash,
        identifier_hash=identifier_hash,
        address_hash=address_hash,
        issued_at=now,
    )
    return Challenge(id, code if customer_id else None)


def redeem(challenge_id: UUID, code: str, now: datetime) -> str:
    """The customer whose code this is."""
    live = SignInCode.objects.filter(id=challenge_id, issued_at__gt=now - LIFETIME)
    # Counted before it is checked, in one UPDATE, so that guesses sent together cannot pass the limit.
    counted = live.filter(attempts__lt=MAX_ATTEMPTS).update(attempts=F("attempts") + 1)
    row = live.first()
    if not counted or row is None:
        raise SpentCode
    if not (fits(code, row.id, row.code_hash) and row.customer_id):
        raise WrongCode(MAX_ATTEMPTS - row.attempts) if row.attempts < MAX_ATTEMPTS else SpentCode
    with transaction.atomic():
        deleted, _ = live.delete()
        if not deleted:
            raise SpentCode
        record(customer_chain(row.customer_id), [Entry("customer.signed_in", {}, actor="customer")], now)
    return row.customer_id
