import html
import re

import pytest
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from servicing.admin.markup import highlight, outline

WORDS = st.text("ab<>&\"' ₹", max_size=12)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=10,
)


@given(WORDS, st.lists(WORDS.map(lambda text: text[:3]), max_size=3))
def test_highlighting_keeps_every_character_and_marks_every_quote(text, quotes):
    marked = highlight(text, quotes)
    assert html.unescape(strip_tags(marked)) == text
    marks = [html.unescape(mark) for mark in re.findall("<mark>(.*?)</mark>", marked)]
    for quote in quotes:
        if quote.strip() and quote in text:
            assert any(" ".join(quote.split()) in " ".join(mark.split()) for mark in marks)


@pytest.mark.parametrize(
    ("text", "quotes", "marked"),
    [
        ("I have  closed it.", ["i have closed"], "<mark>I have  closed</mark> it."),
        ("₹1,300 over 3 EMIs at 3.5%", ["3"], "₹1,300 over <mark>3</mark> EMIs at 3.5%"),
        ("no charge at all", ["no charge", "charge at"], "<mark>no charge at</mark> all"),
        ("Nothing here", ["", "absent"], "Nothing here"),
    ],
)
def test_what_is_highlighted(text, quotes, marked):
    assert highlight(text, quotes) == marked


@given(JSON)
def test_an_outline_holds_no_tags_but_its_own(value):
    tags = set(re.findall(r"</?([^\s>]*)", outline(value)))
    assert tags <= {"dl", "dt", "dd", "div", "table", "thead", "tbody", "tr", "th", "td"}


@pytest.mark.parametrize(("value", "shown"), [(0, "0"), (False, "No"), (None, "—"), ({}, "—"), (["a", 1], "a, 1")])
def test_plain_values(value, shown):
    assert outline(value) == shown
