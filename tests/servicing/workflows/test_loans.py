"""Expected figures are for ₹5,00,000 at 12% over 36 months: an EMI of 16,607.15, and 4,03,826.98 left after 8."""

from datetime import date
from decimal import Decimal

import pytest

from tests.chat import Chat, values
from tests.factories import make_bounce, make_loan, make_prepayment, make_rate_change

pytestmark = pytest.mark.django_db(transaction=True)

IN_LOCK_IN = {"disbursed_on": date(2026, 7, 5), "first_due_on": date(2026, 8, 5), "emis_paid": 3}
REPAID = {"disbursed_on": date(2023, 2, 5), "first_due_on": date(2023, 3, 5), "emis_paid": 36}


def call(loan, name, **arguments):
    return Chat(loan.customer_id).call(name, said=f"Say {arguments.get('amount_text')}", **arguments)


def blocking(result):
    return [clause.id for clause in result.clauses if clause.blocks]


def test_the_context_answers_the_everyday_questions():
    turn = Chat(make_loan().customer_id).say("Hello", "Hello.")
    assert {fact.role: fact.value for fact in turn.facts.values()}.items() >= {
        "loan.emi": "16607.15",
        "loan.outstanding": "403826.98",
        "loan.annual_rate_pct": "12",
        "loan.next_due_on": "2026-11-05",
        "loan.emis_paid": "8",
        "loan.emis_left": "28",
    }.items()


def test_an_overdue_loan_says_how_much_and_since_when():
    result = call(make_loan(emis_paid=5), "get_loan_details")
    found = values(result)
    assert (found["loan.emis_overdue"], found["loan.overdue_since"]) == ("2", "2026-08-05")
    assert (found["loan.overdue_amount"], result.details["status"]) == ("33214.30", "overdue")
    assert found["loan.next_due_on"] == "2026-10-05"


def test_the_schedule_adds_up():
    result = call(make_loan(), "get_schedule")
    found = {role: Decimal(value) for role, value in values(result).items() if role.startswith("schedule")}
    left = [row for row in result.data["rows"] if row["state"] == "due"]
    assert found["schedule.total_left"] == sum(Decimal(row["payment"]) for row in left)
    assert found["schedule.principal_paid"] + found["schedule.interest_paid"] == 8 * Decimal("16607.15")
    assert (found["schedule.next_interest"], len(left)) == (Decimal("4038.27"), 28)


def test_an_emi_change_gives_both_figures_the_reason_and_the_clause():
    loan = make_loan(rate_type="floating")
    make_rate_change(loan, date(2026, 9, 6), "13", "The benchmark rose")
    make_rate_change(loan, date(2027, 1, 6), "14")
    result = call(loan, "explain_emi_change")
    found = values(result)
    assert (found["emi_change.before"], found["emi_change.rate_after"]) == ("16607.15", "13")
    assert Decimal(found["emi_change.after"]) - Decimal("16607.15") == Decimal(found["emi_change.difference"]) > 0
    assert (found["emi_change.reason"], found["emi_change.first_due_on"]) == ("The benchmark rose", "2026-10-05")
    assert (result.details["status"], [clause.id for clause in result.clauses]) == ("rose", ["POL-PL-005"])


def test_an_emi_that_a_prepayment_lowered_says_so():
    loan = make_loan()
    make_prepayment(loan, date(2026, 9, 5), 50_000_00, then="change_emi")
    assert call(loan, "explain_emi_change").details == {"status": "fell", "cause": "prepayment"}


def test_an_emi_that_never_changed_is_not_explained_away():
    result = call(make_loan(), "explain_emi_change")
    assert (result.details["status"], result.card) == ("unchanged", None)


def test_payment_history_has_the_last_payment_and_the_failures():
    loan = make_loan()
    make_bounce(loan, 6)
    found = values(call(loan, "get_payment_history"))
    assert (found["repayment.paid_on"], found["bounce.on"], found["bounce.count"]) == ("2026-10-05", "2026-08-05", "1")


def test_a_simulation_nets_off_the_charge_and_its_gst():
    result = call(make_loan(), "simulate_prepayment", amount_text="half a lakh")
    found = {role.removeprefix("prepayment."): value for role, value in values(result).items()}
    assert (found["charge"], found["gst"], found["total"]) == ("1000.00", "180.00", "51180.00")
    for option in ("keep_emi", "keep_tenure"):
        assert Decimal(found[f"{option}.interest_saved"]) - Decimal(found[f"{option}.net_saving"]) == 1180
        assert result.data[option][-1] == [found[f"{option}.ends_on"], "0.00"]


