import pytest
from hypothesis import given
from hypothesis import strategies as st

from actions.consent import MAX_LENGTH, Consent, Subject, read_consent


def messages(lines):
    return [message.strip() for message in lines.replace("\n", "|").split("|") if message.strip()]


YES = messages("""
    Yes | YES!! | yesss | Yep. | ok | Sure, please do | yes please, thanks | Okay, book it 👍🏽
    I confirm | Confirmed ✅
    please go ahead with it | sounds good, let's do it | yes, do it now | ｙｅｓ | you can proceed | that’s right
    Yes I want to | sure, that would be great | yes, that looks right to me | I'm okay with that | yes I do
    yes, that's what I want | go right ahead | haan, main taiyar hoon | haan kar sakte hain | हाँ, सब ठीक है, कर लीजिए
    yes, exactly | right, go ahead | yes, I'd like that | yes you may | proceed with booking it | haan, karna hai
    haan | ji haan | theek hai, book kar do | haan kar dijiye | bilkul | जी हाँ। | ठीक है, आगे बढ़िए | हां कन्फ़र्म करो
""")
NO = messages("""
    No | nope 👎 | no thanks | Cancel | please cancel it | ok, cancel that | don't do it | do not go ahead | never mind
    I changed my mind | not now | no, that's wrong | cancel the prepayment | nahin | rehne do
    mat karo | नहीं, रद्द कर दो
""")
UNSURE = messages("""
    maybe | yes? | yes？ | ok... | yes 🤔 | yes ❌ | "yes" | ~~yes~~ | 👍 | hmm | wait | I guess so
    ok thanks | yeah right | not exactly | exactly | karna hai | that would be great?
    ha ha | yes but tomorrow | yes on the 5th | yes, in two days | confirm next Monday | yes if my salary comes
    sure, once I have asked my wife | let me think about it | not sure | I can't say | should I confirm
    is it confirmed
    yes no | no, go ahead | don't cancel | cancel mat karo | cancel, go ahead | no? | thanks
    please | ji | ek minute
    haan kal kar do | kar do kya | haan agar paisa hai to | शायद | हाँ, लेकिन बाद में | सोच कर बताता हूँ
""")
OTHER = messages("""
    yes, but make it twelve thousand | yes 50000 | haan, bees hazaar kar do | no, ₹20,000 | yes PL-2002 | yes ²
    yes, and when is my next EMI? | ok what if I reduce the EMI instead | yes but keep the tenure | cancel my card
    I'm not sure why my EMI rose | let me talk to a person | yesterday | मेरी अगली किस्त कब है | ஆம் | y̶e̶s̶
""")


@pytest.mark.parametrize(
    ("text", "consent"),
    [
        (text, consent)
        for consent, texts in {Consent.YES: YES, Consent.NO: NO, Consent.UNSURE: UNSURE, Consent.OTHER: OTHER}.items()
        for text in texts
    ],
)
def test_reads_the_whole_message(text, consent):
    assert read_consent(text) is consent


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Yes, block it", Subject.BLOCK),
        ("haan, card block kar do", Subject.BLOCK),
        ("go ahead with the prepayment", Subject.PREPAYMENT),
        ("yes, I confirm the prepayment", Subject.PREPAYMENT),
        ("okay, let's book the prepayment", Subject.PREPAYMENT),
        ("yes, close the loan", Subject.FORECLOSURE),
        ("ok send it", Subject.PAYMENT),
        ("please raise the dispute", Subject.REQUEST),
    ],
)
def test_a_yes_that_names_an_action_agrees_to_no_other(text, subject):
    assert [pending for pending in (None, *Subject) if read_consent(text, pending) is Consent.YES] == [subject]


def test_an_empty_or_overlong_message_is_no_yes():
    assert read_consent("") is Consent.UNSURE
    assert read_consent("yes " * MAX_LENGTH) is Consent.OTHER


SPOILERS = messages("""
    ? | not | don't | no | never | but | if | maybe | wait | later | tomorrow | can I | 5000 | ५ | two lakh | on 5 May
    nahi | mat | kal | agar | shayad | kya | नहीं | मत | कल | अगर | 🤔 | не
""")


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_question_negation_condition_date_or_amount_anywhere_spoils_a_yes(spoiler):
    for words in map(str.split, YES):
        for at in range(len(words) + 1):
            text = " ".join([*words[:at], spoiler, *words[at:]])
            assert read_consent(text) is not Consent.YES, text


@given(st.sampled_from(YES), st.text(st.characters(categories=["L", "N"], min_codepoint=0x3040), min_size=1))
def test_a_yes_with_anything_unknown_is_no_yes(yes, unknown):
    assert read_consent(f"{yes} zq{unknown}") is not Consent.YES


@given(st.text())
def test_text_with_no_letters_is_never_an_answer(text):
    signs = "".join(character for character in text if not character.isalpha())
    assert isinstance(read_consent(text), Consent)
    assert read_consent(signs) in (Consent.UNSURE, Consent.OTHER)
