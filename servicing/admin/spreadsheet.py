"""A CSV download that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

MAX_ROWS = 100_000
# Excel's limit for a cell is 32,767.
MAX_CELL_CHARACTERS = 32_000
ROWS_A_CHUNK = 500
BOM = "\ufeff"
NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
# Where the list separator is a semicolon or a tab, a spreadsheet starts a new cell or row inside ours.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"\x00-\x1f\ufeff]{0,40}[=+\-@＝＋－＠])|^(?=\s)""")


def cell(value: object) -> str:
    """Text that could start a formula gets an apostrophe before it. A plain number, negative or not, is left alone."""
    if value is None:
        return ""
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    text = str(value)
    if NUMBER.fullmatch(text):
        return text
    text = FORMULA_START.sub("'", text[: MAX_CELL_CHARACTERS + 1])
    return text if len(text) <= MAX_CELL_CHARACTERS else f"{text[:MAX_CELL_CHARACTERS]}…"


def csv_chunks(headings: Sequence[str], rows: Iterable[Sequence[object]], limit: int = MAX_ROWS) -> Iterator[bytes]:
    """A file that was cut short says so in its last row."""
    remaining = iter(rows)
    yield BOM.encode() + encoded([headings])
    allowed = islice(remaining, limit)
    while batch := list(islice(allowed, ROWS_A_CHUNK)):
        yield encoded(batch)
    if next(remaining, None) is not None:
        yield encoded([[f"Cut short: a file holds at most {limit:,} rows. Narrow the filters to get the rest."]])


def encoded(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return text.getvalue().encode(errors="backslashreplace")


class Download(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Under ASGI, Django would read a synchronous iterator whole before it sent anything.
        chunks = iter(self)
        while chunk := await sync_to_async(lambda: next(chunks, b""))():
            yield chunk


def csv_response(
    filename: str, headings: Sequence[str], rows: Iterable[Sequence[object]], limit: int = MAX_ROWS
) -> StreamingHttpResponse:
    """`rows` is read as the file is sent, so it may be a generator that queries."""
    response = Download(csv_chunks(headings, rows, limit), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response
