"""What every request goes through: a bounded JSON body, the customer's session, and Django's CSRF check."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.cache import add_never_cache_headers
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from servicing.api.bodies import JsonObjectParser, limit_body
from servicing.api.errors import Refused


class Endpoint(APIView):
    http_method_names = ["get", "head", "post", "delete"]
    # A browser sends a cookie unasked, which is what the CSRF check is for.
    uses_cookies = True

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        limit_body(request)
        super().initial(request, *args, **kwargs)
        if request.method not in self.allowed_methods:
            raise exceptions.MethodNotAllowed(str(request.method))
        if request.body and request.content_type.partition(";")[0].strip().lower() != JsonObjectParser.media_type:
            raise exceptions.UnsupportedMediaType("", "Send the body as application/json.")
        # Signing in is checked too, or another site could sign a visitor in to an account of its own.
        if self.uses_cookies:
            check_csrf(request)

    def permission_denied(self, request: Request, message: str | None = None, code: str | None = None) -> Any:
        raise exceptions.NotAuthenticated("Sign in first. A session also ends when it is left idle.", "not_signed_in")

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def customer_id(self) -> str:
        customer: Any = self.request.user
        return str(customer.id)

    def read(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        serializer = shape(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def check_csrf(request: Request) -> None:
    def unused(*_: Any) -> HttpResponse:
        return HttpResponse()

    if CsrfViewMiddleware(unused).process_view(request._request, unused, (), {}):
        advice = "Send the csrftoken cookie and the X-CSRFToken header from GET /api/v1/session, and no foreign Origin."
        raise Refused(HTTPStatus.FORBIDDEN, "csrf_failed", advice)
