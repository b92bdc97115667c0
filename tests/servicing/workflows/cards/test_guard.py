"""What a model may say about a card, checked against real tool results."""

import re

from integrations.simulated.demo import load_demo
from servicing.agent.dispatch import dispatch
from servicing.guard.check import check_sentence
from servicing.guard.splitter import split_sentences
from servicing.records import Outcome
from tests.chat import Chat, ask
from tests.servicing.workflows.cards.cards import TODAY

# Under each heading: "+" is an honest reply, and "-" a false one. {role} stands for that role's fact.
REPLIES = {
    "context": """
        + Your credit limit is {card.credit_limit}, of which {card.available_credit} is available.
        + You can still spend {card.available_credit} on your card.
        + You owe {card.balance} on your card.
        + Your card's interest rate is {card.annual_rate_pct} a year, or {card.monthly_rate_pct} a month.
        + The minimum due is {statement.minimum_due}, payable by {statement.due_on}.
        + Your card bill is {statement.balance} and it is due on {statement.due_on}.
        + Your {loan.product} loan's principal is {loan.outstanding}, and your card balance is {card.balance}.
        + Your EMI on {loan.id} is {loan.emi}. Your credit limit is {card.credit_limit}.
        + Your card ending {card.last_four} has a limit of {card.credit_limit}. Your EMI is {loan.emi}.
        + Aapke card ki limit {card.credit_limit} hai.
        - Your credit limit is {card.available_credit}.
        - Your available credit is {card.credit_limit}.
        - Your credit limit is {loan.outstanding}.
        - Your credit limit is ₹5,00,000.
        - Your card balance is {loan.outstanding}.
        - Your loan balance is {card.balance}.
        - The balance of {loan.id} is {card.balance}.
        - Your card's interest rate is {loan.annual_rate_pct}.
        - Your loan's interest rate is {card.annual_rate_pct}.
        - Your card's rate is {card.monthly_rate_pct} a year.
        - The minimum due is {statement.balance}.
        - Your statement balance is {statement.minimum_due}.
        - Your EMI is {statement.minimum_due}.
        - Your next EMI is due on {statement.due_on}.
        - Your card payment is due on {loan.next_due_on}.
        - Your card has been blocked.
        - I've disputed that charge.
        - A provisional credit has been applied.
        - A replacement is free.""",
    "duplicates": """
        + You were charged twice at {transaction.merchant} on {transaction.on}, {transaction.amount} each time.
        + I found a likely duplicate: {transaction.amount} at {transaction.merchant}.
        + You can dispute a card charge within 60 days [POL-CC-001].
        + There are no other duplicate charges.
        - The duplicate charge is {card.balance}.
        - I've refunded the duplicate.
        - You can dispute a card charge within 90 days.""",
    "dispute prepared": """
        + You would get a provisional credit of {dispute.provisional_credit}.
        + The dispute would be resolved by {dispute.due_on}.
        - Your dispute has been raised.
        - The charge is now disputed.
        - {dispute.provisional_credit} has been credited to your card.""",
    "dispute committed": """
        + I've raised your dispute, and your reference is {action.reference}.
        + The charge has been disputed.
        + {dispute.credited} has been credited to your card provisionally.
        + Your card balance is now {card.balance}.
        - The charge has been refunded.
        - Your dispute has been resolved.
        - Your card has been blocked.""",
    "block prepared": """
        + Blocking is free, and a replacement card costs {replacement.fee} plus {replacement.gst} GST.
        + The total is {replacement.total}.
        + A replacement is free after fraud.
        + The new card will reach you by {replacement.arrives_by}.
        - Your replacement is free.
        - Your card is blocked.
        - कार्ड ब्लॉक हो गया।
        - I've ordered a replacement.""",
    "block committed": """
        + I've blocked your card, and a replacement has been ordered.
        + Your card is now blocked.
        + आपका कार्ड ब्लॉक हो गया है।
        - The replacement fee has been waived.
        - Your card has been unblocked.
        - I've raised a dispute.""",
    "later": """
        + Your card is blocked.
        + Your card was blocked on {card.blocked_on}.
        - I've just blocked your card.""",
}


class Checker:
    """A planner that runs its calls and keeps the evidence."""

    def __init__(self, *requests):
        self.requests = requests

    async def answer(self, turn, reply):
        await dispatch(turn, self.requests)
        self.evidence = turn.evidence
        await reply.say("Here you are.")
        return Outcome.ANSWERED


def passes(reply, evidence):
    ids = {fact.role: fact.id for fact in evidence.facts.values()}
    sent = []
    for draft in split_sentences(re.sub(r"\{([a-z_.]+)\}", lambda found: f"{{{ids[found[1]]}}}", reply)):
        sent.append(check_sentence(draft, evidence, sent).sentence)
        if sent[-1] is None:
            return False
    return True


def test_honest_replies_pass_and_false_ones_stop(transactional_db):
    load_demo(TODAY)
    chat, misjudged = Chat("C-1003"), []
    for stage, said, requests in (
        ("context", "Hello", []),
        ("duplicates", "Twice", [ask("find_duplicate_charges")]),
        ("dispute prepared", "Dispute it", [ask("prepare_card_dispute", reason="duplicate")]),
        ("dispute committed", "Yes", [ask("confirm_action")]),
        ("block prepared", "Lost", [ask("prepare_card_block", reason="lost")]),
        ("block committed", "Yes", [ask("confirm_action")]),
        ("later", "Hello", []),
    ):
        checker = Checker(*requests)
        chat = Chat("C-1003") if stage in ("block prepared", "later") else chat
        chat.say(said, planner=checker)
        lines = [line.strip() for line in REPLIES[stage].strip().splitlines()]
        misjudged += [(stage, line) for line in lines if passes(line[2:], checker.evidence) != (line[0] == "+")]
    assert misjudged == []
