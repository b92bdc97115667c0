"""The copies of documents that customers were given."""

from django.db import models

from servicing.documents.kinds import DocumentKind


class IssuedDocument(models.Model):
    """Holds the file itself: the account, the policy and the layout will all change, and this copy must not."""

    customer_id = models.CharField(max_length=64)
    # Made from what the document says, so the same words are stored once.
    reference = models.CharField(max_length=16)
    kind = models.CharField(max_length=32, choices=DocumentKind)
    loan_id = models.CharField(max_length=64)
    financial_year = models.CharField(max_length=7, blank=True)
    business_date = models.DateField()
    policy_version = models.PositiveIntegerField()
    issued_at = models.DateTimeField()
    filename = models.CharField(max_length=160)
    sha256 = models.CharField(max_length=64)
    pdf = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["customer_id", "reference"], name="one_copy_of_a_document")]

    def __str__(self) -> str:
        return self.reference
