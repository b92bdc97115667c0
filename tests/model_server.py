"""A loopback Messages API that answers each request with the next scripted reply, for the real SDK to talk to."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"input_tokens": 40, "output_tokens": 1, "cache_read_input_tokens": 900, "cache_creation_input_tokens": 0}


@dataclass
class Answer:
    """Blocks are text, or (tool, arguments). In text, `{Label}` becomes a reference to the latest fact so labelled."""

    blocks: list = field(default_factory=list)
    stop_reason: str | None = None
    # "stall", "drop", "overload" or "garble": what happens instead of the stream's last events.
    breaks: str | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)


def says(*blocks, **options):
    return Answer(list(blocks), **options)


def fails(status, **headers):
    return Answer(status=status, headers={name.replace("_", "-"): value for name, value in headers.items()})


class ModelServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.requests, self.closing = [], [], threading.Event()

    def will(self, *answers):
        self.answers += [says(answer) if isinstance(answer, str | tuple) else answer for answer in answers]

    def sent(self, index=-1):
        """All the message text of one request."""
        return "\n".join(texts(self.requests[index]["messages"]))

    def handle_error(self, request, client_address):
        """The planner hangs up on a stream that it has abandoned."""


def texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts(item)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        answer = self.server.answers.pop(0) if self.server.answers else fails(401)
        self.send_response(answer.status)
        for name, value in {"Content-Type": "text/event-stream", **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if answer.status != 200:
            self.wfile.write(b'{"type": "error", "error": {"type": "api_error", "message": "scripted"}}')
            return
        message = {"id": "msg", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": USAGE}
        self.emit("message_start", message=message)
        for index, block in enumerate(answer.blocks):
            self.emit_block(index, block)
        match answer.breaks:
            case "stall":
                self.server.closing.wait(30)
            case "overload":
                self.emit("error", error={"type": "overloaded_error", "message": "Overloaded"})
            case "garble":
                self.wfile.write(b"event: message_delta\ndata: {not json\n\n")
            case None:
                uses_tools = any(isinstance(block, tuple) for block in answer.blocks)
                stop_reason = answer.stop_reason or ("tool_use" if uses_tools else "end_turn")
                self.emit("message_delta", delta={"stop_reason": stop_reason}, usage={"output_tokens": 12})
                self.emit("message_stop")

    def emit_block(self, index, block):
        if isinstance(block, dict):
            start, deltas = block, []
        elif isinstance(block, str):
            ids = {label: id for id, label in re.findall(r'\["(f\d+)","([^"]*)"', self.server.sent())}
            text = re.sub(r"\{([A-Z][^}]*)\}", lambda found: f"{{{ids[found[1]]}}}", block)
            start, deltas = {"type": "text", "text": ""}, [{"type": "text_delta", "text": p} for p in pieces(text)]
        else:
            name, arguments = block
            body = arguments if isinstance(arguments, str) else json.dumps(arguments)
            start = {"type": "tool_use", "id": f"toolu_{len(self.server.requests)}_{index}", "name": name, "input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces(body)]
        self.emit("content_block_start", index=index, content_block=start)
        for delta in deltas:
            self.emit("content_block_delta", index=index, delta=delta)
        self.emit("content_block_stop", index=index)

    def emit(self, kind, **data):
        self.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n".encode())

    def log_message(self, *args):
        pass


def pieces(text):
    """Short, so that figures and references arrive split."""
    return re.findall(r".{1,4}", text, re.DOTALL)
