"""One streamed request. Its sentences go to the guard as they arrive, and every way it can end has a name."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import httpx2
from anthropic import APIConnectionError, APIStatusError, AsyncAnthropic
from anthropic.types import Message, Usage
from django.conf import settings

from servicing.guard.splitter import SentenceSplitter
from servicing.records import ModelRequest

SILENCE_S = 9.0
MAX_TOKENS = 2_048
COMPLETE = ("end_turn", "tool_use")
# An overload in mid-stream arrives as an error with the stream's own status, 200.
PASSING_STATUSES = (200, 408, 409, 429)

SILENT, DROPPED, UNREADABLE, STOPPED = "silent", "dropped", "unreadable", "stopped_by_guard"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Attempt:
    request: ModelRequest
    # Only when the model finished what it was saying. A cut-off tool call parses cleanly, with the wrong amount.
    message: Message | None
    # How long the server asked us to wait; zero if it did not say. None if asking again would not help.
    retry_after_s: float | None


@lru_cache(maxsize=4)
def client_for(loop: asyncio.AbstractEventLoop, api_key: str, base_url: str) -> AsyncAnthropic:
    """One for each event loop, to which its connections belong. The SDK's retries would ignore the turn's budget."""
    return AsyncAnthropic(api_key=api_key, base_url=base_url, max_retries=0)


async def stream_once(
    model: str, request: dict[str, Any], deadline: float, offer: Callable[[str], Awaitable[bool]]
) -> Attempt:
    """`offer` says whether a sentence passed. The stream is abandoned at the first that does not."""
    client = client_for(asyncio.get_running_loop(), settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL)
    began = time.monotonic()
    splitter, message, first_event_ms = SentenceSplitter(), None, None
    retry_after_s: float | None = None

    def elapsed_ms() -> int:
        return round((time.monotonic() - began) * 1000)

    def patience() -> float:
        return asyncio.get_running_loop().time() + min(SILENCE_S, deadline - time.monotonic())

    async def all_pass(drafts: list[str]) -> bool:
        for draft in drafts:
            if not await offer(draft):
                return False
        return True

    async def read() -> str:
        nonlocal message, first_event_ms
        async with (
            asyncio.timeout_at(patience()) as silence,
            client.messages.stream(model=model, max_tokens=MAX_TOKENS, **request) as stream,
        ):
            async for event in stream:
                silence.reschedule(patience())
                if event.type == "message_start":
                    message, first_event_ms = stream.current_message_snapshot, elapsed_ms()
                elif event.type == "text" and not await all_pass(splitter.feed(event.text)):
                    return STOPPED
        ending = (message and message.stop_reason) or DROPPED
        # What is left of a cut-off reply may end in the middle of a figure, so it is never offered.
        return STOPPED if ending in COMPLETE and not await all_pass(splitter.flush()) else ending

    try:
        ending = await read()
    except TimeoutError:
        ending = SILENT
    except APIStatusError as error:
        ending = "stream_error" if error.status_code == 200 else f"http_{error.status_code}"
        if error.status_code in PASSING_STATUSES or error.status_code >= 500:
            retry_after_s = seconds(error.response.headers.get("retry-after", ""))
        logger.warning("%s answered with an error: %s", model, error.message[:300])
    except (APIConnectionError, httpx2.TransportError):
        ending = DROPPED
    except (ValueError, LookupError, RuntimeError, AttributeError, TypeError):
        logger.warning("%s sent a stream that cannot be read", model, exc_info=True)
        ending = UNREADABLE

    usage = (message and message.usage) or Usage(input_tokens=0, output_tokens=0)
    record = ModelRequest(
        model,
        ending,
        elapsed_ms(),
        first_event_ms,
        usage.input_tokens or 0,
        usage.output_tokens or 0,
        usage.cache_read_input_tokens or 0,
        usage.cache_creation_input_tokens or 0,
    )
    return Attempt(record, message if ending in COMPLETE else None, 0 if ending == DROPPED else retry_after_s)


def seconds(header: str) -> float:
    try:
        return max(0.0, float(header))
    except ValueError:
        return 0
