"""The one shape of every failure under /api/: `{"error": {"code", "message", "fields"?}}`."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from integrations.contracts.errors import SystemUnavailable
from servicing.switchboard import UnavailableForNow

PREFIX = "/api/"


class Refused(exceptions.APIException):
    def __init__(self, status: HTTPStatus, code: str, message: str, *, wait: int | None = None) -> None:
        super().__init__(message, code)
        self.status_code = status
        # DRF sends this as Retry-After.
        self.wait = wait


def not_found() -> Refused:
    """The same for what is someone else's, what does not exist, and an address that means nothing."""
    return Refused(HTTPStatus.NOT_FOUND, "not_found", "There is nothing at this address.")


def error_json(error: exceptions.APIException) -> dict[str, Any]:
    if isinstance(error, exceptions.ValidationError):
        return {
            "error": {"code": "INVALID_REQUEST", "message": "A field is not valid.", "fields": by_field(error.detail)}
        }
    return {"error": {"code": str(error.get_codes()).upper(), "message": str(error.detail)}}


def by_field(detail: Any, path: str = "") -> dict[str, list[str]]:
    """A nested field is named by its path, as in "scenarios.0.amount"."""
    if isinstance(detail, str):
        return {path: [detail]}
    if isinstance(detail, list) and all(isinstance(each, str) for each in detail):
        return {path: detail} if detail else {}
    found: dict[str, list[str]] = {}
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        found |= by_field(inner, path if path and name == "non_field_errors" else f"{path}.{name}".removeprefix("."))
    return found


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, SystemUnavailable):
        message = "A system is not answering. Try again in a moment."
        error = Refused(HTTPStatus.SERVICE_UNAVAILABLE, "system_unavailable", message)
    if isinstance(error, UnavailableForNow):
        error = Refused(HTTPStatus.SERVICE_UNAVAILABLE, "switched_off", str(error))
    if not isinstance(error, exceptions.APIException):
        return None
    response = exception_handler(error, context)
    if response is not None:
        response.data = error_json(error)
    return response


def json_errors(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for the failures that Django answers itself: no such route, a bad Host header, a crash."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if isinstance(response, Response) or response.status_code < 400 or not request.path_info.startswith(PREFIX):
            return response
        status = HTTPStatus(response.status_code)
        error = not_found() if status == HTTPStatus.NOT_FOUND else Refused(status, status.name, f"{status.phrase}.")
        return JsonResponse(error_json(error), status=status)

    return respond
