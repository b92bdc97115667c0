"""Holds a transfer against the bank directory, the account and the policy, and proposes what passes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from finance.money import Paise
from integrations.contracts.commands import SendMoney
from integrations.contracts.errors import System
from integrations.contracts.transfers import (
    MAX_NAME_CHARACTERS,
    AccountState,
    BankBranch,
    LinkedAccountSnapshot,
    NewPayee,
    PayeeSnapshot,
    Rail,
    SavedPayee,
    mask_upi_id,
)
from integrations.sealing import seal
from policybook.clauses import Citation
from policybook.rules.transfers import RailObstacle, needs_code, rail_terms, safeguard_terms
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolResult
from servicing.facts import Reading
from servicing.payments.dialogue import Discussion
from servicing.payments.earlier import repeat_of
from servicing.payments.evidence_log import Purpose, Resolved, Slot, log_evidence, log_read_back
from servicing.payments.instruction import Gap, Instruction, among, pays_a_new_payee
from servicing.payments.names import sounds_like, words_in
from servicing.payments.payees import clues_of
from servicing.payments.spelling import Kind, Problem, spell_ifsc
from servicing.payments.wordlists import BANKS
from servicing.records import Json
from servicing.workflows.payments import roles
from servicing.workflows.payments.listing import MAX_PAYEES, payee_facts
from servicing.workflows.payments.memory import keep
from servicing.workflows.payments.observations import described
from servicing.workflows.proposals import propose

LISTS_PAYEES = (Gap.WHO, Gap.WHICH, Gap.GUESS, Gap.SEVERAL, Gap.MISMATCH)


@dataclass(frozen=True)
class Recipient:
    """Whom the command pays, and how the read-back shows them."""

    paid: SavedPayee | NewPayee
    shown: PayeeSnapshot
    # For a new payee: whether their bank's name for them "matches", "differs" or is "unknown".
    name_check: str = ""


def refused(why: str, facts: Sequence[Reading] = (), clauses: Sequence[Citation] = (), **details: str) -> ToolResult:
    return ToolResult(System.PAYMENTS, facts, clauses=clauses, details={"status": "refused", "why": why, **details})


async def settle(
    turn: TurnContext, now: Discussion, account: LinkedAccountSnapshot, problems: Mapping[Kind, Problem]
) -> ToolResult:
    if account.state is not AccountState.ACTIVE:
        keep(turn, None)
        return refused("account_not_active", [(roles.LINKED_ENDING, account.ending)])
    now = replace(now, known=tuple(dict.fromkeys(word for payee in account.payees for word in clues_of(payee))))
    instruction = now.instruction
    branch = await turn.systems.bank_branch(ifsc) if (ifsc := instruction.identifiers.get(Kind.IFSC)) else None
    if ifsc:
        where = f"{ifsc}, {branch.bank}, {branch.branch}" if branch else ""
        why = "In the bank directory." if branch else f"{ifsc} is not in the bank directory, so the customer was asked."
        await log_evidence(turn, Purpose.TRANSFER, [Resolved(Slot.IFSC, where, why)])
    if ifsc and branch is None:
        return question(turn, now, Gap.UNKNOWN_IFSC, account, problems)
    if now.asking or instruction.amount is None:
        return question(turn, now, now.asking or Gap.AMOUNT, account, problems)
    if pays_a_new_payee(instruction):
        recipient = await new_recipient(turn, instruction, branch)
    else:
        (payee,) = among(account, instruction.candidates)
        recipient = Recipient(SavedPayee(payee.payee_id, payee.fingerprint), payee)
    if recipient is None:
        return question(turn, now, Gap.NAME, account, problems)
    keep(turn, now)
    return await preview(turn, now, account, recipient, instruction.amount)


def question(
    turn: TurnContext, now: Discussion, gap: Gap, account: LinkedAccountSnapshot, problems: Mapping[Kind, Problem]
) -> ToolResult:
    instruction = now.instruction
    payees = (account.payees if gap is Gap.WHO else among(account, instruction.candidates))[:MAX_PAYEES]
    facts: list[Reading] = [fact for payee in payees for fact in payee_facts(payee)] if gap in LISTS_PAYEES else []
    details: Json = {"status": "ask_the_customer", "ask_for": gap.value}
    if gap is Gap.WHO and len(payees) > 1:
        # So that "the second" means the second of those shown.
        now = replace(now, instruction=replace(instruction, candidates=tuple(payee.payee_id for payee in payees)))
    if gap is Gap.UNKNOWN_IFSC:
        facts.append((roles.IFSC_SPELT, spell_ifsc(instruction.identifiers[Kind.IFSC])))
    if gap is Gap.UNCLEAR_AMOUNT:
        details["reason"] = instruction.unclear
    if problem := next((problem for kind, problem in problems.items() if kind.value == gap.value), None):
        details["problem"] = problem.value
    keep(turn, replace(now, asking=gap))
    has_a_choice = gap in LISTS_PAYEES and gap is not Gap.MISMATCH and bool(payees)
    return ToolResult(System.PAYMENTS, facts, details=details, card="payees" if has_a_choice else None)


async def new_recipient(turn: TurnContext, instruction: Instruction, branch: BankBranch | None) -> Recipient | None:
    """The name that is read back is the receiving bank's, where it gives one. None if nobody has given a name."""
    given = instruction.identifiers
    shown = PayeeSnapshot("", "", "", turn.today, ever_paid=False)
    if branch and given.get(Kind.ACCOUNT) and (Kind.UPI not in given or instruction.rail is Rail.IMPS):
        paid = NewPayee("", branch.ifsc, sealed_account_number=seal(given[Kind.ACCOUNT]))
        shown = replace(shown, bank=branch.bank, branch=branch.branch, city=branch.city, ifsc=branch.ifsc)
        shown = replace(shown, account_ending=given[Kind.ACCOUNT][-4:])
    else:
        paid = NewPayee("", sealed_upi_id=seal(given[Kind.UPI]))
        shown = replace(shown, masked_upi_id=mask_upi_id(given[Kind.UPI]))
    said = [word for word in instruction.words if word not in {*BANKS, *clues_of(shown)} and not word.isdecimal()]
    holder = await turn.systems.account_holder(paid)
    name = (holder.name if holder else " ".join(said).title())[:MAX_NAME_CHARACTERS]
    matches = all(any(sounds_like(word, own) for own in words_in(name)) for word in said)
    name_check = "unknown" if holder is None else "matches" if matches else "differs"
    return Recipient(replace(paid, name=name), replace(shown, name=name), name_check) if name else None


