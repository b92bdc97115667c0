"""An action's id is its idempotency key, so logs name an action by a hash of it."""

from base64 import b32encode
from hashlib import sha256
from uuid import UUID


def key_hash(key: UUID | str) -> str:
    # Base 32, because a run of hexadecimal digits can look like an account number.
    return b32encode(sha256(str(key).encode()).digest()[:10]).decode().lower()
