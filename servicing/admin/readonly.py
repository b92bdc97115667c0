"""What every record's admin shares: nobody can change it, and it opens as a page rather than a form."""

from typing import Any

from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from unfold.admin import ModelAdmin

from servicing.admin.markup import NOTHING, list_url


class ReadOnlyAdmin(ModelAdmin):  # type: ignore[misc]
    actions = None
    empty_value_display = NOTHING
    list_per_page = 50
    show_full_result_count = False
    page_template: str

    def page(self, request: HttpRequest, obj: Any) -> dict[str, Any]:
        """The context of `page_template`."""
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = {"title": self.opts.verbose_name_plural.capitalize()}
        response: HttpResponse = super().changelist_view(request, title | (extra_context or {}))
        return response

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        # Before the look-up, so that a refusal does not say whether the record exists.
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        obj = self.get_object(request, unquote(object_id))
        if obj is None:
            self.message_user(request, f"There is no such {self.opts.verbose_name}.", "warning")
            return redirect(list_url(self.model))
        request.current_app = self.admin_site.name
        context = {**self.admin_site.each_context(request), "opts": self.opts, "original": obj, "title": str(obj)}
        return TemplateResponse(request, self.page_template, context | self.page(request, obj))

    def history_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        # Django's history is of edits made in the admin, and there are none.
        return self.change_view(request, object_id)
