"""A book in lakhs must never pass for one in rupees, wherever it says so."""

import pytest

from tests.integrations.book.books import BOOK, as_csv, read, the_error

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("words", ["amounts in lakhs", "(Rs. Cr)", "₹ Mn", "(Lakhs)", "Rupees lakh", "figures in 000s"])
def test_a_title_or_a_footnote_that_scales_the_amounts_is_refused(words):
    assert "The title says that amounts are" in the_error(f"Loan book {words}\n{as_csv(BOOK)}")
    assert "The note says that amounts are" in the_error(f"{as_csv(BOOK)}Note: {words}\n")


def test_other_titles_and_footnotes_are_passed_over():
    assert read(f"Loans in Credit Review (Lakhimpur)\n{as_csv(BOOK)}Note: amounts in rupees\n") == read(BOOK)
