"""Which product a question is about, when its words would fit more than one: "What is my balance?"."""

from finance.words.folding import word_set
from servicing.agent.context import TurnContext
from servicing.planners.local.grammar import is_filler
from servicing.planners.local.memory import recent_asks
from servicing.workflows.general.intents import WHICH_PRODUCT
from servicing.workflows.manifest import Product, Workflow

# "Dispute it" is about whatever was last discussed.
PRONOUNS = word_set("it this that")
QUESTIONS = word_set("what how kya क्या")
BOTH = word_set("both each dono दोनों")


def intents_meant(turn: TurnContext, name: str, part: str, message: str) -> list[str]:
    """The intent that was recognised, its twin in another workflow, or both. The words are as in `Said.words`."""
    intents = turn.assistant.intents
    meant = among_twins(turn, name, part, message)
    # A doubt about a charge is no request to dispute some other product's, so that takes the deed's own word.
    unasked = name not in meant and word_set(intents[meant[0]].deeds).isdisjoint(message.split())
    if unasked and (instead := intents[name].tentatively):
        return among_twins(turn, instead, part, message)
    return meant


def twins_of(turn: TurnContext, name: str) -> list[str]:
    intents = turn.assistant.intents
    twins = [twin for twin in intents[name].twins if twin in intents][:1]
    return list(dict.fromkeys(twins + [other.name for other in intents.values() if name in other.twins][:1]))


def picked(turn: TurnContext, name: str, words: str) -> list[str]:
    """The intent or its twin, when the words do no more than answer the question of which product."""
    workflows = {each: workflow_of(turn, each) for each in (name, *twins_of(turn, name))}
    if not QUESTIONS.isdisjoint(words.split()):
        return []
    rest = (word for word in words.split() if not any(is_named(each, word) for each in workflows.values()))
    if not is_filler(" ".join(set(rest) - BOTH - word_set(turn.assistant.intents[name].ambiguous))):
        return []
    return [each for each, workflow in workflows.items() if BOTH & set(words.split()) or is_named(workflow, words)]


def among_twins(turn: TurnContext, name: str, part: str, message: str) -> list[str]:
    twins = twins_of(turn, name)
    if not twins:
        return [name]
    workflows = {each: workflow_of(turn, each) for each in (name, *twins)}
    for words in (part, message):
        if named := [each for each, workflow in workflows.items() if is_named(workflow, words)]:
            return named if len(named) == 1 or means_either(turn, named) else [name]
    held = [each for each, workflow in workflows.items() if workflow.held]
    is_either = means_either(turn, held)
    is_ambiguous = not word_set(turn.assistant.intents[name].ambiguous).isdisjoint(part.split())
    if len(held) < 2 or not (is_either or is_ambiguous or PRONOUNS.intersection(part.split()[-1:])):
        return held[:1] or [name]
    # A product whose system is slow or down must not hold up the answer about another.
    loaded = {workflow.product for workflow in turn.assistant.workflows if workflow.name in turn.at_hand}
    at_hand = [each for each in held if workflows[each].product in loaded] or [name]
    discussed = under_discussion(turn)
    meant = [each for each in at_hand if workflows[each].product in discussed] or at_hand
    if is_ambiguous and len(meant) > 1:
        return [WHICH_PRODUCT]
    return meant if is_either else meant[:1]


def under_discussion(turn: TurnContext) -> set[Product]:
    """The products of the latest turn that was about any."""
    for asks in recent_asks(turn):
        if products := {product for ask in asks if (product := workflow_of(turn, ask.intent).product)}:
            return products
    return set()


def workflow_of(turn: TurnContext, intent: str) -> Workflow:
    return next(each for each in turn.assistant.workflows if each.skills is turn.assistant.skills_of[intent])


def is_named(workflow: Workflow, words: str) -> bool:
    return bool(workflow.product and word_set(workflow.product.words).intersection(words.split()))


def means_either(turn: TurnContext, intents: list[str]) -> bool:
    return any(turn.assistant.intents[name].means_either for name in intents)
