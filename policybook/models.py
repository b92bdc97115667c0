from datetime import date
from uuid import uuid4

from django.conf import settings
from django.db import models

from policybook.parameters import Parameters, Policy


class PolicyVersion(models.Model):
    """A published policy. Written only by `policybook.versions.publish`; triggers refuse any later change."""

    number = models.PositiveIntegerField(primary_key=True)
    effective_on = models.DateField()
    parameters = models.JSONField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    approver = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    published_at = models.DateTimeField()
    note = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["-number"]
        default_permissions = ("view",)
        permissions = [("draft_policy", "Can draft a policy change"), ("approve_policy", "Can approve a policy change")]
        constraints = [
            # Version 1 comes with the installation, before there are any staff.
            models.CheckConstraint(
                condition=models.Q(number=1, author__isnull=True, approver__isnull=True)
                | models.Q(author__isnull=False, approver__isnull=False) & ~models.Q(author=models.F("approver")),
                name="policy_version_needs_two_people",
            )
        ]

    def __str__(self) -> str:
        return f"Policy version {self.number}"

    @property
    def policy(self) -> Policy:
        # During an upgrade, a newer process may have stored parameters that this one does not know yet.
        known = {name: value for name, value in self.parameters.items() if name in Parameters.model_fields}
        return Policy(self.number, self.effective_on, Parameters.model_validate(known))


class DraftState(models.TextChoices):
    EDITING = "editing"
    SUBMITTED = "submitted"
    SENT_BACK = "sent_back"
    PUBLISHED = "published"
    WITHDRAWN = "withdrawn"


OPEN_STATES = (DraftState.EDITING, DraftState.SUBMITTED, DraftState.SENT_BACK)


class PolicyDraft(models.Model):
    """A proposed change to one version of the policy. Written only by `policybook.drafts`."""

    # Made with the empty form, so that a form sent twice makes one draft.
    key = models.UUIDField(unique=True, default=uuid4, editable=False)
    base = models.ForeignKey(PolicyVersion, models.PROTECT, related_name="+")
    # Only the parameters that differ from the base, as JSON values.
    changes = models.JSONField(default=dict)
    # Empty means the day of approval.
    effective_on = models.DateField(null=True)
    # The numbers of the scheduled versions that it cancels.
    replaces = models.JSONField(default=list)
    # For a rollback, the version whose values it took.
    restores = models.ForeignKey(PolicyVersion, models.PROTECT, null=True, related_name="+")
    note = models.CharField(max_length=500, blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Everyone who has had a hand in it, the author included. None of them can approve it.
    editors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    state = models.CharField(max_length=10, choices=DraftState, default=DraftState.EDITING)
    # Moves on every edit. An impact run and an approval each belong to one revision.
    revision = models.PositiveIntegerField(default=1)
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reason = models.CharField(max_length=500, blank=True)
    published = models.OneToOneField(PolicyVersion, models.PROTECT, null=True, related_name="draft")
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]
        default_permissions = ("view",)
        constraints = [
            models.CheckConstraint(
                condition=models.Q(state=DraftState.PUBLISHED, published__isnull=False, reviewer__isnull=False)
                | ~models.Q(state=DraftState.PUBLISHED) & models.Q(published__isnull=True),
                name="policy_draft_published_has_version",
            )
        ]

    def __str__(self) -> str:
        return f"Draft {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def base_policy(self) -> Policy:
        return self.base.policy

    @property
    def proposed_policy(self) -> Policy:
        """Numbered 0, which no published version is. Without a date of its own it takes the base's."""
        base = self.base_policy
        parameters = Parameters.model_validate(base.parameters.model_dump() | self.changes)
        return Policy(0, self.effective_on or base.effective_on, parameters)

    def first_day(self, today: date) -> date:
        """The day it would come into force if it were approved today."""
        return max(self.effective_on or today, today)
