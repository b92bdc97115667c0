from typing import Any

from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Updates the Hindi catalogue from the source, compiles it, and lists what has no translation yet."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            from servicing.languages import catalogue
        except ModuleNotFoundError as missing:
            raise CommandError("This needs Babel. Run it from a clone, with `uv run`.") from missing
        messages = catalogue.updated(catalogue.stored())
        catalogue.store(messages)
        if untranslated := catalogue.untranslated(messages):
            self.stdout.write("\n".join(untranslated))
            raise CommandError(f"Translate these {len(untranslated)} in {catalogue.PO}, then run this again.")
        self.stdout.write(f"All {len(messages)} messages are translated and compiled.")
