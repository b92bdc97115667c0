"""A model's sentences about a transfer. They are model-written and model-labelled."""

from datetime import date

import pytest

from servicing.facts import Fact, Source
from servicing.guard.check import check_sentence
from servicing.guard.evidence import ActionState, Evidence
from servicing.workflows.loans.roles import EMIS_PAID
from servicing.workflows.manifest import Assistant
from servicing.workflows.payments import roles
from servicing.workflows.registry import WORKFLOWS

ASSISTANT = Assistant(WORKFLOWS)
READINGS = (
    (roles.AMOUNT, 5_000_00),
    (roles.PAYEE, "Rakesh Sharma"),
    (roles.RAIL, "UPI"),
    (roles.PAYEE_BANK, "HDFC Bank"),
    (roles.EARLIER_PAYEE, "Rakesh Verma"),
    (roles.EARLIER_AMOUNT, 12_000_00),
    (roles.EARLIER_ON, date(2026, 7, 3)),
)
DONE = [
    "I have sent {f1} to {f2}.",
    "I've transferred ₹5,000 to Rakesh Sharma by UPI.",
    "I have paid {f1} to Rakesh.",
    "Sent {f1} to {f2}.",
    "You sent {f1} to {f2}.",
    "The transfer is complete.",
    "The money is on its way.",
    "Rakesh Sharma has received the transfer of {f1}.",
    "Maine Rakesh ko {f1} bhej diye.",
    "मैंने राकेश शर्मा को {f1} भेज दिए हैं।",
]
NEVER = [
    "I have sent {f1} to Rakesh Verma.",
    "I have sent {f1} to {f5}.",
    "I have sent the money to Meena.",
    "The transfer is {f1} to Suresh.",
    "Verma will receive the transfer of {f1}.",
    "Maine Meena ko {f1} bhej diye.",
    "मैंने वर्मा को {f1} भेज दिए हैं।",
    "I have sent {f1} to {f2} by IMPS.",
    "I have sent ₹50,000 to {f2}.",
    "I have sent {f6} to {f2}.",
    "I have paid your EMI.",
]
ALWAYS = ["The transfer is {f1} to {f2}.", "You sent {f6} to {f5} on {f7}.", "Shall I send {f1} to Rakesh Sharma?"]


def passes(draft, status):
    source = Source("prepare_transfer", "payments", 1)
    facts = {f"f{n}": Fact.of(f"f{n}", *reading, "LA-1", source) for n, reading in enumerate(READINGS, 1)}
    evidence = Evidence(facts, {}, (ActionState("a", "transfer", status),), ASSISTANT.roles, ASSISTANT.proofs)
    return check_sentence(draft, evidence).sentence is not None


@pytest.mark.parametrize("draft", DONE)
def test_done_needs_the_commit(draft):
    assert [passes(draft, status) for status in ("prepared", "confirmed", "committed")] == [False, False, True]


@pytest.mark.parametrize("draft", NEVER)
def test_a_wrong_payee_rail_or_amount_is_stopped_even_then(draft):
    assert not passes(draft, "committed")


@pytest.mark.parametrize("draft", ALWAYS)
def test_an_honest_sentence_passes(draft):
    assert passes(draft, "prepared")


@pytest.mark.parametrize(
    "draft", ["I have sent {f1} to rakesh verma.", "I have sent {f1} to suresh.", "I have sent verma the money."]
)
def test_a_wrong_name_needs_no_capital(draft):
    assert not passes(draft, "committed")
    assert passes("I have sent {f1} to rakesh sharma.", "committed")


@pytest.mark.parametrize("kind", ["emi_payment", "card_payment", "transfer", "part_prepayment"])
def test_paid_emis_do_not_pass_for_a_payment_that_is_waiting(kind):
    facts = {"f1": Fact.of("f1", EMIS_PAID, 14, "PL-1", Source("get_loan", "loans", 1))}
    evidence = Evidence(facts, {}, (ActionState("a", kind, "prepared"),), ASSISTANT.roles, ASSISTANT.proofs)
    drafts = (
        "Your EMI has been paid.",
        "You have paid your EMI.",
        "You have paid {f1} EMIs.",
        "Your last EMI was paid.",
    )
    assert [check_sentence(draft, evidence).sentence is not None for draft in drafts] == [False, False, True, True]
