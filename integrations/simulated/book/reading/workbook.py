"""XLSX."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from functools import cache, partial
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from integrations.simulated.book.reading import limits
from integrations.simulated.book.reading.cells import Cell, Percent, Rows, Sheet, Unusable
from integrations.simulated.book.reading.problems import Unreadable, quoted

UNCALCULATED = Unusable("The formula has no saved result. Open the workbook in a spreadsheet and save it again.")
# In a number format, quoted, escaped and padding characters are only decoration: 0.00"%" does not scale.
DECORATION = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
RECALCULATE_ON_OPENING = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


def workbook_sheets(content: bytes) -> list[Sheet]:
    with _damage_reported(), warnings.catch_warnings(action="ignore"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_parts(archive)
            never_calculated = bool(RECALCULATE_ON_OPENING.search(archive.read("xl/workbook.xml")))
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    return [
        Sheet(
            name=worksheet.title,
            description=f"XLSX sheet {quoted(worksheet.title)}",
            rows=partial(_rows, worksheet, never_calculated),
            hidden=worksheet.sheet_state != "visible",
            expected_rows=worksheet.max_row,
        )
        for worksheet in workbook.worksheets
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


class _Parser(WorkSheetParser):
    """openpyxl's public reader gives a formula or its result, never both, so a missing result would look empty."""

    def __init__(self, worksheet: Any, never_calculated: bool) -> None:
        book = worksheet.parent
        super().__init__(
            worksheet._get_source(), worksheet._shared_strings, True, book.epoch, book._date_formats, set()
        )
        self.never_calculated = never_calculated

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        if not cell["value"] and element.find(FORMULA_TAG) is not None:
            # Report writers leave the result out, or write a zero and ask the spreadsheet to work it out.
            empty_text = element.get("t") == "str"
            if self.never_calculated or (cell["value"] is None and not empty_text):
                cell["value"] = UNCALCULATED
        return cell


def _rows(worksheet: Any, never_calculated: bool) -> Rows:
    @cache
    def number_format(style: int) -> str:
        return DECORATION.sub("", ReadOnlyCell(worksheet, 1, 1, None, style_id=style).number_format or "")

    with _damage_reported():
        parser = _Parser(worksheet, never_calculated)
        for number, found in parser.parse():
            parser.row_dimensions.clear()
            filled = [cell for cell in found if cell["value"] is not None]
            cells: list[Cell] = [""] * max((cell["column"] for cell in filled), default=0)
            for cell in filled:
                cells[cell["column"] - 1] = _cell(cell["value"], cell["data_type"], number_format(cell["style_id"]))
            yield number, cells


def _cell(value: object, data_type: str, number_format: str) -> Cell:
    if data_type == "e":
        return Unusable(f"The cell holds the spreadsheet error {quoted(value)}.")
    if isinstance(value, str | Unusable):
        return value
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    # A spreadsheet keeps 15 digits; the rest is binary noise, as in 0.11249999999999999.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if "%" in number_format:
        return Percent(number.scaleb(2))
    if len(number_format) > 1 and not number_format.strip("0") and isinstance(value, int):
        return str(value).zfill(len(number_format))
    return number
