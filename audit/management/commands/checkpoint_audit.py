from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from audit.checkpointing import Refused, accept_log, write_checkpoint


class Command(BaseCommand):
    help = "Signs where each chain of the audit log ends, in a file outside the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--accept", metavar="REASON", help="after a restore from backup: go on from the log as it now stands"
        )
        parser.add_argument("--by", metavar="NAME", help="who decided to accept it")

    def handle(self, *args: Any, accept: str | None, by: str | None, **options: Any) -> None:
        if (accept is None) != (by is None):
            raise CommandError("--accept and --by go together.")
        try:
            if accept is None or by is None:
                self.sign()
            else:
                number = accept_log(by, accept, timezone.now()).number
                self.stdout.write(f"Checkpoint {number} accepts the log as it stands. verify_audit will always say so.")
        except Refused as refusal:
            raise CommandError(refusal) from None
        except OSError as error:
            raise CommandError(f"The folder of checkpoints cannot be used: {error}") from None

    def sign(self) -> None:
        signing = write_checkpoint(timezone.now())
        if written := signing.checkpoint:
            self.stdout.write(f"Wrote checkpoint {written.number}. Chain heads in it: {len(written.heads):,}.")
        else:
            self.stdout.write("There is nothing new to sign.")
        if left_out := signing.left_out:
            raise CommandError(
                f"Chains left out, because they are broken or contradict a checkpoint: {len(left_out):,}, "
                f"such as {left_out[0]!r}. Run verify_audit."
            )
