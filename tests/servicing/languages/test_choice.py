import pytest
from hypothesis import given
from hypothesis import strategies as st

from servicing.languages.choice import Language, Preference, choose, language_request

EN, HI = Language.ENGLISH, Language.HINDI


@pytest.mark.parametrize(
    ("message", "known", "language"),
    [
        ("मेरी अगली EMI कब है?", Preference(), HI),
        ("मेरी अगली EMI कब है?", Preference(asked=EN, last=EN), HI),
        ("meri agli EMI kab hai?", Preference(), EN),
        ("meri agli EMI kab hai?", Preference(chosen=HI), HI),
        ("meri agli EMI kab hai?", Preference(last=HI), HI),
        ("meri agli EMI kab hai?", Preference(chosen=HI, asked=EN, last=EN), EN),
        ("When is my next EMI?", Preference(chosen=HI, last=HI), EN),
        ("When is my next EMI?", Preference(asked=HI, last=HI), HI),
        ("What does the word किस्त mean here?", Preference(), EN),
        ("EMI?", Preference(chosen=HI), HI),
    ],
)
def test_the_customers_words_decide(message, known, language):
    assert choose(message, known)[0] is language


@pytest.mark.parametrize("last", Language)
@pytest.mark.parametrize("message", ["haan", "yes please go ahead", "nahi", "50,000", "५००००", "twenty five thousand"])
def test_a_bare_answer_keeps_the_language(message, last):
    assert choose(message, Preference(last=last))[0] is last


@pytest.mark.parametrize(
    ("message", "language", "rest"),
    [
        ("Hindi mein batao", HI, ""),
        ("hindi me baat karo", HI, ""),
        ("in English please", EN, ""),
        ("Hindi", HI, ""),
        ("Can you speak Hindi?", HI, ""),
        ("अंग्रेज़ी में बताइए", EN, ""),
        ("हिंदी में बताओ, मेरी EMI कितनी है?", HI, "मेरी EMI कितनी है?"),
        ("What is my EMI? In Hindi please", HI, "What is my EMI?"),
        ("Don't reply in Hindi", EN, ""),
        ("Hindi mein mat bolo", EN, ""),
    ],
)
def test_a_request_for_a_language(message, language, rest):
    request = language_request(message)
    assert (request.language, request.rest) == (language, rest)


@pytest.mark.parametrize("message", ["Dispute the charge at English Bakery", "I teach Hindi", "What is my EMI?"])
def test_a_mention_is_no_request(message):
    assert language_request(message) is None


@given(st.lists(st.sampled_from(["in", "hindi", "english", "mein", "not", "mat", "EMI", "में", "?", "please"])))
def test_taking_a_request_out_always_shortens_the_message(words):
    request = language_request(message := " ".join(words))
    assert request is None or len(request.rest) < len(message)
