"""What stands at the head and the foot of every page."""

from django.utils.translation import gettext as _
from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas

from servicing.stationery import styles
from servicing.stationery.content import Document
from servicing.stationery.styles import MARGIN, PAGE_HEIGHT, PAGE_WIDTH
from servicing.stationery.typeface import BOLD, REGULAR, printable

LENDER = "Kestrel Finance"
RIGHT = PAGE_WIDTH - MARGIN
MARK_SIZE = 28
PAGE_COUNT = "page_count"


def draw_letterhead(canvas: Canvas, document: Document, reference: str) -> None:
    canvas.saveState()
    top = PAGE_HEIGHT - 36
    _draw_mark(canvas, MARGIN, top)
    canvas.setFillColor(styles.INK)
    canvas.setFont(BOLD, 14)
    canvas.drawString(MARGIN + MARK_SIZE + 9, top - 19, LENDER)
    canvas.setFont(BOLD, 8.5)
    canvas.drawRightString(RIGHT, top - 11, printable(reference))
    canvas.setFillColor(styles.QUIET)
    canvas.setFont(REGULAR, 8.5)
    canvas.drawRightString(RIGHT, top - 23, printable(document.dated))
    canvas.setStrokeColor(styles.ACCENT)
    canvas.line(MARGIN, top - 39, RIGHT, top - 39)

    canvas.setStrokeColor(styles.LINE)
    canvas.line(MARGIN, 50, RIGHT, 50)
    canvas.setFont(REGULAR, 7.5)
    canvas.drawString(MARGIN, 38, printable(f"{LENDER} · {document.title}"))
    canvas.doForm(f"{PAGE_COUNT}_{canvas.getPageNumber()}")
    canvas.setFillColor(styles.WARN)
    canvas.drawString(MARGIN, 27, printable(document.caution))
    canvas.restoreState()


def number_pages(canvas: Canvas, pages: int) -> None:
    """Fills in the place that each page left, once their number is known."""
    for page in range(1, pages + 1):
        canvas.beginForm(f"{PAGE_COUNT}_{page}")
        canvas.setFillColor(styles.QUIET)
        canvas.setFont(REGULAR, 7.5)
        canvas.drawRightString(RIGHT, 38, printable(_("Page %(page)d of %(pages)d") % {"page": page, "pages": pages}))
        canvas.endForm()


def _draw_mark(canvas: Canvas, left: float, top: float) -> None:
    """The portal's mark.svg, in its own 32 units with y running down."""
    canvas.saveState()
    canvas.translate(left, top)
    canvas.scale(MARK_SIZE / 32, -MARK_SIZE / 32)
    canvas.setFillColor(styles.ACCENT)
    canvas.roundRect(0, 0, 32, 32, 9, stroke=0, fill=1)
    bird = canvas.beginPath()
    bird.moveTo(5, 9.5)
    bird.curveTo(10, 9.5, 13.8, 11.2, 16, 14.7)
    bird.curveTo(18.2, 11.2, 22, 9.5, 27, 9.5)
    bird.curveTo(25.7, 13.8, 22.8, 16.5, 18.6, 17.6)
    bird.lineTo(16, 25)
    bird.lineTo(13.4, 17.6)
    bird.curveTo(9.2, 16.5, 6.3, 13.8, 5, 9.5)
    canvas.setFillColor(white)
    canvas.drawPath(bird, stroke=0, fill=1)
    canvas.setFillColor(styles.GOLD)
    canvas.circle(16, 9.5, 2.2, stroke=0, fill=1)
    canvas.restoreState()
