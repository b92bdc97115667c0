import pytest

from servicing.guard.labels import naming
from servicing.guard.vocabulary import TERMS
from servicing.roles import Kind
from tests.servicing.guard.accounts import ROLES, evidence, fact_for, findings
from tests.servicing.guard.corpus import replies

FIGURES = [role for role in ROLES.values() if role.kind is not Kind.TEXT]


@pytest.mark.parametrize("name", ["labels", "claims", "variety"])
def test_honest_replies_pass_and_the_rest_are_stopped(name):
    assert [reply.template for reply in replies(name) if not reply.is_judged_rightly()] == []


@pytest.mark.parametrize("role", FIGURES, ids=lambda role: role.name)
def test_a_figure_passes_under_its_own_label(role):
    known = evidence("")
    assert findings(f"{role.label}: {{{fact_for(role.name, known).id}}}", known) == ()


@pytest.mark.parametrize("role", FIGURES, ids=lambda role: role.name)
def test_a_role_is_ruled_out_only_by_known_terms(role):
    assert naming(role).never | naming(role).amid <= TERMS
