"""Every workflow, in the order in which its tools and rules are shown to a model."""

from servicing.workflows.calculator.manifest import CALCULATOR
from servicing.workflows.cards.manifest import CARDS
from servicing.workflows.documents.manifest import DOCUMENTS
from servicing.workflows.general.manifest import GENERAL
from servicing.workflows.loans.manifest import LOANS

WORKFLOWS = (GENERAL, LOANS, CARDS, DOCUMENTS, CALCULATOR)
