"""The page's measurements, in points, and the portal's colours."""

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle

from servicing.stationery.typeface import BOLD, HINDI, REGULAR

PAGE_WIDTH, PAGE_HEIGHT = A4
MARGIN = 46
WIDTH = PAGE_WIDTH - 2 * MARGIN
HEAD_HEIGHT = 92
FOOT_HEIGHT = 62

INK = HexColor("#12211f")
QUIET = HexColor("#536461")
LINE = HexColor("#dfe5e3")
SUNKEN = HexColor("#f3f5f4")
ACCENT = HexColor("#0b625c")
ACCENT_SOFT = HexColor("#e0f1ee")
GOLD = HexColor("#f4b860")
WARN = HexColor("#75490a")
WARN_SOFT = HexColor("#fdf1d9")

BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=9.5, leading=14, textColor=INK, spaceAfter=7)
SMALL = ParagraphStyle("small", BODY, fontSize=8, leading=11.5, textColor=QUIET, spaceAfter=4)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=20, leading=25, spaceAfter=2)
SUBTITLE = ParagraphStyle("subtitle", BODY, textColor=QUIET, spaceAfter=12)
HEADING = ParagraphStyle("heading", BODY, fontName=BOLD, fontSize=11, textColor=ACCENT, spaceBefore=14, spaceAfter=5)
LABEL = ParagraphStyle("label", SMALL, fontSize=7.5, leading=10.5, spaceAfter=1)
VALUE = ParagraphStyle("value", BODY, fontName=BOLD, fontSize=9, leading=12.5, spaceAfter=0)
AMOUNT = ParagraphStyle("amount", VALUE, alignment=TA_RIGHT)
HIGHLIGHT = ParagraphStyle("highlight", VALUE, fontSize=13, leading=18, textColor=ACCENT)
LINE_TEXT = ParagraphStyle("line", VALUE, fontName=REGULAR)
NOTICE = ParagraphStyle("notice", LINE_TEXT, textColor=WARN)
CELL = ParagraphStyle("cell", LINE_TEXT, fontSize=8, leading=10.5)
SPEAKER = ParagraphStyle("speaker", LABEL, fontName=BOLD, spaceBefore=7, spaceAfter=3)
PASSAGE = ParagraphStyle("passage", BODY, spaceAfter=4)
# HarfBuzz joins the letters and moves the vowel signs.
HINDI_PASSAGE = ParagraphStyle("hindi", PASSAGE, fontName=HINDI, fontSize=10, leading=16, shaping=True)
