import os
from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from kestrel.management.staff import holder_of
from servicing.case_files.exporting import MAY_EXPORT, export
from servicing.case_files.gathering import NoCaseFile, Scope


def day(text: str) -> date:
    return date.fromisoformat(text)


class Command(BaseCommand):
    help = "Writes the case file for a complaint, as a PDF and as signed JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("customer", help="the customer's id")
        parser.add_argument("--by", required=True, metavar="USER", help="who is taking it, for the audit log")
        parser.add_argument("--conversation", type=UUID, metavar="ID", help="only this conversation")
        parser.add_argument("--from", dest="first_day", type=day, metavar="YYYY-MM-DD", help="the first day")
        parser.add_argument("--to", dest="last_day", type=day, metavar="YYYY-MM-DD", help="the last day")
        parser.add_argument("--out", type=Path, default=Path(), metavar="FOLDER", help="by default, this one")

    def handle(self, *args: Any, **options: Any) -> None:
        scope = Scope(options["customer"], options["conversation"], options["first_day"], options["last_day"])
        actor, folder = holder_of(MAY_EXPORT, options["by"]), Path(options["out"])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            made = export(scope, actor, timezone.now())
            for name, content in made.files.items():
                with open(folder / name, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                    file.write(content)
                self.stdout.write(str(folder / name))
        except (NoCaseFile, OSError) as error:
            raise CommandError(error) from None
        if made.faults:
            raise CommandError("\n".join(["The files were written, but the records fail their checks.", *made.faults]))
