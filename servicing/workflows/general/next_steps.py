"""What to do next, across all of a customer's products. The portal's panel and the chat show the same result."""

from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from integrations.contracts.errors import System
from integrations.gateway import CustomerSystems
from policybook.parameters import Policy
from servicing.agent.context import TurnContext
from servicing.agent.tools import Arguments, ToolResult, tool
from servicing.records import Outcome, Result
from servicing.roles import Kind, Role
from servicing.workflows.drafts import PLACEHOLDER, records
from servicing.workflows.intents import Answer, Ask
from servicing.workflows.manifest import Assistant
from servicing.workflows.next_steps import NextStep, Rank, ranked_steps

MAX_STEPS = 5

STEP_TITLE = Role("next_step.title", Kind.TEXT, "Next step")
STEP_ACCOUNT = Role("next_step.account", Kind.REFERENCE, "Account", names_account=True)
STEP_ROLES = (STEP_TITLE, STEP_ACCOUNT)


async def next_steps(
    assistant: Assistant, systems: CustomerSystems, policy: Policy, today: date, patience_s: float | None = None
) -> ToolResult:
    finders = (find for workflow in assistant.workflows for find in workflow.next_steps)
    ranked = await ranked_steps(finders, systems, policy, today, patience_s)
    steps = ranked.steps[:MAX_STEPS]
    return ToolResult(
        System.POLICY,
        clauses=list({clause.id: clause for step in steps for clause in step.found.clauses}.values()),
        details={"most_urgent_first": [step.rank.name.lower() for step in steps], "incomplete": ranked.incomplete},
        card="next_steps" if steps else None,
        data={
            "steps": [
                {
                    "sentence": step.sentence,
                    "button": step.button,
                    "message": step.message,
                    "urgent": step.rank is Rank.OVERDUE,
                }
                for step in steps
            ]
        },
        parts=[stated(step) for step in steps],
    )


def stated(step: NextStep) -> ToolResult:
    """The step's title and account, and the facts that its sentence states."""
    named = PLACEHOLDER.findall(step.sentence)
    facts = [reading for reading in step.found.facts if reading[0].name in named]
    return replace(step.found, facts=[(STEP_TITLE, step.title), (STEP_ACCOUNT, step.found.subject), *facts])


@tool("Checking your accounts")
async def get_next_steps(turn: TurnContext, args: Arguments) -> ToolResult:
    """What needs the customer's attention across their accounts, ranked by the lender's rules. Keep its order."""
    return await next_steps(turn.assistant, turn.systems, await turn.policy(), turn.today)


def word_next_steps(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    steps = result.data["steps"]
    assert isinstance(steps, list)
    sentences = [_("Here is what I would look at, most urgent first.")] if len(steps) > 1 else []
    for say, step in zip(records(result, STEP_TITLE), steps, strict=True):
        assert isinstance(step, dict)
        say.add(_("{next_step.title} ({next_step.account})."))
        say.add(str(step["sentence"]))
        sentences += say.sentences
    if result.details["incomplete"]:
        sentences.append(_("One of our systems isn't answering, so I couldn't check everything."))
        return Answer(sentences, Outcome.ANSWERED if steps else Outcome.UNAVAILABLE)
    return Answer(sentences or [_("Nothing needs your attention at the moment.")])
