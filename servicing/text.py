"""Text from outside, made fit to store."""

import re

from django.utils.translation import gettext as _

MAX_MESSAGE_LENGTH = 1_000

# PostgreSQL cannot hold NUL, UTF-8 cannot hold a lone surrogate, and a terminal obeys the other control codes.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class InvalidMessage(ValueError):
    """Its text is worded for the person who sent the message."""


class ConversationErased(InvalidMessage):
    """Its words and its salt are gone, so nothing can be added to it."""


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


def read_message(text: str) -> str:
    if len(text) > MAX_MESSAGE_LENGTH:
        limit = _("A message can have up to %(max_length)s characters. Please shorten it.")
        raise InvalidMessage(limit % {"max_length": f"{MAX_MESSAGE_LENGTH:,}"})
    if not text.strip():
        raise InvalidMessage(_("The message is empty."))
    return storable(text.strip().replace("\r\n", "\n"))
