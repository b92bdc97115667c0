"""A customer's linked bank account, their payees and their transfers.

A snapshot is stored with each turn that read it, so none holds a full account number or UPI ID.
"""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from finance.money import Paise
from policybook.rules.transfers import Rail

__all__ = [
    "ACCOUNT_NUMBER",
    "IFSC",
    "MAX_NAME_CHARACTERS",
    "UPI_ID",
    "AccountHolder",
    "AccountState",
    "BankBranch",
    "LinkedAccountSnapshot",
    "NewPayee",
    "PayeeSnapshot",
    "Rail",
    "SavedPayee",
    "TransferSnapshot",
    "mask_upi_id",
]

# For `fullmatch`. Seal and fingerprint only these spellings: no spaces, an IFSC in capitals, a UPI ID in lower case.
IFSC = re.compile(r"[A-Z]{4}0[A-Z0-9]{6}")
ACCOUNT_NUMBER = re.compile(r"[0-9]{9,18}")
UPI_ID = re.compile(r"[a-z0-9][a-z0-9._-]{1,63}@[a-z][a-z0-9]{1,31}")
MAX_NAME_CHARACTERS = 100


def mask_upi_id(upi_id: str) -> str:
    """Keeps the provider, and at most two characters and never more than a third of the rest."""
    name, _, provider = upi_id.partition("@")
    return f"{name[: min(2, len(name) // 3)]}•••@{provider}"


@dataclass(frozen=True)
class BankBranch:
    ifsc: str
    bank: str
    branch: str
    city: str
    simulated: bool = False


@dataclass(frozen=True)
class AccountHolder:
    """Whose account or UPI ID it is, in the receiving bank's records."""

    name: str


@dataclass(frozen=True)
class PayeeSnapshot:
    """Has a bank account, a UPI ID or both. The fields of the one that it lacks are empty."""

    payee_id: str
    name: str
    # Of the name and of everything that decides where the money goes.
    fingerprint: str
    added_on: date
    ever_paid: bool
    nickname: str = ""
    bank: str = ""
    branch: str = ""
    city: str = ""
    ifsc: str = ""
    account_ending: str = ""
    account_fingerprint: str = ""
    masked_upi_id: str = ""
    upi_fingerprint: str = ""

    @property
    def rails(self) -> tuple[Rail, ...]:
        addresses = {Rail.UPI: self.masked_upi_id, Rail.IMPS: self.account_ending}
        return tuple(rail for rail in Rail if addresses[rail])


@dataclass(frozen=True)
class TransferSnapshot:
    reference: str
    payee_id: str
    amount: Paise
    rail: Rail
    on: date


class AccountState(StrEnum):
    ACTIVE = "active"
    FROZEN = "frozen"
    CLOSED = "closed"


@dataclass(frozen=True)
class LinkedAccountSnapshot:
    account_id: str
    bank: str
    ending: str
    state: AccountState
    balance: Paise
    payees: tuple[PayeeSnapshot, ...] = ()
    # Newest first: at least those of the last 100 days.
    transfers: tuple[TransferSnapshot, ...] = ()

    def sent_on(self, day: date) -> dict[Rail, Paise]:
        return {rail: sum(t.amount for t in self.transfers if t.on == day and t.rail is rail) for rail in Rail}


@dataclass(frozen=True)
class SavedPayee:
    """`fingerprint` is that of the snapshot that was read back, so changed details are never paid."""

    payee_id: str
    fingerprint: str


@dataclass(frozen=True)
class NewPayee:
    """A UPI ID, or an account number with its IFSC, each sealed by `integrations.sealing.seal`."""

    name: str
    ifsc: str = ""
    sealed_account_number: str = ""
    sealed_upi_id: str = ""
