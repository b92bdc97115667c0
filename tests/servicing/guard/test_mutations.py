import pytest

from servicing.guard.check import check_sentence
from tests.servicing.guard.accounts import draft, findings
from tests.servicing.guard.mutations import HONEST, LOANS, loan, mutants


def test_the_replies_pass_before_they_are_corrupted():
    for known in map(loan, range(LOANS)):
        for template in HONEST:
            for typed in (False, True):
                assert findings(draft(template, known, typed), known) == (), template


@pytest.mark.slow
def test_no_corrupted_reply_gets_through():
    corrupted = list(mutants(10_000))
    assert len({mutant.kind for mutant in corrupted}) == 12
    assert [mutant.reply for mutant in corrupted if check_sentence(mutant.reply, mutant.evidence).sentence] == []
