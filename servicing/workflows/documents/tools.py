"""Gives the customer one of their loan's documents."""

from pydantic import Field

from finance.calendar import FinancialYear
from finance.words.years import find_financial_years
from integrations.contracts.errors import System
from integrations.contracts.snapshots import LoanSnapshot
from integrations.database import off_loop
from policybook.rules import foreclosure_terms
from policybook.rules.documents import DOCUMENTS
from servicing.agent.context import TurnContext
from servicing.agent.tools import ToolError, ToolResult, tool
from servicing.documents import roles
from servicing.documents.certificates import is_provisional
from servicing.documents.eligibility import NotAvailable, Obstacle
from servicing.documents.issuing import Occasion, issue
from servicing.documents.kinds import BY_YEAR, DocumentKind
from servicing.documents.loan_file import LoanFile, open_file
from servicing.documents.writing import year_covered
from servicing.facts import Reading
from servicing.records import ErrorCode, Json
from servicing.workflows.loans.roles import DISBURSED_ON, LOCK_IN_ENDS_ON, OUTSTANDING
from servicing.workflows.loans.selection import WhichLoan, chosen_loan


class WhichDocument(WhichLoan):
    kind: DocumentKind
    year_text: str | None = Field(
        None,
        description="For a statement or an interest certificate: the customer's own words for the financial year, "
        'such as "last year". Leave it out if they named none.',
    )


@tool("Preparing your document")
async def get_document(turn: TurnContext, args: WhichDocument) -> ToolResult:
    """A loan's PDF, on a card with its download: a statement, the schedule, an interest certificate, a foreclosure
    letter, the Key Facts Statement or a no-dues certificate (NOC). It changes nothing and needs no confirmation.
    """
    kind = args.kind
    loan = await loan_meant(turn, args)
    details: Json = {"document": kind.value}
    year = None
    if args.year_text and kind in BY_YEAR and not (year := year_said(turn, args.year_text)):
        unclear = {"status": "unclear_year", "reason": "Ask which one financial year they mean."}
        return ToolResult(System.LOANS, subject=loan.loan_id, details=details | unclear)

    file = await open_file(turn, loan, kind)
    year = year_covered(kind, file, year)
    try:
        copy, written = await off_loop(issue)(
            kind, file, year, Occasion("chat", turn.now, turn.conversation_id, turn.id)
        )
    except NotAvailable as refusal:
        return refused(file, refusal.obstacle, details)
    details["status"] = "ready"
    if year and kind is DocumentKind.INTEREST_CERTIFICATE:
        details["provisional"] = is_provisional(file, year)
    return ToolResult(
        System.LOANS,
        [*written.facts, (roles.REFERENCE, copy.reference)],
        loan.loan_id,
        [DOCUMENTS.cite(file.policy)],
        details,
        card="document",
        data={"reference": copy.reference, "title": written.document.title, "year": copy.financial_year},
    )


async def loan_meant(turn: TurnContext, args: WhichDocument) -> LoanSnapshot:
    """Other requests are about the running loan. One for a no-dues certificate is about the closed one."""
    if args.kind is DocumentKind.NO_DUES_CERTIFICATE and not args.loan_id:
        closed = [loan for loan in await turn.systems.loans() if loan.position(turn.today).closed]
        if len(closed) == 1:
            return closed[0]
    return await chosen_loan(turn, args.loan_id)


def year_said(turn: TurnContext, words: str) -> FinancialYear | None:
    """A planner points at the words; it never works the year out."""
    year = find_financial_years(words, turn.today).only
    messages = (turn.message, *(past.message for past in turn.history))
    if year and not any(year in find_financial_years(said, turn.today).found for said in messages):
        raise ToolError(ErrorCode.INVALID_ARGUMENTS, "The customer never named this year. Use their own words.")
    return year


def refused(file: LoanFile, obstacle: Obstacle, details: Json) -> ToolResult:
    facts: list[Reading] = []
    clauses = []
    if obstacle is Obstacle.LOCK_IN:
        terms = foreclosure_terms(file.loan.facts(file.today), file.policy, file.today)
        facts, clauses = [(LOCK_IN_ENDS_ON, terms.lock_in_ends_on)], [each for each in terms.citations if each.blocks]
    elif obstacle is Obstacle.LOAN_RUNNING:
        facts = [(OUTSTANDING, file.position.outstanding)]
    elif obstacle is Obstacle.YEAR_OUTSIDE_LOAN:
        facts = [(DISBURSED_ON, file.loan.disbursed_on)]
    why = {"status": "refused", "obstacle": obstacle.value, "reason": str(obstacle.label)}
    return ToolResult(System.LOANS, facts, file.loan.loan_id, clauses, details | why)
