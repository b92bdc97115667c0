"""Reads a PDF back, as a customer's viewer would."""

import re
from decimal import Decimal

import pypdfium2
from django.utils import timezone

from servicing.documents.issuing import Occasion, issue_on_request
from servicing.documents.kinds import DocumentKind


def pages_of(pdf):
    with pypdfium2.PdfDocument(bytes(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def issued(loan, kind, year=None):
    return issue_on_request(loan.customer_id, loan.id, DocumentKind(kind), year, Occasion("portal", timezone.now()))


def read(loan, kind, year=None):
    return text_of(issued(loan, kind, year).pdf)


def amounts_after(label, text):
    """The run of amounts that follows a label."""
    run = re.search(rf"{re.escape(label)}((?: -?₹[\d,]+\.\d\d)+)", text)[1]
    return [Decimal(amount.replace("₹", "").replace(",", "")) for amount in run.split()]
