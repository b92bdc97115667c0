"""Django's own pages for staff and their roles, in the same style as the rest. Every change of access is audited."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from servicing.admin.markup import moment
from servicing.admin.roles import ROLES
from servicing.staff.enrolment import CannotEnrol, issue_code
from servicing.staff.events import access_of, note, spelled

admin.site.unregister([User, Group])


class AuditedAccess(ModelAdmin):  # type: ignore[misc]
    """Records what an account or a group allowed before and after each change, in the change's own transaction."""

    event: str

    def access(self, obj: Any) -> dict[str, Any]:
        raise NotImplementedError

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        form.access_before = self.access(self.model.objects.get(pk=obj.pk)) if change else None
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        self.audit(request, form.instance, form.access_before, self.access(form.instance))

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.audit(request, obj, self.access(obj), None)
        super().delete_model(request, obj)

    def audit(self, request: HttpRequest, obj: Any, before: Any, after: Any) -> None:
        if before != after:
            note(self.event, request.user.get_username(), timezone.now(), note=str(obj), before=before, after=after)


def standing(user: Any) -> str:
    for authenticator in user.authenticator_set.all():
        if authenticator.confirmed:
            return f"set up, with {len(authenticator.recovery_hashes)} recovery codes left"
        if authenticator.enrol_by > timezone.now():
            return f"to be set up by {moment(authenticator.enrol_by)}"
    return "not set up"


@admin.register(User)
class StaffAdmin(UserAdmin[User], AuditedAccess):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "email", "roles", "second_factor", "is_staff", "is_active", "last_login"]
    # Deleting in bulk would pass the audit by.
    actions = None
    event = "access_changed"

    def access(self, obj: User) -> dict[str, Any]:
        return access_of(obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users: QuerySet[User] = super().get_queryset(request)
        return users.prefetch_related("groups", "authenticator_set")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.second_factor_view)
        return [path("<int:pk>/second-factor/", view, name="auth_user_second_factor"), *super().get_urls()]

    @admin.display
    def roles(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())

    @admin.display
    def second_factor(self, user: User) -> str:
        url, words = reverse("admin:auth_user_second_factor", args=[user.pk]), standing(user)
        return format_html('<a class="text-primary-600" href="{}">{}</a>', url, words[0].upper() + words[1:])

    def second_factor_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        user, code = get_object_or_404(User, pk=pk), None
        if request.method == "POST":
            try:
                code = issue_code(user, request.user.get_username(), timezone.now())
            except CannotEnrol as refusal:
                messages.warning(request, str(refusal))
        context = {"opts": self.opts, "original": user, "title": "Second factor", "standing": standing(user)}
        context |= {"code": code, "address": request.build_absolute_uri(reverse("staff_enrol"))}
        template = "admin/kestrel/staff/second_factor.html"
        return TemplateResponse(request, template, self.admin_site.each_context(request) | context)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        with transaction.atomic():
            before = self.get_object(request, id)
            response: HttpResponse = super().user_change_password(request, id, form_url)
            if before and not User.objects.filter(pk=before.pk, password=before.password).exists():
                note("password_set", request.user.get_username(), timezone.now(), username=before.username)
        return response


@admin.register(Group)
class RoleAdmin(GroupAdmin, AuditedAccess):
    """The five roles are read-only, because the next `migrate` would undo any change."""

    actions = None
    event = "group_changed"

    def access(self, obj: Group) -> dict[str, Any]:
        members = sorted(obj.user_set.values_list("username", flat=True))
        return {"name": obj.name, "permissions": spelled(obj.permissions.all()), "members": members}

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.name in ROLES)

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.name in ROLES)
