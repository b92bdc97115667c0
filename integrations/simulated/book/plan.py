"""Works out what an import would change, and writes nothing."""

import hashlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeVar

from finance.money import Paise
from finance.schedule import Schedule, build_schedule
from finance.terms import Conventions, TermsError
from integrations.contracts.snapshots import BounceReason
from integrations.simulated.book.booked import overwrites
from integrations.simulated.book.columns import CONVENTIONS, EVENTS, LOANS
from integrations.simulated.book.events_file import EventsFile, read_events
from integrations.simulated.book.history import History, merge
from integrations.simulated.book.loans_file import LoansFile, read_loans
from integrations.simulated.book.options import Options
from integrations.simulated.book.reading.cells import Source
from integrations.simulated.book.reading.problems import Problem, Problems, Unreadable
from integrations.simulated.book.reading.table import Progress, read_table, silently
from integrations.simulated.book.reconciliation import Reconciliation
from integrations.simulated.book.records import BOUNCE, BookCustomer, BookEvent, BookLoan
from integrations.simulated.book.stored import StoredLoan, stored_customers, stored_loans
from integrations.simulated.models import Origin
from integrations.simulated.terms import loan_terms
from policybook.models import PolicyVersion
from policybook.parameters import Policy
from policybook.rules import bounce_terms
from policybook.versions import policy_in_force

T = TypeVar("T")

BATCH = 900  # below the oldest SQLite's limit on a query's parameters
DEFAULTS = {"product": "personal"} | {name: getattr(Conventions(), name).value for name in CONVENTIONS}
COLUMN_OF_TERM = {"instalments": "tenure_months", "emi": "tenure_months", "start_date": "first_due_on"}


class Bounce(NamedTuple):
    """Named as the `Payment` columns are."""

    on: date
    bounce_reason: str
    instalment: int
    amount: Paise
    charge: Paise
    gst: Paise


class LoanChange(NamedTuple):
    loan: BookLoan
    version: int | None  # of the stored loan that it replaces
    added: tuple[BookEvent, ...]
    removed_ids: tuple[int, ...]
    bounces: tuple[Bounce, ...]  # all the imported ones, as their instalments follow from the schedule


@dataclass
class Plan:
    today: date
    digests: dict[str, str]
    problems: Problems = field(default_factory=Problems)
    notes: list[str] = field(default_factory=list)
    book: LoansFile | None = None
    events: EventsFile | None = None
    new_customers: list[BookCustomer] = field(default_factory=list)
    changed_customers: list[BookCustomer] = field(default_factory=list)
    changes: list[LoanChange] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    reconciliation: Reconciliation = field(default_factory=Reconciliation)

    @property
    def changes_something(self) -> bool:
        return bool(self.changes or self.new_customers or self.changed_customers)

    @property
    def fingerprint(self) -> str:
        """Of everything that would be written, and of the versions that it would replace."""
        return digest_of([self.digests], self.new_customers, self.changed_customers, self.changes)


