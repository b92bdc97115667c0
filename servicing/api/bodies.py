"""A request's body: one JSON object, of bounded size."""

import json
from typing import IO, Any

from django.core.exceptions import RequestDataTooBig
from rest_framework import exceptions
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

MAX_BODY_BYTES = 16 * 1024


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "body_too_large"
    default_detail = f"A request's body can have up to {MAX_BODY_BYTES:,} bytes."


class JsonObjectParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> dict[str, Any]:
        try:
            body = json.loads(stream.read().decode())
        except (ValueError, RecursionError):
            raise exceptions.ParseError("The body is not JSON in UTF-8.", "malformed_json") from None
        if not isinstance(body, dict):
            raise exceptions.ParseError("The body must be a JSON object.", "malformed_json")
        return body


def limit_body(request: Request) -> None:
    try:
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BODY_BYTES or len(request.body) > MAX_BODY_BYTES:
            raise TooLarge
    except RequestDataTooBig:
        raise TooLarge from None
    # A chunked body declares no length, and DRF would take it to be empty.
    request.META["CONTENT_LENGTH"] = str(len(request.body))
