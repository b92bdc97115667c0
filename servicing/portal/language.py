"""The portal's language switch. A cookie remembers it, so it also holds before signing in and after signing out."""

from collections.abc import Mapping
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from servicing.languages.active import speaking
from servicing.languages.choice import Language
from servicing.models import Channel, Conversation
from servicing.portal.cookies import cookie_flags
from servicing.portal.csp import View
from servicing.portal.session import customer_of, session_of

COOKIE = "kestrel_language"
REMEMBERED_FOR = timedelta(days=365)
IN_ENGLISH = ("/admin/", "/api/")


def language_in(cookies: Mapping[str, str]) -> Language:
    return Language.HINDI if cookies.get(COOKIE) == Language.HINDI else Language.ENGLISH


def portal_language(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(IN_ENGLISH):
            return get_response(request)
        language = language_in(request.COOKIES)
        with speaking(language):
            response = get_response(request)
        response.headers.setdefault("Content-Language", language.value)
        patch_vary_headers(response, ["Cookie"])
        return response

    return middleware


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    language, back = request.POST.get("language", ""), request.POST.get("next", "")
    if language not in list(Language):
        return render(request, "400.html", status=400)
    if customer_id := customer_of(session_of(request)):
        # The switch is now their latest word on it.
        own = Conversation.objects.filter(customer_id=customer_id, channel=Channel.PORTAL)
        own.exclude(language_asked="").update(language_asked="")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = redirect(back if is_ours else "portal:home")
    response.set_cookie(COOKIE, language, REMEMBERED_FOR, **cookie_flags(request))
    return response
