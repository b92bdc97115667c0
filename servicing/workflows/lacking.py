"""What is left of a workflow for a customer who does not have its product: the means to say so."""

from dataclasses import replace
from functools import cache

from servicing.records import Outcome
from servicing.workflows.intents import Answer, Skills
from servicing.workflows.manifest import Product, Workflow


@cache
def without_product(workflow: Workflow, product: Product) -> Workflow:
    """It has no tools, roles or actions. It keeps the examples, so that a question about the product is recognised."""
    intents = tuple(
        replace(
            intent,
            plan=lambda turn, ask: [Answer([product.lacking()], Outcome.DECLINED)],
            guess=None,
            takes=(),
            meanwhile=None,
        )
        for intent in workflow.skills.intents
    )
    skills = Skills(intents, workflow.skills.examples, workflow.skills.synonyms, {}, {}, {}, can_do=str)
    rule = f"The customer has no {product.name} with us. If they ask about one, say so plainly."
    return Workflow(workflow.name, "", (rule,), (), (), (), workflow.load_context, skills, product=product, held=False)
