"""The steps behind a request about people and paperwork: a person, a complaint, a request's status."""

import re
from collections.abc import Callable, Sequence

from finance.words.folding import fold, word_set
from servicing.agent.context import TurnContext
from servicing.agent.dispatch import Request
from servicing.agent.escalation import HAND_OFF, hand_off_in
from servicing.models import Reason
from servicing.workflows.intents import Ask, Step

REFERENCE = re.compile(r"\b(?:SR|BD|CD)(?:-\w{4,20}| ?(?=[a-z]*\d)[a-z\d]{8})\b", re.IGNORECASE)
CALLS_OFF = re.compile(r"\b(?:never ?mind|cancel|forget|changed my mind|rehne do)\b", re.IGNORECASE)
# They ask for a complaint without saying what it is about.
ASKING = word_set(
    """a about against am an and can complain complaining complaint could d do file for formal formally go grievance
    have hello help hi how i id in is issue it just let like lodge log m make may me my need new now official
    officially ok on one open please put raise register report sir so something start submit that the this to today
    want wanna where will wish with would write written yes you your
    darj ek hai kar karein karna karni karo main mujhe shikayat एक है करनी करना करो दर्ज मुझे शिकायत"""
)


def handing_over(reason: Reason) -> Callable[[TurnContext, Ask], Sequence[Step]]:
    return lambda turn, ask: [Request(HAND_OFF, {"reason": ask.slots.get("reason", reason.value)})]


def stops_waiting(turn: TurnContext, ask: Ask) -> bool:
    """A plain no after a hand-off only declines the assistant's help, so it keeps their place."""
    if ask.slots.get("refused") == "person":
        return any(map(hand_off_in, turn.history))
    return bool(turn.history and hand_off_in(turn.history[-1]) and CALLS_OFF.search(turn.message))


def complain(turn: TurnContext, ask: Ask) -> Sequence[Step]:
    told = ask.slots.get("dictated") or not ASKING.issuperset(re.findall(r"[\w\u0900-\u0963]+", fold(ask.text)))
    places = {past.message: "previous_message" for past in turn.history[-1:]} | {turn.message: "this_message"}
    return [Request("prepare_complaint", {"said_in": places.get(ask.text, "not_yet") if told else "not_yet"})]


def look_up(turn: TurnContext, ask: Ask) -> Sequence[Step]:
    named = REFERENCE.findall(ask.text)
    return [Request("get_service_requests", {"reference": named[0]} if len(named) == 1 else {})]
