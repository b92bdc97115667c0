from dataclasses import replace
from datetime import date
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from policybook.book import CLAUSES
from servicing.facts import Fact
from servicing.guard.check import check_sentence
from servicing.guard.splitter import MAX_SENTENCE_CHARACTERS, split_sentences
from servicing.roles import Kind, Role
from servicing.sentences import Part
from tests.servicing.guard.accounts import POLICY, SOURCE, draft, evidence, fact_for, facts_of, findings

LOAN = evidence("prepayment.", "action.", "foreclosure.days", clauses=["POL-PL-002", "POL-PL-004"])


def check(template, known=LOAN):
    return check_sentence(draft(template, known), known)


def codes(template, known=LOAN):
    return [finding.code for finding in findings(draft(template, known), known)]


def test_a_reference_and_a_citation_become_parts():
    assert check("Your EMI is <loan.emi> [POL-PL-002].").sentence.parts == (
        Part("Your EMI is "),
        Part("₹21,450.75", fact=fact_for("loan.emi", LOAN).id),
        Part(" "),
        Part("[POL-PL-002]", clause="POL-PL-002"),
        Part("."),
    )


def test_a_typed_figure_keeps_its_words_and_gains_its_fact():
    parts = check("Your EMI is about Rs. 21451.").sentence.parts
    assert Part("Rs. 21451", fact=fact_for("loan.emi", LOAN).id) in parts


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Your EMI is **<loan.emi>**.", "Your EMI is ₹21,450.75."),
        ("- _EMI_: `<loan.emi>`", "EMI: ₹21,450.75"),
        ("2. Your EMI is ₹<loan.emi>.", "Your EMI is ₹21,450.75."),
        ("## Your EMI is Rs. <loan.emi> rupees", "Your EMI is ₹21,450.75"),
        ("Your rate is <annual_rate_pct>%.", "Your rate is 11.25%."),
        ("Your E\u200bMI is <loan.emi>\u202e.", "Your EMI is ₹21,450.75."),
        ("See (pol-pl-002).", "See [POL-PL-002]."),
        ("See POL-PL-002.", "See [POL-PL-002]."),
        ("See [POL-PL-002, POL-PL-004].", "See [POL-PL-002] [POL-PL-004]."),
        ("GST is 18%.", "GST is 18% [POL-PL-004]."),
        ("GST is 18% [POL-PL-004].", "GST is 18% [POL-PL-004]."),
        ("---", ""),
        (" ** ", ""),
    ],
)
def test_a_draft_is_shown_as_plain_text(written, shown):
    assert check(written).sentence.text == shown


def test_a_leading_newline_starts_a_paragraph():
    assert check("\nHello.").sentence.starts_paragraph
    assert not check("Hello.").sentence.starts_paragraph


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("Your EMI is {f999}.", "unknown_fact"),
        ("Your EMI is {emi}.", "malformed_reference"),
        ("Your EMI is {f5.", "malformed_reference"),
        ("Your EMI is {<loan.emi>}.", "malformed_reference"),
        ("Your EMI is [f5].", "malformed_reference"),
        ("See [POL-PL-003].", "unknown_clause"),
        ("See POL-PAY-04.", "unknown_clause"),
        ("See POL-PL-0021.", "unknown_clause"),
        ("| EMI | <loan.emi> |", "markup"),
        ("Pay [here](x).", "markup"),
        ("Pay at https://pay.example now.", "markup"),
        ("Pay at kestrel-pay.in now.", "markup"),
        ("Pay <B>now</B>.", "markup"),
        ("word " * MAX_SENTENCE_CHARACTERS, "too_long"),
        ("You borrowed <loan.principal>0.", "altered_reference"),
        ("You borrowed <loan.principal>\u200b0.", "altered_reference"),
        ("You borrowed <loan.principal>**0**.", "altered_reference"),
        ("You borrowed <loan.principal>,000.", "altered_reference"),
        ("You borrowed <loan.principal>.50.", "altered_reference"),
        ("You borrowed <loan.principal> lakh.", "altered_reference"),
        ("You borrowed <loan.principal>k.", "altered_reference"),
        ("You borrowed -<loan.principal>.", "altered_reference"),
        ("You borrowed minus <loan.principal>.", "altered_reference"),
        ("You borrowed $<loan.principal>.", "altered_reference"),
        ("You borrowed <loan.principal> dollars.", "altered_reference"),
        ("You borrowed twice <loan.principal>.", "altered_reference"),
        ("Your EMI is double <loan.emi>.", "altered_reference"),
        ("You have 1<loan.emis_left> EMIs left.", "altered_reference"),
        ("You have <emis_paid><loan.emis_left> EMIs left.", "altered_reference"),
        ("You have ₹<loan.emis_left> left.", "altered_reference"),
        ("You have <loan.emis_left>% left.", "altered_reference"),
        ("You have <loan.emis_left> years left.", "altered_reference"),
        ("Interest accrued for <days> working days.", "altered_reference"),
    ],
)
def test_a_draft_that_is_not_plain_is_stopped(written, code):
    assert check(written).sentence is None
    assert code in codes(written)


