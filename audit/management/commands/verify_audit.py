from typing import Any

from django.core.management.base import BaseCommand, CommandError

from audit.verification import verify_chains


class Command(BaseCommand):
    help = "Checks every hash chain in the audit log, and names the first bad event of each broken one."

    def handle(self, *args: Any, **options: Any) -> None:
        chains = events = broken = 0
        for report in verify_chains():
            chains += 1
            events += report.sound_events
            if bad := report.first_break:
                broken += 1
                self.stdout.write(
                    f"{report.chain!r} breaks at event {bad.sequence} (row {bad.event_id}): {bad.reason}."
                )
        if broken:
            raise CommandError(f"The audit log has been altered. Broken chains: {broken:,} of {chains:,}.")
        self.stdout.write(f"Every chain is whole. Chains: {chains:,}. Events: {events:,}.")
