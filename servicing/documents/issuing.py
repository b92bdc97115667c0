"""Issues a document and hands it over. The chat, the portal and the API all come through here."""

import hashlib
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from audit.log import Entry, customer_chain, digest, record
from finance.calendar import FinancialYear
from integrations.gateway import gateway
from policybook.clock import business_date
from policybook.versions import version_in_force
from servicing.documents.kinds import DocumentKind
from servicing.documents.loan_file import Enquiry, LoanFile, open_file
from servicing.documents.parts import Written
from servicing.documents.writing import write, year_covered
from servicing.languages.active import speaking
from servicing.languages.choice import Language
from servicing.models import IssuedDocument

T = TypeVar("T")

PATIENCE_S = 8
MAX_LISTED = 100
REFERENCE = "DOC-[0-9A-F]{12}"


@dataclass(frozen=True)
class Occasion:
    """Where and when a document was asked for."""

    channel: str
    now: datetime
    conversation_id: UUID | None = None
    turn_id: UUID | None = None


def draw_up(kind: DocumentKind, file: LoanFile, year: FinancialYear | None) -> tuple[str, Written]:
    """The reference, which follows from the words, and the words. Nothing is stored."""
    with speaking(Language.ENGLISH):
        written = write(kind, file, year)
    return f"DOC-{digest(repr(written.document))[:12].upper()}", written


def issue(
    kind: DocumentKind, file: LoanFile, year: FinancialYear | None, occasion: Occasion
) -> tuple[IssuedDocument, Written]:
    """Raises `NotAvailable`. Asking again for the same words gives the same copy. It blocks."""
    year = year_covered(kind, file, year)
    reference, written = draw_up(kind, file, year)
    key = {"customer_id": file.profile.customer_id, "reference": reference}
    copy = IssuedDocument.objects.filter(**key).first()
    pdf = b"" if copy else _print(written, key["reference"])
    name = f"{kind} {file.loan.loan_id} {year.label if year else file.today}"
    columns = {
        "kind": kind,
        "loan_id": file.loan.loan_id,
        "financial_year": year.label if year else "",
        "business_date": file.today,
        "policy_version": file.policy.version,
        "issued_at": occasion.now,
        "filename": f"{re.sub('[^A-Za-z0-9]+', '-', name)}.pdf",
        "sha256": hashlib.sha256(pdf).hexdigest(),
        "pdf": pdf,
    }
    with transaction.atomic():
        copy = copy or IssuedDocument.objects.get_or_create(**key, defaults=columns)[0]
        _audit("document.issued", copy, occasion)
    return copy, written


def issue_on_request(
    customer_id: str, loan_id: str, kind: DocumentKind, year: FinancialYear | None, occasion: Occasion
) -> IssuedDocument:
    """Outside a conversation. Raises `Forbidden`, `SystemUnavailable` or `NotAvailable`."""

    async def read(enquiry: Enquiry) -> LoanFile:
        return await open_file(enquiry, await enquiry.systems.loan(loan_id), kind)

    return issue(kind, enquire(customer_id, occasion.now, read), year, occasion)[0]


def enquire(customer_id: str, now: datetime, read: Callable[[Enquiry], Awaitable[T]]) -> T:
    """Reads the systems of record from a synchronous view."""
    today = business_date(now)
    version = version_in_force(today)

    async def run() -> T:
        return await read(Enquiry(gateway().bind(customer_id, deadline=time.monotonic() + PATIENCE_S), today, version))

    return async_to_sync(run)()


def issued_to(customer_id: str) -> QuerySet[IssuedDocument]:
    return IssuedDocument.objects.filter(customer_id=customer_id).defer("pdf").order_by("-issued_at")[:MAX_LISTED]


def hand_over(customer_id: str, reference: str, occasion: Occasion) -> HttpResponse | None:
    """The download, or None alike for someone else's and for one that does not exist. It asks no other system."""
    if not re.fullmatch(REFERENCE, reference):
        return None
    copy = IssuedDocument.objects.filter(customer_id=customer_id, reference=reference).first()
    if copy is None:
        return None
    _audit("document.downloaded", copy, occasion)
    response = HttpResponse(bytes(copy.pdf), content_type="application/pdf")
    response["Content-Disposition"] = str(content_disposition_header(True, copy.filename))
    return response


def _print(written: Written, reference: str) -> bytes:
    # Imported here, so that nothing else waits for ReportLab to load.
    from servicing.stationery.pdf import render_pdf

    with speaking(Language.ENGLISH):
        return render_pdf(written.document, reference)


def _audit(kind: str, copy: IssuedDocument, occasion: Occasion) -> None:
    data = {
        "reference": copy.reference,
        "document": str(copy.kind),
        "loan": copy.loan_id,
        "policy_version": copy.policy_version,
        "channel": occasion.channel,
        # Of the bytes as they are now, so that a copy altered in the database shows in the log.
        "sha256": hashlib.sha256(copy.pdf).hexdigest(),
    }
    entry = Entry(kind, data, "customer", occasion.conversation_id, occasion.turn_id)
    record(customer_chain(copy.customer_id), [entry], occasion.now)
