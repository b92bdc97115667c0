"""The product's own sentences are its last resort, so the guard must never stop one."""

import ast
import re
from pathlib import Path

import pytest

from servicing import workflows
from servicing.guard.splitter import split_sentences
from servicing.roles import Kind
from tests.servicing.guard.accounts import ROLES, draft, evidence, findings, values
from tests.servicing.guard.corpus import VARIANTS


def templates():
    folder = Path(workflows.__file__).parent
    for path in sorted([*folder.glob("general/**/*.py"), *folder.glob("loans/**/*.py")]):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "ngettext"):
                yield from (text.value for text in call.args if isinstance(text, ast.Constant))


def circumstances(template):
    """The changes to the loan under which this template would be chosen."""
    changes = {}
    if "There is no" in template:
        changes |= VARIANTS["no_charge"] | dict.fromkeys(["foreclosure.charge_pct", "foreclosure.next_charge_pct"])
        changes |= {"foreclosure.charge": 0, "foreclosure.gst": 0}
    if "fully repaid" in template:
        changes["loan.outstanding"] = 0
    if "Nothing is overdue" in template:
        changes["loan.emis_overdue"] = None
    if "EMI fell" in template:
        changes["emi_change.before"] = values()["emi_change.after"] + 100
    return changes


@pytest.mark.parametrize("count", [None, 0, 1, 2])
def test_every_template_passes(count):
    counts = {name: count for name, role in ROLES.items() if role.kind is Kind.COUNT and count is not None}
    done = [("part_prepayment", "committed"), ("service_request", "committed")]
    done += [("foreclosure", "committed"), ("bounce_dispute", "committed")]
    stopped, sentences = [], [sentence for template in templates() for sentence in split_sentences(template)]
    # The local planner's tour checks the rest, against the facts of real tools.
    sampled = values().keys() | {"clause"}
    sentences = [each for each in sentences if sampled.issuperset(re.findall(r"\{([a-z_.]+)\}", each))]
    for template in sentences:
        is_receipt = "{action.reference}" in template
        known = evidence("", changes=counts | circumstances(template), actions=done if is_receipt else ())
        written = re.sub(r"\{([a-z_.]+)\}", r"<\1>", template.replace(" {clause}", ""))
        if found := findings(draft(written, known), known):
            stopped.append((template, found[0].code))
    assert len(sentences) > 100
    assert stopped == []