async def preview(
    turn: TurnContext, now: Discussion, account: LinkedAccountSnapshot, recipient: Recipient, amount: Paise
) -> ToolResult:
    policy, payee, asked = await turn.policy(), recipient.shown, now.instruction.rail
    terms = rail_terms(amount, asked, payee.rails, account.sent_on(turn.today), policy)
    if (terms.obstacle and amount <= account.balance) or terms.obstacle is RailObstacle.OVER_DAILY_LIMIT:
        other = terms.other_rail if amount <= account.balance else None
        keep(turn, replace(now, offered_rail=other))
        facts: list[Reading] = [(roles.SAVED_NAME, payee.name), (roles.RAIL, terms.rail.name)]
        if terms.obstacle is RailObstacle.OVER_DAILY_LIMIT:
            used = terms.max_allowed < terms.daily_limit
            facts += [(roles.LIMIT, terms.daily_limit), (roles.LEFT_TODAY, terms.max_allowed if used else None)]
        return refused(str(terms.obstacle), facts, terms.citations, other_rail=other.name if other else "")
    if amount > account.balance:
        return refused("insufficient_funds", [(roles.LINKED_BALANCE, account.balance)])

    repeat = repeat_of(account.transfers, payee.payee_id, amount, safeguard_terms(policy, turn.today).repeat_since)
    by_imps = terms.rail is Rail.IMPS
    facts = [
        (roles.AMOUNT, amount),
        (roles.PAYEE, payee.name),
        (roles.RAIL, terms.rail.name),
        (roles.PAYEE_UPI, None if by_imps else payee.masked_upi_id),
        (roles.PAYEE_BANK, payee.bank or None),
        (roles.PAYEE_BRANCH, ", ".join(filter(None, (payee.branch, payee.city))) or None),
        (roles.PAYEE_ENDING, payee.account_ending or None),
        (roles.IFSC_SPELT, spell_ifsc(payee.ifsc) if by_imps else None),
        (roles.LINKED_ENDING, account.ending),
        (roles.EARLIER_ON, repeat.on if repeat else None),
    ]
    details: Json = {"new_payee": recipient.name_check, "repeat": bool(repeat)}
    how = "Named by the customer." if asked else "The first rail that reaches the payee within its limit."
    resolved = [Resolved(Slot.RAIL, terms.rail.name, how)]
    if recipient.name_check:
        resolved += [
            Resolved(Slot.PAYEE, described(payee), f"A new payee. Name at their bank: {recipient.name_check}.")
        ]
    await log_evidence(turn, Purpose.TRANSFER, resolved)
    result = await propose(
        turn,
        SendMoney(account.account_id, recipient.paid, amount, terms.rail, turn.today, terms.daily_limit),
        ToolResult(System.PAYMENTS, facts, account.account_id, terms.citations, details),
        needs_code=needs_code(amount, not payee.ever_paid, policy),
    )
    await log_read_back(turn, Purpose.TRANSFER, result)
    keep(turn, replace(now, action_id=str(result.details["action_id"])))
    return result
