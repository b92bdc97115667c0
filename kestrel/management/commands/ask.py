"""Terminal chat for operators."""

import asyncio
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from integrations.contracts.errors import Forbidden, SystemUnavailable
from integrations.database import off_loop
from integrations.gateway import gateway
from integrations.tasks import catch_up
from kestrel.celery import start_embedded_beat
from servicing.agent.turn import open_conversation, take_turn
from servicing.agent.turn_json import turn_json
from servicing.models import Channel, Conversation
from servicing.support.messages import AI_NOTICE, messages_before
from servicing.terminal import turn_text
from servicing.text import MAX_MESSAGE_LENGTH, InvalidMessage, storable

MAX_LINE_BYTES = 8 * MAX_MESSAGE_LENGTH
NO_CUSTOMER = "Choose a customer first, with --customer ID or a line such as /new C-1001."


class Command(BaseCommand):
    help = "Chat as a customer: one turn for each input line. The line `/new CUSTOMER` starts a fresh conversation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--customer", metavar="ID")
        parser.add_argument("--json", action="store_true", dest="as_json", help="Print one line of JSON for each turn.")

    def handle(self, *args: Any, customer: str | None, as_json: bool, **options: Any) -> None:
        catch_up()
        start_embedded_beat()
        if sys.stdin.isatty():
            print(AI_NOTICE, file=sys.stderr)
        refused = 0
        with asyncio.Runner() as runner:
            conversation = runner.run(begin(customer)) if customer else None
            for line in lines(prompt=sys.stdin.isatty()):
                command, _, rest = line.strip().partition(" ")
                if command == "/new":
                    conversation = runner.run(begin(rest.strip() or (conversation.customer_id if conversation else "")))
                elif command:
                    refused += not runner.run(self.reply(conversation, line, as_json))
        if refused:
            raise CommandError(f"{refused} of the messages could not be taken.")

    async def reply(self, conversation: Conversation | None, line: str, as_json: bool) -> bool:
        if conversation is None:
            raise CommandError(NO_CUSTOMER)
        try:
            turn = await take_turn(conversation, line, timezone.now())
        except InvalidMessage as error:
            self.stderr.write(str(error))
            # A program that reads a line for each line that it writes would otherwise wait for ever.
            if as_json:
                self.print(json.dumps({"error": {"code": "INVALID_MESSAGE", "message": str(error)}}))
            return False
        before = await off_loop(messages_before)(turn)
        self.print(json.dumps(turn_json(turn, before), ensure_ascii=False) if as_json else turn_text(turn, before))
        return True

    def print(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


async def begin(customer_id: str) -> Conversation:
    if not customer_id:
        raise CommandError(NO_CUSTOMER)
    try:
        profile = await gateway().bind(storable(customer_id[:64])).profile()
    except Forbidden:
        raise CommandError(f"There is no customer {customer_id[:64]!r}. `kestrel load_demo` adds some.") from None
    except SystemUnavailable:
        raise CommandError("The customer system is not answering. Try again in a moment.") from None
    return await open_conversation(profile.customer_id, Channel.TERMINAL, timezone.now())


def lines(prompt: bool) -> Iterator[str]:
    while True:
        if prompt:
            print("> ", end="", file=sys.stderr, flush=True)
        line = rest = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        if not line:
            return
        # The start of an overlong line is enough to refuse it.
        while len(rest) == MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
