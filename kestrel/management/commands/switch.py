from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from kestrel.management.staff import holder_of
from servicing.switchboard import SwitchRefusal, positions, switch


class Command(BaseCommand):
    help = "Switches one action type, one workflow or the model off or on. Without arguments, lists the switches."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("state", nargs="?", choices=["list", "off", "on"], default="list")
        parser.add_argument("name", nargs="?", default="", help="Such as model, workflow:cards or action:transfer.")
        parser.add_argument("--by", default="", metavar="USER", help="The member of staff, for the audit log.")
        parser.add_argument("--reason", default="", help="Why, for the audit log.")

    def handle(self, *args: Any, state: str, name: str, by: str, reason: str, **options: Any) -> None:
        if state == "list":
            self._list()
            return
        by = holder_of("actions.change_switch", by)
        try:
            changed = switch(name, off=state == "off", by=by, reason=reason, now=timezone.now())
        except SwitchRefusal as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"{name} is {'now' if changed else 'already'} {state}.")

    def _list(self) -> None:
        for each in positions():
            state = "off" if each.is_off else f"off with {each.stopped_by[0]}" if each.stopped_by else "on"
            row = each.row
            last = f"{row.changed_by}, {timezone.localtime(row.changed_at):%d %b %Y %H:%M}: {row.reason}" if row else ""
            self.stdout.write(f"{each.name:<24}  {state:<3}  {last}".rstrip())
