"""Every workflow, in the order in which its tools and rules are shown to a model."""

from servicing.workflows.bills.manifest import CARD_BILLS, EMI_BILLS
from servicing.workflows.calculator.manifest import CALCULATOR
from servicing.workflows.cards.manifest import CARDS
from servicing.workflows.documents.manifest import DOCUMENTS
from servicing.workflows.general.manifest import GENERAL
from servicing.workflows.loans.manifest import LOANS
from servicing.workflows.payments.manifest import PAYMENTS

WORKFLOWS = (GENERAL, LOANS, CARDS, EMI_BILLS, CARD_BILLS, PAYMENTS, DOCUMENTS, CALCULATOR)
TOOL_NAMES = frozenset(tool.name for workflow in WORKFLOWS for tool in workflow.tools)


def recorded_name(tool: str) -> str:
    """For a record that outlives the customer's words: a model may make up a tool's name from them."""
    return tool if tool in TOOL_NAMES else "unknown"
