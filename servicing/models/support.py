"""Hand-offs, what staff write in a chat, and who is on duty. `servicing.support` makes every change to them."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from servicing.models.transcript import Conversation


class Reason(models.TextChoices):
    """Most pressing first, which is the order of the queue."""

    SAFETY = "safety", "May be in danger"
    BEREAVEMENT = "bereavement", "Bereavement"
    HARDSHIP = "hardship", "Hardship"
    MISUNDERSTOOD = "misunderstood", "Not understood"
    ASKED = "asked", "Asked for a person"


class Stage(models.TextChoices):
    WAITING = "waiting"
    TAKEN = "taken"
    HANDED_BACK = "handed_back"
    WITHDRAWN = "withdrawn"
    # Nobody took it by its ticket's deadline. The ticket carries on without it.
    LAPSED = "lapsed"


DISTRESS = (Reason.SAFETY, Reason.BEREAVEMENT, Reason.HARDSHIP)
OPEN = (Stage.WAITING, Stage.TAKEN)
TICKET_OWED = Q(ticket_due_on__isnull=False, ticket_reference="")


class HandOff(models.Model):
    # Also the idempotency key of its ticket.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    conversation = models.ForeignKey(Conversation, models.PROTECT, related_name="hand_offs")
    customer_id = models.CharField("customer", max_length=64)
    reason = models.CharField(max_length=16, choices=Reason)
    # Lines built by code. They hold none of the customer's words.
    summary = models.JSONField(default=list)
    status = models.CharField(max_length=16, choices=Stage, default=Stage.WAITING)
    opened_at = models.DateTimeField()
    taken_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # Since when the customer has been owed a word from a person.
    unanswered_since = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # Fixed when the ticket is promised, so that an outage does not move its deadline.
    ticket_opened_on = models.DateField(null=True)
    ticket_due_on = models.DateField(null=True)
    ticket_reference = models.CharField(max_length=64, blank=True)
    ticket_sweep_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "hand-off"
        default_permissions = ["view"]
        permissions = [("answer_handoff", "Can go on duty and answer customers")]
        indexes = [
            models.Index(fields=["status", "opened_at"]),
            models.Index(fields=["ticket_sweep_at"], condition=TICKET_OWED, name="hand_off_ticket_owed"),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_open_hand_off_for_each_conversation", fields=["conversation"], condition=Q(status__in=OPEN)
            ),
            models.CheckConstraint(
                name="hand_off_is_taken_by_somebody", condition=~Q(status=Stage.TAKEN, taken_by=None)
            ),
        ]

    def __str__(self) -> str:
        return f"Hand-off for {self.customer_id}"

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def ticket_owed(self) -> bool:
        return bool(self.ticket_due_on and not self.ticket_reference)


class Said(models.TextChoices):
    JOINED = "joined"
    MESSAGE = "message"
    HANDED_BACK = "handed_back"
    LEFT = "left"
    TICKET = "ticket"


class SupportMessage(models.Model):
    """A person's words, or a notice of who is there. It is no part of any turn, so the guard never reads it."""

    hand_off = models.ForeignKey(HandOff, models.PROTECT, related_name="messages")
    # The number of the turn that it follows.
    after = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Said)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # The first name that the customer saw. A username is half of a sign-in, so it is never shown.
    name = models.CharField(max_length=150, blank=True)
    words = models.TextField(blank=True)
    # Made by the sender's page, so that sending again cannot say it twice.
    key = models.UUIDField(unique=True, default=uuid.uuid4)
    sent_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Support message {self.pk}"

    @property
    def sender(self) -> str:
        return self.name or _("A colleague")

    @property
    def text(self) -> str:
        notices: dict[str, str] = {
            Said.JOINED: _("%(name)s from our support team has joined. You are now talking to a person."),
            Said.HANDED_BACK: _("%(name)s has left the chat. You are back with Kestrel, the AI assistant."),
            Said.LEFT: _("%(name)s had to leave, so you are back in the queue. The AI assistant can help meanwhile."),
            Said.TICKET: _("Nobody is free to join, so a colleague will follow up under ticket %(reference)s."),
        }
        if self.kind == Said.MESSAGE:
            return self.words
        return notices[self.kind] % {"name": self.sender, "reference": self.words}


class Duty(models.Model):
    """Somebody went on duty. It counts only while their page keeps `seen_at` fresh."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Duty of {self.user}"
