"""Outside the demo, a session with no second factor is nobody's, so no view can forget to ask for one."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject


def second_factor(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: Any) -> HttpResponse:
        claimed = request.user

        def admitted() -> Any:
            return claimed if settings.KESTREL_DEMO or claimed.is_verified() else AnonymousUser()

        # Lazy, so that a customer's request reads no staff session.
        request.user, request.auser = SimpleLazyObject(admitted), sync_to_async(admitted)
        return get_response(request)

    return middleware
