"""The columns of a loan book, and what lenders call them."""

from enum import StrEnum

from finance.terms import DayCount, EmiBasis, Rounding, Step
from integrations.simulated.book.reading.headers import Layout

CONVENTIONS: dict[str, type[StrEnum]] = {
    "day_count": DayCount,
    "emi_basis": EmiBasis,
    "emi_step": Step,
    "emi_rounding": Rounding,
    "interest_step": Step,
}

_LOAN_ID = (
    "loan no, loan account no, loan account, loan account id, account no, lan, lan no, loan ref, agreement no, "
    "agreement id, contract no"
)

LOANS = Layout(
    noun="loans",
    required={
        "customer_id": "customer no, customer code, customer ref, cif, cif no, cif id, ucic",
        "customer_name": "name, customer, full name, name of customer, name of the customer, applicant name",
        "loan_id": _LOAN_ID,
        "rate_type": "interest type, interest rate type, roi type, type of rate, type of interest, fixed/floating",
        "principal": "principal amount, loan amount, sanctioned amount, sanction amount, amount sanctioned, "
        "disbursed amount, disbursal amount, amount disbursed, amount financed, original principal",
        "annual_rate_pct": "annual rate, roi, rate, interest rate, rate of interest, annual interest rate, "
        "sanctioned roi, sanctioned rate, annual roi",
        "tenure_months": "tenure, tenor, term, loan tenure, loan tenor, loan term, no of emis, no of instalments, "
        "total emis, instalments",
        "disbursed_on": "disbursal date, date of disbursal, disbursed date, disbursed",
        "first_due_on": "first due date, first due, first emi date, first emi on, first emi due date, emi start date, "
        "first instalment date, first instalment due date, first repayment date, first payment date, "
        "date of first emi, date of first instalment, repayment start date",
        "emis_paid": "emi paid, paid emis, no of emis paid, no of emi paid, instalments paid, paid instalments, "
        "no of instalments paid, paid emi count, emi paid count",
    },
    optional={
        "mobile": "mobile no, mob no, phone, phone no, contact no, mobile phone, customer mobile, registered mobile, "
        "customer mobile no, registered mobile no, mob, cell, cell no",
        "email": "email id, email address, mail id, customer email",
        "product": "product type, product name, loan type, loan product, scheme",
        "emi": "emi amount, current emi, monthly emi, instalment amount, monthly instalment",
        "outstanding": "principal outstanding, outstanding principal, pos, principal balance, outstanding amount, "
        "outstanding balance",
        "day_count": "day count convention, day count basis",
        "emi_basis": "",
        "emi_step": "",
        "emi_rounding": "",
        "interest_step": "",
    },
    date_column="disbursed_on",
    max_rows=200_000,
    sheet_option="--sheet",
)

EVENTS = Layout(
    noun="events",
    required={
        "loan_id": _LOAN_ID,
        "date": "event date, effective date, value date, transaction date, txn date",
        "event": "event type, type, kind, transaction type, txn type",
        "value": "amount, new rate, amount/rate, rate/amount, event value",
    },
    optional={
        "detail": "details, reason, remark, remarks, description, narration, note, notes",
        "then": "impact, effect",
    },
    date_column="date",
    max_rows=500_000,
    sheet_option="--events-sheet",
)
