"""A customer's loan documents."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.fields import CharField, ChoiceField, DateField, DateTimeField, SerializerMethodField
from rest_framework.request import Request
from rest_framework.response import Response

from finance.calendar import FinancialYear
from finance.words.years import find_financial_years
from integrations.contracts.errors import Forbidden
from policybook.clock import business_date
from servicing.api import shapes
from servicing.api.endpoint import Endpoint
from servicing.api.errors import Refused, not_found
from servicing.api.schema import operation
from servicing.documents.eligibility import NotAvailable
from servicing.documents.issuing import Occasion, hand_over, issue_on_request, issued_to
from servicing.documents.kinds import BY_YEAR, MAX_YEAR_LENGTH, DocumentKind
from servicing.models import Channel, IssuedDocument
from servicing.switchboard import require
from servicing.workflows.documents.manifest import DOCUMENTS


class DocumentRequest(shapes.Shape):
    kind = ChoiceField(DocumentKind.values)
    loan_id = CharField(max_length=64)
    financial_year = CharField(max_length=MAX_YEAR_LENGTH, required=False, help_text="Such as 2025-26.")

    def validate_financial_year(self, words: str) -> FinancialYear:
        if year := find_financial_years(words, business_date(timezone.now())).only:
            return year
        raise ValidationError("Give one financial year, such as 2025-26.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "financial_year" in attrs and attrs["kind"] not in BY_YEAR:
            raise ValidationError({"financial_year": "Only a statement or an interest certificate has a year."})
        return attrs


class Document(shapes.Shape):
    reference = CharField()
    kind = ChoiceField(DocumentKind.values)
    loan_id = CharField()
    financial_year = SerializerMethodField()
    business_date = DateField()
    issued_at = DateTimeField()
    filename = CharField()
    sha256 = CharField(help_text="Of the file.")

    def get_financial_year(self, copy: IssuedDocument) -> str | None:
        return copy.financial_year or None


class Documents(shapes.Shape):
    documents = Document(many=True)


class DocumentsView(Endpoint):
    @operation("list_documents", 200, Documents)
    def get(self, request: Request) -> Response:
        """The latest 100 documents that the customer was given, newest first."""
        return Response(Documents({"documents": issued_to(self.customer_id)}).data)

    @operation("issue_document", 201, Document, DocumentRequest)
    def post(self, request: Request) -> Response:
        """Issues a document. It is safe to repeat: while nothing has changed, it gives the same one."""
        require(DOCUMENTS)
        asked, occasion = self.read(DocumentRequest), Occasion(Channel.API, timezone.now())
        kind, year = DocumentKind(asked["kind"]), asked.get("financial_year")
        try:
            copy = issue_on_request(self.customer_id, asked["loan_id"], kind, year, occasion)
        except Forbidden:
            raise not_found() from None
        except NotAvailable as refusal:
            raise Refused(HTTPStatus.CONFLICT, refusal.obstacle.value, str(refusal.obstacle.label)) from None
        return Response(Document(copy).data, HTTPStatus.CREATED, headers={"Location": f"{request.path}/{copy}"})


class DocumentView(Endpoint):
    http_method_names = ["get"]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client that accepts only a PDF still gets its errors as JSON.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        operation_id="download_document",
        responses={
            (200, "application/pdf"): OpenApiTypes.BINARY,
            "default": OpenApiResponse(shapes.Error, "Any failure."),
        },
    )
    def get(self, request: Request, reference: str) -> HttpResponse:
        """The PDF, byte for byte as it was issued."""
        require(DOCUMENTS)
        if response := hand_over(self.customer_id, reference, Occasion(Channel.API, timezone.now())):
            return response
        raise not_found()
