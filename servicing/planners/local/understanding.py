"""From a message to what it asks for. It has no side effects, and blocks, so it runs off the event loop."""

from dataclasses import dataclass, replace

from actions.consent import Consent
from servicing.agent.context import TurnContext
from servicing.planners.local.grammar import (
    asks_why,
    is_bare_why,
    is_filler,
    is_statement,
    is_unwanted,
    refuses,
    split_message,
)
from servicing.planners.local.memory import recent_asks
from servicing.planners.local.pending import late_answer, named_action, plain_answer, pressed
from servicing.planners.local.recogniser import Match, recogniser_for
from servicing.records import Json
from servicing.workflows.general.confirmation import consent_of
from servicing.workflows.general.intents import CANCEL, CONFIRM, LEAVE_IT, OFF_TOPIC, UNSURE
from servicing.workflows.intents import ACCOUNTS, AMOUNT, Ask, Said

MAX_ASKS = 4
# The scores at which a reading is worth offering, is taken, may stand beside another, may act, is sure.
LIKELY = 0.2
TAKEN = 0.32
BESIDE = 0.4
FIRM = 0.45
SURE = 0.7
# A statement beside a question is usually just its background.
FIRM_STATEMENT = 0.6
SURE_MARGIN = 0.5


@dataclass(frozen=True)
class Understanding:
    asks: list[Ask]
    sure: bool = False


@dataclass(frozen=True)
class Part:
    said: Said
    match: Match


def understand(turn: TurnContext) -> Understanding:
    if ask := pressed(turn) or plain_answer(turn):
        return Understanding([ask], sure=bool(turn.button or turn.awaited))
    return Reader(turn).read()


