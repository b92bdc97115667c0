import uuid

from django.db import models


class SignInCode(models.Model):
    """One request for a code. A stranger's request gets a row too, so that every limit treats it the same."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Empty when no code was sent, and then no code fits.
    customer_id = models.CharField(max_length=64, blank=True, db_index=True)
    code_hash = models.CharField(max_length=64)
    identifier_hash = models.CharField(max_length=64, db_index=True)
    address_hash = models.CharField(max_length=64, db_index=True)
    issued_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Sign-in code {self.id}"
