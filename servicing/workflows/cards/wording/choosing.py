"""Saying which card an answer is about, and asking which is meant."""

from dataclasses import replace

from django.utils.translation import gettext as _

from servicing.agent.context import TurnContext
from servicing.records import Outcome, Result
from servicing.workflows.cards import roles
from servicing.workflows.cards.slots import cards_of
from servicing.workflows.drafts import Drafts
from servicing.workflows.intents import Answer, Ask, Wording


def named(wording: Wording) -> Wording:
    def word(turn: TurnContext, result: Result, ask: Ask) -> Answer:
        answer = wording(turn, result, ask)
        say = Drafts(fact for fact in turn.facts.values() if fact.subject == result.subject)
        if len(cards_of(turn)) < 2 or not say.has(roles.LAST_FOUR):
            return answer
        say.add(_("This is for your card ending {card.last_four}."))
        return replace(answer, sentences=[*say.sentences, *answer.sentences], account=result.subject)

    return word


def which_card(turn: TurnContext) -> Answer:
    sentences = []
    for say in map(Drafts.of, cards_of(turn)):
        say.add(_("You have a card ending {card.last_four}."))
        sentences += say.sentences
    return Answer([*sentences, _("Which card do you mean?")], Outcome.ASKED)


def not_that_card(turn: TurnContext) -> Answer:
    say = Drafts.of(cards_of(turn)[0])
    say.add(_("I can't see that card in your name, so this is for your card ending {card.last_four}."))
    return Answer(say.sentences)


def no_card() -> str:
    return _("You don't have a credit card with us.")


def lacking() -> Answer:
    return Answer([no_card()], Outcome.DECLINED)
