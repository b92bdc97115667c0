"""The page from which compliance downloads a case file. Other pages link to it with the form's fields in the query."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone

from audit.keys import own_public_key
from servicing.admin.readonly import ReadOnlyAdmin
from servicing.case_files.exporting import MAY_EXPORT, Export, export
from servicing.case_files.gathering import MAX_TURNS, NoCaseFile, Scope
from servicing.models import CaseFileExport


class ScopeForm(forms.Form):
    customer = forms.CharField(max_length=64, help_text="The customer's id, such as C-1001.")
    first_day = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}))
    last_day = forms.DateField(
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="Leave the days empty for everything recorded.",
    )
    conversation = forms.UUIDField(required=False, help_text="A conversation's id, to cover that one alone.")


@admin.register(CaseFileExport)
class CaseFileAdmin(ReadOnlyAdmin):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(MAY_EXPORT)

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.download), name="servicing_casefileexport_changelist")]

    def download(self, request: HttpRequest) -> HttpResponseBase:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = ScopeForm(
            request.POST if request.method == "POST" else None, initial=request.GET.dict(), label_suffix=""
        )
        if form.is_valid():
            asked = form.cleaned_data
            scope = Scope(asked["customer"], asked["conversation"], asked["first_day"], asked["last_day"])
            try:
                return zipped(export(scope, request.user.get_username(), timezone.now()))
            except NoCaseFile as refusal:
                form.add_error(None, str(refusal))
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": "Case file", "form": form}
        context |= {"public_key": own_public_key(), "max_turns": MAX_TURNS}
        return TemplateResponse(request, "admin/kestrel/case_file.html", context)


def zipped(made: Export) -> FileResponse:
    # One download, because the JSON vouches for this very PDF.
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in made.files.items():
            archive.writestr(name, content)
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename=f"{made.reference}.zip")
