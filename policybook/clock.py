"""The business date, which decides the policy in force and the interest accrued."""

from datetime import date, datetime

from django.conf import settings
from django.utils import timezone


def business_date(now: datetime) -> date:
    pinned: date | None = settings.KESTREL_TODAY
    return pinned or timezone.localdate(now)
