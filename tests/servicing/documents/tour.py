"""The documents' part of the tour that passes every template through the guard."""

from servicing.documents.kinds import DocumentKind
from tests.factories import make_loan

INTENTS = [f"{kind}_pdf" for kind in DocumentKind]


def documents(tour):
    tour.visit("C-1005", "documents")
    for intent in INTENTS:
        tour.ask(intent, accounts=["VL-1005"])
    for year in ("2020-21", "2025-26", "2030-31", "2025"):
        tour.ask("interest_certificate_pdf", year, year=year)
    tour.visit("C-1004", "foreclosure_letter_pdf")
    tour.visit(make_loan(tenure_months=8).customer_id, "foreclosure_letter_pdf", "no_dues_certificate_pdf")
    tour.visit(make_loan(unreconciled=True, stated_emi=17_000_00).customer_id, "statement_pdf")
