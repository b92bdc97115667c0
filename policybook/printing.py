"""Policies and their differences as text for a terminal."""

from collections.abc import Iterator
from datetime import date
from textwrap import fill

from finance.calendar import format_date
from policybook.book import CLAUSES
from policybook.comparison import changed_clauses
from policybook.notation import write_value
from policybook.parameters import Parameters, Policy
from policybook.versions import differences

WIDTH = 100


def heading(policy: Policy) -> str:
    start = "the start" if policy.effective_on == date.min else format_date(policy.effective_on)
    return f"version {policy.version}, effective from {start}"


def parameter_lines(policy: Policy) -> Iterator[str]:
    settings = {name: f"{name}={write_value(value)}" for name, value in policy.parameters}
    width = max(map(len, settings.values()))
    for name, setting in settings.items():
        yield f"{setting:<{width}}  {Parameters.model_fields[name].title}"


def clause_lines(policy: Policy) -> Iterator[str]:
    for clause in CLAUSES.values():
        yield f"\n{clause.id} {clause.title}\n{_indented('  ', clause.cite(policy).text)}"


def difference_lines(before: Policy, after: Policy) -> Iterator[str]:
    for name in differences(before.parameters, after.parameters):
        old, new = (write_value(getattr(policy.parameters, name)) for policy in (before, after))
        yield f"{name}: {old} -> {new}"
    for clause in changed_clauses(before, after):
        yield f"\n{clause.id} {clause.title}"
        for label, pieces in (("  Before: ", clause.before), ("  After:  ", clause.after)):
            yield _indented(label, "".join(piece for piece, _ in pieces))


def _indented(label: str, text: str) -> str:
    return fill(text, width=WIDTH, initial_indent=label, subsequent_indent=" " * len(label))
