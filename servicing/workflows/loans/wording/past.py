"""What has happened to a loan: a change in its EMI, and its payments."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from servicing.agent.context import TurnContext
from servicing.records import Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.intents import Answer, Ask
from servicing.workflows.loans import roles


def emi_change(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    if result.details["status"] == "unchanged":
        say.add(_("I can see no change in your EMI, which is {loan.emi}."))
        say.add(_("Your interest rate is {loan.annual_rate_pct} a year, and it is {loan.rate_type}."))
        return Answer(say.sentences)
    if result.details["status"] == "rose":
        say.add(_("Your EMI rose from {emi_change.before} to {emi_change.after}."))
    else:
        say.add(_("Your EMI fell from {emi_change.before} to {emi_change.after}."))
    if result.details["cause"] == "prepayment":
        say.add(_("That follows your prepayment of {emi_change.prepaid} {clause}."))
    elif result.details["cause"] == "choice_after_reset":
        say.add(_("That follows the choice you made after a rate reset {clause}."))
    else:
        say.add(
            _(
                "That is because your interest rate changed from {emi_change.rate_before} to {emi_change.rate_after} "
                "on {emi_change.changed_on} {clause}."
            )
        )
    return Answer(say.sentences)


def payments(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    if result.details["status"] == "none":
        return Answer([_("I can't see any payments on this loan yet.")])
    say = Drafts.of(result)
    failures = say.count(roles.BOUNCES)
    if say.has(roles.LAST_PAID):
        say.add(_("Your last payment was {repayment.amount}, on {repayment.paid_on}."))
    if failures:
        say.add(
            ngettext("I can see {bounce.count} failed payment.", "I can see {bounce.count} failed payments.", failures)
        )
    return Answer(say.sentences)
