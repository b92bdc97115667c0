from enum import StrEnum
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from unfold import widgets

from integrations.simulated.book.options import Options, RateUnit, read_columns, read_conventions
from integrations.simulated.book.reading.cells import Source
from integrations.simulated.book.reading.dates import DateOrder
from integrations.simulated.book.reading.limits import MAX_FILE_BYTES, MEGABYTE
from integrations.simulated.book.reading.numbers import DecimalMark

FILE_LIMIT = f"A file can be at most {MAX_FILE_BYTES // MEGABYTE} MB."


class SourceField(forms.FileField):
    def __init__(self, **kwargs: Any) -> None:
        attrs = {"accept": ".csv,.tsv,.txt,.xlsx,.xlsm", "data-max-bytes": MAX_FILE_BYTES, "data-limit": FILE_LIMIT}
        super().__init__(widget=widgets.UnfoldAdminFileFieldWidget(attrs), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> Source | None:
        upload: UploadedFile[bytes] | None = super().clean(data, initial)
        if upload is None:
            return None
        if (upload.size or 0) > MAX_FILE_BYTES:
            raise forms.ValidationError(FILE_LIMIT)
        return Source(upload.name or "", upload.read())


def _choice(label: str, choices: type[StrEnum], default: str, help_text: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[("", default), *((choice.value, choice.value) for choice in choices)],
        required=False,
        help_text=help_text,
        widget=widgets.UnfoldAdminSelectWidget,
    )


def _text(label: str, help_text: str) -> forms.CharField:
    widget = widgets.UnfoldAdminTextInputWidget
    return forms.CharField(label=label, max_length=100, required=False, help_text=help_text, widget=widget)


def _lines(label: str, help_text: str, example: str) -> forms.CharField:
    widget = widgets.UnfoldAdminTextareaWidget({"rows": 2, "placeholder": example})
    return forms.CharField(label=label, max_length=2000, required=False, help_text=help_text, widget=widget)


class UploadForm(forms.Form):
    """Each option's help begins with its name on the command line, which is how error messages refer to it."""

    loans = SourceField(label="Loans", help_text=f"CSV, TSV or XLSX. {FILE_LIMIT}")
    events = SourceField(label="Events", required=False, help_text="Optional: rate changes, prepayments and bounces.")

    date_order = _choice("Date order", DateOrder, "Day first, unless in doubt", "--date-order: how 04/05/26 is meant")
    decimal_mark = _choice("Decimal mark", DecimalMark, "As the numbers show", "--decimal-mark: 10.5 or 10,5")
    rate_unit = _choice("Rate unit", RateUnit, "Percent, unless in doubt", "--rate-unit: whether 0.12 is 0.12% or 12%")
    sheet = _text("Loans sheet", "--sheet: where several sheets hold loans")
    events_sheet = _text("Events sheet", "--events-sheet: likewise for events")
    encoding = _text("Encoding", "--encoding: such as cp1251, where it is not detected")
    columns = _lines("Columns", "--column: one NAME=TITLE on each line", "principal=Net Amount")
    conventions = _lines("Conventions", "--convention: for rows that do not give them", "day_count=act/365")
    replace_events = forms.BooleanField(
        required=False,
        help_text="--replace-events: drop imported events that the events file leaves out",
        widget=widgets.UnfoldBooleanSwitchWidget,
    )

    def clean_columns(self) -> dict[str, str]:
        try:
            return read_columns(self.cleaned_data["columns"].splitlines())
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_conventions(self) -> dict[str, str]:
        try:
            return read_conventions(self.cleaned_data["conventions"].splitlines())
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def file_fields(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, SourceField)]

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not isinstance(field.field, SourceField)]

    def options(self) -> Options:
        return Options.of(self.cleaned_data)
