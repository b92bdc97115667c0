"""Titles and cells as particular lenders' systems write them."""

import pytest

from tests.integrations.book.books import FIXED, read

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("column", "title", "cell"),
    [
        ("principal", "Loan Amt (Rs.)", "Rs 1,00,000/="),
        ("annual_rate_pct", "Annual ROI", "12 p.a."),
        ("tenure_months", "Tenure (Mths)", "12"),
        ("first_due_on", "Date of First EMI", "03-AUG-26 12.00.00.000000 AM"),
        ("first_due_on", "First Installment Due Date", "03.08.26"),
        ("emis_paid", "Paid EMI Count", "3"),
        ("mobile", "Registered Mobile Number", "9000000011"),
    ],
)
def test_a_house_style_reads_as_the_clean_file(column, title, cell):
    row = {name: value for name, value in FIXED.items() if name != column} | {title: cell}
    assert read([row]) == read([FIXED])
