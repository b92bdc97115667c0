import csv
import io
from decimal import Decimal

import pytest

from servicing.admin.spreadsheet import MAX_CELL_CHARACTERS, cell, csv_response


@pytest.mark.parametrize("text", ["=1+1", "+91 98", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1", '"=1'])
def test_a_formula_becomes_text(text):
    assert cell(text).startswith("'")


def test_a_formula_after_another_locales_separator_becomes_text():
    assert cell("a;=1\n@b") == "a;'=1\n'@b"


def test_numbers_and_ordinary_words_are_left_alone():
    values = [-5, Decimal("-1250.50"), "-0.25", "POL-PL-002", "मेरी EMI = ₹5", None]
    assert list(map(cell, values)) == ["-5", "-1250.50", "-0.25", "POL-PL-002", "मेरी EMI = ₹5", ""]
    assert len(cell("x" * 40_000)) == MAX_CELL_CHARACTERS + 1


@pytest.mark.parametrize(("count", "cut"), [(3, False), (4, True)])
async def test_a_file_has_a_bom_and_says_when_it_was_cut_short(count, cut):
    response = csv_response("a.csv", ["No.", "Words"], ((n, 'one, "two"\n₹') for n in range(count)), limit=3)
    body = b"".join([chunk async for chunk in response])
    assert body.startswith(b"\xef\xbb\xbfNo.,Words\r\n")
    rows = list(csv.reader(io.StringIO(body.decode("utf-8-sig"))))
    assert rows[1:4] == [[str(n), 'one, "two"\n₹'] for n in range(3)]
    assert ["at most 3 rows" in row[0] for row in rows[4:]] == [True] * cut