def digest_of(*groups: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for group in groups:
        for item in group:
            digest.update(repr(item).encode())
        digest.update(b"\n")
    return digest.hexdigest()


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def plan_import(
    loans: Source, events: Source | None, options: Options, today: date, progress: Progress = silently
) -> Plan:
    plan = Plan(today, {"loans": loans.digest} | ({"events": events.digest} if events else {}))
    policy_on = _policy_by_date()
    if _read(plan, loans, events, options, policy_on, progress) and plan.book:
        planner = _Planner(plan, plan.book, options, policy_on)
        for keys in batches(plan.book.customers):
            planner.plan_customers(keys)
        for keys in batches(progress(plan.book.loans, "Checking schedules", len(plan.book.loans))):
            stored = stored_loans(keys)
            for key in keys:
                planner.plan_loan(key, stored.get(key))
        plan.reconciliation.explain(today)
    plan.problems.kept.sort(key=lambda problem: (problem.file != loans.name, problem.row or 0))
    return plan


def _policy_by_date() -> Callable[[date], Policy]:
    """One query for each version of the policy, not for each of a book's thousands of dates."""
    starts = sorted(PolicyVersion.objects.values_list("effective_on", flat=True))
    in_force = cache(policy_in_force)
    return lambda on: in_force(starts[bisect_right(starts, on) - 1])


def _read(
    plan: Plan,
    loans: Source,
    events: Source | None,
    options: Options,
    policy_on: Callable[[date], Policy],
    progress: Progress,
) -> bool:
    source = loans
    try:
        if options.replace_events and not events:
            raise Unreadable("--replace-events needs an events file.")
        table = read_table(loans, LOANS, plan.problems, options.sheet, options.encoding, options.loan_columns, progress)
        plan.book = read_loans(table, options, plan.today, progress)
        plan.notes += [f"{loans.name}: {note}" for note in table.notes]
        if events:
            source = events
            table = read_table(
                events, EVENTS, plan.problems, options.events_sheet, options.encoding, options.event_columns, progress
            )
            plan.events = read_events(table, plan.book, options, plan.today, policy_on, progress)
            plan.notes += [f"{events.name}: {note}" for note in table.notes]
    except Unreadable as error:
        plan.problems.add(Problem(source.name, error.row, "", str(error)))
        return False
    return True


@dataclass
class _Planner:
    plan: Plan
    book: LoansFile
    options: Options
    policy_on: Callable[[date], Policy]

    def plan_customers(self, keys: list[str]) -> None:
        stored = stored_customers(keys)
        for key in keys:
            given = self.book.customers[key]
            known, fictional = stored.get(key) or (BookCustomer(given.id, "", "", ""), False)
            customer = self.book.customers[key] = BookCustomer(
                known.id,
                given.name,
                known.mobile if given.mobile is None else given.mobile,
                known.email if given.email is None else given.email,
            )
            if fictional:
                message = f"{known.id} is one of the demo's fictional customers. Use a database without the demo."
                self.book.table.complain(self.book.customer_rows[key], "customer_id", message)
            elif key not in stored:
                self.plan.new_customers.append(customer)
            elif customer != known:
                self.plan.changed_customers.append(customer)

    def plan_loan(self, key: str, stored: StoredLoan | None) -> None:
        loan, events = self.book.loans[key], self.plan.events
        if events and key in events.spoiled:
            return
        history = merge(
            stored, events.by_loan.get(key, [] if self.options.replace_events else None) if events else None
        )
        self._complete(loan, stored, history)
        try:
            if stored and not history.changed and _repeats(loan, stored):
                self._leave(loan, stored, history)
            elif not (stored and self._conflicts(loan, stored, history)):
                self._change(loan, stored, history)
        except TermsError as error:
            self._refuse_terms(loan, history, error)

    def _complete(self, loan: BookLoan, stored: StoredLoan | None, history: History) -> None:
        """Fills what the row leaves out from the stored loan, or else from the defaults."""
        loan.customer_id = self.book.customers[loan.customer_id.upper()].id
        for name, default in DEFAULTS.items():
            if not getattr(loan, name):
                setattr(loan, name, getattr(stored.loan, name) if stored else default)
        if stored:
            loan.id = stored.loan.id
            # A mark must not vanish just because the figures behind it were left out.
            figures_still_hold = loan.emis_paid == stored.imported_emis_paid and not history.changed
            if stored.loan.unreconciled and figures_still_hold and not loan.has_figures:
                loan.stated_emi, loan.stated_outstanding = stored.loan.stated_emi, stored.loan.stated_outstanding

    def _leave(self, loan: BookLoan, stored: StoredLoan, history: History) -> None:
        self.plan.counts["unchanged"] += 1
        if stored.loan.unreconciled:
            schedule = build_schedule(loan_terms(loan, history.loan_events))
            self.plan.reconciliation.add_difference(loan, schedule, self.plan.today)
        else:
            self.plan.reconciliation.count_agreeing(loan)

    def _conflicts(self, loan: BookLoan, stored: StoredLoan, history: History) -> bool:
        conflicts = list(overwrites(loan, history, stored, self.plan.today))
        if loan.customer_id != stored.loan.customer_id:
            message = f"Loan {loan.id} belongs to {stored.loan.customer_id}, and cannot move to another customer."
            conflicts.append(("customer_id", message))
        if (forgotten := history.forgotten) and not self.options.replace_events:
            message = (
                f"The events file leaves out {forgotten[0]}, which an earlier import gave. "
                "Give the loan's whole history, or use --replace-events to drop what is left out."
            )
            conflicts.append(("loan_id", message))
        if stored.loan.unreconciled and not loan.has_figures:
            message = f"Loan {loan.id} did not reconcile and has moved on since. Give its current emi and outstanding."
            conflicts.append(("outstanding", message))
        for column, message in conflicts:
            self.book.table.complain(loan.row, column, message)
        return bool(conflicts)

    def _change(self, loan: BookLoan, stored: StoredLoan | None, history: History) -> None:
        today = self.plan.today
        schedule = build_schedule(loan_terms(loan, history.loan_events))
        if loan.emis_paid > schedule.instalments:
            raise TermsError("emis_paid", f"{loan.emis_paid} EMIs cannot be paid on a loan of {schedule.instalments}")
        # One more than has fallen due is allowed, as people do pay a few days early.
        if loan.emis_paid > (due := schedule.due_by(today)) + 1:
            raise TermsError("emis_paid", f"{loan.emis_paid} EMIs cannot be paid when {due} have fallen due by {today}")
        loan.unreconciled = not self.plan.reconciliation.compare(loan, schedule, today)
        bounces = [event for event in history.events if event.kind == BOUNCE and event.origin in ("", Origin.IMPORTED)]
        change = LoanChange(
            loan,
            stored.version if stored else None,
            added=tuple(event for event in history.added if event.kind != BOUNCE),
            removed_ids=tuple(event.stored_id for event in history.removed if event.kind != BOUNCE),
            bounces=tuple(bounce for event in bounces if (bounce := self._bounce(loan, event, schedule))),
        )
        self.plan.changes.append(change)
        self.plan.counts["changed" if stored else "new"] += 1
        self.plan.counts["events_added"] += len(history.added)
        self.plan.counts["events_removed"] += len(history.removed)

    def _bounce(self, loan: BookLoan, event: BookEvent, schedule: Schedule) -> Bounce | None:
        """It belongs to the last instalment that had fallen due."""
        due = schedule.due_by(event.on)
        if not due or not schedule.rows[due - 1].payment:
            self._refuse_event(loan, event, "date", f"No EMI had fallen due by {event}.")
            return None
        terms = bounce_terms(event.reason == BounceReason.TECHNICAL, self.policy_on(event.on))
        return Bounce(event.on, event.reason, due, schedule.rows[due - 1].payment, terms.charge, terms.gst)

    def _refuse_terms(self, loan: BookLoan, history: History, error: TermsError) -> None:
        if error.field != "events":
            column = COLUMN_OF_TERM.get(error.field, error.field)
            self.book.table.complain(loan.row, column, f"Loan {loan.id} is not possible: {error.reason}.")
            return
        # The engine names the event at fault in the same words as an event names itself.
        event = next((event for event in history.added if str(event) in error.reason), None)
        self._refuse_event(loan, event, "value", f"Loan {loan.id} is not possible: {error.reason}.")

    def _refuse_event(self, loan: BookLoan, event: BookEvent | None, column: str, message: str) -> None:
        if event and event.row and self.plan.events:
            self.plan.events.table.complain(event.row, column, message)
        else:
            self.book.table.complain(loan.row, "loan_id", message)


def _repeats(loan: BookLoan, stored: StoredLoan) -> bool:
    """The row says what is stored, or what the last import said, though more EMIs have been settled here since."""
    known = stored.loan if loan.has_figures else replace(stored.loan, stated_emi=None, stated_outstanding=None)
    as_imported = loan.emis_paid == stored.imported_emis_paid
    return loan == known or (as_imported and replace(loan, emis_paid=known.emis_paid) == known)
