"""Lays a comparison's facts out as the lines of a table."""

from dataclasses import dataclass

from django.template import Library
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from servicing.facts import Fact
from servicing.portal.cards import Card

NAME = "scenario.name"
# Each result, with how the roles of its differences begin.
RESULTS = {
    "scenario.emi": "scenario.emi",
    "scenario.total_interest": "scenario.interest",
    "scenario.total_payment": "scenario.payment",
}
TITLES = {
    "plain": _("Loan calculation"),
    "home": _("Home loan"),
    "personal": _("Personal loan"),
    "car": _("Car loan"),
    "education": _("Education loan"),
    "gold": _("Gold loan"),
    "business": _("Business loan"),
}
INSTALMENTS = {
    "daily": _("Daily instalment"),
    "weekly": _("Weekly instalment"),
    "fortnightly": _("Fortnightly instalment"),
    "monthly": _("Monthly EMI"),
}

register = Library()
register.filter("product_title", lambda product: TITLES[product])
register.filter("instalment_label", lambda repaid: INSTALMENTS[repaid])


@dataclass(frozen=True)
class Cell:
    fact: Fact | None
    less: Fact | None
    more: Fact | None


@dataclass(frozen=True)
class Line:
    role: str
    label: str
    cells: list[Cell]

    @property
    def is_shared(self) -> bool:
        """An input that is the same in every scenario is shown once."""
        return self.role not in RESULTS and len({cell.fact and cell.fact.value for cell in self.cells}) == 1


@register.filter
def scenario_lines(card: Card) -> list[Line]:
    """They hold every fact of every scenario, so the card's frame has none of those left to list."""
    scenarios = card.split(NAME)
    facts = [fact for scenario in scenarios for fact in scenario.result.facts]
    card.shown.update(fact.id for fact in facts)
    labels = {f.role: gettext(f.label) for f in facts if f.role != NAME and not f.role.endswith(("_less", "_more"))}

    def cell(scenario: Card, role: str) -> Cell:
        stem = RESULTS.get(role, role)
        return Cell(scenario.fact(role), scenario.fact(f"{stem}_less"), scenario.fact(f"{stem}_more"))

    return [Line(role, label, [cell(scenario, role) for scenario in scenarios]) for role, label in labels.items()]
