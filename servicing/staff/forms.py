"""The password and the code are checked together: a refusal does not say which was wrong, and leaves no session."""

from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from unfold.forms import AuthenticationForm
from unfold.widgets import UnfoldAdminTextInputWidget

from integrations.demo_staff import is_demo_staff
from servicing.models import Authenticator
from servicing.portal.visitors import visitor_of
from servicing.staff import attempts, enrolment
from servicing.staff.events import note

TOO_MANY = f"There have been too many wrong tries. Wait {attempts.WINDOW.seconds // 60} minutes, then try again."
LOST_PHONE = "Ask an administrator for a new enrolment code if your phone is lost."


def code_field(label: str, help_text: str = "") -> forms.CharField:
    widget = UnfoldAdminTextInputWidget({"autocomplete": "one-time-code", "autocapitalize": "none"})
    return forms.CharField(label=label, help_text=help_text, max_length=40, widget=widget)


class PasswordAndCodeForm(AuthenticationForm):  # type: ignore[misc]
    page: str
    refusal: str

    def accept_code(self, user: User, now: datetime) -> bool:
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        given: dict[str, Any] = self.cleaned_data
        if self.errors:
            return given
        now, visitor = timezone.now(), visitor_of(self.request)
        attempt = attempts.begin(given["username"], visitor, now)
        if attempt is None:
            raise forms.ValidationError(TOO_MANY)
        user = authenticate(self.request, username=given["username"], password=given["password"])
        if user is None:
            reason = "wrong password, or no active account"
        elif not user.is_staff:
            reason = "not staff"
        elif is_demo_staff(user) and not settings.KESTREL_DEMO:
            reason = "demo account"
        elif not self.accept_code(user, now):
            reason = "code refused"
        else:
            attempts.forgive(attempt)
            self.user_cache = user
            return given
        # A name that is nobody's may be a password typed in the wrong box.
        actor = given["username"] if User.objects.filter(username=given["username"]).exists() else "unknown"
        note("sign_in_failed", actor, now, page=self.page, reason=reason, visitor=visitor)
        raise forms.ValidationError(self.refusal)


class SignInForm(PasswordAndCodeForm):
    code = code_field("Code", "The six digits in your authenticator app, or a recovery code.")
    page = "sign-in"
    refusal = "The username, password or code is wrong. A code works only once, so wait for the next one."

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.KESTREL_DEMO:
            del self.fields["code"]
            self.refusal = "The username or password is wrong."

    @transaction.atomic
    def accept_code(self, user: User, now: datetime) -> bool:
        if settings.KESTREL_DEMO:
            note("signed_in", user.username, now, by="password, in the demo", visitor=visitor_of(self.request))
            return True
        authenticator = Authenticator.objects.select_for_update().filter(user=user, confirmed=True).first()
        if authenticator is None:
            return False
        had = len(authenticator.recovery_hashes)
        if not authenticator.spend(self.cleaned_data["code"], now):
            return False
        left = len(authenticator.recovery_hashes)
        if left < had:
            messages.warning(self.request, f"You used a recovery code, and have {left} left. {LOST_PHONE}")
        by = "recovery code" if left < had else "authenticator"
        note("signed_in", user.username, now, by=by, visitor=visitor_of(self.request))
        # django-otp puts this in the session when the user is signed in.
        user.otp_device = authenticator  # type: ignore[attr-defined]
        return True


class EnrolmentForm(PasswordAndCodeForm):
    code = code_field("Enrolment code", "An administrator gives you this.")
    page = "enrolment"
    refusal = "The username, password or enrolment code is wrong, or the code has expired or been used."

    def accept_code(self, user: User, now: datetime) -> bool:
        self.authenticator = enrolment.begin(user, self.cleaned_data["code"], now)
        return self.authenticator is not None


class FirstCodeForm(forms.Form):
    code = code_field("Code", "The six digits that the app now shows for Kestrel.")