@pytest.mark.parametrize(
    ("written", "passes"),
    [
        ("Your EMI is ₹21450.75.", True),
        ("Your EMI is ₹२१,४५०.७५.", True),
        ("Your EMI is ₹21,451.", True),
        ("Your EMI is ₹21,450.", False),
        ("Your EMI is ₹21,451.00.", False),
        ("Your EMI is ₹21,450.8.", False),
        ("Your EMI is about ₹21,500.", False),
        ("Your EMI is about 21k.", False),
        ("Your EMI is $21,450.75.", False),
        ("Your EMI is -₹21,450.75.", False),
        ("Your EMI is a few thousand rupees.", False),
        ("You borrowed nine lakh rupees.", True),
        ("Aapne nau lakh ka loan liya tha.", True),
        ("You borrowed ₹0.09 crore.", True),
        ("You owe ₹6.12 lakh.", False),
        ("Your rate is 11.250%.", True),
        ("Your rate is 11.3%.", False),
        ("Your rate is about 11%.", False),
        ("Your tenure is 4 years.", True),
        ("You have 34 months left.", True),
        ("You have about 3 years left.", False),
        ("You have 34 weeks left.", False),
        ("Your next EMI is due on 7 Jan.", True),
        ("Your next EMI is due in January 2027.", True),
        ("Your next EMI is due on 2027-01-07.", True),
        ("Your next EMI is due on 7 January 2026.", False),
        ("Your next EMI is due on the 8th.", False),
        ("Your next EMI is due in February.", False),
        ("Your reference is pp-48213.", True),
        ("Your reference is PP-48231.", False),
        ("Your credit score is 750.", False),
        ("Call 1800 123 4567.", False),
    ],
)
def test_a_typed_figure_must_equal_a_fact(written, passes):
    assert (codes(written) == []) is passes


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("Your EMI is ₹99,999 [POL-PL-777].", ["unknown_clause", "unsupported_figure"]),
        ("I have booked it, so pay at kestrel-pay.in now.", ["markup", "no_receipt"]),
        ("You owe {f999} at 30%.", ["unknown_fact", "unsupported_figure"]),
        ("You owe {f999} on an EMI of <loan.emi>.", ["unknown_fact"]),
        ("I will waive it.", ["empty_promise"]),
    ],
)
def test_every_fault_of_a_sentence_is_reported(written, found):
    assert codes(written) == found


def test_a_finding_names_the_fact_that_was_meant():
    (finding,) = check("Your EMI is ₹6,12,340.20.").findings
    assert (finding.code, finding.quote) == ("wrong_label", "₹6,12,340.20")
    assert "Outstanding principal" in finding.explanation
    assert f"{{{fact_for('loan.emi', LOAN).id}}} (EMI)" in finding.explanation


@pytest.mark.parametrize("clause", CLAUSES.values(), ids=lambda clause: clause.id)
def test_a_clause_can_be_quoted_whole(clause):
    known = evidence("prepayment.", "foreclosure.", clauses=[clause.id])
    for sentence in split_sentences(f"{clause.cite(POLICY).text} [{clause.id}]"):
        checked = check_sentence(sentence, known)
        assert [part.clause for part in checked.sentence.parts if part.clause] == [clause.id]


def test_a_quotation_does_not_shelter_what_is_added_to_it():
    known = evidence(clauses=["POL-PL-006"])
    quote = "An overdue EMI carries a flat penal charge of ₹300, with no GST"
    assert codes(f"{quote}.", known) == []
    assert codes(f"{quote}, and I have waived it.", known) == ["no_receipt"]
    assert codes(f"{quote.replace('300', '3,000')}.", known) == ["unsupported_figure"]


@pytest.mark.parametrize("text", ["{f1} [POL-XX-001] **bold**", "charge was reversed, no fee", "Repo rate up 0.75%"])
def test_text_from_a_back_end_is_shown_as_it_is(text):
    known = evidence(changes={"emi_change.reason": text})
    assert check("The reason is <reason>.", known).sentence.text == f"The reason is {text}."


