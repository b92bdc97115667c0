"""The documents page, and the downloads."""

from dataclasses import dataclass
from http import HTTPStatus

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from finance.words.years import find_financial_years
from integrations.contracts.errors import Forbidden, SystemUnavailable
from policybook.clock import business_date
from servicing.documents.eligibility import NotAvailable, Obstacle, obstacle_to
from servicing.documents.issuing import Occasion, enquire, hand_over, issue_on_request, issued_to
from servicing.documents.kinds import MAX_YEAR_LENGTH, DocumentKind
from servicing.documents.loan_file import Enquiry, LoanFile, open_file
from servicing.models import Channel
from servicing.portal.session import for_customers, keep_alive
from servicing.switchboard import UnavailableForNow, require
from servicing.workflows.documents.manifest import DOCUMENTS


@dataclass(frozen=True)
class Shelf:
    """One loan's documents, each with what stands in its way."""

    file: LoanFile
    documents: list[tuple[DocumentKind, Obstacle | None]]


@require_http_methods(["GET", "HEAD", "POST"])
@for_customers
def documents(request: HttpRequest, session: SessionBase, customer_id: str) -> HttpResponse:
    keep_alive(session)
    if closed := page_if_switched_off(request):
        return closed
    if request.method != "POST":
        return page(request, customer_id)
    now, kind, words = timezone.now(), request.POST.get("kind", ""), request.POST.get("year", "")
    year = find_financial_years(words, business_date(now)).only if len(words) <= MAX_YEAR_LENGTH else None
    if kind not in DocumentKind.values or (words and not year):
        return page(request, customer_id, _("Choose a document and a year from this page."), HTTPStatus.BAD_REQUEST)
    try:
        loan_id = request.POST.get("loan_id", "")
        copy = issue_on_request(customer_id, loan_id, DocumentKind(kind), year, Occasion(Channel.PORTAL, now))
    except Forbidden:
        raise Http404 from None
    except NotAvailable as refusal:
        return page(request, customer_id, str(refusal.obstacle.label), HTTPStatus.CONFLICT)
    except SystemUnavailable:
        return page(request, customer_id, system_down(), HTTPStatus.SERVICE_UNAVAILABLE)
    return redirect("portal:document", copy.reference)


@require_GET
@for_customers
def download(request: HttpRequest, session: SessionBase, customer_id: str, reference: str) -> HttpResponse:
    keep_alive(session)
    if closed := page_if_switched_off(request):
        return closed
    if response := hand_over(customer_id, reference, Occasion(Channel.PORTAL, timezone.now())):
        return response
    raise Http404


def page(request: HttpRequest, customer_id: str, problem: str = "", status: int = HTTPStatus.OK) -> HttpResponse:
    try:
        shelves = enquire(customer_id, timezone.now(), load_shelves)
    except SystemUnavailable:
        shelves, problem, status = [], system_down(), HTTPStatus.SERVICE_UNAVAILABLE
    except Forbidden:
        raise Http404 from None
    shown = {"shelves": shelves, "problem": problem, "copies": issued_to(customer_id)}
    return render(request, "portal/documents.html", shown, status=status)


def page_if_switched_off(request: HttpRequest) -> HttpResponse | None:
    try:
        require(DOCUMENTS)
    except UnavailableForNow as refusal:
        return render(request, "portal/documents.html", {"problem": refusal}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return None


def system_down() -> str:
    return _("One of our systems is not answering, so we cannot prepare this now. Please try again in a little while.")


async def load_shelves(enquiry: Enquiry) -> list[Shelf]:
    files = [await open_file(enquiry, loan) for loan in await enquiry.systems.loans()]
    return [Shelf(file, [(kind, obstacle_to(kind, file)) for kind in DocumentKind]) for file in files]
