"""Erases a customer's words, and leaves the figures, clauses, consents and receipts. `erasing` is the way in."""
