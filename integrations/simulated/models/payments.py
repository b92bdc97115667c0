from django.db import models
from django.db.models import Q

from integrations.contracts.snapshots import BounceReason
from integrations.simulated.models.fields import Origin, check, values_of
from integrations.simulated.models.loans import Loan
from integrations.simulated.models.service_ops import ServiceRequest


class Payment(models.Model):
    """A bounce, an EMI paid late or by the customer, a prepayment or a pay-off. Other EMIs follow from the schedule."""

    loan = models.ForeignKey(Loan, models.CASCADE, related_name="payments")
    kind = models.CharField(max_length=20, help_text="emi, prepayment or closure.")
    on = models.DateField()
    amount = models.BigIntegerField(help_text="Paise, without the charge and GST.")
    instalment = models.PositiveIntegerField(null=True, blank=True)
    bounce_reason = models.CharField(max_length=20, blank=True)
    charge = models.BigIntegerField(default=0, help_text="Paise.")
    gst = models.BigIntegerField(default=0, help_text="Paise.")
    reference = models.CharField(max_length=40, blank=True)
    origin = models.CharField(max_length=10)

    class Meta:
        constraints = [
            check(
                "emi_or_prepayment",
                Q(kind="emi", instalment__isnull=False, bounce_reason__in=["", *values_of(BounceReason)])
                | (Q(kind__in=["prepayment", "closure"], instalment=None, bounce_reason="") & ~Q(reference="")),
            ),
            check("payment_amounts", Q(amount__gt=0, charge__gte=0, gst__gte=0)),
            check("payment_origin", Q(origin__in=values_of(Origin))),
            # EMIs that are paid together share a reference.
            models.UniqueConstraint(fields=["reference"], condition=Q(instalment=None), name="one_payment_a_reference"),
            models.UniqueConstraint(fields=["loan", "instalment"], condition=Q(bounce_reason=""), name="paid_once"),
        ]

    def __str__(self) -> str:
        return f"{self.loan_id} {self.kind} on {self.on}"


class BounceDispute(models.Model):
    """Names its bounce by instalment and day, because an import replaces the bounce's own row."""

    request = models.OneToOneField(ServiceRequest, models.PROTECT, primary_key=True, related_name="+")
    loan = models.ForeignKey(Loan, models.CASCADE, related_name="bounce_disputes")
    instalment = models.PositiveIntegerField()
    bounced_on = models.DateField()
    reversal = models.BigIntegerField(help_text="Paise: the charge and its GST, or 0 if the charge stands.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["loan", "instalment", "bounced_on"], name="one_dispute_a_bounce"),
            check("reversal_not_negative", Q(reversal__gte=0)),
        ]

    def __str__(self) -> str:
        return self.request_id
