"""The folder of signed checkpoints: where each chain ended, kept outside the database."""

import os
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from django.conf import settings
from pydantic import AwareDatetime, BaseModel, ValidationError

from audit.hashing import GENESIS, digest
from audit.keys import trusted_keys
from audit.models import Event
from audit.signing import Unsound, canonical, opened, sign

FORMAT = "kestrel-checkpoint-1"
MAX_BYTES = 256 * 2**20
NAME = re.compile(r"([0-9]{9})\.json")
# The log notes each checkpoint in turn, or the newest could be removed without a trace.
CHECKPOINT_CHAIN = "checkpoints"
WRITTEN = "checkpoint.written"


class Restart(BaseModel):
    """Somebody accepted the log as it stood, although it contradicted the checkpoints."""

    by: str
    reason: str
    # For each such chain, the last event at which it still agreed with them.
    agreed_until: dict[str, int]
    faults: list[str]


class Checkpoint(BaseModel):
    number: int
    at: AwareDatetime
    previous: str
    # Otherwise it holds only the heads that have moved.
    full: bool
    heads: dict[str, tuple[int, str]]
    restart: Restart | None = None

    @cached_property
    def digest(self) -> str:
        return digest(canonical(self.model_dump(mode="json")))


@dataclass
class History:
    """What the sound checkpoints say, and what is wrong with the others."""

    # By chain and sequence, the hash that was signed.
    marks: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    faults: list[str] = field(default_factory=list)
    restarts: list[tuple[Checkpoint, Restart]] = field(default_factory=list)
    count: int = 0
    last: Checkpoint | None = None
    # Of any checkpoint known to have been written, sound or not.
    last_number: int = 0

    def add(self, checkpoint: Checkpoint) -> None:
        if restart := checkpoint.restart:
            self.restarts.append((checkpoint, restart))
            self.faults = [fault for fault in self.faults if fault not in restart.faults]
            for chain, agreed in restart.agreed_until.items():
                self.marks[chain] = {at: signed for at, signed in self.marks[chain].items() if at <= agreed}
        elif self.last and self.last.number + 1 == checkpoint.number and self.last.digest != checkpoint.previous:
            self.faults.append(f"Checkpoint {checkpoint.number} does not follow from the one before it.")
        for chain, (sequence, signed) in checkpoint.heads.items():
            self.marks[chain][sequence] = signed
        self.count, self.last = self.count + 1, checkpoint

    def expect(self, number: int) -> None:
        """Every checkpoint up to this one should have been seen by now."""
        first = self.last_number + 1
        if first <= number:
            which = f"Checkpoint {first} is" if first == number else f"Checkpoints {first} to {number} are"
            self.faults.append(f"{which} missing.")
            self.last_number = number

    def head(self, chain: str) -> tuple[int, str]:
        return max(self.marks.get(chain, {}).items(), default=(0, GENESIS))


def read_history(*, since_last_full: bool = False) -> History:
    """Call it before reading the chains: they only grow, so a checkpoint written meanwhile raises no false alarm."""
    noted, numbers = _last_noted(), _numbers()
    history, ahead = History(), dict[int, Checkpoint | str]()
    if since_last_full:
        for number in reversed(numbers):
            found = ahead[number] = _read(number)
            if isinstance(found, Checkpoint) and found.full:
                history.last_number = number - 1
                break
        numbers = sorted(ahead)
    for number in numbers:
        history.expect(number - 1)
        history.last_number = number
        found = ahead.get(number) or _read(number)
        if isinstance(found, str):
            history.faults.append(found)
        else:
            history.add(found)
    history.expect(noted)
    return history


def store(checkpoint: Checkpoint) -> bool:
    """Whole or not at all. False if another writer has taken its number."""
    folder: Path = settings.KESTREL_CHECKPOINTS
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=folder, prefix=".writing-") as draft:
        draft.write(sign(FORMAT, checkpoint.model_dump(mode="json"), settings.KESTREL_SIGNING_KEY))
        draft.flush()
        os.fchmod(draft.fileno(), 0o440)
        os.fsync(draft.fileno())
        try:
            # Unlike a rename, a link never replaces a file.
            os.link(draft.name, _path(checkpoint.number))
        except FileExistsError:
            return False
    listing = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(listing)
    finally:
        os.close(listing)
    return True


def _path(number: int) -> Path:
    return Path(settings.KESTREL_CHECKPOINTS, f"{number:09d}.json")


def _numbers() -> list[int]:
    try:
        names = os.listdir(settings.KESTREL_CHECKPOINTS)
    except FileNotFoundError:
        return []
    return sorted(int(found[1]) for name in names if (found := NAME.fullmatch(name)))


def _last_noted() -> int:
    # Two writers may note theirs out of order, so the very last event need not name the newest.
    notes = Event.objects.filter(chain=CHECKPOINT_CHAIN).order_by("-sequence").values_list("data", flat=True)[:10]
    numbers = (data.get("number") for data in notes if isinstance(data, dict))
    return max((number for number in numbers if isinstance(number, int)), default=0)


def _read(number: int) -> Checkpoint | str:
    """The checkpoint, or what is wrong with it."""
    path = _path(number)
    try:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            raise Unsound(f"is not a file of at most {MAX_BYTES // 2**20} MiB")
        checkpoint = Checkpoint.model_validate(opened(FORMAT, path.read_bytes(), trusted_keys()))
        if checkpoint.number != number:
            raise Unsound(f"is a copy of checkpoint {checkpoint.number}")
    except Unsound as fault:
        return f"Checkpoint {number} {fault}."
    except ValidationError:
        return f"Checkpoint {number} is signed, but does not hold what a checkpoint holds."
    except OSError as error:
        return f"Checkpoint {number} cannot be read: {error.strerror}."
    return checkpoint
