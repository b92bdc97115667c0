from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

PERMISSION = "integrations.import_loanbook"


class LoanBookAdmin(ModelAdmin):  # type: ignore[misc]
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.upload), name="integrations_loanbook_changelist")]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": request.user.has_perm(PERMISSION)}

    def upload(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm(PERMISSION):
            raise PermissionDenied
        # Imported late, because every command loads the admin and openpyxl is slow to load.
        from integrations.simulated.book.upload import page_context

        context = self.admin_site.each_context(request) | page_context(request)
        return TemplateResponse(request, "admin/book/upload.html", context)
