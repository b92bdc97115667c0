import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from finance.terms import TermsError
from kestrel.schedule.render import as_csv, as_json, as_table
from kestrel.schedule.reply import answer
from kestrel.schedule.request import MAX_REQUEST_BYTES, RequestError, ScheduleRequest, read_fields, read_json
from policybook.clock import business_date

FLAGS = {name: field.description for name, field in ScheduleRequest.model_fields.items() if name != "events"}
EVENT_FLAGS = {"prepayment": "amount", "rate_change": "annual_rate_pct"}


class Command(BaseCommand):
    help = "Prints a repayment schedule, from a JSON request on standard input or from flags."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print JSON, not a table")
        output.add_argument("--csv", action="store_true", help="print the rows as CSV")
        loan = parser.add_argument_group("the loan", "With any of these, standard input is not read.")
        for name, description in FLAGS.items():
            loan.add_argument(_flag(name), help=description)
        for kind, value in EVENT_FLAGS.items():
            loan.add_argument(
                _flag(kind),
                nargs=3,
                action="append",
                metavar=(value.upper(), "WHEN", "THEN"),
                help="WHEN is a date or an instalment number; THEN is change_emi or change_tenure; repeatable",
            )

    def handle(self, *args: str, **options: Any) -> None:
        try:
            reply = answer(_request(options))
        except (RequestError, TermsError) as error:
            raise CommandError(error) from None
        text = (as_json if options["json"] else as_csv if options["csv"] else as_table)(reply)
        try:
            self.stdout.write(text)
        except UnicodeEncodeError:
            self.stdout.write(text.replace("₹", "Rs "))  # an older code page has no rupee sign


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _request(options: dict[str, Any]) -> ScheduleRequest:
    fields = {name: options[name] for name in FLAGS if options[name] is not None}
    events = [
        {"type": kind, name: value, "n" if when.isdigit() else "date": when, "then": then}
        for kind, name in EVENT_FLAGS.items()
        for value, when, then in options[kind] or ()
    ]
    if fields or events:
        return read_fields({"start_date": business_date(timezone.now()).isoformat(), **fields, "events": events})
    nothing_piped = sys.stdin is None or sys.stdin.isatty()
    return read_json(b"" if nothing_piped else sys.stdin.buffer.read(MAX_REQUEST_BYTES + 1))
