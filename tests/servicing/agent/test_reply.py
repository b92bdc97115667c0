import pytest

from servicing.planners.choice import Failover
from servicing.planners.interface import PlannerFailed
from tests.chat import Chat, Script
from tests.factories import make_loan

pytestmark = pytest.mark.django_db(transaction=True)

PERSONAL, HOME = "This is for your personal loan.", "This is for your home loan."
EMI, RATE, ON_TIME = "Your EMI is ₹16,607.15.", "Your interest rate is 12%.", "Nothing is overdue."


class GivesUp(Script):
    async def answer(self, turn, reply):
        for step in self.steps:
            await reply.say(step)
        raise PlannerFailed("Out of steps.")


@pytest.fixture
def chat():
    loan = make_loan()
    make_loan(loan.customer, product="home", principal=9_00_000_00, annual_rate_pct=9)
    return Chat(loan.customer_id)


def sent(turn):
    return [sentence.text for sentence in turn.sentences[:-1]]


def test_one_attempt_may_say_a_sentence_twice(chat):
    said = [PERSONAL, EMI, ON_TIME, HOME, ON_TIME, PERSONAL, RATE]
    assert sent(chat.say("Both loans?", *said)) == said


@pytest.mark.parametrize(
    ("first", "second", "added"),
    [
        ([PERSONAL, EMI], [PERSONAL, EMI, RATE], [RATE]),
        ([PERSONAL, EMI, HOME], [PERSONAL, EMI, RATE], [PERSONAL, RATE]),
        ([PERSONAL, ON_TIME], [HOME, ON_TIME], [HOME, ON_TIME]),
    ],
    ids=["a repeat is skipped", "a heading that leads back stays", "the same words for another loan stay"],
)
def test_what_the_next_planner_adds(chat, first, second, added):
    assert sent(chat.say("Both loans?", planner=Failover(GivesUp(*first), Script(*second)))) == [*first, *added]
