"""Signed JSON documents, which anyone can check with the Ed25519 public key alone. Pure."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

PUBLIC_KEY = re.compile(r"[0-9a-f]{64}")
ENVELOPE = {"format", "public_key", "signature", "body"}


class Unsound(Exception):
    """Why a document cannot be believed, worded to follow its name."""


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def public_key(secret: str) -> str:
    return _private_key(secret).public_key().public_bytes_raw().hex()


def sign(format: str, body: Mapping[str, Any], secret: str, indent: int | None = None) -> bytes:
    signature = _private_key(secret).sign(_message(format, body)).hex()
    envelope = {"format": format, "public_key": public_key(secret), "signature": signature, "body": body}
    return json.dumps(envelope, indent=indent, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def opened(format: str, document: bytes, trusted_keys: Collection[str]) -> Any:
    """The body, if a trusted key signed it. The key that a document names only chooses among the trusted."""
    try:
        envelope = json.loads(document, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Unsound(f"is damaged: it cannot be read as JSON ({error})") from None
    if not isinstance(envelope, dict) or envelope.keys() != ENVELOPE or envelope["format"] != format:
        raise Unsound(f"is not a signed document of the format {format}")
    key = envelope["public_key"]
    if not isinstance(key, str) or not PUBLIC_KEY.fullmatch(key):
        raise Unsound("is damaged: its public key cannot be read")
    if key not in trusted_keys:
        raise Unsound(f"names a key that is not trusted here ({key})")
    try:
        signature = bytes.fromhex(envelope["signature"])
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(signature, _message(format, envelope["body"]))
    except (InvalidSignature, TypeError, ValueError, RecursionError):
        raise Unsound("is forged or has been altered: its signature does not match") from None
    return envelope["body"]


def _private_key(secret: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(hashlib.sha256(secret.encode()).digest())


def _message(format: str, body: object) -> bytes:
    # With the format, so that one kind of document cannot pass for another.
    return f"{format}\n{canonical(body)}".encode()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # A reader could be shown one value while the other was checked.
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a name is repeated")
    return found
