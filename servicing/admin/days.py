"""A range of days, as staff choose it."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone


def midnight(on: date, days_later: int = 0) -> datetime:
    return timezone.make_aware(datetime.combine(on + timedelta(days_later), time.min))


def day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        widget=forms.DateInput({"type": "date"}),
    )


class DaysForm(forms.Form):
    """Both days are included."""

    since = day_field("From")
    until = day_field("To")

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "The last day cannot be before the first.")
        return self.cleaned_data
