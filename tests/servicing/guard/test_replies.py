import pytest

from servicing.guard.labels import naming
from servicing.guard.vocabulary import TERMS
from servicing.roles import Kind
from tests.servicing.guard.accounts import ROLES, evidence, fact_for, findings
from tests.servicing.guard.corpus import HELD_OUT, replies, swaps

FIGURES = [role for role in ROLES.values() if role.kind is not Kind.TEXT]


@pytest.mark.parametrize("name", ["labels", "claims", "variety", "inventions", "promises", "careless"])
def test_honest_replies_pass_and_the_rest_are_stopped(name):
    assert [reply.template for reply in replies(name) if not reply.is_judged_rightly()] == []


def test_the_rates_on_the_held_out_replies_hold():
    held_out = [reply for name in HELD_OUT for reply in replies(name)]
    for is_honest, most_wrong in ((True, 0.03), (False, 0.02)):
        judged = [reply.is_judged_rightly() for reply in held_out if reply.is_honest is is_honest]
        assert judged.count(False) <= most_wrong * len(judged)


def test_a_figure_swapped_for_another_fact_is_nearly_always_stopped():
    honest = [reply for reply in replies("labels") if reply.is_honest]
    stopped = [bool(findings(swapped, reply.evidence)) for reply in honest for swapped in swaps(reply)]
    assert sum(stopped) >= 0.98 * len(stopped) > 1_000


@pytest.mark.parametrize("role", FIGURES, ids=lambda role: role.name)
def test_a_figure_passes_under_its_own_label(role):
    known = evidence("")
    assert findings(f"{role.label}: {{{fact_for(role.name, known).id}}}", known) == ()


@pytest.mark.parametrize("role", FIGURES, ids=lambda role: role.name)
def test_a_role_is_ruled_out_only_by_known_terms(role):
    assert naming(role).never | naming(role).amid <= TERMS
