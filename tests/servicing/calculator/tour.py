"""The calculator's leg of the tour of templates."""

from servicing.workflows.calculator.glossary import TERMS
from tests.chat import Chat

CONVERSATIONS = [
    ["a new loan", "at 9%", "for 5 years", "20", "5 lakh", "and 20?", "for 20", "years"],
    ["a new loan for 5 years", "5 lakh", "at 99%", "8, 9, 10 or 11%", "9% for 4 vs 5 years", "4 years, 5 or 6 lakh"],
    ["a loan of 5 lakh", "9% flat, weekly, with 3 months moratorium", "90 years", "5 years", "9 or 8%", "₹5"],
    ["a 9 lakh car with 2 lakh down at 9% for 5 years", "$9,000 or £9,000", "how much can I borrow"],
    ["a loan of ₹1,000 at 60% for 40 years", "a loan of 5 lakh at 9% for 5 years, paid quarterly"],
    ["business loan of 5 lakh at 18% for a year, daily", "and weekly?", "and fortnightly at 17 or 18%?"],
    ["education loan of 9 lakh at 9% for 5 years", "a 9 year course", "2 years", "9 years moratorium", "1 year"],
    ["education loan of 9 lakh at 9% for 5 years, 2 year course, I pay the interest"],
    ["how much can I borrow on a gold loan", "9 kg", "50 grams", "9 carat", "22", "9 lakh", "$900"],
]
MEANINGS = """fixed, flat, compound, APR, LTV, amortisation, moratorium, CIBIL, collateral, down payment, repo, FOIR,
    processing fee, refinancing, guarantor, pre-EMI, prepayment, tenure, EMI, principal, interest"""


def calculations(tour):
    signed_in = tour.chat
    for conversation in CONVERSATIONS:
        tour.chat = Chat("visitor-1", "public")
        for message in conversation:
            tour.ask("calculate", message)
    assert len({tour.ask("define", term).text for term in MEANINGS.split(",")}) == len(TERMS)
    for intent in ("next_emi", "unsure", "identity"):
        tour.ask(intent)
    tour.chat = signed_in
