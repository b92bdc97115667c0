"""A plan as plain data, for the terminal, JSON and the upload page alike."""

from dataclasses import asdict
from itertools import islice
from operator import attrgetter
from typing import Any

from finance.money import Paise, plain
from integrations.simulated.book.columns import CONVENTIONS
from integrations.simulated.book.plan import Plan, digest_of
from integrations.simulated.book.reconciliation import Difference
from integrations.simulated.book.records import BookCustomer, BookEvent, BookLoan
from integrations.simulated.book.stored import EVENT_COLUMNS, LOAN_COLUMNS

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
    loans, customers = plan.book.loans, plan.book.customers
    by_loan = plan.events.by_loan if plan.events else {}
    events = [(loans[key].id, event) for key, history in by_loan.items() for event in history]
    # Without row numbers, so that two savings of one book have one digest.
    digest = digest_of(
        customers.values(),
        map(attrgetter(*LOAN_COLUMNS), loans.values()),
        ((loan_id, attrgetter(*EVENT_COLUMNS)(event)) for loan_id, event in events),
    )
    summary = counts(plan)
    summary["reconciliation"] |= {
        "causes": [{"cause": cause, "loans": loans} for cause, loans in plan.reconciliation.causes],
        "differences": [_difference(difference) for difference in plan.reconciliation.differences],
    }
    return {
        **errors,
        **summary,
        "events_read": len(events),
        "total_principal": plain(sum(loan.principal for loan in loans.values())),
        "values_digest": digest[:16],
        "first_loans": [
            _loan(loan, customers[loan.customer_id.upper()]) for loan in islice(loans.values(), FIRST_ROWS)
        ],
        "first_events": [_event(*each) for each in events[:FIRST_ROWS]],
    }


def _loan(loan: BookLoan, customer: BookCustomer) -> Json:
    return {
        "loan_id": loan.id,
        "customer_id": customer.id,
        "customer_name": customer.name,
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
        "mobile": customer.mobile,
        "email": customer.email,
        "product": loan.product,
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
