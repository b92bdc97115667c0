"""Figures that are typed here come from a separate amortiser in exact fractions."""

import re
from datetime import date
from decimal import Decimal

import pytest

from finance.calendar import financial_year
from integrations.gateway import invalidate
from integrations.simulated.models import Origin
from servicing.documents.eligibility import NotAvailable
from servicing.documents.kinds import DocumentKind
from servicing.models import IssuedDocument
from tests.chat import Chat, values
from tests.factories import make_bounce, make_customer, make_loan, make_prepayment, make_rate_change
from tests.servicing.documents.reading import amounts_after, issued, pages_of, read

pytestmark = pytest.mark.django_db(transaction=True)

LAST_YEAR, THIS_YEAR = financial_year(date(2025, 4, 1)), financial_year(date(2026, 4, 1))
IN_LOCK_IN = {"emis_paid": 1, "disbursed_on": date(2026, 9, 5), "first_due_on": date(2026, 10, 5)}


def rupees(*amounts):
    return [Decimal(amount) for amount in amounts]


def book(loan, tool, **arguments):
    chat = Chat(loan.customer_id)
    preview = chat.call(tool, said="20,000", **arguments)
    (action,) = chat.press(preview.details["action_id"]).actions
    assert action.status == "committed"
    return values(preview), action.reference


def test_a_statement_splits_each_payment_and_adds_up():
    text = read(make_loan(), "statement")
    assert amounts_after("05 Mar 2026 EMI 1", text) == rupees("16607.15", "11607.15", "5000", "488392.85")
    assert amounts_after("Total", text) == rupees("132857.20", "96173.02", "36684.18", "0", "403826.98")


def test_a_years_statement_brings_the_balance_forward():
    text = read(make_loan(), "statement", THIS_YEAR)
    assert amounts_after("01 Apr 2026 Brought forward", text) == rupees("488392.85")
    assert "EMI 1 " not in text


def test_a_statement_tells_of_changes_failures_and_arrears():
    loan = make_loan(rate_type="floating", emis_paid=6)
    make_rate_change(loan, date(2026, 5, 6), "12.5")
    make_prepayment(loan, date(2026, 6, 20), 20_000_00)
    make_bounce(loan, 7, "insufficient_funds")
    text = read(loan, "statement")
    assert "06 May 2026 The rate changed from 12% to 12.5%." in text
    assert amounts_after("20 Jun 2026 Part-prepayment", text)[:2] == rupees("20000", "20000")
    assert "05 Sep 2026 EMI 7 failed for lack of funds." in text
    dues = values(Chat(loan.customer_id).call("get_overdue_dues"))
    assert f"₹{Decimal(dues['dues.total']):,} is overdue" in text


def test_a_statement_shows_a_reversed_charge_and_a_booked_prepayment():
    loan = make_loan()
    bounce = make_bounce(loan, 7)
    loan.payments.filter(id=bounce.id).update(charge=500_00, gst=90_00)
    _, dispute = book(loan, "prepare_bounce_dispute")
    _, prepayment = book(loan, "prepare_prepayment", amount_text="20,000")
    text = read(loan, "statement")
    assert "EMI 7 failed because of a technical fault. The bounce charge was ₹590.00." in text
    assert f"The bounce charge of ₹590.00 on EMI 7 was reversed ({dispute})." in text
    assert amounts_after(f"({prepayment})", text)[:3] == rupees("20472", "20000", "472")


def test_a_schedule_has_every_one_of_360_rows():
    pages = pages_of(issued(make_loan(tenure_months=360, principal=75_00_000_00, emis_paid=6), "schedule").pdf)
    rows = re.findall(r"(\d+) \d\d \w{3} \d{4} 12% ₹\S+ ₹\S+ ₹\S+ (₹\S+) (Paid|Overdue|To pay)", " ".join(pages))
    assert [int(row[0]) for row in rows] == list(range(1, 361))
    assert [row[2] for row in rows[5:8]] == ["Paid", "Overdue", "To pay"]
    assert rows[-1][1] == "₹0.00"
    assert all("Due on" in page and "This customer is fictional" in page for page in pages)


def test_only_a_fictional_customer_is_marked():
    assert "fictional" not in read(make_loan(make_customer(fictional=False)), "schedule")


def test_a_certificate_is_provisional_only_while_its_year_runs(settings):
    loan = make_loan()
    final, running = read(loan, "interest_certificate", LAST_YEAR), read(loan, "interest_certificate")
    assert "1 April 2025 to 31 March 2026 the borrower named above paid ₹5,000.00 in interest" in final
    assert "provisional" not in final.lower()
    assert "Provisional, for the financial year 2026-27" in running
    assert amounts_after("Interest paid", running) == rupees("31684.18")
    for today, provisional in ((date(2027, 3, 31), True), (date(2027, 4, 1), False)):
        settings.KESTREL_TODAY = today
        assert ("Provisional" in read(loan, "interest_certificate", THIS_YEAR)) == provisional


