"""Monday to Friday. Public holidays are not known, so a deadline is never later than promised."""

from calendar import SATURDAY
from datetime import date, timedelta


def add_working_days(day: date, count: int) -> date:
    while count:
        day += timedelta(days=1)
        if day.weekday() < SATURDAY:
            count -= 1
    return day
