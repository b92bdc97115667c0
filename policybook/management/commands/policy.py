import json
from argparse import ArgumentTypeError
from datetime import date
from textwrap import fill
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from finance.calendar import format_date
from policybook.book import CLAUSES
from policybook.clock import business_date
from policybook.notation import read_value, write_value
from policybook.parameters import Parameters, Policy
from policybook.versions import PolicyError, load_policy, policy_in_force, publish, scheduled_after

MAX_SETTING_CHARACTERS = 200


class Command(BaseCommand):
    help = "Shows the policy, or publishes a new version of it."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        show = actions.add_parser("show", help="Print the parameters and clauses in force today.")
        show.add_argument("--number", type=int, help="Show this version instead.")
        show.add_argument("--json", action="store_true", help="Print JSON.")
        new = actions.add_parser("publish", help="Publish a new version. It takes two people.")
        new.add_argument(
            "--set", action="append", default=[], metavar="NAME=VALUE", help="A parameter to change; repeatable."
        )
        new.add_argument("--author", required=True, metavar="USER", help="Who drafted the change.")
        new.add_argument("--approver", required=True, metavar="USER", help="Who approved it.")
        new.add_argument("--effective-on", type=_iso_date, metavar="DATE", help="Its first day; by default today.")
        new.add_argument("--note", default="", help="Why the policy is changing.")
        new.add_argument("--replace-scheduled", action="store_true", help="Drop versions scheduled for a later date.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if options["action"] == "show":
                self._show(options["number"], as_json=options["json"])
            else:
                self._publish(options)
        except PolicyError as error:
            raise CommandError(str(error)) from None

    def _show(self, number: int | None, as_json: bool) -> None:
        today = business_date(timezone.now())
        policy = policy_in_force(today) if number is None else load_policy(number)
        scheduled = scheduled_after(today)
        if as_json:
            citations = (clause.cite(policy) for clause in CLAUSES.values())
            shown = {
                "version": policy.version,
                "effective_on": policy.effective_on,
                "parameters": policy.parameters.model_dump(mode="json"),
                "clauses": [{"id": c.id, "title": c.title, "text": c.text} for c in citations],
                "scheduled": [{"version": v.number, "effective_on": v.effective_on} for v in scheduled],
            }
            self.stdout.write(json.dumps(shown, ensure_ascii=False, default=str))
            return
        self.stdout.write(f"Policy {_heading(policy)}.")
        for version in scheduled:
            self.stdout.write(f"Scheduled: {_heading(version.policy)}.")
        self.stdout.write()
        settings = {name: f"{name}={write_value(value)}" for name, value in policy.parameters}
        width = max(map(len, settings.values()))
        for name, setting in settings.items():
            self.stdout.write(f"{setting:<{width}}  {Parameters.model_fields[name].title}")
        self._write_clauses(policy, unless_as_in=None)

    def _publish(self, options: dict[str, Any]) -> None:
        changes = _changes(options["set"])
        if not changes and not options["replace_scheduled"]:
            raise CommandError("Give at least one --set NAME=VALUE. `kestrel policy show` lists the names.")
        author, approver = _user(options["author"]), _user(options["approver"])
        now = timezone.now()
        before = policy_in_force(options["effective_on"] or business_date(now))
        policy = publish(
            changes,
            author,
            approver,
            now,
            options["effective_on"],
            note=options["note"],
            replace_scheduled=options["replace_scheduled"],
        )
        self.stdout.write(f"Published {_heading(policy)}.")
        for name in changes:
            old, new = (write_value(getattr(version.parameters, name)) for version in (before, policy))
            self.stdout.write(f"{name}: {old} -> {new}")
        self._write_clauses(policy, unless_as_in=before)

    def _write_clauses(self, policy: Policy, unless_as_in: Policy | None) -> None:
        for clause in CLAUSES.values():
            citation = clause.cite(policy)
            if unless_as_in is None or citation != clause.cite(unless_as_in):
                text = fill(citation.text, width=100, initial_indent="  ", subsequent_indent="  ")
                self.stdout.write(f"\n{citation.id} {citation.title}\n{text}")


def _heading(policy: Policy) -> str:
    start = "the start" if policy.effective_on == date.min else format_date(policy.effective_on)
    return f"version {policy.version}, effective from {start}"


def _iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"write a date such as 2027-04-01, not {text!r}") from None


def _changes(settings: list[str]) -> dict[str, object]:
    changes: dict[str, object] = {}
    for setting in settings:
        if len(setting) > MAX_SETTING_CHARACTERS:
            raise CommandError(f"Each --set can be at most {MAX_SETTING_CHARACTERS} characters long.")
        name, _, text = (part.strip() for part in setting.partition("="))
        if not text:
            raise CommandError(f"--set takes NAME=VALUE, as in lock_in_emis=9, not {setting!r}.")
        if name in changes:
            raise CommandError(f"{name} is set more than once.")
        try:
            changes[name] = read_value(name, text)
        except ValueError as error:
            raise CommandError(str(error)) from None
    return changes


def _user(username: str) -> User:
    user = User.objects.filter(username=username).first() if username.isprintable() else None
    if user is None:
        raise CommandError(f"There is no user {username!r}.")
    return user
