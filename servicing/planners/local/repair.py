"""Putting a conversation back on its feet: saying something again, going back, and correcting the account."""

import re
from collections.abc import Sequence
from dataclasses import replace

from servicing.agent.context import TurnContext
from servicing.agent.escalation import HAND_OFF, hand_off_in
from servicing.planners.local.memory import OpenQuestion, asks_of, open_question
from servicing.records import Outcome
from servicing.workflows.general.intents import CANCEL, CONFIRM, LEAVE_IT, REPEAT, RESUME, UNSURE
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Said

CORRECTING = re.compile(
    r"^(?:no|not|nope|nahi|नहीं|sorry|oops|wait|actually)(?!\S)|\b(?:meant|mean|instead|wrong|not)\b"
)
ENDS_A_REQUEST = (CANCEL, CONFIRM, LEAVE_IT, "goodbye")


def repaired(turn: TurnContext, asks: list[Ask]) -> list[Ask]:
    """With nothing to say again or to go back to, the ask stays, and its own answer says so."""
    if asks[0].intent == REPEAT:
        return again(turn) or asks
    if asks[0].intent == RESUME:
        question = open_question(turn)
        return [Ask(CONFIRM)] if turn.open_actions else list(question.asks) if question else asks
    return asks


def again(turn: TurnContext) -> list[Ask]:
    """The last reply is worked out afresh, since its facts have gone. An action is only reported, never made again."""
    if not turn.history:
        return []
    last = turn.history[-1]
    if handed := hand_off_in(last):
        # The memory is empty once a person has joined, and to ask again would then start a new hand-off.
        return [Ask("person", {"reason": handed.details["reason"]})] if last.memory.get(HAND_OFF) else []
    asks = asks_of(turn, last)
    about = [str(call.details["action_id"]) for call in last.calls if "action_id" in call.details]
    if not about:
        return [ask for ask in asks if ask.intent not in (CANCEL, CONFIRM)]
    deeds = {CONFIRM, *(wording.intent for wording in turn.assistant.action_wording.values())}
    reads = [ask for ask in asks if not turn.assistant.intents[ask.intent].acts and ask.intent not in deeds]
    return [*reads, Ask(CONFIRM, {"action_id": about[-1]})]


def corrected(turn: TurnContext, said: Said, asks: list[Ask]) -> list[Ask]:
    """After "no, the other loan", the preview for the wrong one must not stay open beside the right one."""
    wording = turn.assistant.action_wording
    wrong = [
        action
        for action in turn.open_actions
        for ask in asks
        if wording[action.kind].intent == ask.intent
        and isinstance(meant := ask.slots.get(ACCOUNTS), list)
        and meant
        and action.subject not in meant
        and str(action.id) in turn.awaited
    ]
    return [*(Ask(CANCEL, {"action_id": str(a.id)}) for a in wrong if CORRECTING.search(said.words)), *asks]


def left_open(
    turn: TurnContext, asks: Sequence[Ask], answers: Sequence[Answer], *, ends_on_an_offer: bool
) -> tuple[OpenQuestion | None, bool]:
    """The question that is open after this reply, and whether the reply should put it again."""
    if turn.awaiting or turn.changed_actions:
        return None, False
    unfinished = [ask for ask in asks if turn.assistant.intents[ask.intent].takes]
    questions = [answer.sentences[-1] for answer in answers if answer.outcome is Outcome.ASKED and answer.sentences]
    # A fact's id lasts for one turn, so a question that holds one cannot be put again.
    if unfinished and not ends_on_an_offer and (plain := [q for q in questions if re.fullmatch(r"[^{\[]+\?", q)]):
        return OpenQuestion(unfinished, plain[-1]), False
    earlier = open_question(turn)
    if earlier is None or {ask.intent for ask in asks} & {*ENDS_A_REQUEST, *(ask.intent for ask in earlier.asks)}:
        return None, False
    if asks and asks[0].intent == UNSURE:
        return replace(earlier, just_put=earlier.just_put and not ends_on_an_offer), False
    # Once is a reminder, and twice would be nagging.
    put_again = not (earlier.reminded or ends_on_an_offer or questions)
    return replace(earlier, just_put=put_again, reminded=earlier.reminded or put_again), put_again
