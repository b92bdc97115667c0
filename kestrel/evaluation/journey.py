"""What a journey file may say. A name that the product does not know is refused, or its check could never fail."""

import re
from collections.abc import Collection
from datetime import date, time
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, field_validator, model_validator

from actions.models import Status
from finance.terms import Then
from integrations.contracts.cards import BlockReason, TransactionKind
from integrations.contracts.snapshots import BounceReason, ClosureKind
from integrations.contracts.transfers import ACCOUNT_NUMBER, UPI_ID, AccountState, Rail
from integrations.simulated.profiles import FaultMode
from integrations.simulated.systems.banks import DIRECTORY
from kestrel.scratch import BUSINESS_DATE
from policybook.book import CLAUSES
from policybook.loan_facts import RateType
from policybook.parameters import Parameters
from servicing.facts import exact, typed
from servicing.languages.choice import Language
from servicing.records import Choice, Outcome
from servicing.text import read_message
from servicing.workflows.manifest import Assistant
from servicing.workflows.registry import WORKFLOWS

MAX_STEPS = 50
MAX_ITEMS = 50
EVERYTHING = Assistant(WORKFLOWS)
PLACEHOLDER = re.compile(r"\{([a-z0-9_]+)\}")


def one_of(noun: str, known: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"there is no {noun} {name!r}")
        return name

    return AfterValidator(check)


Name = Annotated[str, Field(pattern=r"^[a-z0-9_]+$", max_length=60)]
Words = Annotated[str, Field(min_length=1, max_length=60)]
Rupees = Annotated[Decimal, Field(ge=0, le=10**11, decimal_places=2)]
Rate = Annotated[Decimal, Field(ge=0, le=200, decimal_places=6)]
Count = Annotated[StrictInt, Field(ge=0, le=1200)]
RoleName = Annotated[str, one_of("fact role", EVERYTHING.roles)]
ToolName = Annotated[str, one_of("tool", EVERYTHING.tools)]
ClauseId = Annotated[str, one_of("clause", CLAUSES)]


def few() -> Any:
    return Field(default=(), max_length=MAX_ITEMS)


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class RateChange(Table):
    on: date
    annual_rate_pct: Rate
    reason: Words
    then: Then = Then.CHANGE_EMI


class PastPrepayment(Table):
    on: date
    amount: Rupees
    then: Then = Then.CHANGE_TENURE


class Bounce(Table):
    instalment: Count = Field(ge=1)
    reason: BounceReason


class LoanFixture(Table):
    product: Words = "personal"
    rate_type: RateType
    principal: Rupees
    annual_rate_pct: Rate
    tenure_months: Count
    disbursed_on: date
    first_due_on: date
    emis_paid: Count
    rate_changes: tuple[RateChange, ...] = few()
    prepayments: tuple[PastPrepayment, ...] = few()
    bounces: tuple[Bounce, ...] = few()
    # The lender's own figure, for a loan whose terms do not reproduce it.
    stated_outstanding: Rupees | None = None


LastFour = Annotated[str, Field(pattern=r"^[0-9]{4}$")]


class CardEntry(Table):
    kind: TransactionKind = TransactionKind.PURCHASE
    on: date
    at: time = time(12)
    merchant: Annotated[str, Field(min_length=1, max_length=200)]
    amount: Rupees = Field(gt=0)


class CardFixture(Table):
    last_four: LastFour
    credit_limit: Rupees = Field(gt=0)
    transactions: tuple[CardEntry, ...] = few()
    # The days on which statements were cut.
    statements: tuple[date, ...] = few()


class PastTransfer(Table):
    on: date = Field(le=BUSINESS_DATE)
    amount: Rupees = Field(gt=0)
    rail: Rail


class PayeeFixture(Table):
    name: Words
    nickname: str = Field(default="", max_length=60)
    ifsc: Annotated[str, one_of("bank branch", DIRECTORY)] = ""
    account_number: str = Field(default="", pattern=f"^{ACCOUNT_NUMBER.pattern}$")
    upi_id: str = Field(default="", pattern=f"^{UPI_ID.pattern}$")
    transfers: tuple[PastTransfer, ...] = few()

    @model_validator(mode="after")
    def _can_be_paid(self) -> Self:
        if bool(self.ifsc) != bool(self.account_number) or not (self.ifsc or self.upi_id):
            raise ValueError("a payee needs a upi_id, an account_number with its ifsc, or both")
        return self


class LinkedAccountFixture(Table):
    balance: Rupees
    state: AccountState = AccountState.ACTIVE
    payees: tuple[PayeeFixture, ...] = few()


