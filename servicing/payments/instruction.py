"""A transfer as far as the customer has described it, and how each message revises it. Pure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from finance.money import Paise
from finance.words.amounts import HOME_CURRENCY, UnclearAmount, read_amount
from integrations.contracts.transfers import LinkedAccountSnapshot, PayeeSnapshot, Rail
from servicing.payments.earlier import referred_to
from servicing.payments.hearing import Hearing, Period
from servicing.payments.payees import Fit, fits, match_payee, names_of
from servicing.payments.spelling import Kind

# Whether a value is the one behind a fingerprint. The key is not this module's to hold.
Recognises = Callable[[str, str], bool]


class Gap(StrEnum):
    """What the customer must be asked before there is anything to read back."""

    WHO = "who_is_the_payee"
    WHICH = "which_payee"
    GUESS = "no_exact_payee"
    SEVERAL = "one_payee_at_a_time"
    UNSAVED = "payee_is_not_saved"
    NAME = "name_of_the_new_payee"
    IFSC = "ifsc"
    UNKNOWN_IFSC = "ifsc_is_not_in_the_directory"
    ACCOUNT = "account_number"
    UPI = "upi_id"
    MISMATCH = "details_differ_from_the_saved_payee"
    AMOUNT = "amount"
    UNCLEAR_AMOUNT = "unclear_amount"
    EARLIER_AMOUNT = "no_single_earlier_amount"
    RAIL = "upi_or_imps"


ASKS_FOR = {Gap.IFSC: Kind.IFSC, Gap.UNKNOWN_IFSC: Kind.IFSC, Gap.ACCOUNT: Kind.ACCOUNT, Gap.UPI: Kind.UPI}
ABOUT_THE_PAYEE = (Gap.WHO, Gap.WHICH, Gap.GUESS, Gap.SEVERAL, Gap.UNSAVED, Gap.NAME)


@dataclass(frozen=True)
class Instruction:
    """It holds account numbers and UPI IDs, so it is stored only under seal."""

    # The words that describe the payee, how well they fit, and the ids of the saved payees that they may mean.
    words: tuple[str, ...] = ()
    fit: Fit = Fit.NOBODY
    candidates: tuple[str, ...] = ()
    # An identifier that was given but could not be read is empty.
    identifiers: Mapping[Kind, str] = field(default_factory=dict, repr=False)
    is_new_payee: bool = False
    amount: Paise | None = None
    # Why the last amount could not be read.
    unclear: str = ""
    # "The same amount as…", while it waits for the payee.
    same_amount_as: Period | None = None
    rail: Rail | None = None
    rail_is_unclear: bool = False

    @property
    def payee_id(self) -> str | None:
        return self.candidates[0] if self.fit is Fit.FULL and len(self.candidates) == 1 else None


def among(account: LinkedAccountSnapshot, ids: Sequence[str]) -> list[PayeeSnapshot]:
    return [payee for id in ids for payee in account.payees if payee.payee_id == id]


def with_payee(old: Instruction, heard: Hearing, words: tuple[str, ...], account: LinkedAccountSnapshot) -> Instruction:
    offered = [] if old.payee_id else among(account, old.candidates)
    if heard.place is not None and heard.place < len(offered):
        chosen = offered[heard.place]
        if all(fits(word, chosen) for word in words):
            return replace(old, fit=Fit.FULL, candidates=(chosen.payee_id,))
    unwanted = [p for p in account.payees if heard.rejected and all(fits(word, p) for word in heard.rejected)]
    if heard.other_one and old.payee_id:
        unwanted += among(account, old.candidates)
    if not words and not any(payee.payee_id in old.candidates for payee in unwanted):
        return old
    pool = [payee for payee in account.payees if payee not in unwanted]
    if not words:
        # "Not that one" leaves whoever else has the same first name.
        match = match_payee(names_of(among(account, old.candidates)[0])[:1], pool)
        if match.fit is not Fit.FULL:
            return replace(old, words=(), fit=Fit.NOBODY, candidates=(), identifiers={})
    elif (match := match_payee(words, [payee for payee in offered if payee in pool])).fit is not Fit.FULL:
        match = match_payee(words, pool)
    fit = Fit.PARTIAL if heard.is_indirect and match.fit is Fit.FULL else match.fit
    new = replace(old, words=match.words, fit=fit, candidates=tuple(p.payee_id for p in match.candidates))
    # Details that were given for one person are not another's.
    is_someone_else = bool(old.words) and not set(new.candidates) & set(old.candidates) and new.words != old.words
    return replace(new, identifiers={}, is_new_payee=False) if is_someone_else else new


def with_earlier_payee(old: Instruction, heard: Hearing, account: LinkedAccountSnapshot, today: date) -> Instruction:
    """ "The same UPI as before" picks a payee, and "as last month" may pick one of two with the same name."""
    narrows = heard.same_amount and heard.period is not Period.ANY and old.fit is Fit.FULL and not old.payee_id
    if not (heard.same_payee or narrows) or (old.words and old.fit is not Fit.FULL):
        return old
    earlier = referred_to(account.transfers, heard.period, today, old.candidates, heard.same_rail)
    ids = tuple(dict.fromkeys(transfer.payee_id for transfer in earlier))
    if ids:
        return replace(old, fit=Fit.FULL, candidates=ids, rail=heard.same_rail or old.rail)
    return replace(old, fit=Fit.PARTIAL) if heard.same_payee and old.candidates else old


def agrees_with(payee: PayeeSnapshot, identifiers: Mapping[Kind, str], recognises: Recognises) -> bool:
    on_record = {Kind.ACCOUNT: payee.account_fingerprint, Kind.UPI: payee.upi_fingerprint}
    return all(
        value == payee.ifsc if kind is Kind.IFSC else recognises(value, on_record[kind])
        for kind, value in identifiers.items()
    )


def with_owner(old: Instruction, account: LinkedAccountSnapshot, recognises: Recognises) -> Instruction:
    """A saved payee's own details pick them from several, or with no name at all."""
    if not old.identifiers or old.payee_id:
        return old
    is_only_a_branch = old.identifiers.keys() == {Kind.IFSC}
    pool = among(account, old.candidates) if old.words or is_only_a_branch else account.payees
    owners = [payee for payee in pool if agrees_with(payee, old.identifiers, recognises)]
    is_settled = len(owners) == 1 and (old.fit is Fit.FULL or not is_only_a_branch)
    return replace(old, fit=Fit.FULL, candidates=(owners[0].payee_id,)) if is_settled else old


