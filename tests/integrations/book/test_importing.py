"""What an import leaves in the systems, the first time and later."""

import json
from datetime import date
from decimal import Decimal

import pytest

from audit.models import Event
from finance.payoff import foreclosure_quote
from integrations.contracts.bills import InstalmentDue, PayInstalments
from integrations.contracts.commands import BookPrepayment, CloseLoan
from integrations.simulated.book import write
from integrations.simulated.book.write import Overtaken, apply_plan
from integrations.simulated.models import Customer, Loan, LoanEvent, Payment
from integrations.simulated.systems.bills import pay_instalments
from integrations.simulated.systems.loans import book_prepayment, close_loan, loans
from tests.factories import make_linked_account
from tests.integrations.book.books import (
    BOOK,
    BOUNCE,
    EVENTS,
    FIXED,
    FIXED_FIGURES,
    FLOATING,
    NOW,
    PREPAYMENT,
    RESET,
    TODAY,
    event,
    load,
    plan,
    source,
    the_error,
)

pytestmark = pytest.mark.django_db

ECHO = event("2026-10-05", "prepayment", "10000", "keep_emi", loan_id="L-1")
NEXT_MONTH = date(2026, 11, 5)


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Customer, Loan, LoanEvent, Payment)]


def versions():
    return dict(Loan.objects.values_list("id", "version"))


def book_a_prepayment():
    command = BookPrepayment(
        loan_id="L-1", amount=1_000_000, on=TODAY, then="change_tenure", charge=0, gst=0, account_version=1
    )
    book_prepayment("K-1", command, "PP-1")


def test_the_systems_serve_what_was_imported():
    load(BOOK, EVENTS)
    (fixed,), (floating,) = loans("K-1"), loans("K-2")
    assert (fixed.position(TODAY).emi, fixed.position(TODAY).outstanding) == (888_488, 7_610_802)
    assert floating.position(TODAY).annual_rate_pct == Decimal("10.85")
    assert floating.prepaid_on == (date(2026, 3, 20),)
    assert Payment.objects.values_list("instalment", "amount", "bounce_reason", "charge", "gst").get() == (
        (8, floating.schedule.rows[7].payment, "technical", 50_000, 9_000)
    )


@pytest.mark.parametrize("events", [EVENTS, EVENTS[::-1], None, "loan_id,date,event,value"])
def test_a_repeat_changes_nothing_with_or_without_the_events(events):
    load(BOOK, EVENTS)
    before = stored()
    assert load(BOOK, events, today=NEXT_MONTH)["loans"] == {"new": 0, "changed": 0, "unchanged": 2}
    assert stored() == before


def test_a_repeat_does_not_undo_an_emi_settled_since():
    load(BOOK)
    Loan.objects.filter(id="L-1").update(emis_paid=4, version=2)
    before = stored()
    load(BOOK, today=NEXT_MONTH)
    assert stored() == before


def test_a_changed_row_updates_only_its_loan_and_keeps_its_events(monkeypatch):
    load(BOOK, EVENTS)
    invalidations = []
    monkeypatch.setattr(write, "invalidate_all", lambda: invalidations.append(versions()))
    load(BOOK)
    load([FIXED, FLOATING | {"loan_id": "l-2", "customer_id": "k-2", "principal": "1300000"}])
    (loan,) = loans("K-2")
    assert invalidations == [{"L-1": 1, "L-2": 2}]
    assert (loan.terms.principal, len(loan.terms.events)) == (130_000_000, 2)
    assert Payment.objects.get().amount == loan.schedule.rows[7].payment


def test_a_missing_column_or_row_keeps_what_is_stored_and_an_empty_contact_clears_it():
    load([FIXED | {"product": "gold", "day_count": "Actual/365"}, FLOATING])
    load([{name: value for name, value in FIXED.items() if name not in ("product", "email")} | {"mobile": ""}])
    assert Loan.objects.values_list("product", "day_count").get(id="L-1") == ("gold", "act/365")
    assert Customer.objects.values_list("mobile", "email").get(id="K-1") == ("", FIXED["email"])
    assert versions() == {"L-1": 1, "L-2": 1}


def test_a_loan_cannot_move_to_another_customer():
    load(BOOK)
    assert "belongs to K-1" in the_error([FIXED | {"customer_id": "K-9"}])


def test_a_corrected_event_replaces_the_old_one():
    load(BOOK, EVENTS)
    assert load(BOOK, [RESET, BOUNCE, PREPAYMENT | {"value": "90000"}])["events"] == {"added": 1, "removed": 1}
    assert LoanEvent.objects.get(kind="prepayment").amount == 9_000_000


