import hashlib
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django_otp.models import Device, ThrottlingMixin
from django_otp.oath import TOTP

from integrations.sealing import SealedTextField


def plain(code: str) -> str:
    return "".join(code.split()).replace("-", "").lower()


def code_hash(code: str) -> str:
    """Unsalted, because enrolment and recovery codes are too long to guess."""
    return hashlib.sha256(plain(code).encode()).hexdigest()


class Authenticator(ThrottlingMixin, Device):  # type: ignore[misc]
    """A member of staff's second factor. django-otp's own devices would keep the key and recovery codes readable."""

    key = SealedTextField(blank=True)
    # The 30-second step of the last code accepted. No code of that step or an earlier one works again.
    last_step = models.BigIntegerField(default=-1)
    recovery_hashes = models.JSONField(default=list)
    enrolment_hash = models.CharField(max_length=64, blank=True)
    enrol_by = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user"], name="one_authenticator_each"),
            models.CheckConstraint(condition=Q(confirmed=False) | Q(enrolment_hash=""), name="enrolment_code_is_spent"),
        ]

    def get_throttle_factor(self) -> int:
        return 1

    def verify_token(self, token: str) -> bool:
        return self.spend(token, timezone.now())

    def spend(self, code: str, now: datetime) -> bool:
        """Uses up a code from the app or a recovery code. The caller holds the row's lock."""
        if not self.verify_is_allowed()[0]:
            return False
        if code_hash(code) in self.recovery_hashes:
            self.recovery_hashes.remove(code_hash(code))
        elif (step := self.step_of(code, now)) is not None:
            self.last_step = step
        else:
            self.throttle_increment()
            return False
        self.throttle_reset(commit=False)
        self.save()
        return True

    def step_of(self, code: str, now: datetime) -> int | None:
        digits = plain(code)
        if not (self.key and len(digits) == 6 and digits.isascii() and digits.isdigit()):
            return None
        totp = TOTP(bytes.fromhex(self.key))
        totp.time = now.timestamp()
        return totp.t() if totp.verify(int(digits), tolerance=1, min_t=self.last_step + 1) else None


class StaffAttempt(models.Model):
    """A try at signing in that has failed or is still being checked. A name that is nobody's gets a row too."""

    username_hash = models.CharField(max_length=64, db_index=True)
    visitor = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Attempt at {self.at}"
