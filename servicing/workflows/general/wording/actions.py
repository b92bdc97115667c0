"""Where an action stands."""

from dataclasses import replace

from django.utils.translation import gettext as _

from actions.models import Reason
from servicing.agent.context import TurnContext
from servicing.records import Outcome, Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.general import roles
from servicing.workflows.general.wording.errors import unavailable_for_now
from servicing.workflows.general.wording.talk import offer_person
from servicing.workflows.intents import Answer, Ask


def outcome(turn: TurnContext, result: Result, ask: Ask) -> Answer:
    match result.details["status"]:
        case "which_action":
            return Answer([_("I want to be sure which request you mean.")], Outcome.ASKED)
        case "not_confirmed" if result.details.get("code") in ("wrong", "spent"):
            return Answer(code_refused(result), Outcome.ASKED)
        case "not_confirmed":
            return Answer([_("Nothing has changed yet, and nothing will until you confirm.")], Outcome.ASKED)
        case "processing":
            waiting = _("I have your confirmation, and I'm waiting for our system to finish.")
            return Answer([waiting, _("You don't need to confirm again.")])
        case "cancelled":
            return Answer([_("All right, I won't go ahead with it."), _("Nothing has changed on your account.")])
        case "superseded" if result.details["reason"] == Reason.SWITCHED_OFF:
            off = unavailable_for_now(turn, str(result.details["kind"]))
            return replace(off, sentences=[*off.sentences, _("Nothing has changed on your account.")])
        case "expired" | "superseded":
            return Answer(
                [_("That preview is no longer valid, so I won't act on it."), _("You can ask for a new one.")]
            )
        case "rejected" if result.details["reason"] == Reason.INSUFFICIENT_FUNDS:
            sorry = _("Your linked account no longer has enough money for that.")
            return Answer([sorry, _("Nothing has changed on your account.")])
        case "rejected" if result.details["reason"] == Reason.ACCOUNT_NOT_ACTIVE:
            sorry = _("Your bank is no longer allowing payments from your linked account.")
            return Answer([sorry, _("Nothing has changed on your account.")], offer=offer_person())
        case "rejected":
            sorry = _("Sorry, our system could not accept that.")
            return Answer([sorry, _("Nothing has changed on your account.")], offer=offer_person())
    answer = turn.assistant.action_wording[str(result.details["kind"])].word(turn, result, ask)
    return replace(answer, sentences=[*preface(result), *answer.sentences])


def code_refused(result: Result) -> list[str]:
    say, left = Drafts.of(result), result.fact(roles.TRIES_LEFT)
    if left:
        say.add(_("That code is not right."))
        say.add(_("Tries left: {action.tries_left}."))
    if left is None or left.value == "0":
        say.add(_("That code can no longer be used, so please ask for a new code on the card."))
    return [*say.sentences, _("Nothing has changed on your account.")]


def preface(result: Result) -> list[str]:
    match result.details.get("lapsed"):
        case None if result.name == "cancel_action":
            return [_("It's too late to cancel that here.")]
        case None:
            return []
        case Reason.POLICY_CHANGED:
            return [_("Our policy changed after that preview, so I checked it again.")]
        case Reason.ACCOUNT_CHANGED:
            return [_("Your account changed after that preview, so I checked it again.")]
        case _:
            return [_("That preview had run out, so I checked it again.")]
