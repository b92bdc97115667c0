"""What it costs to close a loan."""

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import Answer, Ask
from servicing.workflows.loans import roles


def answer(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    say = Drafts.of(result)
    if result.details["status"] == "refused":
        say.add(_("You can't close this loan yet, because it is still in its lock-in {clause}."))
        say.add(_("The lock-in ends on {lock_in.ends_on}."))
        return Answer(say.sentences)
    if ask.slots.get("later"):
        say.add(_("I can only quote for today, and the figures will differ on another day."))
    say.add(_("Closing your loan today would cost {foreclosure.total} in all."))
    if not say.number(roles.FORECLOSURE_CHARGE):
        say.add(_("There is no foreclosure charge {clause}."))
    elif say.number(roles.FORECLOSURE_GST):
        say.add(_("That includes a foreclosure charge of {foreclosure.charge} and GST of {foreclosure.gst} {clause}."))
    else:
        say.add(_("That includes a foreclosure charge of {foreclosure.charge} {clause}."))
    if say.has(roles.CHARGE_DROPS_ON):
        say.add(_("The foreclosure charge drops to {foreclosure.next_charge_pct} on {foreclosure.charge_drops_on}."))
    if not ask.slots.get("book"):
        return Answer(say.sentences)
    say.add(_("I can't close a loan in this chat, but a colleague can help you with it."))
    return Answer(say.sentences, offer=offer_person())
