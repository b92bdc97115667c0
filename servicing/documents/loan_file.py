"""Everything that a document is written from."""

import asyncio
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from finance.calendar import FinancialYear, financial_year
from finance.overdue import OverdueDues
from finance.position import Position
from integrations.contracts.snapshots import LoanSnapshot, PaymentSnapshot, Profile
from integrations.gateway import CustomerSystems
from policybook.parameters import Policy
from servicing.agent.context import Enquiring
from servicing.documents.account import Posting, postings
from servicing.documents.kinds import DocumentKind
from servicing.workflows.loans.dues import dues_of
from servicing.workflows.loans.foreclosure import Closing, closing_today


@dataclass(frozen=True)
class LoanFile:
    profile: Profile
    loan: LoanSnapshot
    policy: Policy
    today: date
    payments: tuple[PaymentSnapshot, ...] = ()
    dues: OverdueDues | None = None
    closing: Closing | None = None

    @cached_property
    def position(self) -> Position:
        return self.loan.position(self.today)

    @cached_property
    def postings(self) -> list[Posting]:
        return postings(self.loan, self.payments, self.today)

    @property
    def years(self) -> list[FinancialYear]:
        """Those in which the loan has run, latest first."""
        last = self.today
        if self.position.closed:
            paid_on = [payment.on for payment in self.payments if payment.loan_id == self.loan.loan_id]
            last = min(last, max([self.position.ends_on, *paid_on]))
        starts = range(financial_year(last).start.year, financial_year(self.loan.disbursed_on).start.year - 1, -1)
        return [financial_year(date(start, 4, 1)) for start in starts]


@dataclass(frozen=True)
class Enquiry:
    """What a request outside the chat has in place of a turn."""

    systems: CustomerSystems
    today: date
    policy_version: int

    async def policy(self) -> Policy:
        return await self.systems.policy(self.policy_version)


async def open_file(enquiry: Enquiring, loan: LoanSnapshot, kind: DocumentKind | None = None) -> LoanFile:
    """Reads only what that kind needs, so that a schedule can be had while the payments system is down."""
    profile, policy = await asyncio.gather(enquiry.systems.profile(), enquiry.policy())
    file = LoanFile(profile, loan, policy, enquiry.today)
    if not loan.reconciled:
        return file
    match kind:
        case DocumentKind.STATEMENT:
            return replace(file, payments=await enquiry.systems.payments(), dues=await dues_of(enquiry, loan, policy))
        case DocumentKind.INTEREST_CERTIFICATE:
            return replace(file, payments=await enquiry.systems.payments())
        case DocumentKind.NO_DUES_CERTIFICATE if file.position.closed:
            return replace(file, payments=await enquiry.systems.payments())
        case DocumentKind.FORECLOSURE_LETTER if not file.position.closed:
            closing = await closing_today(enquiry, loan)
            return replace(file, closing=closing if isinstance(closing, Closing) else None)
        case _:
            return file
