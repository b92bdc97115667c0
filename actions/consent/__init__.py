"""Decides from the customer's own words whether they agreed. Doubt means nothing moves."""

from actions.consent.phrases import Subject
from actions.consent.reading import MAX_LENGTH, Consent, read_consent

__all__ = ["MAX_LENGTH", "Consent", "Subject", "read_consent"]
