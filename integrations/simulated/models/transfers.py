from django.db import models
from django.db.models import Q

from integrations.contracts.transfers import MAX_NAME_CHARACTERS, AccountState, Rail
from integrations.sealing import SealedTextField
from integrations.simulated.models.crm import Customer
from integrations.simulated.models.fields import ID_LENGTH, check, values_of


class LinkedAccount(models.Model):
    """The customer's own bank account, from which they pay. Kestrel never needs its full number."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    customer = models.OneToOneField(Customer, models.CASCADE, related_name="linked_account")
    bank = models.CharField(max_length=100)
    ending = models.CharField(max_length=4)
    state = models.CharField(max_length=10, default=AccountState.ACTIVE.value)
    balance = models.BigIntegerField(help_text="Paise.")

    class Meta:
        constraints = [
            check("balance_not_negative", Q(balance__gte=0)),
            check("linked_account_state", Q(state__in=values_of(AccountState))),
        ]

    def __str__(self) -> str:
        return self.id


class Debit(models.Model):
    """Money that left a linked account, for a transfer or a bill."""

    reference = models.CharField(primary_key=True, max_length=40)
    account = models.ForeignKey(LinkedAccount, models.PROTECT, related_name="debits")
    amount = models.BigIntegerField(help_text="Paise.")

    class Meta:
        constraints = [check("debit_is_positive", Q(amount__gt=0))]

    def __str__(self) -> str:
        return self.reference


class Refund(models.Model):
    """Money that came back to a linked account, out of one of its debits."""

    reference = models.CharField(primary_key=True, max_length=40)
    debit = models.ForeignKey(Debit, models.PROTECT, related_name="refunds")
    amount = models.BigIntegerField(help_text="Paise.")

    class Meta:
        constraints = [check("refund_is_positive", Q(amount__gt=0))]

    def __str__(self) -> str:
        return self.reference


class Payee(models.Model):
    account = models.ForeignKey(LinkedAccount, models.CASCADE, related_name="payees")
    name = models.CharField(max_length=MAX_NAME_CHARACTERS)
    nickname = models.CharField(max_length=MAX_NAME_CHARACTERS, blank=True)
    ifsc = models.CharField(max_length=11, blank=True)
    account_number = SealedTextField(blank=True, default="")
    upi_id = SealedTextField(blank=True, default="")
    added_on = models.DateField()

    class Meta:
        constraints = [
            check("payee_has_a_name", ~Q(name="")),
            check("payee_can_be_paid", ~Q(account_number="", upi_id="")),
            check("account_number_has_an_ifsc", Q(account_number="") ^ ~Q(ifsc="")),
        ]

    def __str__(self) -> str:
        return f"PY-{self.pk}"


class Transfer(models.Model):
    debit = models.OneToOneField(Debit, models.PROTECT, related_name="transfer")
    payee = models.ForeignKey(Payee, models.PROTECT, related_name="transfers")
    rail = models.CharField(max_length=4)
    on = models.DateField()

    class Meta:
        constraints = [check("transfer_rail", Q(rail__in=values_of(Rail)))]

    def __str__(self) -> str:
        return self.debit_id

    @property
    def reference(self) -> str:
        return self.debit_id

    @property
    def amount(self) -> int:
        return self.debit.amount
