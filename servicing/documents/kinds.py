"""The documents that a borrower can have."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class DocumentKind(models.TextChoices):
    STATEMENT = "statement", _("Statement of account")
    SCHEDULE = "schedule", _("Repayment schedule")
    INTEREST_CERTIFICATE = "interest_certificate", _("Interest certificate")
    FORECLOSURE_LETTER = "foreclosure_letter", _("Foreclosure letter")
    KEY_FACTS = "key_facts", _("Key Facts Statement")
    NO_DUES_CERTIFICATE = "no_dues_certificate", _("No-dues certificate")


# The others are about the loan as a whole.
BY_YEAR = (DocumentKind.STATEMENT, DocumentKind.INTEREST_CERTIFICATE)

MAX_YEAR_LENGTH = 60
