"""The flags that every cookie of the portal's own carries."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest


def cookie_flags(request: HttpRequest) -> dict[str, Any]:
    return {"secure": settings.SESSION_COOKIE_SECURE or request.is_secure(), "httponly": True, "samesite": "Lax"}
