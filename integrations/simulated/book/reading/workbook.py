"""XLSX."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from string import digits
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from integrations.simulated.book.reading import limits
from integrations.simulated.book.reading.cells import Cell, Percent, Rows, Sheet, Unusable
from integrations.simulated.book.reading.problems import Unreadable, quoted

TEXT_TAG = f"{{{SHEET_MAIN_NS}}}t"
RECENT_CELLS = 50_000
SHEET_HEAD_BYTES = 4096
UNCALCULATED = Unusable("The formula has no saved result. Open the workbook in a spreadsheet and save it again.")
# In a number format, quoted, escaped and padding characters are only decoration: 0.00"%" does not scale.
DECORATION = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
RECALCULATE_ON_OPENING = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


def workbook_sheets(content: bytes) -> list[Sheet]:
    with _damage_reported(), warnings.catch_warnings(action="ignore"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_parts(archive)
            never_calculated = bool(RECALCULATE_ON_OPENING.search(archive.read("xl/workbook.xml")))
        reader = _Reader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        reader.read()
    return [
        Sheet(
            name=worksheet.title,
            description=f"XLSX sheet {quoted(worksheet.title)}",
            rows=partial(_rows, worksheet, never_calculated),
            hidden=worksheet.sheet_state != "visible",
            expected_rows=worksheet.max_row,
        )
        for worksheet in reader.wb.worksheets
    ]


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each fail in their own ways
        raise Unreadable("The workbook is damaged. Open it in a spreadsheet and save it again.") from error


def _check_parts(archive: zipfile.ZipFile) -> None:
    """By the sizes that the archive declares, beyond which zipfile never unpacks."""
    if "xl/workbook.xml" not in archive.namelist():
        raise Unreadable("This is an archive, but not an XLSX workbook. Save the sheet as XLSX or CSV.")
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    if sum(sizes.values()) > limits.MAX_UNPACKED_BYTES:
        raise Unreadable(f"A workbook can unpack to at most {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB.")
    sheets = {name for name in sizes if re.fullmatch(r"xl/worksheets/[^/]+", name)}
    if len(sheets) > limits.MAX_SHEETS:
        raise Unreadable(f"A workbook can have at most {limits.MAX_SHEETS} sheets.")
    # Sheets are streamed, but these parts are held in memory whole.
    for name in sizes.keys() - sheets:
        limit = limits.MAX_SHARED_TEXT_BYTES if "sharedstrings" in name.lower() else limits.MAX_OTHER_PART_BYTES
        if sizes[name] > limit:
            raise Unreadable(
                f"The workbook's part {quoted(name)} unpacks to over {limit // limits.MEGABYTE} MB. "
                "Save the sheet as CSV."
            )


class _Worksheet(ReadOnlyWorksheet):
    def _get_size(self: Any) -> None:
        """Where a sheet does not state its size, openpyxl would parse all of it just to find that out."""
        with self._get_source() as source:
            head = source.read(SHEET_HEAD_BYTES)
        if b"dimension" in head:
            super()._get_size()  # type: ignore[misc]


class _Reader(ExcelReader):
    def read_worksheets(self: Any) -> None:
        for sheet, link in self.parser.find_sheets():
            if link.target in self.valid_files and "chartsheet" not in link.Type:
                worksheet = _Worksheet(self.wb, sheet.name, link.target, self.shared_strings)
                worksheet.sheet_state = sheet.state
                self.wb._sheets.append(worksheet)


class _Parser(WorkSheetParser):
    """openpyxl's public reader gives a formula or its result, never both, so a missing result would look empty."""

    def __init__(self, worksheet: Any, never_calculated: bool) -> None:
        book = worksheet.parent
        super().__init__(
            worksheet._get_source(), worksheet._shared_strings, True, book.epoch, book._date_formats, set()
        )
        self.worksheet = worksheet
        self.never_calculated = never_calculated
        self.recent: dict[tuple[str | None, ...], Cell] = {}

    def parse_row(self, row: Element) -> tuple[int, list[Any]]:  # type: ignore[override]
        self.row_counter = int(row.get("r") or self.row_counter + 1)
        if len(self.recent) > RECENT_CELLS:
            self.recent.clear()
        cells: list[Cell] = []
        column = 0
        for element in row:
            reference = element.get("r")
            column = column_index_from_string(reference.rstrip(digits)) if reference else column + 1
            if len(element):
                cells += [""] * (column - len(cells))
                cells[column - 1] = self._read(element)
        return self.row_counter, cells

    def _read(self, element: Element) -> Cell:
        """Plain text and values seen lately skip openpyxl's general code, which takes three times as long."""
        content = element[0]
        if content.tag == INLINE_STRING and len(content) == 1 and content[0].tag == TEXT_TAG:
            return _unescaped(content[0].text or "")
        if content.tag != VALUE_TAG:
            return self._convert(element)
        key = (content.text, element.get("t"), element.get("s"))
        if key not in self.recent:
            self.recent[key] = self._convert(element)
        return self.recent[key]

    def _convert(self, element: Element) -> Cell:
        cell = self.parse_cell(element)
        value = cell["value"]
        if not value and element.find(FORMULA_TAG) is not None:
            # Report writers leave the result out, or write a zero and ask the spreadsheet to work it out.
            empty_text = element.get("t") == "str"
            if self.never_calculated or (value is None and not empty_text):
                return UNCALCULATED
        if cell["data_type"] == "e":
            return Unusable(f"The cell holds the spreadsheet error {quoted(value)}.")
        if isinstance(value, date):
            return value.date() if isinstance(value, datetime) else value
        if type(value) in (int, float):
            styled = ReadOnlyCell(self.worksheet, 1, 1, value, style_id=cell["style_id"])
            return _number(value, styled.number_format or "")
        return "" if value is None else _unescaped(str(value))


def _rows(worksheet: Any, never_calculated: bool) -> Rows:
    with _damage_reported():
        yield from _Parser(worksheet, never_calculated).parse()


def _unescaped(text: str) -> str:
    """Excel stores a carriage return as _x000D_."""
    return unescape(text) if "_x" in text else text


def _number(value: int | float, number_format: str) -> Cell:
    # A spreadsheet keeps 15 digits; the rest is binary noise, as in 0.11249999999999999.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if "%" in number_format and "%" in DECORATION.sub("", number_format):
        return Percent(number.scaleb(2))
    if len(number_format) > 1 and not number_format.strip("0") and isinstance(value, int):
        return str(value).zfill(len(number_format))
    return number
