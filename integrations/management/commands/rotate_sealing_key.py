from typing import Any

from django.core.management.base import BaseCommand, CommandError

from integrations.resealing import reseal_everything

MAX_PLACES_SHOWN = 20


class Command(BaseCommand):
    help = "Seals every stored value again with the first of KESTREL_SEALING_KEYS, so that the others can be removed."

    def handle(self, *args: Any, **options: Any) -> None:
        report = reseal_everything()
        self.stdout.write(f"Moved to the newest key: {report.moved:,}. Already under it: {report.current:,}.")
        if report.unreadable:
            places = "\n".join(report.unreadable[:MAX_PLACES_SHOWN])
            raise CommandError(
                f"Values that no key opens: {len(report.unreadable):,}. They are unchanged. "
                f"Put their key back in KESTREL_SEALING_KEYS and run this again.\n{places}"
            )
