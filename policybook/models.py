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
