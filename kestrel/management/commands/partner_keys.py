import json
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from servicing import partners
from servicing.models import PartnerKey


class Command(BaseCommand):
    help = "Manages the keys with which partners call the calculator's API."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        listing = actions.add_parser("list", help="Print every key's id and status.")
        listing.add_argument("--json", action="store_true", help="Print JSON.")
        issue = actions.add_parser("issue", help="Print a partner's first key. It cannot be read again.")
        rotate = actions.add_parser("rotate", help="Print a new key, and let the old one run out.")
        limit = actions.add_parser("limit", help="Set a partner's calls a minute.")
        revoke = actions.add_parser("revoke", help="Stop a key at once.")
        for action in (issue, rotate, limit):
            action.add_argument("partner", help="Lower-case letters, digits and hyphens.")
        rotate.add_argument(
            "--overlap-hours",
            type=int,
            default=partners.DEFAULT_OVERLAP_HOURS,
            help="How long the old key still works (default: %(default)s).",
        )
        limit.add_argument("calls", type=int)
        revoke.add_argument("key_id")
        for action in (issue, rotate, limit, revoke):
            action.add_argument("--by", required=True, metavar="USER", help="The member of staff, for the audit log.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "list":
            self._list(as_json=options["json"])
            return
        by, now = options["by"], timezone.now()
        if not (by.isprintable() and User.objects.filter(username=by, is_staff=True, is_active=True).exists()):
            raise CommandError(f"{by!r} is not an active member of staff.")
        try:
            match options["action"]:
                case "issue":
                    self.stdout.write(partners.issue(options["partner"], by, now))
                case "rotate":
                    self.stdout.write(partners.rotate(options["partner"], options["overlap_hours"], by, now))
                case "limit":
                    partners.set_limit(options["partner"], options["calls"], by, now)
                case "revoke":
                    partners.revoke(options["key_id"], by, now)
        except partners.KeyRefusal as refusal:
            raise CommandError(str(refusal)) from None

    def _list(self, as_json: bool) -> None:
        rows = [
            {
                "id": key.id,
                "partner": key.partner.name,
                "status": key.status(timezone.now()),
                "calls_a_minute": key.partner.calls_a_minute,
                "expires_at": key.expires_at and key.expires_at.isoformat(timespec="seconds"),
                "last_used_at": key.last_used_at and key.last_used_at.isoformat(timespec="seconds"),
            }
            for key in PartnerKey.objects.select_related("partner").order_by("partner__name", "created_at")
        ]
        if as_json:
            self.stdout.write(json.dumps(rows))
            return
        table = [[*row] for row in rows[:1]] + [[str(value or "-") for value in row.values()] for row in rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in table)
        self.stdout.write("\n".join(lines) or "There are no keys.")