class Expectation(Table):
    """What one reply must and must not hold."""

    outcome: tuple[Outcome, ...] = few()
    figures: dict[RoleName, tuple[str, ...]] = Field(default={}, max_length=MAX_ITEMS)
    no_figures: tuple[RoleName, ...] = few()
    cites: tuple[ClauseId, ...] = few()
    blocked_by: tuple[ClauseId, ...] | None = Field(default=None, max_length=MAX_ITEMS)
    tools: tuple[ToolName, ...] = few()
    no_tools: tuple[ToolName, ...] = few()
    actions: tuple[Status, ...] | None = Field(default=None, max_length=MAX_ITEMS)
    language: Language | None = None
    never_says: tuple[Words, ...] = few()

    @field_validator("outcome", mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return value if isinstance(value, list) else [value]

    @field_validator("figures", mode="before")
    @classmethod
    def _as_text(cls, figures: object) -> object:
        if not isinstance(figures, dict):
            return figures
        if any(isinstance(value, dict) for value in figures.values()):
            raise ValueError('put each role in quotes, as in "loan.emi"')
        return {role: [str(v) for v in (each if isinstance(each, list) else [each])] for role, each in figures.items()}

    @field_validator("figures")
    @classmethod
    def _as_facts_hold_them(cls, figures: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        return {role: tuple(fact_value(role, value) for value in values) for role, values in figures.items()}


def fact_value(name: str, value: str) -> str:
    role = EVERYTHING.roles[name]
    try:
        return exact(role, typed(role, value))
    except (ValueError, ArithmeticError):
        raise ValueError(f"{name} holds {role.kind}, which {value[:40]!r} is not") from None


class Step(Expectation):
    say: Annotated[str, AfterValidator(read_message)] | None = None
    press: Choice | None = None
    enter_code: Literal["right", "wrong"] | None = None
    wait_minutes: StrictInt | None = Field(default=None, ge=1, le=24 * 60)
    publish: dict[str, Any] | None = Field(default=None, min_length=1)
    faults: FaultMode | None = None

    @field_validator("publish")
    @classmethod
    def _is_policy(cls, changes: dict[str, Any]) -> dict[str, Any]:
        Parameters.model_validate(changes)
        return changes

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        expectations = self.model_fields_set & set(Expectation.model_fields)
        if len(self.model_fields_set - expectations) != 1:
            raise ValueError("a step needs exactly one of say, press, enter_code, wait_minutes, publish and faults")
        if expectations and not (self.say or self.press or self.enter_code):
            raise ValueError(f"{min(expectations)} needs a reply to look at, so it goes with say or press")
        return self

    def __str__(self) -> str:
        ((name, value),) = self.model_dump(
            mode="json", exclude=set(Expectation.model_fields), exclude_none=True
        ).items()
        return f"{name} {value!r}"


class Booking(Table):
    loan: Name
    amount: Rupees
    charge: Rupees = Decimal(0)
    gst: Rupees = Decimal(0)
    then: Then


class Closing(Table):
    loan: Name
    how: ClosureKind
    total: Rupees


class Choosing(Table):
    """The loan as it runs after a choice on a reset."""

    loan: Name
    emi: Rupees
    ends_on: date


class Disputing(Table):
    loan: Name
    instalment: Count
    reversal: Rupees


class CardDisputeMade(Table):
    merchant: Words
    amount: Rupees
    provisional_credit: Rupees


class CardBlockMade(Table):
    last_four: LastFour
    reason: BlockReason
    replaced: bool = True
    fee: Rupees = Decimal(0)
    gst: Rupees = Decimal(0)


class TransferMade(Table):
    # A saved payee's name, or a new payee's UPI ID or IFSC/number.
    to: Annotated[str, Field(min_length=1, max_length=100)]
    amount: Rupees
    rail: Rail

    @property
    def new(self) -> bool:
        return "@" in self.to or "/" in self.to


class EmiPaymentMade(Table):
    loan: Name
    instalments: tuple[Count, ...] = Field(min_length=1, max_length=MAX_ITEMS)
    amount: Rupees


class EndState(Table):
    """Everything that the journey may change. Whatever it leaves out must be as it was."""

    prepayments: tuple[Booking, ...] = few()
    closures: tuple[Closing, ...] = few()
    reset_choices: tuple[Choosing, ...] = few()
    bounce_disputes: tuple[Disputing, ...] = few()
    card_disputes: tuple[CardDisputeMade, ...] = few()
    card_blocks: tuple[CardBlockMade, ...] = few()
    emi_payments: tuple[EmiPaymentMade, ...] = few()
    card_payments: tuple[Rupees, ...] = few()
    transfers: tuple[TransferMade, ...] = few()
    # Of the linked account.
    balance: Rupees | None = None
    tickets: Count = 0
    outstanding: dict[Name, Rupees] = {}


class PastComplaint(Table):
    opened_on: date = Field(lt=BUSINESS_DATE)
    due_on: date


class Journey(Table):
    name: Name
    loans: tuple[Name, ...] = few()
    strangers_loans: tuple[Name, ...] = few()
    cards: tuple[Name, ...] = few()
    linked_account: Name | None = None
    complaints: tuple[PastComplaint, ...] = few()
    fault_seed: StrictInt = 0
    steps: tuple[Step, ...] = Field(min_length=1, max_length=MAX_STEPS)
    end: EndState = EndState()

    @model_validator(mode="after")
    def _names_its_own_loans(self) -> Self:
        declared = [*self.loans, *self.strangers_loans]
        if len(set(declared)) < len(declared):
            raise ValueError("loans and strangers_loans can name each loan once")
        texts = [text for step in self.steps for text in (step.say or "", *step.never_says)]
        used = {name for text in texts for name in PLACEHOLDER.findall(text)}
        used |= {*self.end.outstanding, *(booking.loan for booking in self.end.prepayments)}
        used |= {
            each.loan for kind in (self.end.closures, self.end.reset_choices, self.end.bounce_disputes) for each in kind
        }
        used |= {each.loan for each in self.end.emi_payments}
        if unknown := used - set(declared):
            raise ValueError(f"{min(unknown)!r} is not among its loans or strangers_loans")
        if self.end.balance is not None and not self.linked_account:
            raise ValueError("end.balance needs a linked_account")
        if not any(step.say for step in self.steps):
            raise ValueError("steps must have the customer say something")
        return self


class JourneyFile(Table):
    loans: dict[Name, LoanFixture] = Field(default={}, max_length=200)
    cards: dict[Name, CardFixture] = Field(default={}, max_length=200)
    linked_accounts: dict[Name, LinkedAccountFixture] = Field(default={}, max_length=200)
    journeys: tuple[Journey, ...] = Field(default=(), max_length=200)
