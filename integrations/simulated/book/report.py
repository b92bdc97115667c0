"""A plan as plain data, for the terminal, JSON and the upload page alike."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from finance.money import Paise, plain
from integrations.simulated.book.columns import CONVENTIONS
from integrations.simulated.book.plan import Plan, digest_of
from integrations.simulated.book.reconciliation import Difference
from integrations.simulated.book.records import BookCustomer, BookEvent, BookLoan

FIRST_ROWS = 10

Json = dict[str, Any]


def counts(plan: Plan) -> Json:
    customers = len(plan.book.customers) if plan.book else 0
    new, changed = len(plan.new_customers), len(plan.changed_customers)
    return {
        "loans": {name: plan.counts[name] for name in ("new", "changed", "unchanged")},
        "customers": {"new": new, "changed": changed, "unchanged": customers - new - changed},
        "events": {"added": plan.counts["events_added"], "removed": plan.counts["events_removed"]},
        "reconciliation": {"compared": plan.reconciliation.compared, "differing": plan.reconciliation.differing},
    }


def report(plan: Plan) -> Json:
    """A refused plan has only its errors: counts from half a file would mislead."""
    errors = {
        "notes": plan.notes,
        "error_count": plan.problems.count,
        "errors": [asdict(problem) for problem in plan.problems.kept],
    }
    if plan.problems.count or not plan.book:
        return errors
    summary = counts(plan)
    summary["reconciliation"] |= {
        "causes": [{"cause": cause, "loans": loans} for cause, loans in plan.reconciliation.causes],
        "differences": [_difference(difference) for difference in plan.reconciliation.differences],
    }
    return {
        **errors,
        **summary,
        "events_read": sum(map(len, plan.events.by_loan.values())) if plan.events else 0,
        "total_principal": plain(sum(loan.principal for loan in plan.book.loans.values())),
        "values_digest": digest_of(_loans(plan), _events(plan))[:16],
        "first_loans": list(islice(_loans(plan), FIRST_ROWS)),
        "first_events": list(islice(_events(plan), FIRST_ROWS)),
    }


def _loans(plan: Plan) -> Iterator[Json]:
    if book := plan.book:
        yield from (_loan(loan, book.customers[loan.customer_id.upper()]) for loan in book.loans.values())


def _events(plan: Plan) -> Iterator[Json]:
    if plan.book and plan.events:
        for key, events in plan.events.by_loan.items():
            yield from (_event(plan.book.loans[key].id, event) for event in events)


def _loan(loan: BookLoan, customer: BookCustomer) -> Json:
    return {
        "loan_id": loan.id,
        "customer_id": customer.id,
        "customer_name": customer.name,
        "mobile": customer.mobile,
        "email": customer.email,
        "product": loan.product,
        "rate_type": loan.rate_type,
        "principal": plain(loan.principal),
        "annual_rate_pct": f"{loan.annual_rate_pct:f}",
        "tenure_months": loan.tenure_months,
        "disbursed_on": loan.disbursed_on.isoformat(),
        "first_due_on": loan.first_due_on.isoformat(),
        "emis_paid": loan.emis_paid,
        "emi": _rupees(loan.stated_emi),
        "outstanding": _rupees(loan.stated_outstanding),
        **{name: getattr(loan, name) for name in CONVENTIONS},
    }


def _event(loan_id: str, event: BookEvent) -> Json:
    return {
        "loan_id": loan_id,
        "date": event.on.isoformat(),
        "event": event.kind,
        "amount": _rupees(event.amount),
        "annual_rate_pct": None if event.annual_rate_pct is None else f"{event.annual_rate_pct:f}",
        "then": event.then,
        "reason": event.reason,
    }


def _difference(difference: Difference) -> Json:
    return {
        "row": difference.loan.row,
        "loan_id": difference.loan.id,
        "their_emi": _rupees(difference.loan.stated_emi),
        "our_emi": plain(difference.ours.emi),
        "their_outstanding": _rupees(difference.loan.stated_outstanding),
        "our_outstanding": plain(difference.ours.outstanding),
        "cause": difference.cause,
    }


def _rupees(paise: Paise | None) -> str | None:
    return None if paise is None else plain(paise)
