"""Loan servicing, for any customer who has a loan."""

import asyncio
from datetime import date

from integrations.contracts.errors import System
from integrations.gateway import CustomerSystems
from servicing.agent.tools import ToolResult
from servicing.workflows.loans import roles
from servicing.workflows.loans.details import get_loan_details, get_schedule, loan_summary
from servicing.workflows.loans.emi_change import explain_emi_change
from servicing.workflows.loans.foreclosure import quote_foreclosure
from servicing.workflows.loans.history import get_payment_history, payment_facts
from servicing.workflows.loans.intents import SKILLS
from servicing.workflows.loans.prepayment import PART_PREPAYMENT, prepare_prepayment, simulate_prepayment
from servicing.workflows.manifest import Workflow
from servicing.workflows.promptly import promptly


async def load_context(systems: CustomerSystems, today: date) -> list[tuple[str, ToolResult]] | None:
    loans, payments = await asyncio.gather(systems.loans(), promptly(systems.payments()))
    context = [("loan", loan_summary(loan, today)) for loan in loans]
    if payments is not None:
        context += [
            ("recent_payments", ToolResult(System.PAYMENTS, payment_facts(loan, payments), loan.loan_id))
            for loan in loans
            if loan.reconciled
        ]
    return context or None


LOANS = Workflow(
    name="loans",
    persona="You help this borrower to understand their loans and to make part-prepayments.",
    rules=(
        "The context has each loan's EMI, balance, rate and dates, so a question about those needs no tool.",
        "If the customer has several loans and has not said which, ask.",
        "A what-if is a simulation. Prepare a prepayment only when the customer asks to make one.",
        "When the rules refuse something, cite the clause and give the alternative that the tool returned.",
        "For a loan that is not reconciled, state the lender's figures, work nothing out, and offer a person.",
    ),
    tools=(
        get_loan_details,
        get_schedule,
        explain_emi_change,
        get_payment_history,
        simulate_prepayment,
        prepare_prepayment,
        quote_foreclosure,
    ),
    roles=roles.ROLES,
    actions=(PART_PREPAYMENT,),
    load_context=load_context,
    skills=SKILLS,
)
