"""Paying bills from the linked account: one workflow for borrowers and one for cardholders."""

from datetime import date

from integrations.gateway import CustomerSystems
from servicing.agent.tools import ToolResult
from servicing.workflows.bills.card_bills import CARD_PAYMENT, prepare_card_payment
from servicing.workflows.bills.instalments import EMI_PAYMENT, prepare_emi_payment
from servicing.workflows.bills.intents import CARD_SKILLS, EMI_SKILLS
from servicing.workflows.bills.roles import ROLES
from servicing.workflows.cards.manifest import CARDS
from servicing.workflows.loans.manifest import LOANS
from servicing.workflows.manifest import Workflow


async def if_a_borrower(systems: CustomerSystems, today: date) -> list[tuple[str, ToolResult]] | None:
    return [] if await systems.loans() else None


async def if_a_cardholder(systems: CustomerSystems, today: date) -> list[tuple[str, ToolResult]] | None:
    return [] if await systems.cards() else None


EMI_BILLS = Workflow(
    name="emi_bills",
    persona="You take this borrower's EMIs and overdue dues from their linked bank account.",
    rules=(
        "Prepare an EMI payment only when they ask to pay now. A question, a later day or a prepayment is not that.",
        "Say when an EMI payment goes to overdue dues first, and that paying an EMI early saves no interest.",
    ),
    tools=(prepare_emi_payment,),
    roles=ROLES,
    actions=(EMI_PAYMENT,),
    load_context=if_a_borrower,
    skills=EMI_SKILLS,
    product=LOANS.product,
    builds_on=(LOANS.name,),
)
CARD_BILLS = Workflow(
    name="card_bills",
    persona="You pay the customer's credit card bill from their linked bank account.",
    rules=(
        "Never choose how much of a card bill to pay. If they have not said, ask: total, minimum or another amount.",
        "When a card payment is less than the statement's total, say what is left and what it would cost.",
    ),
    tools=(prepare_card_payment,),
    roles=ROLES,
    actions=(CARD_PAYMENT,),
    load_context=if_a_cardholder,
    skills=CARD_SKILLS,
    product=CARDS.product,
    builds_on=(CARDS.name,),
)
