"""The evidence of a payment. What was observed, what it resolved to and what was read back each have a table."""

import uuid

from django.db import models

from actions.models import PendingAction
from integrations.sealing import SealedTextField
from servicing.models.transcript import Conversation, Turn


class Purpose(models.TextChoices):
    TRANSFER = "transfer"
    BILL = "bill", "Bill payment"


class Slot(models.TextChoices):
    """The part of a payment that some words are about."""

    AMOUNT = "amount"
    PAYEE = "payee"
    RAIL = "rail"
    BILL = "bill"
    IFSC = "ifsc", "IFSC"
    ACCOUNT = "account_number"
    UPI = "upi_id", "UPI ID"


class PaymentAttempt(models.Model):
    """From the first words about a payment until one of its read-backs is confirmed or cancelled."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    customer_id = models.CharField("customer", max_length=64)
    conversation = models.ForeignKey(Conversation, models.PROTECT, related_name="payment_attempts")
    number = models.PositiveIntegerField()
    purpose = models.CharField(max_length=16, choices=Purpose)
    started_at = models.DateTimeField()
    erased_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "payment"
        indexes = [models.Index(fields=["customer_id", "-started_at"]), models.Index(fields=["-started_at"])]
        constraints = [models.UniqueConstraint(fields=["conversation", "number"], name="one_attempt_for_each_number")]

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} for {self.customer_id}"


class Step(models.Model):
    attempt = models.ForeignKey(PaymentAttempt, models.PROTECT, related_name="%(class)ss")
    turn = models.ForeignKey(Turn, models.PROTECT, related_name="+")
    # Its place among all of the attempt's steps, from 1.
    position = models.PositiveIntegerField()

    class Meta:
        abstract = True
        ordering = ["position"]


class Observation(Step):
    slot = models.CharField(max_length=16, choices=Slot)
    words = SealedTextField(blank=True)
    # Empty if the words could not be read.
    value = SealedTextField(blank=True)
    how = SealedTextField(blank=True)
    corrects = models.OneToOneField("self", models.PROTECT, null=True, related_name="corrected_by")

    def __str__(self) -> str:
        return f"{self.get_slot_display()} heard"


class Resolution(Step):
    slot = models.CharField(max_length=16, choices=Slot)
    # One to a line.
    candidates = SealedTextField(blank=True)
    # Empty if the customer had to be asked, or was refused.
    choice = SealedTextField(blank=True)
    why = SealedTextField(blank=True)

    def __str__(self) -> str:
        return f"{self.get_slot_display()} resolved"


class ReadBack(Step):
    """The confirmation is its action's own: see `PendingAction.confirmed_in`."""

    number = models.PositiveIntegerField()
    action = models.ForeignKey(PendingAction, models.PROTECT, related_name="+")
    # The reply and its card's lines, which are written with the reply. A turn that was cut off leaves them empty.
    shown_at = models.DateTimeField(null=True)
    words = SealedTextField(blank=True)
    card = SealedTextField(blank=True)

    class Meta(Step.Meta):
        constraints = [
            models.UniqueConstraint(fields=["attempt", "number"], name="one_read_back_for_each_number"),
            models.UniqueConstraint(fields=["action", "turn"], name="one_read_back_of_an_action_in_a_turn"),
        ]

    def __str__(self) -> str:
        return f"Read-back {self.number}"
