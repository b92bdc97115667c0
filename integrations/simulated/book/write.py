"""Applies a checked plan in one short transaction."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, partial
from operator import attrgetter
from typing import Any

from django.db import IntegrityError, connection, models, transaction

from audit.log import Entry, record
from integrations.contracts.snapshots import PaymentKind
from integrations.gateway import invalidate_all
from integrations.simulated.book.plan import Bounce, LoanChange, Plan, batches
from integrations.simulated.book.records import BookCustomer
from integrations.simulated.book.report import counts
from integrations.simulated.book.stored import EVENT_COLUMNS, LOAN_COLUMNS
from integrations.simulated.models import Customer, Loan, LoanEvent, Origin, Payment

BOOK_CHAIN = "book"
PLAIN_TYPES = (str, int, bool)

Statement = tuple[str, list[list[Any]]]


class Overtaken(Exception):
    """The systems changed between the check and the write, so nothing was written."""

    def __init__(self) -> None:
        super().__init__(
            "A loan in the file changed while the file was being checked. Nothing was imported; try again."
        )


def apply_plan(plan: Plan, actor: str, now: datetime) -> None:
    if plan.problems.count:
        raise ValueError("A plan with problems cannot be applied.")
    new = [change for change in plan.changes if change.version is None]
    changed = [change for change in plan.changes if change.version is not None]
    # SQLite has one writer, so every row is made ready before the lock is taken.
    updates = [_update_customers(plan.changed_customers), _update_loans(changed, plan)]
    inserts = [_insert(Customer, BookCustomer._fields, plan.new_customers), *_insert_loans(new, plan)]
    entry = Entry("book.imported", {"sha256": plan.digests, "business_date": plan.today, **counts(plan)}, actor=actor)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for sql, rows in updates:
                # Every booking raises its loan's version, so one made since the check leaves a row unmatched here.
                cursor.executemany(sql, rows)
                if rows and cursor.rowcount != len(rows):
                    raise Overtaken
            for ids in batches(change.loan.id for change in changed):
                Payment.objects.filter(loan__in=ids, origin=Origin.IMPORTED).exclude(bounce_reason="").delete()
            for event_ids in batches(event_id for change in changed for event_id in change.removed_ids):
                LoanEvent.objects.filter(id__in=event_ids).delete()
            for sql, rows in inserts:
                cursor.executemany(sql, rows)
            record(BOOK_CHAIN, [entry], now)
    except IntegrityError as error:
        raise Overtaken from error
    if plan.changes_something:
        invalidate_all()


LOAN_WRITE_COLUMNS = (*LOAN_COLUMNS, "imported_emis_paid", "loaded_on", "version")
_loan_values = attrgetter(*LOAN_COLUMNS, "emis_paid")


def _loan_row(change: LoanChange, plan: Plan) -> tuple[Any, ...]:
    return (*_loan_values(change.loan), plan.today, (change.version or 0) + 1)


def _insert_loans(new: list[LoanChange], plan: Plan) -> list[Statement]:
    """The new loans, then the events and bounces of every loan that is written."""
    event_values = attrgetter(*EVENT_COLUMNS)
    imported = Origin.IMPORTED.value
    events = ((each.loan.id, imported, *event_values(event)) for each in plan.changes for event in each.added)
    bounces = (
        (each.loan.id, imported, PaymentKind.EMI.value, *bounce) for each in plan.changes for bounce in each.bounces
    )
    return [
        _insert(Loan, LOAN_WRITE_COLUMNS, (_loan_row(change, plan) for change in new)),
        _insert(LoanEvent, ("loan_id", "origin", *EVENT_COLUMNS), events),
        _insert(Payment, ("loan_id", "origin", "kind", *Bounce._fields), bounces),
    ]


def _update_customers(customers: list[BookCustomer]) -> Statement:
    return _update(Customer, BookCustomer._fields[1:], ["id"], ((*each[1:], each.id) for each in customers))


def _update_loans(changed: list[LoanChange], plan: Plan) -> Statement:
    rows = ((*_loan_row(change, plan)[1:], change.loan.id, change.version) for change in changed)
    return _update(Loan, LOAN_WRITE_COLUMNS[1:], ["id", "version"], rows)


# The ORM's bulk_create and bulk_update build their SQL value by value, with the write lock already held.
def _insert(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Statement:
    others = [each for each in model._meta.concrete_fields if each.attname not in names and not each.primary_key]
    defaults = [each.get_default() for each in others]
    names = [*names, *(each.attname for each in others)]
    columns, marks = ", ".join(map(_quoted, names)), ", ".join(["%s"] * len(names))
    sql = f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES ({marks})"
    return sql, _prepared(model, names, ((*row, *defaults) for row in rows))


def _update(
    model: type[models.Model], names: Sequence[str], keys: Sequence[str], rows: Iterable[Sequence[Any]]
) -> Statement:
    settings = ", ".join(f"{_quoted(name)} = %s" for name in names)
    conditions = " AND ".join(f"{_quoted(name)} = %s" for name in keys)
    sql = f"UPDATE {_quoted(model._meta.db_table)} SET {settings} WHERE {conditions}"
    return sql, _prepared(model, [*names, *keys], rows)


def _prepared(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[list[Any]]:
    by_name = {each.attname: each for each in model._meta.concrete_fields}
    converters = [cache(partial(by_name[name].get_db_prep_save, connection=connection)) for name in names]
    return [
        [
            value if type(value) in PLAIN_TYPES else convert(value)
            for convert, value in zip(converters, row, strict=True)
        ]
        for row in rows
    ]


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
