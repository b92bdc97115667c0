"""Giving somebody an authenticator. It takes a code from an administrator, so a stolen password is not enough."""

import secrets
from base64 import b32encode
from datetime import datetime, timedelta
from urllib.parse import quote

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import get_random_string

from integrations.demo_staff import is_demo_staff
from servicing.models import Authenticator
from servicing.models.staff import code_hash
from servicing.staff.events import access_of, note

CODE_LASTS = timedelta(hours=24)
RECOVERY_CODES = 10
# No two of these look alike.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class CannotEnrol(Exception):
    pass


def new_code() -> str:
    return "-".join(get_random_string(4, LETTERS) for _ in range(4))


@transaction.atomic
def issue_code(user: User, by: str, now: datetime) -> str:
    """Also the reset for a lost phone: the old authenticator goes, with its recovery codes and its sessions."""
    user = User.objects.select_for_update().get(pk=user.pk)
    if not (user.is_active and user.is_staff):
        raise CannotEnrol(f"{user.username} is not an active member of staff.")
    if is_demo_staff(user):
        raise CannotEnrol(f"{user.username} is one of the demo's accounts, which work only in the demo.")
    old = Authenticator.objects.filter(user=user)
    if old.filter(confirmed=True).exists():
        note("authenticator_removed", by, now, username=user.username)
    old.delete()
    code = new_code()
    Authenticator.objects.create(user=user, confirmed=False, enrolment_hash=code_hash(code), enrol_by=now + CODE_LASTS)
    note("enrolment_code_issued", by, now, username=user.username)
    return code


def awaited(now: datetime) -> QuerySet[Authenticator]:
    waiting: QuerySet[Authenticator] = Authenticator.objects.filter(confirmed=False, enrol_by__gt=now)
    return waiting.filter(user__is_active=True, user__is_staff=True)


@transaction.atomic
def begin(user: User, code: str, now: datetime) -> Authenticator | None:
    """The key is new each time, so that whoever saw an earlier QR code has nothing."""
    authenticator = awaited(now).select_for_update().filter(user=user, enrolment_hash=code_hash(code)).first()
    if authenticator:
        authenticator.key = secrets.token_hex(20)
        authenticator.save()
    return authenticator


@transaction.atomic
def finish(shown: Authenticator, code: str, now: datetime) -> list[str] | None:
    """The recovery codes, if the code proves that the app has the key that was shown."""
    authenticator = awaited(now).select_for_update().filter(pk=shown.pk).first()
    if not authenticator or authenticator.key != shown.key or (step := authenticator.step_of(code, now)) is None:
        return None
    codes = [new_code() for _ in range(RECOVERY_CODES)]
    authenticator.recovery_hashes = [code_hash(each) for each in codes]
    authenticator.confirmed, authenticator.enrolment_hash, authenticator.last_step = True, "", step
    authenticator.save()
    note("enrolled", authenticator.user.username, now, **access_of(authenticator.user))
    return codes


def typed_key(authenticator: Authenticator) -> str:
    return b32encode(bytes.fromhex(authenticator.key)).decode()


def app_link(authenticator: Authenticator) -> str:
    label = quote(f"Kestrel:{authenticator.user.username}")
    return f"otpauth://totp/{label}?secret={typed_key(authenticator)}&issuer=Kestrel"