def test_events_are_dropped_only_on_request():
    load(BOOK, EVENTS)
    assert "--replace-events" in the_error(BOOK, [RESET])
    assert "needs an events file" in the_error(BOOK, replace_events=True)
    load(BOOK, [RESET], replace_events=True)
    assert (LoanEvent.objects.get().kind, Payment.objects.count()) == ("rate_change", 0)


@pytest.mark.parametrize(("events", "options"), [(None, {}), ([ECHO], {}), ([RESET], {"replace_events": True})])
def test_a_booking_survives_a_repeat_and_is_not_doubled_by_its_echo(events, options):
    book = [FIXED | FIXED_FIGURES, FLOATING]
    load(book, [RESET])
    book_a_prepayment()
    before = stored()
    load(book, events, **options)
    assert stored() == before


@pytest.mark.parametrize(
    ("change", "events", "message"),
    [
        ({"principal": "110000"}, None, "terms can no longer change"),
        ({"day_count": "act/365"}, None, "terms can no longer change"),
        ({"emis_paid": "2"}, None, "3 EMIs are already paid"),
        (FIXED_FIGURES, None, "figures do not include it yet"),
        ({}, [RESET | {"loan_id": "L-1", "date": "2026-09-01"}], "history it was quoted on"),
        ({}, [ECHO | {"detail": "keep_tenure"}], "history it was quoted on"),
        ({}, [ECHO | {"date": "2026-10-06"}], "seems to repeat"),
    ],
)
def test_overwriting_a_booking_is_refused(change, events, message):
    load(BOOK)
    book_a_prepayment()
    error = the_error([FIXED | change], events, today=NEXT_MONTH)
    assert message in error
    assert "the prepayment on 2026-10-05" in error


def test_an_emi_that_was_paid_here_survives_a_repeat_and_cannot_be_undone():
    load(BOOK)
    loan, account = loans("K-1")[0], make_linked_account(Customer.objects.get(pk="K-1"))
    row = loan.schedule.rows[loan.emis_paid]
    command = PayInstalments(account.id, loan.loan_id, 1, TODAY, (InstalmentDue(row.n, row.payment),))
    pay_instalments("K-1", command, "EP-1")
    load(BOOK)
    assert loans("K-1")[0].emis_paid == row.n
    assert "which the customer paid here" in the_error([FIXED | {"emis_paid": "2"}], None)


def test_a_closed_loan_survives_a_repeat_and_cannot_be_changed():
    load(BOOK)
    loan = loans("K-1")[0]
    owed = foreclosure_quote(loan.schedule, loan.emis_paid, TODAY, Decimal(0), Decimal(0)).total
    close_loan("K-1", CloseLoan(loan.loan_id, 1, TODAY, "foreclosure", owed, 0, 0, 0), "FC-1")
    before = stored()
    load(BOOK)
    assert stored() == before
    assert "closed this loan on 2026-10-05" in the_error([FIXED | {"emis_paid": "4"}], today=NEXT_MONTH)


def test_a_loan_carries_on_after_a_booking():
    load(BOOK)
    book_a_prepayment()
    load([FIXED | {"emis_paid": "4"}], [ECHO], today=NEXT_MONTH)
    (loan,) = loans("K-1")
    assert (loan.emis_paid, loan.prepaid_on, loan.version) == (4, (TODAY,), 3)


def test_figures_from_before_a_booking_are_not_held_against_a_later_file():
    load([FIXED | FIXED_FIGURES])
    book_a_prepayment()
    assert load([FIXED])["loans"]["unchanged"] == 1
    assert load([FIXED | {"product": "gold"}])["loans"]["changed"] == 1
    assert loans("K-1")[0].reconciled


def test_a_booking_between_the_check_and_the_write_stops_the_whole_import():
    load([FIXED])
    planned = plan([FIXED | {"principal": "110000", "customer_name": "Renée Rao"}, FLOATING])
    book_a_prepayment()
    before = stored()
    with pytest.raises(Overtaken):
        apply_plan(planned, "tester", NOW)
    assert stored() == before
    assert Event.objects.filter(kind="book.imported").count() == 1


def test_of_two_racing_imports_one_wins():
    planned = plan(BOOK, EVENTS)
    load([FLOATING])
    before = stored()
    with pytest.raises(Overtaken):
        apply_plan(planned, "tester", NOW)
    assert stored() == before


def test_the_audit_log_has_digests_and_counts_but_nobodys_details():
    load(BOOK)
    entry = Event.objects.get(kind="book.imported")
    assert (entry.actor, entry.data["loans"]["new"]) == ("tester", 2)
    assert entry.data["sha256"] == {"loans": source("", BOOK).digest}
    assert not any(FIXED[name] in json.dumps(entry.data) for name in ("customer_id", "mobile", "email", "loan_id"))
