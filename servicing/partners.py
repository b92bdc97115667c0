"""Partners' API keys: issued, rotated, revoked, recognised and paced. Each change is an audit event."""

import hashlib
import re
import secrets
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from audit.log import Entry, record
from servicing.models import Partner, PartnerKey

DEFAULT_CALLS_A_MINUTE = 60
MAX_CALLS_A_MINUTE = 6_000
DEFAULT_OVERLAP_HOURS = 24
MAX_OVERLAP_HOURS = 30 * 24

_KEY = re.compile(r"kst_([0-9a-f]{12})_[\w-]{43}", re.ASCII)
_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


class KeyRefusal(Exception):
    """Worded for an operator."""


@transaction.atomic
def issue(name: str, actor: str, now: datetime) -> str:
    """The partner's key, which cannot be read again. A new name becomes a partner."""
    if not _NAME.fullmatch(name):
        raise KeyRefusal("A partner's name is up to 40 lower-case letters, digits and hyphens.")
    Partner.objects.get_or_create(name=name, defaults={"calls_a_minute": DEFAULT_CALLS_A_MINUTE})
    partner = _locked(name)
    if any(key.status(now) == "active" for key in partner.keys.all()):
        raise KeyRefusal(f"{name} already has a key. Rotate it, or revoke it first.")
    return _new_key(partner, actor, now)


@transaction.atomic
def rotate(name: str, overlap_hours: int, actor: str, now: datetime) -> str:
    """A new key. The old ones go on working for the overlap, and never for longer than they already would."""
    if not 0 <= overlap_hours <= MAX_OVERLAP_HOURS:
        raise KeyRefusal(f"The overlap must be from 0 to {MAX_OVERLAP_HOURS} hours.")
    partner, ends = _locked(name), now + timedelta(hours=overlap_hours)
    for key in partner.keys.filter(Q(expires_at=None) | Q(expires_at__gt=ends), revoked_at=None):
        key.expires_at = ends
        key.save(update_fields=["expires_at"])
        note(partner, "partner_key.rotated", actor, now, key=key.id, expires_at=ends.isoformat())
    return _new_key(partner, actor, now)


@transaction.atomic
def revoke(key_id: str, actor: str, now: datetime) -> None:
    key = PartnerKey.objects.filter(id=key_id).first() if key_id.isalnum() else None
    if key is None:
        raise KeyRefusal("There is no key with that id.")
    if PartnerKey.objects.filter(id=key_id, revoked_at=None).update(revoked_at=now):
        note(key.partner, "partner_key.revoked", actor, now, key=key.id)


@transaction.atomic
def set_limit(name: str, calls_a_minute: int, actor: str, now: datetime) -> None:
    if not 1 <= calls_a_minute <= MAX_CALLS_A_MINUTE:
        raise KeyRefusal(f"The limit must be from 1 to {MAX_CALLS_A_MINUTE:,} calls a minute.")
    partner = _locked(name)
    Partner.objects.filter(id=partner.id).update(calls_a_minute=calls_a_minute)
    note(partner, "partner.limit_set", actor, now, calls_a_minute=calls_a_minute)


def recognise(presented: str, now: datetime) -> PartnerKey | None:
    """A key that is unknown, wrong, expired or revoked is the same None."""
    shape = _KEY.fullmatch(presented)
    if shape is None:
        return None
    key = PartnerKey.objects.select_related("partner").filter(id=shape[1]).first()
    matches = secrets.compare_digest(_hashed(presented), key.sha256 if key else _hashed(""))
    return key if key and matches and key.works(now) else None


def admit(key: PartnerKey, now: datetime) -> int:
    """Counts a call. Gives 0, or the seconds until the partner may call again."""
    minute, partner = now.replace(second=0, microsecond=0), Partner.objects.filter(id=key.partner_id)
    # Both updates are conditional, so calls that arrive together cannot pass the limit between them.
    partner.filter(Q(minute=None) | Q(minute__lt=minute)).update(minute=minute, calls_that_minute=0)
    if not partner.filter(calls_that_minute__lt=F("calls_a_minute")).update(
        calls_that_minute=F("calls_that_minute") + 1
    ):
        return 60 - now.second
    PartnerKey.objects.filter(id=key.id).update(last_used_at=now)
    return 0


def note(partner: Partner, kind: str, actor: str, now: datetime, **data: Any) -> None:
    record(f"partner:{partner.name}", [Entry(kind, data, actor=actor)], now)


def _locked(name: str) -> Partner:
    partner = Partner.objects.select_for_update().filter(name=name).first() if _NAME.fullmatch(name) else None
    if partner is None:
        raise KeyRefusal("There is no partner with that name.")
    return partner


def _new_key(partner: Partner, actor: str, now: datetime) -> str:
    key_id = secrets.token_hex(6)
    key = f"kst_{key_id}_{secrets.token_urlsafe(32)}"
    PartnerKey.objects.create(id=key_id, partner=partner, sha256=_hashed(key), created_at=now)
    note(partner, "partner_key.issued", actor, now, key=key_id)
    return key


def _hashed(key: str) -> str:
    # A key has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()
