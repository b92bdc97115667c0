"""Enrolment's pages: prove who you are, scan the QR code, keep the recovery codes."""

from textwrap import wrap
from typing import Any

import django_otp
import segno
from django.contrib import admin, auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from servicing.models import Authenticator
from servicing.portal.visitors import visitor_of
from servicing.staff import enrolment
from servicing.staff.events import note
from servicing.staff.forms import EnrolmentForm, FirstCodeForm

ENROLLING = "enrolling"


def page(request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | context | {"title": title}
    return render(request, f"admin/kestrel/staff/{name}.html", context)


def proof(authenticator: Authenticator) -> str:
    """Stops matching once the password changes or enrolment is begun again elsewhere."""
    return salted_hmac(ENROLLING, authenticator.key + authenticator.user.password, algorithm="sha256").hexdigest()


@never_cache
def enrol(request: HttpRequest) -> HttpResponse:
    form = EnrolmentForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid() and form.authenticator:
        request.session.cycle_key()
        request.session[ENROLLING] = [form.authenticator.pk, proof(form.authenticator)]
        return redirect("staff_scan")
    return page(request, "enrol", "Set up your authenticator", form=form)


@never_cache
def scan(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    pk, held = request.session.get(ENROLLING, [None, ""])
    authenticator = enrolment.awaited(now).filter(pk=pk).first()
    if authenticator is None or held != proof(authenticator):
        if pk:
            del request.session[ENROLLING]
            messages.warning(request, "That set-up is no longer open. Start again.")
        return redirect("staff_enrol" if pk else "admin:login")
    form = FirstCodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if codes := enrolment.finish(authenticator, form.cleaned_data["code"], now):
            del request.session[ENROLLING]
            note("signed_in", authenticator.user.username, now, by="authenticator", visitor=visitor_of(request))
            auth.login(request, authenticator.user)
            django_otp.login(request, authenticator)
            return page(request, "recovery_codes", "Keep your recovery codes", codes=codes)
        form.add_error("code", "That code is wrong. Check that your phone's clock is right, and try the next one.")
    picture = segno.make(enrolment.app_link(authenticator), error="m").svg_data_uri(scale=5, light="#fff")
    key = " ".join(wrap(enrolment.typed_key(authenticator), 4))
    return page(request, "scan", "Scan this with your app", form=form, picture=picture, key=key)
