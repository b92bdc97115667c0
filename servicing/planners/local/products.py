"""Which product a question is about, when its words would fit more than one: "What is my balance?"."""

from finance.words.folding import word_set
from servicing.agent.context import TurnContext
from servicing.planners.local.memory import recent_asks
from servicing.workflows.manifest import Workflow

# "Dispute it" is about whatever was last discussed.
PRONOUNS = word_set("it this that")


def intents_meant(turn: TurnContext, name: str, part: str, message: str) -> list[str]:
    """The intent that was recognised, its twin in another workflow, or both. The words are as in `Said.words`."""
    intents = turn.assistant.intents
    twins = [twin for twin in intents[name].twins if twin in intents][:1]
    twins += [other.name for other in intents.values() if name in other.twins][:1]
    if not twins:
        return [name]
    workflows = {each: workflow_of(turn, each) for each in (name, *twins)}
    for words in (part, message):
        if named := [each for each, workflow in workflows.items() if is_named(workflow, words)]:
            return named if len(named) == 1 or means_either(turn, named) else [name]
    held = [each for each, workflow in workflows.items() if workflow.held]
    is_either = means_either(turn, held)
    if len(held) < 2 or not (is_either or PRONOUNS.intersection(part.split()[-1:])):
        return held[:1] or [name]
    # A product whose system is slow or down must not hold up the answer about another.
    at_hand = [each for each in held if workflows[each].name in turn.at_hand] or [name]
    discussed = under_discussion(turn)
    meant = [each for each in at_hand if workflows[each].name in discussed] or at_hand
    return meant if is_either else meant[:1]


def under_discussion(turn: TurnContext) -> set[str]:
    """The workflows of the latest turn that was about any product."""
    for asks in recent_asks(turn):
        if names := {workflow.name for ask in asks if (workflow := workflow_of(turn, ask.intent)).product}:
            return names
    return set()


def workflow_of(turn: TurnContext, intent: str) -> Workflow:
    return next(each for each in turn.assistant.workflows if each.skills is turn.assistant.skills_of[intent])


def is_named(workflow: Workflow, words: str) -> bool:
    return bool(workflow.product and word_set(workflow.product.words).intersection(words.split()))


def means_either(turn: TurnContext, intents: list[str]) -> bool:
    return any(turn.assistant.intents[name].means_either for name in intents)
