"""The calculator for partners. It takes typed fields and an API key, and knows no customer."""

from dataclasses import dataclass
from decimal import Decimal
from http import HTTPStatus
from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from finance.money import plain, to_paise
from policybook.clock import business_date
from policybook.versions import policy_in_force
from servicing import partners
from servicing.api import wrong_keys
from servicing.api.calculator_shapes import TENURES, Calculation, CalculationRequest
from servicing.api.endpoint import Endpoint
from servicing.api.errors import Refused
from servicing.api.schema import operation
from servicing.calculator.checks import Unworkable
from servicing.calculator.comparison import Comparison, Scenario, compare
from servicing.calculator.products import Frequency, Product, StudyInterest
from servicing.calculator.question import Option, Question, Tenure
from servicing.calculator.table import lines_of
from servicing.models import PartnerKey
from servicing.portal.visitors import visitor_of
from servicing.switchboard import require
from servicing.workflows.calculator.manifest import CALCULATOR


@dataclass(frozen=True)
class Caller:
    key: PartnerKey
    is_authenticated = True


class BearerKey(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Caller, None]:
        visitor, now = visitor_of(request), timezone.now()
        if wait := wrong_keys.wait(visitor, now):
            message = "Too many calls from this address had no working key."
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "rate_limited", message, wait=wait)
        scheme, _, presented = request.headers.get("Authorization", "").partition(" ")
        key = partners.recognise(presented.strip(), now) if scheme.lower() == "bearer" else None
        if key is None:
            wrong_keys.count(visitor, now)
            raise NotAuthenticated("Send a working key, as Authorization: Bearer KEY.", "invalid_api_key")
        if wait := partners.admit(key, now):
            message = f"The limit is {key.partner.calls_a_minute} calls a minute."
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "rate_limited", message, wait=wait)
        return Caller(key), None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerKeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerKey
    name = "partner_key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer", "description": "A key from `kestrel partner_keys`."}


class CalculatorView(Endpoint):
    authentication_classes = (BearerKey,)
    uses_cookies = False

    @operation("calculate", 200, Calculation, CalculationRequest)
    def post(self, request: Request) -> Response:
        """Compares up to three scenarios of one kind of loan. It changes nothing, so it is safe to repeat."""
        require(CALCULATOR)
        asked, now = self.read(CalculationRequest), timezone.now()
        policy = policy_in_force(business_date(now))
        try:
            comparison = compare(question_of(asked), policy, asked.get("start_date", business_date(now)))
        except Unworkable as fault:
            raise ValidationError(faults(fault, asked["scenarios"])) from None
        answer = comparison_json(comparison, asked["include_schedule"]) | {"policy_version": policy.version}
        caller: Any = request.user
        partners.note(
            caller.key.partner,
            "partner.calculated",
            f"key:{caller.key.id}",
            now,
            request=asked,
            policy_version=policy.version,
            emis=[plain(scenario.emi) for scenario in comparison.scenarios],
        )
        return Response(Calculation(answer).data)


def question_of(asked: dict[str, Any]) -> Question:
    options = tuple(
        Option(
            to_paise(each["amount"]) if "amount" in each else None,
            each["annual_rate_pct"],
            Tenure(Decimal(each[tenure_field(each)]), TENURES[tenure_field(each)]),
        )
        for each in asked["scenarios"]
    )
    return Question(
        options,
        Product(asked["product"]),
        asked["currency"],
        frequency=Frequency(asked["frequency"]) if "frequency" in asked else None,
        study_interest=StudyInterest(asked["study_interest"]) if "study_interest" in asked else None,
        **{name: asked.get(name) for name in ("gold_grams", "gold_carat", "course_months", "moratorium_months")},
    )


def tenure_field(scenario: dict[str, Any]) -> str:
    return next(name for name in TENURES if name in scenario)


def faults(fault: Unworkable, scenarios: list[dict[str, Any]]) -> dict[str, Any]:
    if fault.position is None:
        return {fault.field: [str(fault)]}
    name = {"amount": "amount", "rate": "annual_rate_pct"}.get(fault.field, tenure_field(scenarios[fault.position]))
    return {f"scenarios.{fault.position}.{name}": [str(fault)]}


def comparison_json(comparison: Comparison, with_schedule: bool) -> dict[str, Any]:
    question, gold, first = comparison.question, comparison.gold, comparison.scenarios[0]
    return {
        "product": question.product,
        "currency": question.currency,
        "frequency": question.repaid,
        "start_date": comparison.starts_on,
        "gold": gold and {"value": plain(gold.value), "ltv_pct": gold.ltv_pct, "max_loan": plain(gold.max_loan)},
        "citations": gold.citations if gold else (),
        "scenarios": [
            scenario_json(each, first) | ({"schedule": lines_of(each)} if with_schedule else {})
            for each in comparison.scenarios
        ],
    }


def scenario_json(scenario: Scenario, first: Scenario) -> dict[str, Any]:
    results = ("emi", "total_interest", "total_payment")
    return {
        "name": scenario.name,
        "annual_rate_pct": scenario.annual_rate_pct,
        "instalments": scenario.instalments,
        **{name: plain(getattr(scenario, name)) for name in ("principal", "added_interest", *results)},
        "study_payment": None if scenario.study_payment is None else plain(scenario.study_payment),
        "ends_on": scenario.schedule.ends_on,
        "difference": {name: plain(getattr(scenario, name) - getattr(first, name)) for name in results},
    }