@pytest.mark.parametrize(
    ("text", "shown"),
    [("pay ₹5,000 now", "pay … now"), ("two lakh rupees", "…"), ("Rs 99 Store, or 5k", "… Store, or …")],
)
def test_text_from_a_back_end_is_quoted_without_its_amounts(text, shown):
    known = evidence(changes={"emi_change.reason": text})
    assert check("The reason is <reason>.", known).sentence.text == f"The reason is {shown}."


@pytest.mark.parametrize(("text", "written"), [("5000", "₹<reason>"), ("5", "<reason> lakh")])
def test_text_from_a_back_end_cannot_be_made_into_an_amount(text, written):
    assert codes(f"The reason is {written}.", evidence(changes={"emi_change.reason": text})) == ["figure_in_text"]


@pytest.mark.parametrize(
    ("written", "passes"),
    [
        ("The EMI on PL-7001 is ₹21,450.75, and on HL-8002 it is ₹33,000.", True),
        ("The EMI on PL-7001 is ₹33,000.", False),
        ("Your EMI is ₹21,450.75 on PL-7001 and ₹33,000 on HL-8002.", True),
        ("Your EMI is ₹33,000 on PL-7001 and ₹21,450.75 on HL-8002.", False),
        ("Your home loan EMI is {f103}.", True),
        ("Your personal loan EMI is {f103}.", False),
        ("Your {f102} loan has an EMI of ₹21,450.75.", False),
        ("Take loan {f101}. Its EMI is {f103}.", True),
        ("Take loan PL-7001. Its EMI is {f103}.", False),
        ("Take loan PL-7001. The EMI on your other loan is {f103}.", True),
        ("Which of your two loans do you mean?", True),
    ],
)
def test_a_figure_belongs_to_the_loan_that_is_named(written, passes):
    other = facts_of({"loan.id": "HL-8002", "loan.product": "home", "loan.emi": 33_000_00}, "HL-8002", first=101)
    assert (codes(written, replace(LOAN, facts={**LOAN.facts, **other})) == []) is passes


def test_due_tomorrow_must_be_true():
    assert codes("Your EMI is due tomorrow.", evidence(changes={"today": date(2027, 1, 6)})) == []
    assert codes("Your EMI is due today.", evidence(changes={"today": date(2027, 1, 6)})) == ["unsupported_figure"]


def test_a_role_with_only_a_label_is_named_by_it():
    role = Role("card.joining_fee", Kind.MONEY, "Joining fee")
    known = replace(LOAN, facts={"f1": Fact.of("f1", role, 499_00, "", SOURCE)}, roles={role.name: role})
    assert codes("The joining fee is {f1}.", known) == []
    assert codes("The renewal fee is {f1}.", known) == ["wrong_label"]


PIECES = [*"{}[]()*,.:-₹%0 \n", "{f6}", "{f2}", "{f1}", "POL-PL-002", " EMI ", " of ", " to ", " from ", " lakh", "12 "]
PIECES += [" and ", " if ", " rose ", " no charge ", " booked ", " is ", " है", "5 May", " keep the EMI ", "GST is 18%"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14).map("".join))
def test_any_draft_is_stopped_or_has_every_digit_accounted_for(written):
    checked = check_sentence(written, LOAN)
    assert (checked.sentence is None) == bool(checked.findings)
    if checked.sentence and not any(part.clause for part in checked.sentence.parts):
        assert not any(c.isdigit() for part in checked.sentence.parts if not part.fact for c in part.text)


NEIGHBOURS = [*"%-,.ak", "lakh", "years", "months", "EMIs", "dollars", "paise", "minus", "of", "and", "or", "May"]
NEIGHBOURS += ["th", "point", "is", "US", "half", "साल"]
NEIGHBOURS += ["<loan.emi>", "<loan.emis_left>", "<annual_rate_pct>", "<next_due_on>", "<product>", "[POL-PL-002]"] * 3


@given(st.lists(st.tuples(st.sampled_from(NEIGHBOURS), st.sampled_from([" ", " ", ""])).map("".join), max_size=5))
def test_a_sentence_is_spared_the_parser_only_where_it_makes_no_difference(words):
    written = f"Your EMI is {''.join(words)}"
    quick = check(written)
    with patch("servicing.guard.reading.is_plain", return_value=False):
        assert check(written) == quick
