"""Those who may call the calculator's API, and their keys. `servicing.partners` is the only writer."""

from datetime import datetime

from django.db import models


class Partner(models.Model):
    name = models.SlugField(max_length=40, unique=True)
    calls_a_minute = models.PositiveIntegerField()
    # The count is the partner's, so that a second key brings no second allowance.
    minute = models.DateTimeField(null=True)
    calls_that_minute = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class PartnerKey(models.Model):
    # The key's public part, by which it is found and named.
    id = models.CharField("key id", primary_key=True, max_length=12)
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="keys")
    sha256 = models.CharField(max_length=64)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.id

    def status(self, now: datetime) -> str:
        if self.revoked_at:
            return "revoked"
        if self.expires_at:
            return "expiring" if now < self.expires_at else "expired"
        return "active"

    def works(self, now: datetime) -> bool:
        return self.status(now) in ("active", "expiring")
