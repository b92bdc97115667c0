"""A strict content security policy for every page but the admin's, whose theme needs inline scripts."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (request.resolver_match and request.resolver_match.route.startswith("admin/")):
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware
