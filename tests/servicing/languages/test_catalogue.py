import re
from collections import Counter

import pytest

from servicing.languages import catalogue
from servicing.languages.catalogue import forms

# Roles and clauses, printf fields, HTML tags, and typed numbers.
FIXED_PARTS = re.compile(r"\{[a-z_.]+\}|%(?:\(\w+\))?[sd]|<[^>]+>|\d+")


@pytest.fixture(scope="module")
def stored():
    return catalogue.stored()


def test_every_message_in_the_source_is_translated(stored):
    current = catalogue.updated(stored)
    assert catalogue.untranslated(current) == [], "Run `uv run kestrel translations`."
    assert {message.id for message in stored} == {message.id for message in current}


def test_the_compiled_catalogue_matches_its_source(stored):
    assert catalogue.MO.read_bytes() == catalogue.compiled(stored)


def test_a_translation_has_the_same_placeholders_markup_and_numbers(stored):
    for message in (message for message in stored if message.id):
        for english, hindi in zip(forms(message.id), forms(message.string), strict=True):
            assert Counter(FIXED_PARTS.findall(english)) == Counter(FIXED_PARTS.findall(hindi)), english
            assert hindi.count("{clause}") == hindi.count(" {clause}"), english
            # The planner tells a question by its last character.
            assert english.endswith("?") == hindi.endswith("?"), english


def test_an_update_keeps_translations_and_reports_new_messages(stored, monkeypatch):
    monkeypatch.setattr(catalogue, "marked", lambda: [("Hello.", "a.py"), ("Something new.", "a.py")])
    monkeypatch.setattr(catalogue, "declared", list)
    current = catalogue.updated(stored)
    assert current["Hello."].string == "नमस्ते।"
    assert catalogue.untranslated(current) == ["Something new."]
