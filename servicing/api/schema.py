"""The OpenAPI document: how the session and the error format appear in it."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from servicing.api import shapes
from servicing.api.authentication import CustomerSession
from servicing.api.endpoint import Endpoint
from servicing.portal.session import COOKIE

Handler = TypeVar("Handler", bound=Callable[..., Response])


class SessionScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = CustomerSession
    name = ["session", "csrf"]

    def get_security_definition(self, auto_schema: Any) -> list[dict[str, Any]]:
        return [
            {"type": "apiKey", "in": "cookie", "name": COOKIE, "description": "Set by signing in."},
            {"type": "apiKey", "in": "header", "name": "X-CSRFToken", "description": "Needed by POST and DELETE."},
        ]


def operation(name: str, status: int, gives: Any, takes: Any = None) -> Callable[[Handler], Handler]:
    failure = OpenApiResponse(shapes.Error, "Any failure.")
    return extend_schema(operation_id=name, request=takes, responses={status: gives, "default": failure})


@extend_schema(exclude=True)
class SchemaView(Endpoint):
    permission_classes = ()

    def get(self, request: Request) -> Response:
        return Response(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]
