"""How often the local planner understands a first message: `uv run python benchmarks/understanding.py`.

`--hindi` reads the Hindi and Hinglish messages, and `--misses` lists what was missed.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import django
from django.core.management import call_command
from django.utils import timezone

MESSAGES = Path(__file__).with_name("understanding_hindi.txt" if "--hindi" in sys.argv else "understanding.txt")
CUSTOMER = "C-1001"
REFUSALS = {"off_topic", "unsure"}


async def measure(model: str) -> None:
    from servicing.agent.turn import open_conversation, take_turn
    from servicing.planners.local.recogniser import read_examples
    from servicing.planners.local.understanding import understand
    from servicing.records import Outcome

    tally: Counter[str] = Counter()
    times = []

    class Marker:
        """Takes the planner's place in a turn, to see what it would understand there."""

        def __init__(self, wanted: set[str]) -> None:
            self.wanted = wanted

        async def answer(self, turn, reply):
            began = time.perf_counter()
            reading = understand(turn)
            times.append(time.perf_counter() - began)
            found = {ask.intent for ask in reading.asks}
            if self.wanted <= REFUSALS:
                mark = "off-topic turned away" if found <= REFUSALS else "off-topic answered"
            else:
                mark = "right" if found == self.wanted else "asked or declined" if found <= REFUSALS else "wrong"
            missed = mark not in ("right", "off-topic turned away")
            tally.update([mark, *(["sure and wrong" if missed else "sure and right"] if reading.sure else [])])
            if missed and "--misses" in sys.argv:
                print(f"  {turn.message!r}: {' '.join(found)}, not {' '.join(self.wanted)}")
            return Outcome.ANSWERED

    for heading, messages in read_examples([MESSAGES]).items():
        for message in messages:
            conversation = await open_conversation(CUSTOMER, "terminal", timezone.now())
            await take_turn(conversation, message, timezone.now(), planner=Marker(set(heading.split())))
    print(f"{model}: {dict(sorted(tally.items()))}")
    print(f"  first message {times[0]:.1f} s, then a median of {statistics.median(times) * 1000:.1f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="kestrel.settings", KESTREL_HOME=home, KESTREL_FAULTS="off")
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("load_demo")
        asyncio.run(measure("With the model"))
        with patch("servicing.planners.local.recogniser.load_encoder", return_value=None):
            asyncio.run(measure("Spelling alone"))


if __name__ == "__main__":
    main()
