"""Published versions of the policy, with their clauses as a customer reads them."""

from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Case, Exists, OuterRef, QuerySet, Value, When
from django.db.models.functions import Greatest
from django.http import HttpRequest
from django.utils import timezone

from finance.calendar import format_date
from policybook.book import CLAUSES
from policybook.clock import business_date
from policybook.models import PolicyVersion
from policybook.parameters import ForeclosureSlab, Parameters
from policybook.versions import policy_in_force
from policybook.wording import rupees
from servicing.admin.markup import badge, link, moment, words
from servicing.admin.readonly import ReadOnlyAdmin


def with_standing(versions: QuerySet[PolicyVersion]) -> QuerySet[PolicyVersion]:
    today = business_date(timezone.now())
    later = PolicyVersion.objects.filter(
        number__gt=OuterRef("number"), effective_on__lte=Greatest(OuterRef("effective_on"), Value(today))
    )
    standing = Case(
        When(Exists(later), then=Value("superseded")),
        When(effective_on__gt=today, then=Value("scheduled")),
        default=Value("in_force"),
    )
    return versions.select_related("author", "approver").annotate(standing=standing)


def effective_from(version: PolicyVersion) -> str:
    return "from the start" if version.effective_on == date.min else f"from {format_date(version.effective_on)}"


def reading(value: object, name: str = "") -> str:
    """A parameter's name gives its value a unit."""
    match value:
        case int() if name.endswith("_rupees"):
            return rupees(value)
        case _ if name.endswith("_pct"):
            return f"{value}%"
        case bool():
            return "Yes" if value else "No"
        case tuple():
            return "; ".join(map(reading, value)) or "None"
        case ForeclosureSlab():
            return f"{value.charge_pct}% up to {value.up_to_emis} EMIs paid"
        case str():
            return words(value).replace("emi", "EMI")
    return str(value)


@admin.register(PolicyVersion)
class PolicyVersionAdmin(ReadOnlyAdmin):
    list_display = ["version", "status", "effective", "author", "approver", "published", "note"]
    page_template = "admin/kestrel/policy_version.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[PolicyVersion]:
        return with_standing(super().get_queryset(request))

    @admin.display(ordering="number")
    def version(self, version: PolicyVersion) -> str:
        return f"Version {version.number}"

    @admin.display
    def status(self, version: Any) -> str:
        return badge(version.standing)

    @admin.display(ordering="effective_on")
    def effective(self, version: PolicyVersion) -> str:
        return words(effective_from(version))

    @admin.display(ordering="published_at")
    def published(self, version: PolicyVersion) -> str:
        return moment(version.published_at)

    def page(self, request: HttpRequest, obj: PolicyVersion) -> dict[str, Any]:
        # The version that was in force on this one's first day, which its changes were applied to.
        base = PolicyVersion.objects.filter(number__lt=obj.number, effective_on__lte=obj.effective_on).first()
        policy, before = obj.policy, (base or obj).policy
        return {
            "status": self.status(obj),
            "may_restore": request.user.has_perm("policybook.draft_policy")
            and policy.parameters != policy_in_force(business_date(timezone.now())).parameters
            and obj.effective_on <= business_date(timezone.now()),
            "effective": effective_from(obj),
            "base_link": base and link(request, PolicyVersion, base.number, f"Version {base.number}"),
            "clauses": [(clause.cite(policy), clause.cite(before).text) for clause in CLAUSES.values()],
            "parameters": [
                (Parameters.model_fields[name].title, reading(value), reading(getattr(before.parameters, name)))
                for name, value in policy.parameters
            ],
        }
