"""The bodies of the calculator's endpoint."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField, CharField, ChoiceField, DateField, Field, IntegerField

from finance.currency import RUPEES
from servicing.api.shapes import Citation, Shape
from servicing.calculator.products import KNOWN_CURRENCIES, MAX_SCENARIOS, Frequency, Product, StudyInterest
from servicing.calculator.question import Unit

TENURES = {"tenure_years": Unit.YEAR, "tenure_months": Unit.MONTH, "instalments": Unit.INSTALMENT}
EARLIEST_START, LATEST_START = date(2000, 1, 1), date(2099, 12, 31)


@extend_schema_field({"type": ["string", "number"], "pattern": r"^\d+(\.\d+)?$"})
class Exact(Field[Decimal, Any, str, Any]):
    """A decimal of few enough digits that a JSON number holds it exactly."""

    def __init__(self, places: int, **options: Any) -> None:
        super().__init__(**options)
        self.places = places

    def to_internal_value(self, data: Any) -> Decimal:
        if not re.fullmatch(rf"[0-9]{{1,11}}(\.[0-9]{{1,{self.places}}})?", str(data)):
            raise ValidationError(f"Give a number of up to 11 digits and {self.places} decimal places, with no sign.")
        return Decimal(str(data))


class Strict(Shape):
    """A misspelt field is refused, because ignoring it would give a plausible wrong figure."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := [name for name in data if name not in self.fields]):
            raise ValidationError({ascii(name)[1:-1]: ["There is no such field."] for name in unknown})
        return super().to_internal_value(data)


class ScenarioRequest(Strict):
    amount = Exact(2, required=False, help_text="A gold loan without one borrows the most that its gold allows.")
    annual_rate_pct = Exact(4)
    tenure_years = Exact(2, required=False)
    tenure_months = IntegerField(required=False, min_value=1, max_value=9_999)
    instalments = IntegerField(required=False, min_value=1, max_value=9_999)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.keys() & TENURES.keys()) != 1:
            raise ValidationError({"tenure_months": [f"Give exactly one of {', '.join(TENURES)}."]})
        return attrs


class CalculationRequest(Strict):
    product = ChoiceField([each.value for each in Product], default=Product.PLAIN.value)
    currency = ChoiceField(KNOWN_CURRENCIES, default=RUPEES, help_text="Kept, and never converted.")
    scenarios = ScenarioRequest(many=True, allow_empty=False, max_length=MAX_SCENARIOS)  # type: ignore[call-arg]
    frequency = ChoiceField([each.value for each in Frequency], required=False, help_text="Business loans.")
    gold_grams = Exact(3, required=False, help_text="Gold loans.")
    gold_carat = IntegerField(required=False, help_text="Gold loans.")
    course_months = IntegerField(required=False, help_text="Education loans.")
    moratorium_months = IntegerField(required=False, help_text="Education loans: the months after the course.")
    study_interest = ChoiceField(
        [each.value for each in StudyInterest], required=False, help_text="Education loans. By default, added."
    )
    start_date = DateField(required=False, help_text="The day that the money goes out. By default, today.")
    include_schedule = BooleanField(default=False)

    def validate_start_date(self, day: date) -> date:
        if not EARLIEST_START <= day <= LATEST_START:
            raise ValidationError(f"Must be from {EARLIEST_START} to {LATEST_START}.")
        return day

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "gold_carat" in attrs and "gold_grams" not in attrs:
            raise ValidationError({"gold_grams": ["This field is required with gold_carat."]})
        return attrs


class ScheduleLine(Shape):
    n = IntegerField(help_text="Line 0 adds the interest of a course to the loan.")
    due_date = DateField()
    opening = CharField()
    principal = CharField()
    interest = CharField()
    payment = CharField()
    balance = CharField()


class Difference(Shape):
    """This scenario less the first."""

    emi = CharField()
    total_interest = CharField()
    total_payment = CharField()


class Scenario(Shape):
    name = CharField()
    principal = CharField()
    annual_rate_pct = CharField()
    instalments = IntegerField(help_text="Not counting the months of a course and its moratorium.")
    emi = CharField()
    total_interest = CharField()
    total_payment = CharField()
    added_interest = CharField(help_text="The interest of a course and its moratorium that is added to the loan.")
    study_payment = CharField(allow_null=True, help_text="The monthly interest, if it is paid during the course.")
    ends_on = DateField()
    difference = Difference()
    schedule = ScheduleLine(many=True, required=False)


class GoldValuation(Shape):
    value = CharField()
    ltv_pct = CharField()
    max_loan = CharField()


class Calculation(Shape):
    """Money is a string with two decimals."""

    product = CharField()
    currency = CharField()
    frequency = CharField()
    start_date = DateField()
    policy_version = IntegerField()
    gold = GoldValuation(allow_null=True)
    citations = Citation(many=True)
    scenarios = Scenario(many=True)
