"""What sign-in codes and confirmation codes have in common."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.utils.crypto import constant_time_compare, salted_hmac

DIGITS = 6
LIFETIME = timedelta(minutes=5)
# The limits count codes that were asked for and never used.
WINDOW = timedelta(minutes=15)


class TooManyCodes(Exception):
    pass


class WrongCode(Exception):
    def __init__(self, tries_left: int) -> None:
        self.tries_left = tries_left


class SpentCode(Exception):
    """It has expired, been used, or been guessed at too often."""


def keyed_hash(value: str) -> str:
    # Keyed, because a million possible codes would not take long to try against a stolen table.
    return salted_hmac("actions.one_time", value, algorithm="sha256").hexdigest()


def new_code(row_id: UUID) -> tuple[str, str]:
    """A code, and a hash of it that fits only this row."""
    # Never a round number, so that the chat can tell an amount such as 250000 from a code.
    code = f"{secrets.randbelow(10 ** (DIGITS - 2)):0{DIGITS - 2}d}{1 + secrets.randbelow(99):02d}"
    return code, keyed_hash(f"{row_id}:{code}")


def fits(code: str, row_id: UUID, code_hash: str) -> bool:
    return constant_time_compare(code_hash, keyed_hash(f"{row_id}:{code}"))
