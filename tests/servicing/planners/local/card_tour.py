"""The legs of the wording tour that reach the card templates."""

from integrations.contracts.errors import System
from integrations.gateway import invalidate
from integrations.simulated.models import CardDispute
from tests.factories import publish_changes
from tests.servicing.planners.local.turns import take_down
from tests.servicing.workflows.cards.cards import TODAY, entry, make_card

READS = ("card_details", "card_rate", "card_statement", "card_interest", "card_minimum")
SHOP = entry(40, "Shop", 10_000_00)


def cardholder(tour, *entries, statements=()):
    card = make_card(*entries, statements=statements)
    tour.visit(card.customer_id)
    return card


def card_bills(tour):
    tour.visit("C-1003", *READS, "card_review", "card_duplicates", "next_steps", "help", "which_product")
    tour.ask("card_limit", accounts=["1234"])
    for month in ("previous", "March 2020"):
        tour.ask("card_statement", month=month)
    for words in ("Neem Tree", "at Nowhere"):
        tour.ask("card_transactions", charge=words)
    for number in (1, 2, 3):
        assert tour.ask("policy", f"POL-CC-00{number}").citations
    tour.visit(make_card().customer_id, *READS, "card_transactions", "card_duplicates", "card_dispute", "balance")
    for paid in (100_00, 5_000_00, 12_000_00):
        cardholder(tour, SHOP, entry(2, "Payment", paid, kind="payment"), statements=[25])
        for intent in READS:
            tour.ask(intent)
    tour.visit("C-1001", "card_balance")


def card_disputes(tour):
    card = cardholder(
        tour, SHOP, entry(70, "Old", 500_00), entry(5, "Returned", 700_00), entry(4, "Returned", 700_00, kind="refund")
    )
    for words in ("at Nowhere", "500", "Returned"):
        tour.ask("card_dispute", charge=words)
    tour.ask("card_dispute", transaction=f"TX-{card.transactions.first().pk}")
    tour.ask("card_dispute", charge="10,000", dispute_reason="unauthorised")
    tour.ask("confirm", "yes")
    tour.ask("card_dispute", charge="10,000")
    CardDispute.objects.update(resolved_on=TODAY)
    invalidate(card.customer_id)
    tour.ask("card_dispute", charge="10,000")


def card_blocks(tour):
    card = cardholder(tour)
    tour.ask("card_block", "Don't block it")
    for reason in ("lost", "fraud"):
        tour.ask("card_block", block_reason=reason)
    for replace in (False, True):
        tour.ask("card_block", replace=replace, block_reason="lost")
        tour.ask("confirm", "yes")
        tour.ask("card_block", replace=False)
    make_card(customer=card.customer)
    tour.visit(card.customer_id, "card_limit", "card_block")
    cardholder(tour)
    for changes in ({"gst_pct": 0}, {"gst_pct": 18, "card_replacement_rupees": 0}):
        publish_changes(**changes)
        tour.ask("card_block")
    publish_changes(card_replacement_rupees=200)
    with tour.patch.context() as patch:
        take_down(patch, "cards", System.CARDS)
        assert tour.ask("card_interest").citations


CARD_LEGS = (card_bills, card_disputes, card_blocks)
