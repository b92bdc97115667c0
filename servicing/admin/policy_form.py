"""The form for a policy draft. Its fields come from `Parameters`, so a new parameter needs no work here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.utils.datastructures import MultiValueDict
from pydantic import ValidationError

from finance.calendar import format_date
from policybook.book import CLAUSES
from policybook.clauses import Citation
from policybook.drafts import Proposal
from policybook.floating_rates import REASONS, objection_to
from policybook.guide import GUIDE
from policybook.parameters import ForeclosureSlab, Parameters, Policy
from policybook.rebasing import changes_between
from policybook.versions import MAX_NOTE_CHARACTERS, PolicyError, check_line, checked_date, scheduled_after
from policybook.wording import rupees
from servicing.admin.policy import reading

SLABS = "foreclosure_slabs"
MAX_SLABS = 10
# The question of which loans a clause applies to, where the law settles the answer.
COVERS = {"POL-PL-001": "lock_in_covers", "POL-PL-004": "charges_cover"}


def number_field(model: type[Parameters | ForeclosureSlab], name: str, **options: Any) -> forms.IntegerField:
    field = model.model_fields[name]
    bounds = {
        bound: getattr(rule, bound) for rule in field.metadata for bound in ("ge", "gt", "le") if hasattr(rule, bound)
    }
    low, high = bounds.get("ge", Decimal("0.01")), bounds["le"]
    # No percent sign: Django reads an error message as a format.
    written = rupees if name.endswith("_rupees") else str
    allowed = f"from {written(low)} to {written(high)}"
    kind = "a number" if field.annotation is Decimal else "a whole number"
    faults = ("required", "invalid", "min_value", "max_value")
    options["error_messages"] = dict.fromkeys(faults, f"Enter {kind} {allowed}.")
    options["help_text"] = f"{options.get('help_text', '')} Allowed: {allowed}."
    if field.annotation is Decimal:
        return forms.DecimalField(min_value=low, max_value=high, decimal_places=2, **options)
    return forms.IntegerField(min_value=low, max_value=high, **options)


class SlabRows(forms.Widget):
    """Reads the table's two columns as rows. The template draws it."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[tuple[str, str]]:
        assert isinstance(data, MultiValueDict)
        rows = zip_longest(data.getlist(f"{name}_emis"), data.getlist(f"{name}_pct"), fillvalue="")
        return [row for row in rows if any(row)]


class SlabsField(forms.Field):
    widget = SlabRows

    def clean(self, value: list[tuple[str, str]]) -> list[dict[str, Any]]:
        if len(value) > MAX_SLABS:
            raise forms.ValidationError(f"There can be at most {MAX_SLABS} slabs.")
        columns = {name: number_field(ForeclosureSlab, name) for name in ForeclosureSlab.model_fields}
        slabs, faults = [], []
        for number, row in enumerate(value, start=1):
            slab = {}
            for (name, field), text in zip(columns.items(), row, strict=True):
                try:
                    slab[name] = field.clean(text)
                except forms.ValidationError as error:
                    faults.append(f"Slab {number}, {'EMIs' if name == 'up_to_emis' else 'charge'}: {error.messages[0]}")
            slabs.append(slab)
        if faults:
            raise forms.ValidationError(faults)
        return slabs


def parameter_field(name: str, meaning: str) -> forms.Field:
    declared = Parameters.model_fields[name]
    kind: Any = declared.annotation
    options: dict[str, Any] = {"label": declared.title, "help_text": meaning}
    if name == SLABS:
        return SlabsField(required=False, **options)
    if kind is bool or get_origin(kind) is Literal:
        choices = [(str(value), reading(value)) for value in get_args(kind) or (True, False)]
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **options)
    if get_origin(kind) is tuple:
        choices = [(value, reading(value)) for value in get_args(kind)[0]]
        return forms.MultipleChoiceField(
            choices=choices, widget=forms.CheckboxSelectMultiple, required=False, **options
        )
    return number_field(Parameters, name, **options)


def initial_values(parameters: Parameters) -> dict[str, Any]:
    slabs = [(slab.up_to_emis, slab.charge_pct) for slab in parameters.foreclosure_slabs]
    return parameters.model_dump(mode="json") | {SLABS: slabs}


@dataclass(frozen=True)
class Group:
    clause: Citation
    # Each field, with the base version's value in words.
    fields: list[tuple[forms.BoundField, str]]


class DraftForm(forms.Form):
    note = forms.CharField(
        label="Why is the policy changing?",
        help_text="One line, for the approver and the record. Customers do not see it.",
        max_length=MAX_NOTE_CHARACTERS,
        error_messages={"required": "Say why, in a line."},
    )
    effective_on = forms.DateField(
        label="Effective date",
        help_text="Leave it empty for the change to take effect when it is approved.",
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def __init__(self, base: Policy, today: date, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.base, self.today = base, today
        if scheduled := scheduled_after(today):
            self.fields["may_replace"] = forms.TypedMultipleChoiceField(
                label="Cancel a scheduled version",
                help_text="Needed only if this change takes effect before it. The cancelled version never applies.",
                choices=[(v.number, f"Version {v.number}, from {format_date(v.effective_on)}") for v in scheduled],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        for meanings in GUIDE.values():
            self.fields |= {name: parameter_field(name, meaning) for name, meaning in meanings.items()}
        for name in COVERS.values():
            self.fields[name] = forms.ChoiceField(
                label="Applies to",
                help_text="The law protects floating-rate loans, so only the first can be saved.",
                choices=[("fixed", "Fixed-rate loans"), ("fixed,floating", "Fixed-rate and floating-rate loans")],
                initial="fixed",
                widget=forms.RadioSelect,
            )

    def about(self) -> list[forms.BoundField]:
        return [self[name] for name in ("note", "effective_on", "may_replace") if name in self.fields]

    def groups(self) -> Iterator[Group]:
        for clause_id, meanings in GUIDE.items():
            fields = [(self[name], reading(getattr(self.base.parameters, name), name)) for name in meanings]
            covers = [(self[COVERS[clause_id]], "")] if clause_id in COVERS else []
            yield Group(CLAUSES[clause_id].cite(self.base), fields + covers)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        for name in REASONS:
            if objection := objection_to(name, given.get(name, "")):
                self.add_error(name, objection)
        try:
            check_line("note", given.get("note", ""))
        except PolicyError as error:
            self.add_error("note", str(error))
        try:
            checked_date(given.get("effective_on"), self.today)
        except PolicyError:
            self.add_error("effective_on", f"A policy cannot be backdated. Today is {format_date(self.today)}.")
        try:
            values = {name: given[name] for name in Parameters.model_fields if name in given}
            self.parameters = Parameters.model_validate(values)
        except ValidationError as error:
            for fault in error.errors():
                self.add_error(str(fault["loc"][0]), f"{fault['msg'].removeprefix('Value error, ')}.")
        return given

    def proposal(self) -> Proposal:
        """Only what the person changed, so that a form left open cannot undo what has been published since."""
        given, changes = self.cleaned_data, changes_between(self.base.parameters, self.parameters)
        return Proposal(changes, given["effective_on"], given["note"], given.get("may_replace", ()))
