"""What-if loans, for any customer and for visitors to the public page."""

from datetime import date

from integrations.gateway import CustomerSystems
from servicing.agent.tools import ToolResult
from servicing.workflows.calculator.intents import SKILLS
from servicing.workflows.calculator.roles import ROLES
from servicing.workflows.calculator.tools import calculate_loan
from servicing.workflows.manifest import Workflow


async def load_context(systems: CustomerSystems, today: date) -> list[tuple[str, ToolResult]]:
    return []


CALCULATOR = Workflow(
    name="calculator",
    persona="You also work out loans that they are only thinking about.",
    rules=(
        "Use calculate_loan for a loan that the customer supposes, and for each follow-up to one. Their own EMI is in "
        "the context, and a what-if about paying early is a prepayment.",
        "A scenario's facts follow its name. Say what an EMI would be, with that scenario's rate, tenure or amount in "
        "the same sentence. A tenure's value has its own unit. It is an illustration, never an offer.",
        "When calculate_loan gives ask_about, ask for that and assume nothing. Mention whatever is under not_applied, "
        "that only three scenarios are shown if more were asked for, and whether interest before the EMIs is added to "
        "the loan or paid monthly.",
        "A general question about borrowing, such as what APR means, is in scope: answer briefly, with no figures.",
    ),
    tools=(calculate_loan,),
    roles=ROLES,
    actions=(),
    load_context=load_context,
    skills=SKILLS,
)
