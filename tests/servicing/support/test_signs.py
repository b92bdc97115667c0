import pytest

from servicing.support.signs import protests, reason_in

SIGNS = {
    "asked": [
        "Let me speak with a supervisor",
        "AGENT!!",
        "real person please",
        "connect me to customer care",
        "don't book anything i want to talk to an adviser",
        "I don't want to chat with a robot",
        "I would rather be dealing with someone",
        "this bot is useless",
        "please call me back",
        "mujhe kisi se baat karni hai",
        "मुझे एजेंट से बात करनी है",
    ],
    "hardship": ["I was laid off", "I can’t afford my EMI", "I won't be able to pay this month", "मेरी नौकरी चली गई"],
    "bereavement": ["My wife passed away and I can't pay the EMI", "my dad has died", "पिता का निधन हो गया"],
    "safety": ["I lost my job and I want to die", "if this goes on I will kill myself"],
    None: [
        "Am I talking to a real person?",
        "are you a human",
        "I don't want to talk to an agent",
        "no need to connect me to anyone",
        "don't call me",
        "agent se baat nahi karni",
        "Do I need to speak to someone to close my loan?",
        "Can I prepay without having to talk to an agent?",
        "transfer 5000 to someone",
        "call me Priya",
        "I will talk to my manager about the bonus",
        "the agent who sold me the loan said it was fixed",
        "I can't afford 50,000, make it 20,000",
        "I can't pay the EMI through the app",
        "What happens if I can't pay my EMI?",
        "I lost my card",
        "I lost my wife's card",
        "my phone died",
        "my card has expired",
        "my wife's card expired",
        "my mother said the preview expired",
        "my card is not working with the machine",
        "why was my late fee charged",
    ],
}


@pytest.mark.parametrize("reason", SIGNS)
def test_only_plain_words_call_for_a_person(reason):
    assert {message: reason_in(message) for message in SIGNS[reason]} == dict.fromkeys(SIGNS[reason], reason)


def test_a_protest_is_about_the_assistant():
    assert all(map(protests, ["That's not what I asked", "you are not listening", "you don't understand me"]))
    assert not any(map(protests, ["I don't understand my EMI", "not what I expected from the rate reset"]))