def test_a_certificate_counts_a_payment_in_the_year_that_it_was_made():
    loan = make_loan(emis_paid=1)
    bounce = make_bounce(loan, 1)
    loan.payments.create(kind="emi", on=date(2026, 4, 2), amount=bounce.amount, instalment=1, origin=Origin.DAILY)
    # The seven EMIs that fell due this year are unpaid, and count for nothing.
    assert amounts_after("Interest paid", read(loan, "interest_certificate", LAST_YEAR)) == rupees("0")
    assert amounts_after("Interest paid", read(loan, "interest_certificate", THIS_YEAR)) == rupees("5000")


@pytest.mark.parametrize("emis_paid", [6, 8, 10], ids=["overdue", "up to date", "paid ahead"])
def test_the_letter_the_quote_and_the_closure_agree(emis_paid, settings):
    settings.KESTREL_TODAY = date(2026, 10, 17)
    loan = make_loan(emis_paid=emis_paid)
    make_bounce(loan, 7)
    quote = values(Chat(loan.customer_id).call("quote_foreclosure"))
    letter, total = read(loan, "foreclosure_letter"), Decimal(quote["foreclosure.total"])
    items = re.findall(r"-?₹[\d,.]+", re.search("Principal outstanding(.*?) Total", letter)[1])
    assert amounts_after("Total", letter) == [total]
    assert sum(Decimal(item.replace("₹", "").replace(",", "")) for item in items) == total

    _, reference = book(loan, "prepare_foreclosure")
    statement = read(loan, "statement")
    paid, *_, balance = amounts_after(f"Foreclosure ({reference})", statement)
    assert (paid, balance) == (total, 0)
    paid, principal, interest, charges, balance = amounts_after("Total", statement)
    assert (principal, balance, paid) == (5_00_000, 0, principal + interest + charges)
    # Eight EMIs' interest and twelve days', however much of it was paid early or late.
    assert interest == Decimal("38247.38")
    certificate = read(loan, "no_dues_certificate")
    assert f"Foreclosure Closed on 17 October 2026 Closure reference {reference}" in certificate
    assert re.search(r"9 17 Oct 2026 .* ₹0.00 Pay-off", read(loan, "schedule"))


def test_a_cooling_off_exit_is_named():
    loan = make_loan(emis_paid=0, disbursed_on=date(2026, 10, 3), first_due_on=date(2026, 11, 3))
    assert "at 0% of the principal ₹0.00" in read(loan, "foreclosure_letter")
    book(loan, "prepare_foreclosure")
    assert "How it was closed Cooling-off exit" in read(loan, "no_dues_certificate")


def test_a_loan_that_ran_its_course_gets_a_no_dues_certificate():
    assert "Repaid in full Last payment on 5 October 2026" in read(make_loan(tenure_months=8), "no_dues_certificate")


def test_key_facts_are_those_at_the_start_and_invent_no_fee():
    loan = make_loan()
    make_prepayment(loan, date(2026, 6, 5), 1_00_000_00)
    text = read(loan, "key_facts")
    for words in ("Annual percentage rate 12%", "Number of EMIs 36", "None on record", "assumes that there were none"):
        assert words in text
    assert amounts_after("Total to repay", text) == rupees("597857.63")
    assert "36 05 Feb 2029" in text
    assert "POL-PL-004" in text


def test_interest_for_a_broken_period_is_stated_and_never_certified():
    loan = make_loan(disbursed_on=date(2026, 1, 26))
    assert amounts_after("which the APR leaves out", read(loan, "key_facts")) == rupees("1643.84")
    certificate = read(loan, "interest_certificate", LAST_YEAR)
    assert amounts_after("Interest paid", certificate) == rupees("5000")
    assert "Interest of ₹1,643.84" in certificate


@pytest.mark.parametrize(
    ("terms", "kind", "year", "obstacle"),
    [
        ({}, "no_dues_certificate", None, "loan_running"),
        ({"tenure_months": 8, "emis_paid": 7}, "no_dues_certificate", None, "loan_running"),
        ({"tenure_months": 8}, "foreclosure_letter", None, "loan_closed"),
        (IN_LOCK_IN, "foreclosure_letter", None, "lock_in"),
        (IN_LOCK_IN, "interest_certificate", LAST_YEAR, "year_outside_loan"),
        ({"tenure_months": 1, "emis_paid": 1}, "statement", THIS_YEAR, "year_outside_loan"),
        ({}, "interest_certificate", financial_year(date(2027, 4, 1)), "year_not_begun"),
        *(({"unreconciled": True, "stated_emi": 17_000_00}, kind, None, "not_reconciled") for kind in DocumentKind),
    ],
)
def test_a_refusal_has_its_reason_and_stores_nothing(terms, kind, year, obstacle):
    with pytest.raises(NotAvailable) as refusal:
        issued(make_loan(**terms), kind, year)
    assert refusal.value.obstacle == obstacle
    assert not IssuedDocument.objects.exists()


@pytest.mark.parametrize("stray", [{"kind": "emi", "instalment": 3}, {"kind": "prepayment", "reference": "PP-1"}])
def test_payments_that_do_not_match_the_loan_are_never_certified(stray):
    loan = make_loan()
    loan.payments.create(on=date(2026, 5, 5), amount=10_000_00, origin=Origin.DAILY, **stray)
    invalidate(loan.customer_id)
    with pytest.raises(NotAvailable, match="records_disagree"):
        issued(loan, "interest_certificate")