@pytest.mark.parametrize(
    ("loan", "amount", "clause", "alternative"),
    [
        ({}, "2 lakh", "POL-PL-002", {"prepayment.max_allowed": "100956.00"}),
        ({}, "9,999", "POL-PL-002", {"prepayment.min_allowed": "10000.00"}),
        (IN_LOCK_IN, "20,000", "POL-PL-001", {"lock_in.ends_on": "2027-01-05"}),
        ({"emis_paid": 7}, "20,000", "POL-PL-002", {}),
    ],
)
@pytest.mark.parametrize("name", ["simulate_prepayment", "prepare_prepayment"])
def test_a_refusal_carries_its_clause_and_the_alternative(name, loan, amount, clause, alternative):
    result = call(make_loan(**loan), name, amount_text=amount)
    assert (result.details["status"], blocking(result)) == ("refused", [clause])
    assert values(result).items() >= alternative.items()


def test_the_maximum_is_computed_and_allowed():
    result = call(make_loan(), "prepare_prepayment", use_maximum=True)
    assert (result.details["status"], values(result)["prepayment.amount"]) == ("prepared", "100956.00")


@pytest.mark.parametrize(
    ("said", "passed", "error"),
    [
        ("What about 50,000?", "15,000", "INVALID_ARGUMENTS"),
        ("What about 50000?", "500", "INVALID_ARGUMENTS"),
        ("What about $50,000?", "50,000", "INVALID_ARGUMENTS"),
        ("What about $50,000?", "$50,000", "UNCLEAR_AMOUNT"),
        ("Fifteen or fifty thousand", "fifteen or fifty thousand", "UNCLEAR_AMOUNT"),
        ("What about 50k?", "50k", None),
    ],
)
def test_an_amount_must_be_one_that_the_customer_said(said, passed, error):
    assert Chat(make_loan().customer_id).call("simulate_prepayment", said, amount_text=passed).error == error


def test_a_foreclosure_total_is_the_sum_of_its_items():
    loan = make_loan(emis_paid=6)
    make_bounce(loan, 7, "insufficient_funds")
    make_bounce(loan, 2)
    found = {role.removeprefix("foreclosure."): v for role, v in values(call(loan, "quote_foreclosure")).items()}
    items = ("principal", "unpaid_interest", "penal_charges", "accrued_interest", "charge", "gst")
    assert Decimal(found["total"]) == sum(Decimal(found[item]) for item in items)
    # One overdue EMI at ₹300, and one unpaid bounce at ₹500 with GST.
    assert (found["penal_charges"], found["charge_pct"], found["next_charge_pct"]) == ("890.00", "4", "2")


def test_foreclosure_in_the_lock_in_gives_a_date_and_no_price():
    result = call(make_loan(**IN_LOCK_IN), "quote_foreclosure")
    assert (blocking(result), values(result)) == (["POL-PL-001"], {"lock_in.ends_on": "2027-01-05"})


def test_with_two_running_loans_a_tool_asks_which_and_a_repaid_one_does_not_count():
    loan = make_loan()
    repaid = make_loan(loan.customer, **REPAID)
    assert call(loan, "quote_foreclosure").subject == loan.id
    assert call(loan, "quote_foreclosure", loan_id=repaid.id).error == "LOAN_CLOSED"
    other = make_loan(loan.customer)
    assert call(loan, "quote_foreclosure").details == {"loans": [loan.id, other.id]}


def test_a_loan_that_does_not_reconcile_states_the_lenders_figures_and_projects_nothing():
    loan = make_loan(stated_outstanding=4_10_000_00, unreconciled=True)
    found = values(call(loan, "get_loan_details"))
    assert (found["loan.outstanding"], found.get("loan.emi")) == ("410000.00", None)
    for name in (
        "get_schedule",
        "explain_emi_change",
        "simulate_prepayment",
        "prepare_prepayment",
        "quote_foreclosure",
    ):
        assert call(loan, name).error == "NOT_RECONCILED"


def test_the_customer_is_told_the_date_of_the_lenders_figures():
    turn = Chat(make_loan(stated_outstanding=4_10_000_00, unreconciled=True).customer_id).say("What is my balance?")
    assert ("as of 5 October 2026" in turn.text, turn.verdict) == (True, "pass")


def test_an_overdue_emi_is_not_called_the_next():
    turn = Chat(make_loan(emis_paid=6).customer_id).say("When is my next EMI?")
    assert "overdue, which was due on 5 September 2026" in turn.text
    assert "Your next EMI is ₹16,607.15, due on 5 October 2026." in turn.text
