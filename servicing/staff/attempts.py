"""Limits on wrong passwords and codes. They are kept in the database, so that every process shares them."""

from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils.crypto import salted_hmac

from servicing.models import StaffAttempt

WINDOW = timedelta(minutes=15)
# The limit for a name from anywhere is the looser one, so that one stranger cannot lock its owner out.
LIMITS = {"both": 5, "name": 20, "address": 50}


def begin(username: str, visitor: str, now: datetime) -> StaffAttempt | None:
    """None past a limit. A try is stored before it is counted, so that tries made together cannot all slip under."""
    StaffAttempt.objects.filter(at__lte=now - WINDOW).delete()
    hashed = salted_hmac("kestrel.staff", username, algorithm="sha256").hexdigest()
    attempt = StaffAttempt.objects.create(username_hash=hashed, visitor=visitor, at=now)
    name, address = Q(username_hash=hashed), Q(visitor=visitor)
    counts = StaffAttempt.objects.filter(name | address).aggregate(
        both=Count("id", filter=name & address), name=Count("id", filter=name), address=Count("id", filter=address)
    )
    if any(counts[key] > limit for key, limit in LIMITS.items()):
        attempt.delete()
        return None
    return attempt


def forgive(attempt: StaffAttempt) -> None:
    StaffAttempt.objects.filter(username_hash=attempt.username_hash, visitor=attempt.visitor).delete()
