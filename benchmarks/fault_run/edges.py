"""A customer's two ways in, the REST API and the chat socket, and a record of all that passes through them."""

import json
import re
import secrets
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any

from websockets.sync.client import connect
from websockets.typing import Origin

from benchmarks.scratch.processes import HOST
from servicing.portal.session import COOKIE

# Longer than any turn may take, so running out of it means a hang.
REPLY_LIMIT_S = 60
SETTLE_LIMIT_S = 180
REFERENCE = re.compile(r"\b(?:PP|SR)-[A-Z0-9]{8}\b")
ACTION_BUTTON = re.compile(r'data-action="([0-9a-f-]{36})"')
TURN = re.compile(r'data-number="(\d+)" data-state="([a-z-]+)" data-version="([a-z -]*)"')
ENDINGS = {"committed", "rejected", "cancelled", "expired", "superseded"}


class EdgeFailure(Exception):
    """Something that no customer should meet: an error status, no preview, no ending."""


@dataclass
class Account:
    """The customer's own account of one action. The checks hold the database to it."""

    customer_id: str
    # Paise, or None for a service request.
    amount: int | None
    action_id: str = ""
    said_yes: bool = False
    said_no: bool = False
    statuses_shown: set[str] = field(default_factory=set)
    references_shown: set[str] = field(default_factory=set)


@dataclass
class Conversation:
    id: str
    session_key: str
    account: Account
    reply_times_s: list[float] = field(default_factory=list)

    def say(self, port: int, message: str) -> None:
        self.take_in(self.request(port, "POST", "turns", {"message": message}))

    def press(self, port: int, choice: str) -> None:
        self.take_in(self.request(port, "POST", f"actions/{self.account.action_id}/{choice}"))

    def poll(self, port: int) -> bool:
        """Whether the action has ended."""
        self.take_in({"actions": [self.request(port, "GET", f"actions/{self.account.action_id}")]})
        return self.ended

    @property
    def ended(self) -> bool:
        return bool(self.account.statuses_shown & ENDINGS)

    def take_in(self, turn: dict[str, Any]) -> None:
        account = self.account
        if turn.get("outcome") == "unavailable":
            raise EdgeFailure(f"The reply was: {turn['text']}")
        account.references_shown.update(REFERENCE.findall(json.dumps(turn)))
        for action in turn["actions"]:
            account.action_id = account.action_id or action["id"]
            if action["id"] == account.action_id:
                account.statuses_shown.add(action["status"])

    def request(self, port: int, method: str, path: str, body: dict[str, str] | None = None) -> dict[str, Any]:
        token, began = secrets.token_hex(16), time.monotonic()
        cookies = f"{COOKIE}={self.session_key}; csrftoken={token}"
        headers = {"Cookie": cookies, "X-CSRFToken": token, "Content-Type": "application/json"}
        payload = json.dumps(body) if body else None
        with closing(HTTPConnection(HOST, port, timeout=REPLY_LIMIT_S)) as connection:
            connection.request(method, f"/api/v1/conversations/{self.id}/{path}", payload, headers)
            response = connection.getresponse()
            text = response.read()
        if response.status != 200:
            raise EdgeFailure(f"{method} {path} gave {response.status}: {text[:200]!r}")
        if method == "POST":
            self.reply_times_s.append(time.monotonic() - began)
        return dict(json.loads(text))


class Tab:
    """The chat page's socket. It never reconnects, so a socket that the server drops is a failure."""

    def __init__(self, conversation: Conversation, port: int) -> None:
        self.conversation = conversation
        self.turn_states: dict[int, str] = {}
        self.frames: list[str] = []
        self.socket = connect(
            f"ws://{HOST}:{port}/ws/chat/{conversation.id}/",
            origin=Origin(f"http://{HOST}:{port}"),
            additional_headers={"Cookie": f"{COOKIE}={conversation.session_key}"},
            proxy=None,
            open_timeout=REPLY_LIMIT_S,
            ping_interval=None,
            max_queue=None,
        ).__enter__()
        self.socket.send(json.dumps({"type": "resume", "settled": 0}))
        self.read_until(lambda: "turns" in self.frames)

    def close(self) -> None:
        self.socket.close()

    def say(self, message: str) -> None:
        self.send({"type": "say", "text": message})

    def press(self, choice: str) -> None:
        self.send({"type": "press", "action": self.conversation.account.action_id, "choice": choice})

    def send(self, frame: dict[str, str]) -> None:
        """Returns once the turn that follows has finished, even if a racing message got that place."""
        after, began = max(self.turn_states, default=0), time.monotonic()
        self.socket.send(json.dumps({**frame, "after": after}))
        self.read_until(lambda: self.turn_states.get(after + 1) == "finished")
        self.conversation.reply_times_s.append(time.monotonic() - began)

    def read_until(self, condition: Callable[[], bool], limit_s: float = REPLY_LIMIT_S) -> None:
        give_up = time.monotonic() + limit_s
        while not condition():
            frame = json.loads(self.socket.recv(max(give_up - time.monotonic(), 0)))
            self.frames.append(frame["type"])
            if "went wrong" in str(frame):
                raise EdgeFailure("The socket said that something went wrong.")
            for html in frame.get("turns", []):
                self.take_in(html)

    def take_in(self, html: str) -> None:
        account = self.conversation.account
        [(number, state, version)] = TURN.findall(html)
        self.turn_states[int(number)] = state
        account.references_shown.update(REFERENCE.findall(html))
        # The first turn holds the preview, whose card follows the action to its end.
        if number == "1":
            account.statuses_shown.update(version.split()[1:])
            account.action_id = account.action_id or next(iter(ACTION_BUTTON.findall(html)), "")
