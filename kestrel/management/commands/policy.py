import json
from argparse import ArgumentTypeError
from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from finance.calendar import format_date
from policybook import drafts
from policybook.book import CLAUSES
from policybook.clock import business_date
from policybook.models import OPEN_STATES, PolicyDraft
from policybook.notation import read_value
from policybook.printing import clause_lines, difference_lines, heading, parameter_lines
from policybook.rebasing import rebase_needed
from policybook.versions import PolicyError, load_policy, policy_in_force, publish, scheduled_after
from servicing.policy_impact.runs import impact_finished, run_to_end
from servicing.policy_impact.summary import summary_json, summary_lines

MAX_SETTING_CHARACTERS = 200
Options = dict[str, Any]


class Command(BaseCommand):
    help = "Shows the policy, and drafts, reviews and publishes changes to it."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        def action(name: str, text: str, *, of_draft: bool = False, by: Iterable[str] = ()) -> CommandParser:
            added: CommandParser = actions.add_parser(name, help=text, description=text)
            if of_draft:
                added.add_argument("draft", type=int, help="The draft's number.")
            for person in by:
                added.add_argument(f"--{person}", required=True, metavar="USER", help=f"The {person}'s username.")
            return added

        show = action("show", "Print the parameters and clauses in force today.")
        show.add_argument("--number", type=int, help="Show this version instead.")
        show.add_argument("--json", action="store_true", help="Print JSON.")
        action("list", "List the open drafts.").add_argument("--all", action="store_true", help="The others too.")
        draft = action("draft", "Draft a change and submit it for approval.", by=["author"])
        rollback = action("rollback", "Draft and submit a return to an earlier version's values.", by=["author"])
        rollback.add_argument("number", type=int, metavar="version", help="The version whose values to restore.")
        edit = action(
            "edit", "Change a draft and submit it again. The rest of it is kept.", of_draft=True, by=["author"]
        )
        action("diff", "Print what a draft changes, old beside new.", of_draft=True)
        impact = action("impact", "Work out and print a draft's impact on the live book.", of_draft=True)
        impact.add_argument("--json", action="store_true", help="Print JSON.")
        approve = action("approve", "Approve a draft, which publishes it.", of_draft=True, by=["approver"])
        back = action("send-back", "Return a draft to its author.", of_draft=True, by=["approver"])
        back.add_argument("--reason", required=True, help="What the author should change.")
        action("submit", "Submit a draft for approval.", of_draft=True, by=["author"])
        action("rebase", "Move a draft onto the version that overtook it.", of_draft=True, by=["author"])
        action("withdraw", "Withdraw a draft.", of_draft=True, by=["author"])
        new = action("publish", "Publish a new version at once, with no draft.", by=["author", "approver"])
        for sub in (approve, back):
            sub.add_argument("--revision", type=int, required=True, help="The revision you read, as `diff` printed it.")
        for sub in (draft, edit, new):
            sub.add_argument(
                "--set", action="append", default=[], metavar="NAME=VALUE", help="A parameter to change; repeatable."
            )
        for sub in (draft, new):
            sub.add_argument("--base", type=int, metavar="VERSION", help="The version that you mean to change.")
        for sub in (draft, rollback, edit, new):
            sub.add_argument(
                "--effective-on", type=_iso_date, metavar="DATE", help="Its first day; by default at once."
            )
            sub.add_argument("--note", default="", help="Why the policy is changing.")
            sub.add_argument(
                "--replace-scheduled", action="store_true", help="Drop versions scheduled for a later date."
            )

    def handle(self, *args: Any, **options: Any) -> None:
        self.now = timezone.now()
        self.today = business_date(self.now)
        try:
            for line in getattr(self, f"_{options['action'].replace('-', '_')}")(options):
                self.stdout.write(line)
        except PolicyError as error:
            raise CommandError(str(error)) from None

    def _show(self, options: Options) -> Iterator[str]:
        policy = policy_in_force(self.today) if options["number"] is None else load_policy(options["number"])
        scheduled = scheduled_after(self.today)
        if options["json"]:
            citations = (clause.cite(policy) for clause in CLAUSES.values())
            shown = {
                "version": policy.version,
                "effective_on": policy.effective_on,
                "parameters": policy.parameters.model_dump(mode="json"),
                "clauses": [{"id": c.id, "title": c.title, "text": c.text} for c in citations],
                "scheduled": [{"version": v.number, "effective_on": v.effective_on} for v in scheduled],
            }
            yield json.dumps(shown, ensure_ascii=False, default=str)
            return
        yield f"Policy {heading(policy)}."
        yield from (f"Scheduled: {heading(version.policy)}." for version in scheduled)
        yield from ("", *parameter_lines(policy), *clause_lines(policy))

    def _publish(self, options: Options) -> Iterator[str]:
        changes, day = _wanted(options), options["effective_on"]
        people = _user(options["author"]), _user(options["approver"])
        before = policy_in_force(day or self.today)
        rest = {name: options[name] for name in ("note", "replace_scheduled", "base")}
        policy = publish(changes, *people, self.now, day, **rest)
        yield f"Published {heading(policy)}."
        yield from difference_lines(before, policy)

    def _list(self, options: Options) -> list[str]:
        found = PolicyDraft.objects.all() if options["all"] else PolicyDraft.objects.filter(state__in=OPEN_STATES)
        return [self._summary(draft) for draft in found] or ["There are no drafts to list."]

    @transaction.atomic
    def _draft(self, options: Options) -> Iterator[str]:
        proposal, author = self._proposal(options, _wanted(options)), _user(options["author"])
        base = (
            policy_in_force(proposal.effective_on or self.today).version if options["base"] is None else options["base"]
        )
        return self._submitted(drafts.start(base, proposal, author, self.now), author)

    @transaction.atomic
    def _rollback(self, options: Options) -> Iterator[str]:
        author = _user(options["author"])
        return self._submitted(
            drafts.roll_back(options["number"], self._proposal(options, {}), author, self.now), author
        )

    @transaction.atomic
    def _edit(self, options: Options) -> Iterator[str]:
        draft, author = drafts.find(options["draft"]), _user(options["author"])
        given = self._proposal(options, draft.changes | _changes(options["set"]))
        proposal = drafts.Proposal(
            given.changes,
            given.effective_on or draft.effective_on,
            given.note or draft.note,
            [*given.may_replace, *draft.replaces],
        )
        return self._submitted(drafts.edit(draft.pk, draft.revision, proposal, author, self.now), author)

    def _submit(self, options: Options) -> Iterator[str]:
        draft = drafts.find(options["draft"])
        return self._described(drafts.submit(draft.pk, draft.revision, _user(options["author"]), self.now))

    def _rebase(self, options: Options) -> Iterator[str]:
        draft, author = drafts.find(options["draft"]), _user(options["author"])
        return self._submitted(drafts.rebase(draft.pk, draft.revision, author, self.now), author)

    def _withdraw(self, options: Options) -> Iterator[str]:
        draft = drafts.find(options["draft"])
        yield self._summary(drafts.withdraw(draft.pk, draft.revision, _user(options["author"]), self.now))

    def _diff(self, options: Options) -> Iterator[str]:
        return self._described(drafts.find(options["draft"]))

    def _impact(self, options: Options) -> Iterator[str]:
        draft = drafts.find(options["draft"])

        def progress(done: int, total: int) -> None:
            if done < total:
                self.stderr.write(f"{done:,} of {total:,} loans", style_func=str)

        run = run_to_end(draft, progress)
        yield from [json.dumps(summary_json(run))] if options["json"] else [self._summary(draft), *summary_lines(run)]

    def _approve(self, options: Options) -> Iterator[str]:
        measured = partial(impact_finished, now=self.now)
        draft = drafts.approve(options["draft"], options["revision"], _user(options["approver"]), self.now, measured)
        assert draft.published
        yield f"Published {heading(draft.published.policy)}."

    def _send_back(self, options: Options) -> Iterator[str]:
        approver = _user(options["approver"])
        yield self._summary(
            drafts.send_back(options["draft"], options["revision"], options["reason"], approver, self.now)
        )

    def _proposal(self, options: Options, changes: dict[str, object]) -> drafts.Proposal:
        scheduled = scheduled_after(self.today) if options["replace_scheduled"] else []
        return drafts.Proposal(changes, options["effective_on"], options["note"], [v.number for v in scheduled])

    def _submitted(self, draft: PolicyDraft, author: User) -> Iterator[str]:
        """An overtaken draft cannot be submitted, so it is kept and described."""
        if not rebase_needed(draft, self.today):
            draft = drafts.submit(draft.pk, draft.revision, author, self.now)
        return self._described(draft)

    def _summary(self, draft: PolicyDraft) -> str:
        state = (
            "needs rebasing" if draft.is_open and rebase_needed(draft, self.today) else draft.state.replace("_", " ")
        )
        start = format_date(draft.effective_on) if draft.effective_on else "approval"
        about = f"by {draft.author}, changes version {draft.base_id}, effective from {start}"
        return f"{draft}, revision {draft.revision}: {state}; {about}. {draft.note}".strip()

    def _described(self, draft: PolicyDraft) -> Iterator[str]:
        yield self._summary(draft)
        if draft.reason:
            yield f"Sent back by {draft.reviewer}: {draft.reason}"
        yield from (f"Cancels scheduled version {number}." for number in draft.replaces)
        yield from difference_lines(draft.base_policy, draft.proposed_policy)
        if draft.is_open and (plan := rebase_needed(draft, self.today)):
            yield f"\nIt has been overtaken by {heading(plan.onto)}, which changed:"
            yield from difference_lines(draft.base_policy, plan.onto)
            if plan.clashes:
                yield f"\nAfter a rebase, this draft would replace its {', '.join(plan.clashes)}."


def _wanted(options: Options) -> dict[str, object]:
    if not options["set"] and not options["replace_scheduled"]:
        raise CommandError("Give at least one --set NAME=VALUE. `kestrel policy show` lists the names.")
    return _changes(options["set"])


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
