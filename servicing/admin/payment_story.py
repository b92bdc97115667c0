"""A payment's evidence, arranged for someone who has a dispute to settle."""

from collections import defaultdict
from dataclasses import dataclass, field
from uuid import UUID

from servicing.agent.transcript import as_record
from servicing.models import Observation, PaymentAttempt, ReadBack, Resolution, Slot, Turn
from servicing.redaction.text import shortened

SECRET_SLOTS = (Slot.ACCOUNT, Slot.UPI)
# How far past its last step an unconfirmed attempt is followed, to show what the customer said to the read-back.
TURNS_AFTER = 1


@dataclass(frozen=True)
class HeardRow:
    slot: str
    position: int
    words: str
    value: str
    how: str
    corrects: int | None
    corrected_by: int | None
    # A planner passed words that the customer never wrote.
    unsaid: bool


@dataclass(frozen=True)
class ResolvedRow:
    slot: str
    position: int
    candidates: list[str]
    choice: str
    why: str


@dataclass(frozen=True)
class ReadBackRow:
    row: ReadBack
    # Each line of the card: its label, its value, and what the read-back before had there if it differs.
    lines: list[tuple[str, str, str | None]]
    # The customer's yes answered this one, and no earlier showing of the same action.
    confirmed: bool


@dataclass
class Scene:
    turn: Turn
    heard: list[HeardRow] = field(default_factory=list)
    resolved: list[ResolvedRow] = field(default_factory=list)
    read_backs: list[ReadBackRow] = field(default_factory=list)

    @property
    def reply(self) -> str:
        return as_record(self.turn).text


@dataclass(frozen=True)
class Story:
    scenes: list[Scene]
    # For each slot, everything heard and the last resolution.
    slots: list[tuple[str, list[HeardRow], ResolvedRow | None]]
    read_backs: list[ReadBackRow]
    has_secrets: bool

    @property
    def confirmed(self) -> ReadBackRow | None:
        return next((read_back for read_back in self.read_backs if read_back.confirmed), None)


def story_of(attempt: PaymentAttempt, *, reveal: bool) -> Story:
    turns = attempt.conversation.turns.defer("inputs")
    scenes = {turn.id: Scene(turn) for turn in turns.order_by("number")}
    observations, read_backs = list(attempt.observations.all()), read_back_rows(attempt)
    positions = {row.id: row.position for row in observations}
    correctors = {row.corrects_id: row.position for row in observations}
    heard: dict[str, list[HeardRow]] = defaultdict(list)
    resolved: dict[str, ResolvedRow] = {}
    for row in observations:
        links = positions.get(row.corrects_id or 0), correctors.get(row.id)
        heard[row.slot].append(heard_row(row, *links, scenes, reveal=reveal))
        scenes[row.turn_id].heard.append(heard[row.slot][-1])
    for resolution in attempt.resolutions.all():
        resolved[resolution.slot] = resolved_row(resolution, reveal=reveal)
        scenes[resolution.turn_id].resolved.append(resolved[resolution.slot])
    for read_back in read_backs:
        scenes[read_back.row.turn_id].read_backs.append(read_back)
    slots = [(slot.label, heard[slot], resolved.get(slot)) for slot in Slot if heard[slot] or slot in resolved]
    has_secrets = any(row.slot in SECRET_SLOTS or shortened(row.words) != row.words for row in observations)
    return Story(in_play(scenes, read_backs), slots, read_backs, has_secrets)


def in_play(scenes: dict[UUID, Scene], read_backs: list[ReadBackRow]) -> list[Scene]:
    """With the turns in between, since a question or a "do it tomorrow" is evidence too."""
    numbers = [scene.turn.number for scene in scenes.values() if scene.heard or scene.resolved or scene.read_backs]
    if not numbers:
        return []
    consents = (each.row.action.confirmed_in for each in read_backs if each.confirmed)
    last = max((scenes[id].turn.number for id in consents if id in scenes), default=max(numbers) + TURNS_AFTER)
    return [scene for scene in scenes.values() if min(numbers) <= scene.turn.number <= max(last, *numbers)]


def is_unsaid(row: Observation, scenes: dict[UUID, Scene]) -> bool:
    """Only for amounts and names: the transcript does not hold an identifier as it was said."""
    if row.slot not in (Slot.AMOUNT, Slot.PAYEE) or shortened(row.words) != row.words:
        return False
    number = scenes[row.turn_id].turn.number
    said = " ".join(scene.turn.message for scene in scenes.values() if scene.turn.number <= number).casefold()
    return not all(word in said for word in row.words.casefold().split())


def heard_row(
    row: Observation, corrects: int | None, corrected_by: int | None, scenes: dict[UUID, Scene], *, reveal: bool
) -> HeardRow:
    texts = row.words, row.value, row.how
    if not reveal and row.slot in SECRET_SLOTS:
        # The transcript is masked already, so words that it holds give nothing more away.
        words = row.words if row.words in scenes[row.turn_id].turn.message else ""
        texts = words, ending(row.value), "" if row.value else row.how.rpartition(". ")[2]
    elif not reveal:
        texts = shortened(row.words), shortened(row.value), shortened(row.how)
    return HeardRow(row.get_slot_display(), row.position, *texts, corrects, corrected_by, is_unsaid(row, scenes))


def ending(value: str) -> str:
    name, at, handle = value.partition("@")
    return value and (f"{name[:1]}•••@{handle}" if at else f"•••{value[4:][-4:]}")


def resolved_row(row: Resolution, *, reveal: bool) -> ResolvedRow:
    candidates, choice, why = (text if reveal else shortened(text) for text in (row.candidates, row.choice, row.why))
    return ResolvedRow(row.get_slot_display(), row.position, candidates.splitlines(), choice, why)


def read_back_rows(attempt: PaymentAttempt) -> list[ReadBackRow]:
    stored = list(attempt.readbacks.select_related("action"))
    answered = {row.action_id: row.number for row in stored if row.action.confirmed_in not in (None, row.turn_id)}
    rows: list[ReadBackRow] = []
    before: dict[str, str] = {}
    for row in stored:
        card = [line.partition(": ")[::2] for line in row.card.splitlines()]
        lines = [(label, text, None if before.get(label) == text else before.get(label)) for label, text in card]
        rows.append(ReadBackRow(row, lines, answered.get(row.action_id) == row.number))
        before = dict(card)
    return rows
