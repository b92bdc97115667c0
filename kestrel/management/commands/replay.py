"""Recomputes a stored turn, and compares it with what the customer saw."""

import json
from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from servicing.models import Turn
from servicing.replay.replaying import note_replay, replay
from servicing.replay.report import Replay

DIFFERS, BAD_INPUT = 1, 2


class Command(BaseCommand):
    help = "Recomputes a turn's figures from its stored inputs and its policy version. Exits 0 only if they match."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("turn_id", metavar="TURN_ID", help="From the turn's page in the admin, or `ask --json`.")
        parser.add_argument("--json", action="store_true", dest="as_json", help="Print the result as JSON.")

    def handle(self, *args: Any, turn_id: str, as_json: bool, **options: Any) -> None:
        try:
            row = Turn.objects.get(id=UUID(turn_id.strip()))
        except ValueError:
            raise CommandError(f"{turn_id[:80]!r} is not a turn's id, which is a UUID.", returncode=BAD_INPUT) from None
        except Turn.DoesNotExist:
            raise CommandError(f"There is no turn {turn_id.strip()}.", returncode=BAD_INPUT) from None
        found = replay(row)
        note_replay(row, found, "command line", timezone.now())
        self.stdout.write(json.dumps(found.as_json(), ensure_ascii=False, indent=2) if as_json else as_text(found))
        if not found.matches:
            raise CommandError(found.summary, returncode=DIFFERS)


def as_text(found: Replay) -> str:
    lines = [f"Turn {found.number}, of {found.business_date}, under policy version {found.policy_version}"]
    for topic, checks in found.by_topic():
        lines += ["", topic.label]
        for check in checks:
            line = f"same     {check.name}: {check.now}" if check.same else f"DIFFERS  {check}"
            lines.append(f"  {line} [{check.basis.label}]")
    lines += ["", *found.limits, found.summary]
    # Stored text, such as a merchant's name, must not drive the terminal.
    return "\n".join("".join(letter if letter.isprintable() else " " for letter in line) for line in lines)
