"""Text from outside, made fit to store. Pure."""

import re

MAX_MESSAGE_LENGTH = 1_000

# PostgreSQL cannot hold NUL, UTF-8 cannot hold a lone surrogate, and a terminal obeys the other control codes.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class InvalidMessage(ValueError):
    """Its text is worded for the person who sent the message."""


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


def read_message(text: str) -> str:
    if len(text) > MAX_MESSAGE_LENGTH:
        raise InvalidMessage(f"A message can have up to {MAX_MESSAGE_LENGTH:,} characters. Please shorten it.")
    if not text.strip():
        raise InvalidMessage("The message is empty.")
    return storable(text.strip().replace("\r\n", "\n"))
