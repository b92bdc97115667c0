from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings as project_settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from integrations.contracts.commands import DisputeCharge, OpenRequest
from integrations.gateway import gateway
from integrations.simulated.daily.cards import service_cards
from integrations.simulated.daily.loans import service_loans
from integrations.simulated.daily.service_ops import resolve_requests
from integrations.simulated.demo import CUSTOMERS, load_demo
from integrations.simulated.models import BenchmarkChange, Loan
from integrations.simulated.systems.cards import cards, dispute_charge
from integrations.simulated.systems.ledger import once
from integrations.simulated.systems.loans import loans
from integrations.simulated.systems.payments import payments
from integrations.simulated.systems.service_ops import open_request, requests
from policybook.versions import publish
from tests.factories import make_bounce, make_customer, make_loan, make_rate_change
from tests.integrations.simulated.conftest import TODAY

LATER = date(2027, 1, 20)


def live_to(day):
    for job in (service_loans, service_cards, resolve_requests):
        job(day)


def loan_of(row):
    (loan,) = loans(row.customer_id)
    return loan


def everything():
    """Without transaction ids, which a rollback does not take back on PostgreSQL."""
    (card,) = cards("C-1003")
    transactions = [replace(each, transaction_id="") for each in card.transactions]
    return [(loans(who), payments(who), requests(who)) for who in CUSTOMERS], transactions, card.statements


def make_busy_demo():
    load_demo(TODAY)
    BenchmarkChange.objects.create(on=date(2026, 11, 20), basis_points=50, reason="Up")
    BenchmarkChange.objects.create(on=date(2026, 12, 5), basis_points=-25, reason="Down")
    once(open_request, "SR", "C-1001", OpenRequest("Address", TODAY, date(2026, 10, 8)), uuid4())
    charge = next(each for each in cards("C-1003")[0].transactions if each.description == "Saffron Courtyard")
    dispute = DisputeCharge("CC-1003", charge.transaction_id, "Twice", TODAY, date(2026, 11, 4), 1000_00)
    once(dispute_charge, "CD", "C-1003", dispute, uuid4())


def after(work):
    with transaction.atomic():
        work()
        state = everything()
        transaction.set_rollback(True)
    return state


@pytest.mark.parametrize("day", [TODAY, TODAY - timedelta(days=40)])
def test_nothing_changes_until_the_business_date_moves_on(db, day):
    make_busy_demo()
    assert after(lambda: live_to(day)) == everything()


def test_catching_up_gives_what_living_each_day_would(db):
    make_busy_demo()
    days = [TODAY + timedelta(days=n) for n in range(65)]
    assert (
        after(lambda: live_to(days[-1])) == after(lambda: [live_to(day) for day in [*days, days[-1]]]) != everything()
    )


def test_workers_running_at_once_do_each_thing_once(transactional_db):
    make_busy_demo()
    alone = after(lambda: live_to(LATER))

    def work(day):
        try:
            live_to(day)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, [LATER, LATER, LATER - timedelta(days=30), LATER]))
    assert everything() == alone


def test_the_demo_after_three_months(db):
    make_busy_demo()
    live_to(LATER)
    (floating,), (fixed,), (current, overdue) = loans("C-1001"), loans("C-1002"), loans("C-1005")
    assert [reset.annual_rate_pct for reset in floating.resets] == [Decimal("11.5"), Decimal(12), Decimal("11.75")]
    assert (floating.emis_paid, fixed.resets) == (20, ())
    assert [loan.position(LATER).emis_overdue for loan in (floating, fixed, current, overdue)] == [0, 0, 0, 4]
    bounces = [(each.instalment, each.charge, each.gst) for each in payments("C-1005") if each.bounce_reason]
    assert bounces == [(n, 500_00, 90_00) for n in (13, 12, 11, 10)]
    assert requests("C-1001")[0].resolved_on == date(2026, 10, 8)
    (card,) = cards("C-1003")
    assert card.disputes[0].resolved_on == date(2026, 11, 4)
    assert [each.amount for each in card.transactions if each.kind == "dispute_credit"] == [1840_00, 1000_00]
    assert [str(each.on) for each in card.statements[:3]] == ["2026-12-27", "2026-11-27", "2026-10-27"]
    assert not any(each.interest.total for each in card.statements[:3])
    assert card.balance == 0


