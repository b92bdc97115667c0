"""Saying which loan an answer is about, and asking which is meant."""

from dataclasses import replace

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Outcome, Result
from servicing.workflows.drafts import Drafts
from servicing.workflows.intents import ACCOUNTS, Answer, Ask, Offer, Wording
from servicing.workflows.loans import roles
from servicing.workflows.loans.references import loans_of, running


def named(wording: Wording) -> Wording:
    """A customer with several loans is told which one this is, as they may not have said."""

    def word(turn: TurnContext, result: Result, ask: Ask) -> Answer:
        answer = wording(turn, result, ask)
        say = Drafts(fact for fact in turn.facts.values() if fact.subject == result.subject)
        if len(loans_of(turn)) == 1 or not say.has(roles.PRODUCT):
            return answer
        say.add(_("This is for your {loan.product} loan, {loan.id}."))
        return replace(answer, sentences=[*say.sentences, *answer.sentences], account=result.subject)

    return word


def listed(turn: TurnContext) -> list[str]:
    sentences = []
    for say in map(Drafts.of, running(loans_of(turn))):
        say.add(_("{loan.id} is your {loan.product} loan."))
        sentences += say.sentences
    return sentences


def which_loan(turn: TurnContext) -> Answer:
    return Answer([*listed(turn), _("Which loan do you mean?")], Outcome.ASKED)


def no_such_loan(turn: TurnContext, ask: Ask) -> Answer:
    sorry = _("I can't see a loan like that in your name.")
    loans = running(loans_of(turn))
    if len(loans) > 1:
        return Answer([sorry, *which_loan(turn).sentences], Outcome.ASKED)
    instead = replace(ask, slots=ask.slots | {ACCOUNTS: [loans[0].subject]})
    return Answer([sorry, *listed(turn)], Outcome.ASKED, Offer(_("Do you mean that loan?"), instead))
