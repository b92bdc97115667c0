from datetime import datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from audit.checkpoints import CHECKPOINT_CHAIN, History, read_history
from audit.verification import verify_chains


class Command(BaseCommand):
    help = "Checks the audit log's chains and checkpoints, and names the first bad event of each broken chain."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            history = read_history()
        except OSError as error:
            raise CommandError(f"The folder of checkpoints cannot be read: {error}") from None
        chains = events = broken = newer = 0
        for report in verify_chains(history.marks):
            chains += 1
            events += report.sound_events
            if bad := report.first_break:
                broken += 1
                self.stdout.write(f"{report.chain!r} breaks {bad.place}: {bad.reason}.")
            # A checkpoint's own note always comes after it.
            elif report.chain != CHECKPOINT_CHAIN:
                newer += report.sound_events - history.head(report.chain)[0]
        if not broken:
            self.stdout.write(f"Every chain is whole. Chains: {chains:,}. Events: {events:,}.")
        self.describe(history, newer)
        if broken:
            raise CommandError(f"The audit log has been altered. Broken chains: {broken:,} of {chains:,}.")
        if history.faults:
            raise CommandError("The checkpoints are not all sound, so the log cannot be vouched for.")

    def describe(self, history: History, newer: int) -> None:
        for fault in history.faults:
            self.stdout.write(fault)
        for checkpoint, restart in history.restarts:
            self.stdout.write(
                f"At checkpoint {checkpoint.number}, on {moment(checkpoint.at)}, {restart.by} accepted the log as it "
                f"stood: {restart.reason!r}. Chains that had lost or changed events: {len(restart.agreed_until):,}. "
                f"Faults in earlier checkpoints: {len(restart.faults):,}."
            )
        if history.last:
            self.stdout.write(
                f"Sound checkpoints: {history.count:,}, the last on {moment(history.last.at)}. "
                f"Events newer than it, which no signature covers yet: {newer:,}."
            )
        elif not history.faults:
            self.stdout.write("There is no checkpoint yet, so a removed tail or a rewritten chain would not show.")


def moment(at: datetime) -> str:
    return f"{timezone.localtime(at):%Y-%m-%d %H:%M %Z}"
