from datetime import date

import pytest
from django.utils import timezone

from policybook import drafts
from tests.factories import make_loan, make_staff


@pytest.fixture
def draft_of(transactional_db):
    def make(effective_on=None, **changes):
        return drafts.start(1, drafts.Proposal(changes, effective_on), make_staff("Policy authors"), timezone.now())

    return make


@pytest.fixture
def book(transactional_db, monkeypatch):
    """Three pages. PL-1 and PL-2 have 8 EMIs paid; PL-3 floats, PL-4 is unreconciled and PL-5 is repaid."""
    monkeypatch.setattr("servicing.policy_impact.pages.PAGE", 2)
    make_loan(id="PL-1")
    make_loan(id="PL-2", principal=10_00_000_00)
    make_loan(id="PL-3", rate_type="floating")
    make_loan(id="PL-4", unreconciled=True, stated_emi=1_00)
    make_loan(id="PL-5", tenure_months=8, first_due_on=date(2026, 3, 5))


@pytest.fixture
def no_broker(monkeypatch):
    """Every message is lost."""
    monkeypatch.setattr("servicing.policy_impact.runs.send_to_worker", lambda: None)
