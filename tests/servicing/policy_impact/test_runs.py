import time
from datetime import date, timedelta
from unittest.mock import AsyncMock, Mock

import pytest
from django.utils import timezone

from audit.models import Event
from integrations.contracts.errors import SystemUnavailable
from integrations.gateway.book import WholeBook
from integrations.simulated.models import Loan
from policybook import drafts
from policybook.versions import PolicyError
from servicing.models import ImpactRun, LoanChange
from servicing.policy_impact import pages
from servicing.policy_impact.runs import impact_finished, run_of, run_to_end, start_run, work
from servicing.policy_impact.summary import summary_json, summary_lines
from tests.factories import make_prepayment

pytestmark = pytest.mark.usefixtures("book")


class Killed(BaseException):
    pass


def work_off(now):
    while work(now):
        pass


def assert_counted_once(draft):
    run = run_of(draft)
    assert (run.state, run.done, run.total) == ("finished", 5, 5)
    assert run.tally["standings"] == {"compared": 3, "unreconciled": 1, "closed": 1}
    assert run.tally["falls"]["may_prepay"]["loans"] == 2
    assert run.changes.count() == 5
    assert Event.objects.filter(kind="policy.impact_measured", data__impact_of=draft.pk).count() == 1


def test_a_worker_takes_a_run_to_its_end(draft_of):
    draft = draft_of(lock_in_emis=9)
    assert start_run(draft, timezone.now()) == start_run(draft, timezone.now())
    give_up = time.monotonic() + 30
    while not impact_finished(draft, timezone.now()) and time.monotonic() < give_up:
        time.sleep(0.02)
    assert_counted_once(draft)


def test_the_summary_gives_counts_totals_and_what_it_leaves_out(draft_of):
    progress = Mock()
    slabs = [{"up_to_emis": 23, "charge_pct": 5}]
    lines = summary_lines(run_to_end(draft_of(foreclosure_slabs=slabs, upi_daily_rupees=5), progress))
    assert [call.args for call in progress.call_args_list] == [(2, 5), (4, 5), (5, 5)]
    assert "for 2 of the 3 loans" in lines[0]
    # 1% more, with GST, of ₹4,03,826.98 and ₹8,07,653.88.
    assert "Foreclosure charge rises: 2 loans, by ₹14,295.46 in all; largest change ₹9,530.30 (PL-2)." in lines[5]
    assert "Not measured: Most sent by UPI in a day (₹)" in lines
    assert any(line.startswith("Left out: 1 loan not reconciled") for line in lines)


def test_a_draft_that_is_not_about_loans_shows_no_zeroes(draft_of):
    run = run_to_end(draft_of(card_dispute_days=30))
    assert summary_lines(run)[1:] == ["Not measured: Time to dispute a card charge (days)"]
    assert summary_json(run)["totals"] is None


def test_a_loan_with_broken_records_is_listed_and_stops_nothing(draft_of):
    make_prepayment(Loan.objects.get(id="PL-1"), date(2026, 6, 1), 99_00_000_00)
    Loan.objects.filter(id="PL-2").update(tenure_months=100_000)
    run = run_to_end(draft_of(lock_in_emis=9))
    assert {row.loan_id for row in run.changes.filter(measure="unreadable")} == {"PL-1", "PL-2"}


@pytest.mark.usefixtures("no_broker")
class TestMishaps:
    def test_a_killed_workers_page_is_taken_up_when_its_hold_ends(self, draft_of, monkeypatch):
        draft, now = draft_of(lock_in_emis=9), timezone.now()
        start_run(draft, now)
        with monkeypatch.context() as patch:
            patch.setattr(LoanChange.objects, "bulk_create", Mock(side_effect=Killed))
            with pytest.raises(Killed):
                work(now)
        assert not work(now)
        work_off(now + pages.HOLD)
        assert_counted_once(draft)

    def test_a_slow_worker_cannot_save_a_page_that_another_has_saved(self, draft_of, monkeypatch):
        draft, now, comparison_of = draft_of(lock_in_emis=9), timezone.now(), pages.comparison_of
        start_run(draft, now)

        def overtaken(run):
            monkeypatch.setattr(pages, "comparison_of", comparison_of)
            assert work(now + pages.HOLD)
            return comparison_of(run)

        monkeypatch.setattr(pages, "comparison_of", overtaken)
        assert not work(now)
        assert run_of(draft).attempts == 0
        work_off(now + pages.HOLD)
        assert_counted_once(draft)

    def test_an_outage_fails_the_run_and_asking_again_goes_on_from_its_page(self, draft_of, monkeypatch):
        draft, now = draft_of(lock_in_emis=9), timezone.now()
        start_run(draft, now)
        work(now)
        with monkeypatch.context() as patch:
            patch.setattr(WholeBook, "page", AsyncMock(side_effect=SystemUnavailable("loans")))
            for _ in range(pages.MAX_ATTEMPTS + 1):
                work(now := now + pages.PAUSE_AFTER_FAILURE)
        assert (run_of(draft).state, impact_finished(draft, timezone.now())) == ("failed", False)
        assert start_run(draft, now).done == 2
        work_off(now)
        assert_counted_once(draft)

    def test_an_edit_ends_the_run_and_its_rows_are_cleared(self, draft_of):
        draft, now = draft_of(lock_in_emis=12), timezone.now()
        old = start_run(draft, now)
        work(now)
        draft = drafts.edit(draft.pk, 1, drafts.Proposal({"lock_in_emis": 9}), draft.author, now)
        assert old.changes.exists()
        work_off(now)
        assert not old.changes.exists()
        assert run_of(draft) is None
        start_run(draft, now)
        work_off(now)
        assert_counted_once(draft)

    def test_runs_take_turns_and_a_withdrawn_draft_gives_way(self, draft_of):
        first, second, now = draft_of(lock_in_emis=12), draft_of(lock_in_emis=9), timezone.now()
        start_run(first, now)
        start_run(second, now)
        work(now)
        assert (run_of(first).done, run_of(second).done) == (2, 0)
        drafts.withdraw(first.pk, 1, first.author, now)
        work_off(now)
        assert_counted_once(second)
        with pytest.raises(PolicyError, match="withdrawn"):
            start_run(first, now)

    def test_a_later_business_date_gets_a_new_run(self, draft_of, settings):
        draft = draft_of(lock_in_emis=9)
        old = run_to_end(draft)
        settings.KESTREL_TODAY += timedelta(days=1)
        assert not impact_finished(draft, timezone.now())
        assert run_to_end(draft).compared_on == settings.KESTREL_TODAY
        assert impact_finished(draft, timezone.now())
        assert ImpactRun.objects.get(pk=old.pk).state == "superseded"
