"""A transfer read back from what it resolved to, and its receipt."""

from django.utils.translation import gettext as _

from servicing.records import Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.payments import roles


def read_back(result: Result) -> list[str]:
    say = Drafts.of(result)
    say.add(_("The transfer is {payment.amount} to {payee.name}, by {payment.rail}."))
    if say.has(roles.PAYEE_UPI):
        say.add(_("It goes to the UPI ID {payee.upi}."))
    if say.has(roles.PAYEE_ENDING):
        say.add(_("Their account ending {payee.account_ending} is at {payee.bank}, {payee.branch}."))
    if say.has(roles.IFSC_SPELT):
        say.add(_("The IFSC is {payee.ifsc_spelt}."))
    match result.details["new_payee"]:
        case "differs":
            say.add(_("Take care: that is the name at their bank, and it is not the name that you gave."))
        case "unknown":
            say.add(_("Their bank gave me no name for this new payee, so please check every detail."))
    if result.details["repeat"]:
        say.add(_("Take care: you sent the same amount to this payee on {transfer.on} {clause}."))
    return say.sentences


def receipt(result: Result) -> list[str]:
    say = Drafts.of(result)
    say.add(_("I have sent {payment.amount} to {payee.name} by {payment.rail}."))
    say.add(_("Your reference is {action.reference}."))
    return say.sentences
