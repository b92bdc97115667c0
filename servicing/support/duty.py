"""Who is on duty. Presence lapses by itself, so a closed laptop promises a customer nothing."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from audit.log import Entry, record
from servicing.models import Duty
from servicing.staff.events import STAFF_CHAIN

# A browser runs a hidden tab's timers only once a minute.
LAPSES_AFTER = timedelta(minutes=2)


def on_duty(now: datetime) -> QuerySet[Duty]:
    return Duty.objects.filter(seen_at__gt=now - LAPSES_AFTER, user__is_active=True)


def still_here(user: User, now: datetime) -> bool:
    """Keeps a duty going, and says whether there is one. A duty that has lapsed has to be started again."""
    return bool(on_duty(now).filter(user=user).update(seen_at=now))


@transaction.atomic
def start_duty(user: User, now: datetime) -> None:
    if not still_here(user, now):
        Duty.objects.update_or_create(user=user, defaults={"seen_at": now})
        record(STAFF_CHAIN, [Entry("staff.on_duty", {}, actor=user.get_username())], now)


@transaction.atomic
def end_duty(user: User, now: datetime) -> None:
    if Duty.objects.filter(user=user).delete()[0]:
        record(STAFF_CHAIN, [Entry("staff.off_duty", {}, actor=user.get_username())], now)
