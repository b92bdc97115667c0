from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from servicing.guard.splitter import MAX_SENTENCE_CHARACTERS, SentenceSplitter, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Hello.", "How can I help?", "Ask away!"],
        ["Your EMI is Rs. 16,607.15.", "It is due on 5.11.2026."],
        ["The rate is 12% p.a. and it is fixed."],
        ["The rate is 12% p.a.", "It is fixed."],
        ["It is due on 5 Nov. 2026 on loan no. 2."],
        ["No.", "It is {f1}.", "{f2} is left."],
        ["There is a lock-in. [POL-PL-001]", "It ends soon."],
        ["There is a lock-in. (POL-PL-001) [POL-PL-002].", "(It ends soon.)", "Thanks."],
        ["आपकी EMI रु. 500 है।", "धन्यवाद।"],
        ["**It is due.**", 'He said "pay."', "Well...", "Yes."],
        ["Options:", "\n1. Keep the EMI.", "\n2. Keep the tenure"],
        ["See pay.example now."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_sentence_comes_out_as_soon_as_the_next_begins():
    splitter = SentenceSplitter()
    assert splitter.feed("It is ₹16,607.") == []
    assert splitter.feed("15. ") == []
    assert splitter.feed("A") == ["It is ₹16,607.15."]
    assert splitter.flush() == ["A"]
    assert splitter.flush() == []


def test_an_endless_sentence_comes_out_too_long_to_pass():
    first, second = split_sentences("word " * 50_000 + "end. Next.")
    assert (len(first), second) == (MAX_SENTENCE_CHARACTERS + 1, "Next.")


PIECES = [*".!?। \n[]()*aA1", "Rs.", "p.a.", "[POL-PL-001]", "[POL", "{f1}", "16,607.15", "No.", ". "]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)


@given(TEXTS, st.lists(st.integers(0, 120)))
def test_the_cuts_in_the_stream_make_no_difference(text, cuts):
    splitter, edges = SentenceSplitter(), [0, *sorted(cuts), len(text) + 120]
    streamed = [sentence for a, b in pairwise(edges) for sentence in splitter.feed(text[a:b])]
    assert streamed + splitter.flush() == split_sentences(text)


@given(TEXTS)
def test_only_white_space_is_lost_and_no_figure_or_reference_is_cut(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence.strip() for sentence in sentences)
    for whole in ("16,607.15", "{f1}", "[POL-PL-001]"):
        assert sum(sentence.count(whole) for sentence in sentences) == text.count(whole)