def with_amount(old: Instruction, heard: Hearing) -> Instruction:
    if heard.amount:
        new = replace(old, amount=None, same_amount_as=None)
        try:
            amount = read_amount(heard.amount)
        except UnclearAmount as unclear:
            return replace(new, unclear=unclear.reason.value)
        if amount.currency != HOME_CURRENCY:
            return replace(new, unclear="currency")
        return replace(new, amount=amount.paise, unclear="")
    if heard.same_amount and not (old.amount and heard.period is Period.ANY):
        return replace(old, amount=None, unclear="", same_amount_as=heard.period)
    return replace(old, amount=None, unclear="", same_amount_as=None) if heard.drops_amount else old


def with_earlier_amount(old: Instruction, account: LinkedAccountSnapshot, today: date) -> Instruction:
    if not (old.same_amount_as and old.payee_id):
        return old
    earlier = referred_to(account.transfers, old.same_amount_as, today, old.candidates)
    if old.same_amount_as is Period.ANY:
        # Just after another transfer, "the same" may as well mean that one.
        earlier += [transfer for transfer in account.transfers if transfer.on == today]
    amounts = {transfer.amount for transfer in earlier}
    return replace(old, amount=amounts.pop() if len(amounts) == 1 else None)


def with_rail(old: Instruction, heard: Hearing) -> Instruction:
    if heard.unsupported_rail:
        return replace(old, rail=None, rail_is_unclear=True)
    return replace(old, rail=heard.rail, rail_is_unclear=False) if heard.rail else old


def gap_in(instruction: Instruction, account: LinkedAccountSnapshot, recognises: Recognises) -> Gap | None:
    return payee_gap(instruction, account, recognises) or terms_gap(instruction)


def pays_a_new_payee(instruction: Instruction) -> bool:
    return instruction.is_new_payee or (bool(instruction.identifiers) and instruction.fit is not Fit.FULL)


def payee_gap(instruction: Instruction, account: LinkedAccountSnapshot, recognises: Recognises) -> Gap | None:
    given, candidates = instruction.identifiers, among(account, instruction.candidates)
    if instruction.fit is Fit.SEVERAL_PEOPLE:
        return Gap.SEVERAL
    if unread := next((kind for kind, value in given.items() if not value), None):
        return Gap(unread.value)
    if pays_a_new_payee(instruction):
        if Kind.UPI in given:
            return None
        return (
            Gap.UNSAVED
            if not given
            else next((Gap(k.value) for k in (Kind.ACCOUNT, Kind.IFSC) if k not in given), None)
        )
    if instruction.fit is Fit.NOBODY or not candidates:
        return Gap.UNSAVED if instruction.words else Gap.WHO
    if instruction.fit is Fit.PARTIAL:
        return Gap.GUESS
    if not any(agrees_with(payee, given, recognises) for payee in candidates):
        return Gap.MISMATCH
    return None if instruction.payee_id else Gap.WHICH


def terms_gap(instruction: Instruction) -> Gap | None:
    if instruction.amount is None:
        return (
            Gap.UNCLEAR_AMOUNT
            if instruction.unclear
            else Gap.EARLIER_AMOUNT
            if instruction.same_amount_as
            else Gap.AMOUNT
        )
    return Gap.RAIL if instruction.rail_is_unclear else None
