"""Encrypts what must be kept but never shown, such as an account number, and compares it without revealing it."""

import hmac
import json
import re
from base64 import b32encode, urlsafe_b64encode
from functools import lru_cache
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.core.exceptions import FieldError
from django.db import models

# Marks a sealed value wherever it is stored, so that a rotation can find it inside JSON.
PREFIX = "sealed:"
SEALED = re.compile(PREFIX + r"gAAAAA[A-Za-z0-9_-]{90,}=*")


class BrokenSeal(Exception):
    """No key in KESTREL_SEALING_KEYS opens the value, or it has been altered."""


def seal(text: str) -> str:
    """Different each time, so compare fingerprints and never sealed values."""
    return PREFIX + _cipher(*settings.KESTREL_SEALING_KEYS).encrypt(text.encode()).decode()


def unseal(token: str) -> str:
    try:
        return _cipher(*settings.KESTREL_SEALING_KEYS).decrypt(token.removeprefix(PREFIX).encode()).decode()
    except (InvalidToken, UnicodeError):
        raise BrokenSeal("No key in KESTREL_SEALING_KEYS opens a sealed value.") from None


def reseal(token: str) -> str:
    """The same token if the newest key sealed it."""
    try:
        _cipher(settings.KESTREL_SEALING_KEYS[0]).decrypt(token.removeprefix(PREFIX).encode())
    except InvalidToken:
        return seal(unseal(token))
    return token


def without_seals(data: Any) -> Any:
    """For JSON that can never be rewritten, where a key that had leaked would open its values for ever."""
    return json.loads(SEALED.sub("(sealed)", json.dumps(data)))


def fingerprint(text: str) -> str:
    """Keyed, because account numbers are few enough to guess from a plain hash."""
    return _fingerprint(settings.KESTREL_SEALING_KEYS[0], text)


def has_fingerprint(text: str, expected: str) -> bool:
    """Unlike `==`, this also holds for a fingerprint taken before the newest key was added."""
    return any(_fingerprint(key, text) == expected for key in settings.KESTREL_SEALING_KEYS)


class SealedTextField(models.Field[Any, Any]):
    """Plain text in Python and sealed in the database. Empty text stays empty, and is all that a query can match."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> str | None:
        return unseal(value) if value else value

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        return seal(value) if value and isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> Any:
        if value:
            raise FieldError(f"{self.name} is sealed, so a query cannot compare it.")
        return value


def _fingerprint(key: str, text: str) -> str:
    # Base 32, because a run of hexadecimal digits can look like an account number.
    digest = hmac.digest(_derived(key, "fingerprint"), text.encode(errors="surrogatepass"), "sha256")
    return b32encode(digest[:20]).decode().lower()


@lru_cache(maxsize=4)
def _cipher(*keys: str) -> MultiFernet:
    return MultiFernet([Fernet(urlsafe_b64encode(_derived(key, "seal"))) for key in keys])


def _derived(key: str, purpose: str) -> bytes:
    return hmac.digest(key.encode(), purpose.encode(), "sha256")
