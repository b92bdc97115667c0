"""Inter, which has the rupee sign. It comes with the admin's theme, under the SIL Open Font Licence.

Noto Sans Devanagari, under the same licence, sets Hindi.
"""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO

from fontTools import ttLib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR = "Inter-Regular"
BOLD = "Inter-SemiBold"
HINDI = "NotoSansDevanagari"
DEVANAGARI = re.compile("[\u0900-\u097f]")
GAP = "[…]"

_UNPRINTABLE = "\0"
_RUN = re.compile(f"{_UNPRINTABLE}(?: ?{_UNPRINTABLE})*")


@cache
def load() -> frozenset[int]:
    """Registers both weights with ReportLab, and gives the characters that they have."""
    return frozenset(_register(REGULAR) & _register(BOLD))


@cache
def load_hindi() -> frozenset[int]:
    """A variable font, whose default outlines are the regular weight. It has Latin letters and the rupee sign too."""
    packed = files("fontpkg_noto_sans_devanagari").joinpath("files/NotoSansDevanagari[wdth,wght].ttf").read_bytes()
    pdfmetrics.registerFont(TTFont(HINDI, BytesIO(packed)))
    return frozenset(ttLib.TTFont(BytesIO(packed)).getBestCmap())


def printable(text: str, hindi: bool = False) -> str:
    """On one line, with a visible gap for each run of characters that the typeface lacks."""
    known = load_hindi() if hindi else load()
    text = " ".join(unicodedata.normalize("NFC", text).split())
    # Controls and direction marks have no shape of their own, and could disguise what stands beside them.
    seen = (character for character in text if unicodedata.category(character) not in ("Cc", "Cf"))
    return _RUN.sub(GAP, "".join(character if ord(character) in known else _UNPRINTABLE for character in seen))


def _register(name: str) -> set[int]:
    packed = files("unfold").joinpath(f"static/unfold/fonts/inter/{name}.woff2").read_bytes()
    font = ttLib.TTFont(BytesIO(packed), recalcBBoxes=False, recalcTimestamp=False)
    # ReportLab applies no font features, so the digits of equal width are made the ordinary ones.
    tabular = {code: f"{font.getBestCmap()[code]}.tf" for code in b"0123456789"}
    for table in font["cmap"].tables:
        table.cmap.update(tabular)
    font.flavor = None
    unpacked = BytesIO()
    font.save(unpacked)
    unpacked.seek(0)
    pdfmetrics.registerFont(TTFont(name, unpacked))
    return set(font.getBestCmap())