def test_beats_tasks_use_the_business_date_and_invalidate_the_cache(transactional_db, settings):
    make_busy_demo()

    def seen():
        systems = gateway().bind("C-1001")
        reads = (systems.loans, systems.requests, gateway().bind("C-1003").cards)
        return [async_to_sync(read)() for read in reads]

    before = seen()
    settings.KESTREL_TODAY = LATER
    for entry in project_settings.CELERY_BEAT_SCHEDULE.values():
        if entry["task"].startswith("integrations."):
            import_string(entry["task"])()
    assert [old != new for old, new in zip(before, seen(), strict=True)] == [True] * 3


@pytest.mark.parametrize(("day", "paid"), [("2027-02-27", 1), ("2027-02-28", 2), ("2027-03-30", 2), ("2027-03-31", 3)])
def test_a_due_day_of_31_is_presented_at_each_months_end(db, day, paid):
    loan = make_loan(disbursed_on=date(2026, 12, 31), first_due_on=date(2027, 1, 31), emis_paid=0)
    for step in (date(2027, 2, 1), date.fromisoformat(day)):
        service_loans(step)
    assert loan_of(loan).emis_paid == paid


def test_a_loan_closes_after_its_last_emi_and_is_not_reset(db):
    loan = make_loan(tenure_months=9, rate_type="floating")
    BenchmarkChange.objects.create(on=date(2026, 12, 1), basis_points=50, reason="Up")
    service_loans(LATER)
    assert (loan_of(loan).position(LATER).closed, loan_of(loan).resets) == (True, ())


def test_an_emi_due_on_the_day_of_loading_is_presented_unless_it_bounced(db):
    waiting, bounced = make_loan(emis_paid=7), make_loan(emis_paid=7)
    make_bounce(bounced, 8)
    service_loans(TODAY + timedelta(days=1))
    assert (loan_of(waiting).emis_paid, loan_of(bounced).emis_paid) == (8, 7)


def test_no_bounce_is_invented_for_an_imported_borrower_in_arrears(db):
    loan = make_loan(make_customer(fictional=False), emis_paid=6)
    before = loan_of(loan), payments(loan.customer_id)
    service_loans(LATER)
    assert (loan_of(loan), payments(loan.customer_id)) == before


def test_an_unreconciled_loan_stays_up_to_date_and_keeps_the_lenders_figures(db):
    loan = make_loan(rate_type="floating", unreconciled=True, stated_emi=17_000_00)
    BenchmarkChange.objects.create(on=date(2026, 12, 1), basis_points=50, reason="Up")
    before = loan_of(loan)
    service_loans(LATER)
    assert loan_of(loan) == replace(before, emis_paid=11, version=4)
    assert before.stated.as_of == TODAY


def test_a_reset_follows_the_policy_but_never_amortises_negatively(demo):
    author, approver = (User.objects.get(username=f"policy.{role}") for role in ("author", "approver"))
    publish({"reset_default": "change_tenure"}, author, approver, timezone.now())
    short, long = make_loan(rate_type="floating"), make_loan(rate_type="floating", tenure_months=360)
    BenchmarkChange.objects.create(on=date(2026, 11, 6), basis_points=300, reason="Up")
    service_loans(LATER)
    assert [loan_of(loan).terms.events[0].then for loan in (short, long)] == ["change_tenure", "change_emi"]


def test_one_broken_loan_holds_up_no_other(db, caplog):
    broken, sound = make_loan(), make_loan()
    make_rate_change(broken, date(2026, 9, 1), "150", then="change_tenure")
    service_loans(LATER)
    assert [Loan.objects.get(id=loan.id).emis_paid for loan in (broken, sound)] == [8, 11]
    assert broken.id in caplog.text