class Reader:
    def __init__(self, turn: TurnContext) -> None:
        self.turn = turn
        self.intents = turn.assistant.intents
        self.recogniser = recogniser_for(turn.assistant.skills)
        self.whole = self.part(turn.message)

    def part(self, text: str) -> Part:
        said = self.recogniser.hear(text)
        match = self.recogniser.match(said)
        if (why := self.intents[match.intent].why) and asks_why(said.words):
            match = Match(why, match.score, 0)
        return Part(said, match)

    def read(self) -> Understanding:
        turn, said = self.turn, self.whole.said
        if turn.awaited and consent_of(turn) is Consent.UNSURE and not self.asks_firmly(self.whole):
            return Understanding([Ask(CONFIRM)])
        if ask := named_action(turn, said):
            return Understanding([ask])
        follow_up = self.follow_up(only_details=True)
        if (ask := late_answer(turn, said)) and (turn.open_actions or not follow_up):
            return Understanding([ask])
        if asks := follow_up or self.explanation():
            return Understanding(asks)

        texts = split_message(turn.message)
        parts = [self.part(text) for text in texts] if len(texts) > 1 else [self.whole]
        if asks := self.requests(parts):
            return Understanding(asks, sure=len(parts) == 1 and self.is_simple(asks[0]))
        return Understanding(self.without_a_request(), sure=len(parts) == 1 and self.is_simple(None))

    def is_taken(self, match: Match) -> bool:
        return match.score >= (FIRM if self.intents[match.intent].acts else TAKEN)

    def is_request(self, part: Part) -> bool:
        return self.is_taken(part.match) and not self.intents[part.match.intent].aside

    def asks_firmly(self, part: Part) -> bool:
        return self.is_request(part) and part.match.score >= SURE and not is_filler(part.said.words)

    def is_simple(self, ask: Ask | None) -> bool:
        match = self.whole.match
        plain = (
            not self.turn.awaited
            and AMOUNT not in self.whole.said.words
            and (ask is None or ask.intent == match.intent)
        )
        return plain and self.intents[match.intent].simple and match.score >= SURE and match.margin >= SURE_MARGIN

    def gives_only_details(self, said: Said) -> bool:
        readings = (skills.read(self.turn, said, said) for skills in self.turn.assistant.skills)
        return any(slots.rest != said.words and is_filler(slots.rest) for slots in readings)

    def requests(self, parts: list[Part]) -> list[Ask]:
        """One ask for each intent that the message's parts hold, or else for the message as a whole."""
        found = [
            part
            for part in parts
            if self.is_request(part)
            and part.match.score >= (FIRM_STATEMENT if is_statement(part.said.text) else BESIDE)
            and not is_filler(part.said.words)
            and not self.gives_only_details(part.said)
        ]
        whole = self.whole
        if self.is_request(whole) and all(part.match.intent != whole.match.intent for part in found):
            # Cut off from the rest, a part can look like something that the message is not.
            found = [part for part in found if part.match.score > whole.match.score] or [whole]
        if not found and whole.match.score < FIRM:
            best = max(parts, key=lambda part: part.match.score * self.is_request(part))
            found = [best] if self.is_request(best) else []
        remarks = [] if whole in found else [part for part in parts if part not in found]
        found = [part for part in found if self.is_refused(part) or not is_unwanted(part.said.words)] or found

        asks = [self.refusal(part.match.intent) for part in found if self.is_refused(part)]
        wanted = [part for part in found if not self.is_refused(part)]
        for name in dict.fromkeys(part.match.intent for part in wanted):
            own = [part for part in wanted if part.match.intent == name]
            asks.append(self.ask(name, own, [part for part in parts if part in own or part in remarks] or own))
        # "I don't want to prepay 50,000, make it 20,000" is a change and needs no word about the refusal.
        asks = [ask for ask in asks if ask.intent != LEAVE_IT] or asks[:1]
        return asks[:MAX_ASKS]

    def is_refused(self, part: Part) -> bool:
        return any(refuses(each, self.intents[part.match.intent].deeds) for each in self.clauses(part))

    def clauses(self, part: Part) -> list[str]:
        if part is not self.whole:
            return [part.said.words]
        return [self.recogniser.hear(text).words for text in split_message(part.said.text)]

    def refusal(self, intent: str) -> Ask:
        wording = self.turn.assistant.action_wording
        match [action for action in self.turn.open_actions if wording[action.kind].intent == intent]:
            case []:
                return Ask(LEAVE_IT)
            case [action]:
                return Ask(CANCEL, {"action_id": str(action.id)})
            case _:
                return Ask(CANCEL)

    def ask(self, name: str, own: list[Part], around: list[Part]) -> Ask:
        said, whole = joined(own), self.whole.said
        read = self.turn.assistant.skills_of[name].read
        shared = only(read(self.turn, whole, whole).values, (ACCOUNTS,))
        slots = only(shared | read(self.turn, said, joined(around)).values, self.intents[name].takes)
        earlier = next((ask for asks in recent_asks(self.turn) for ask in asks if ask.intent == name), Ask(name))
        return Ask(name, only(earlier.slots, self.intents[name].keeps) | slots, said.text)

    def follow_up(self, *, only_details: bool) -> list[Ask]:
        """The latest asks that can use the details in this message, with those details changed."""
        said = self.whole.said
        for age, asks in enumerate(recent_asks(self.turn)):
            continued = []
            for ask in {ask.intent: self.faded(ask) if age else ask for ask in asks}.values():
                slots = self.turn.assistant.skills_of[ask.intent].read(self.turn, said, said)
                takes = self.intents[ask.intent].takes
                fits = slots.values and all(name in takes for name in slots.values) and slots.rest != said.words
                if fits and (is_filler(slots.rest) or not only_details):
                    continued.append(replace(ask, slots=ask.slots | slots.values))
            if continued or not only_details:
                return continued
        return []

    def faded(self, ask: Ask) -> Ask:
        """Once the talk has moved on, an earlier instruction is only a subject, unless its action is still open."""
        wording = self.turn.assistant.action_wording
        if any(wording[action.kind].intent == ask.intent for action in self.turn.open_actions):
            return ask
        return replace(ask, slots=only(ask.slots, (ACCOUNTS, *self.intents[ask.intent].keeps)))

    def explanation(self) -> list[Ask]:
        """The answer to a bare "Why?". Most answers give their reason, so they are given again."""
        asks = next(recent_asks(self.turn), []) if is_bare_why(self.turn.message) else []
        explained = (ask for ask in asks if self.intents[ask.intent].takes)
        return [replace(self.faded(ask), intent=self.intents[ask.intent].why or ask.intent) for ask in explained]

    def without_a_request(self) -> list[Ask]:
        match = self.whole.match
        if self.is_taken(match) and match.score >= FIRM:
            return [self.ask(match.intent, [self.whole], [self.whole])]
        if follow_up := self.follow_up(only_details=False):
            return follow_up
        likely = self.ask(match.intent, [self.whole], [self.whole])
        if self.is_taken(match) or (match.intent == OFF_TOPIC and match.score >= LIKELY):
            return [likely]
        if match.score >= LIKELY and self.intents[match.intent].guess and not self.is_refused(self.whole):
            return [Ask(UNSURE, {"intent": likely.intent, "slots": likely.slots}, likely.text)]
        return [Ask(UNSURE)]


def joined(parts: list[Part]) -> Said:
    return Said(" ".join(part.said.text for part in parts), " ".join(part.said.words for part in parts))


def only(slots: Json, names: tuple[str, ...]) -> Json:
    return {name: value for name, value in slots.items() if name in names}
