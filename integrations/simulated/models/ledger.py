from django.db import models

from integrations.simulated.models.crm import Customer
from integrations.simulated.models.fields import check


class Operation(models.Model):
    """A system's final answer to one idempotency key: a reference if it applied the command, or else its refusal.

    Refusals are kept so that an attempt that arrives late cannot apply what has been reported as refused.
    """

    key = models.UUIDField(unique=True)
    # No constraint: a command for an unknown customer is refused, and that answer is kept too.
    customer = models.ForeignKey(Customer, models.DO_NOTHING, db_constraint=False, related_name="operations")
    kind = models.CharField(max_length=40)
    command = models.JSONField()
    reference = models.CharField(max_length=40, blank=True)
    refusal = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reference"], condition=~models.Q(reference=""), name="one_reference"),
            check("applied_or_refused", models.Q(reference="") ^ models.Q(refusal="")),
        ]

    def __str__(self) -> str:
        return self.reference or f"{self.key} ({self.refusal})"
