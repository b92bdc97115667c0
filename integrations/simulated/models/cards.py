from django.db import models
from django.db.models import F, Q

from integrations.contracts.cards import BlockReason, TransactionKind
from integrations.simulated.models.crm import Customer
from integrations.simulated.models.fields import ID_LENGTH, TEXT_LENGTH, ExactDecimalField, check, values_of


class Card(models.Model):
    """The balance is the sum of the transactions, never stored. Nor is the card's number."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    customer = models.ForeignKey(Customer, models.PROTECT, related_name="cards")
    last_four = models.CharField(max_length=4)
    credit_limit = models.BigIntegerField(help_text="Paise.")
    annual_rate_pct = ExactDecimalField()
    statement_day = models.PositiveSmallIntegerField()
    autopay = models.BooleanField(default=False, help_text="Pays what is left of each statement on its due date.")
    serviced_to = models.DateField(help_text="The last day that the daily jobs have run.")

    class Meta:
        constraints = [
            check("card_limit_positive", Q(credit_limit__gt=0)),
            check("card_rate_not_negative", ~Q(annual_rate_pct__startswith="-")),
            check("card_statement_day", Q(statement_day__range=(1, 28))),
        ]

    def __str__(self) -> str:
        return self.id


class CardTransaction(models.Model):
    card = models.ForeignKey(Card, models.CASCADE, related_name="transactions")
    kind = models.CharField(max_length=20)
    on = models.DateField()
    at = models.TimeField(default="00:00")
    description = models.CharField(max_length=200)
    amount = models.BigIntegerField(help_text="Paise; positive for credits too.")
    reverses = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="reversals")

    class Meta:
        ordering = ["-on", "-at", "-id"]
        constraints = [
            check("transaction_kind", Q(kind__in=values_of(TransactionKind))),
            check("transaction_amount_positive", Q(amount__gt=0)),
        ]

    def __str__(self) -> str:
        return f"{self.card_id} {self.kind} on {self.on}"


class CardStatement(models.Model):
    card = models.ForeignKey(Card, models.CASCADE, related_name="statements")
    on = models.DateField()
    due_on = models.DateField()
    balance = models.BigIntegerField(help_text="Paise; negative when the card is in credit.")
    minimum_due = models.BigIntegerField(help_text="Paise.")
    interest = models.JSONField(help_text="Line by line, as billed.")
    annual_rate_pct = ExactDecimalField(default=0)

    class Meta:
        ordering = ["-on"]
        constraints = [
            models.UniqueConstraint(fields=["card", "on"], name="one_statement_a_day"),
            check("statement_due_later", Q(due_on__gt=F("on"))),
            check("minimum_within_balance", Q(minimum_due=0) | Q(minimum_due__gt=0, minimum_due__lte=F("balance"))),
        ]

    def __str__(self) -> str:
        return f"{self.card_id} statement of {self.on}"


class CardDispute(models.Model):
    reference = models.CharField(primary_key=True, max_length=40)
    charge = models.OneToOneField(CardTransaction, models.PROTECT, related_name="dispute")
    reason = models.CharField(max_length=TEXT_LENGTH)
    opened_on = models.DateField()
    due_on = models.DateField()
    provisional_credit = models.BigIntegerField(help_text="Paise.")
    resolved_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["-opened_on", "reference"]
        constraints = [
            check("dispute_due_later", Q(due_on__gt=F("opened_on"))),
            check("provisional_credit_not_negative", Q(provisional_credit__gte=0)),
        ]

    def __str__(self) -> str:
        return self.reference


class CardBlock(models.Model):
    reference = models.CharField(primary_key=True, max_length=40)
    card = models.ForeignKey(Card, models.PROTECT, related_name="blocks")
    last_four = models.CharField(max_length=4)
    reason = models.CharField(max_length=20)
    on = models.DateField()
    replacement_due_on = models.DateField(null=True, blank=True)
    replaced = models.BooleanField(default=False, help_text="The new card has arrived, which ends the block.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["card"], condition=Q(replaced=False), name="one_block_at_a_time"),
            check("block_reason", Q(reason__in=values_of(BlockReason))),
            check("replacement_due_later", Q(replacement_due_on=None) | Q(replacement_due_on__gt=F("on"))),
        ]

    def __str__(self) -> str:
        return self.reference
