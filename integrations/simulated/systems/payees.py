"""Who a linked account can pay."""

import json
from datetime import date

from integrations.contracts.errors import Refusal, RefusalCode
from integrations.contracts.transfers import (
    ACCOUNT_NUMBER,
    MAX_NAME_CHARACTERS,
    UPI_ID,
    NewPayee,
    PayeeSnapshot,
    SavedPayee,
    mask_upi_id,
)
from integrations.sealing import BrokenSeal, fingerprint, has_fingerprint, unseal
from integrations.simulated.models import LinkedAccount, Payee
from integrations.simulated.systems.banks import bank_branch
from integrations.simulated.systems.ledger import fits


def payee_snapshot(payee: Payee, ever_paid: bool) -> PayeeSnapshot:
    """Fingerprints are taken at each read and never stored here, so they follow the newest key."""
    branch = bank_branch(payee.ifsc)
    return PayeeSnapshot(
        payee_id=str(payee),
        name=payee.name,
        fingerprint=fingerprint(_details(payee)),
        added_on=payee.added_on,
        ever_paid=ever_paid,
        nickname=payee.nickname,
        bank=branch.bank if branch else "",
        branch=branch.branch if branch else "",
        city=branch.city if branch else "",
        ifsc=payee.ifsc,
        account_ending=payee.account_number[-4:],
        account_fingerprint=payee.account_number and fingerprint(payee.account_number),
        masked_upi_id=payee.upi_id and mask_upi_id(payee.upi_id),
        upi_fingerprint=payee.upi_id and fingerprint(payee.upi_id),
    )


def saved_payee(account: LinkedAccount, shown: SavedPayee) -> Payee:
    for payee in account.payees.all():
        if str(payee) == shown.payee_id and has_fingerprint(_details(payee), shown.fingerprint):
            return payee
    raise Refusal(RefusalCode.ACCOUNT_CHANGED)


def save_payee(account: LinkedAccount, new: NewPayee, on: date) -> Payee:
    """Details that are already saved give that payee, so two conversations cannot add one twice."""
    try:
        number, upi_id = (each and unseal(each) for each in (new.sealed_account_number, new.sealed_upi_id))
    except BrokenSeal:
        raise Refusal(RefusalCode.NOT_POSSIBLE) from None
    by_upi = UPI_ID.fullmatch(upi_id) and not (number or new.ifsc)
    by_account = ACCOUNT_NUMBER.fullmatch(number) and new.ifsc and not upi_id
    if not (by_upi or by_account) or not fits(new.name.strip()) or len(new.name) > MAX_NAME_CHARACTERS:
        raise Refusal(RefusalCode.NOT_POSSIBLE)
    if by_account and not bank_branch(new.ifsc):
        raise Refusal(RefusalCode.NOT_POSSIBLE)
    for payee in account.payees.order_by("id"):
        if payee.upi_id == upi_id if by_upi else (payee.ifsc, payee.account_number) == (new.ifsc, number):
            return payee
    return account.payees.create(name=new.name, ifsc=new.ifsc, account_number=number, upi_id=upi_id, added_on=on)


def _details(payee: Payee) -> str:
    return json.dumps([payee.name, payee.ifsc, payee.account_number, payee.upi_id])
