"""CSV and TSV."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import cast

from integrations.simulated.book.reading.cells import Cell, Rows, Sheet
from integrations.simulated.book.reading.limits import MAX_LINE_LENGTH
from integrations.simulated.book.reading.problems import Unreadable, quoted

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
# Western names have an accent here and there. A run of them is another script in its own code page.
OTHER_SCRIPT = re.compile(rb"[\x80-\x9f\xa1-\xff]{4}")
SETTLE = "Save it as CSV UTF-8, or name its encoding with --encoding."


def text_sheets(content: bytes, encoding: str) -> list[Sheet]:
    """One sheet for each delimiter. The one in which a header can be found is the right one."""
    marked = next((name for mark, name in MARKS.items() if content.startswith(mark)), None)
    encoding = marked or encoding or _detect_encoding(content)
    try:
        text = content.decode(encoding)
    except LookupError:
        raise Unreadable(f"--encoding {quoted(encoding)} is not an encoding. Try utf-8 or cp1252.") from None
    except UnicodeError as error:
        row = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Unreadable(f"The text is not valid {encoding}. {SETTLE}", row) from None
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise Unreadable("The file is empty.")
    if text.lstrip().startswith("<"):
        raise Unreadable("This is a web page or XML, not a table. Open it in a spreadsheet and save it as XLSX or CSV.")
    lines = max(text.count("\n"), text.count("\r"))
    utf8 = text.encode(errors="replace")
    return [
        Sheet("", f"{encoding} text separated by {name}", partial(_rows, utf8, delimiter), expected_rows=lines)
        for delimiter, name in DELIMITERS.items()
    ]


def _detect_encoding(content: bytes) -> str:
    start = content[:400]
    if start.count(0) > len(start) // 3:
        return "UTF-16-LE" if start[1::2].count(0) > start[::2].count(0) else "UTF-16-BE"
    try:
        content.decode()
    except UnicodeDecodeError as error:
        if UTF8_LETTER.search(content) or OTHER_SCRIPT.search(content):
            row = content.count(b"\n", 0, error.start) + 1
            raise Unreadable(f"The text is neither all UTF-8 nor Windows-1252. {SETTLE}", row) from None
        return "Windows-1252"
    return "UTF-8"


def _rows(utf8: bytes, delimiter: str) -> Rows:
    # Strict, or a quotation mark that is never closed would swallow the rows after it.
    reader = csv.reader(_lines(utf8), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, cast(list[Cell], cells)
    except csv.Error:
        raise Unreadable("A quotation mark is not closed, or text follows the closing one.", number + 1) from None


def _lines(utf8: bytes) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(utf8), encoding="utf-8", newline="")
    for number, line in enumerate(iter(partial(stream.readline, MAX_LINE_LENGTH + 1), ""), start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise Unreadable(f"A line can have at most {MAX_LINE_LENGTH:,} characters.", number)
        yield line
