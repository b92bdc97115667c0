"""The language that gettext uses. Django keeps it in a context variable, so each task and thread has its own."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.utils import translation

from servicing.languages.choice import Language


def speaking(language: Language) -> AbstractContextManager[None]:
    return translation.override(settings.LANGUAGE_CODE if language is Language.ENGLISH else language.value)


def active_language() -> Language:
    return Language.HINDI if translation.get_language() == Language.HINDI else Language.ENGLISH
