"""Prints a document. This loads ReportLab, so import it where it is needed and not at the top of a module."""

import threading
from io import BytesIO

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from servicing.stationery import styles, typeface
from servicing.stationery.blocks import Typesetter
from servicing.stationery.content import Document, Notice
from servicing.stationery.letterhead import LENDER, draw_letterhead, number_pages

# ReportLab's fonts are shared, and each keeps a read position while it is being embedded.
_press = threading.Lock()


class _NumberedCanvas(Canvas):
    def save(self) -> None:
        number_pages(self, self.getPageNumber() - 1)
        super().save()


def render_pdf(document: Document, reference: str) -> bytes:
    """The same document gives the same bytes. It blocks."""
    height = styles.PAGE_HEIGHT - styles.HEAD_HEIGHT - styles.FOOT_HEIGHT
    frame = Frame(styles.MARGIN, styles.FOOT_HEIGHT, styles.WIDTH, height, 0, 0, 0, 0)
    page = PageTemplate(frames=[frame], onPage=lambda canvas, _: draw_letterhead(canvas, document, reference))
    output = BytesIO()
    with _press:
        typeface.load()
        BaseDocTemplate(
            output,
            pagesize=A4,
            pageTemplates=[page],
            title=document.title,
            subject=document.subtitle,
            author=LENDER,
            creator=LENDER,
            lang=get_language(),
            initialFontName=typeface.REGULAR,
            invariant=True,
        ).build(_story(document), canvasmaker=_NumberedCanvas)
    return output.getvalue()


def _story(document: Document) -> list[Flowable]:
    setter = Typesetter()
    head: list[Flowable] = [
        setter.paragraph(document.title, styles.TITLE),
        setter.paragraph(document.subtitle, styles.SUBTITLE),
        setter.particulars(document.particulars),
    ]
    body = [flowable for block in document.blocks for flowable in setter.block(block)]
    if setter.left_gaps:
        why = _("Text shown as %(gap)s is in a script that this document cannot print. Our records hold it in full.")
        head += setter.block(Notice(why % {"gap": typeface.GAP}))
    return head + body
