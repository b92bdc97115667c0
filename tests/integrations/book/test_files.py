"""Each way of saving a book gives the clean file's values, or a message that says how to settle it."""

import io
import zipfile
from dataclasses import replace
from datetime import date, datetime

import pytest

from integrations.simulated.book import columns
from integrations.simulated.book import plan as planning
from integrations.simulated.book.reading import limits
from integrations.simulated.book.reading.dates import DateOrder
from integrations.simulated.book.reading.numbers import DecimalMark
from tests.integrations.book.books import (
    BOOK,
    BOUNCE,
    EVENTS,
    FIXED,
    FLOATING,
    as_csv,
    as_xlsx,
    errors,
    grid,
    preview,
    read,
    the_error,
)

pytestmark = pytest.mark.django_db

CLEAN = as_csv(BOOK)
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)
LENDERS_HEADER = (
    "Cust. ID,Borrower Name,Mobile No.,E-mail ID,Loan A/c No,Loan Type,Interest Type,Sanctioned Amount (₹),"
    "ROI (% p.a.),Tenor (Months),DisbursementDate,1st EMI Date,NO_OF_EMIS_PAID\n"
)
TYPED = [
    FIXED
    | {"mobile": 9000000011, "principal": 100000, "annual_rate_pct": 12, "tenure_months": 12, "emis_paid": 3}
    | {"disbursed_on": date(2026, 7, 3), "first_due_on": datetime.fromisoformat("2026-08-03 10:30")},
    FLOATING | {"principal": 1250000.5, "annual_rate_pct": 10.35},
]


def dated(pattern, rows=BOOK, names=("disbursed_on", "first_due_on")):
    return [row | {name: date.fromisoformat(row[name]).strftime(pattern) for name in names} for row in rows]


def formatted(cell, number_format, value=None):
    def adjust(workbook):
        workbook.active[cell].number_format = number_format
        workbook.active[cell].value = value or workbook.active[cell].value

    return as_xlsx({"Loans": grid(TYPED)}, adjust)


def edited(content, **parts):
    """The workbook with each part whose name contains a key passed through that key's function."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            edit = next((edit for key, edit in parts.items() if f"/{key}.xml" in name), bytes)
            new.writestr(name, edit(old.read(name)))
    return result.getvalue()


SAME = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "tabs": as_csv(BOOK, delimiter="\t"),
    "old Mac line ends": as_csv(BOOK, lineterminator="\r"),
    "decimal commas": as_csv(
        [FIXED | {"principal": "100.000"}, FLOATING | {"principal": "1.250.000,50", "annual_rate_pct": "10,35"}],
        delimiter=";",
    ),
    "title": 'sep=,\n"Loan book; as on 5 Oct, 2026"\n\n' + CLEAN,
    "blank rows": HEADER + FIRST + ",,,\n  \n" + SECOND + "\n\x1a",
    "units, totals and footer": HEADER + ",,,,,,,Rs.,%,months,,,\n" + FIRST + SECOND + "Total,,,,,,,45000\nPage 1 of 1",
    "header on each page": HEADER + FIRST + HEADER + SECOND,
    "lender's names": LENDERS_HEADER + FIRST + SECOND,
    "other columns": [{"Branch": "Pune", "Name": "x", **dict(reversed(row.items()))} for row in BOOK],
    "typed by hand": [FIXED | {"customer_name": " Rene\u0301e\u00a0D’Cruz", "product": "Personal Loan"}, FLOATING],
    "day first": dated("%d/%m/%Y"),
    "xlsx": as_xlsx({"Cover": [["Loan book"]], "Loans": [["Title"], [], *grid(TYPED)]}),
    "line break in a cell": formatted("B3", "General", "Farid_x000D_\nKhan"),
    "percent cell": formatted("I3", "0.00%", 0.1035),
    "percent sign as decoration": formatted("I3", '0.00"%"'),
    "wrong dimensions": edited(as_xlsx({"Loans": grid(TYPED)}), sheet1=lambda xml: xml.replace(b"A1:M3", b"A1:A1")),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_reads_as_the_clean_file(content):
    assert preview(content) | {"notes": []} == preview(CLEAN) | {"notes": []}


@pytest.mark.parametrize(
    ("loans", "events"),
    [([FIXED, FLOATING | {"emis_paid": "14"}], EVENTS), ([FIXED | {"email": ""}, FLOATING], EVENTS), (BOOK, [BOUNCE])],
)
def test_the_digest_changes_with_any_value(loans, events):
    assert preview(loans, events)["values_digest"] != preview(BOOK, EVENTS)["values_digest"]


def test_the_clean_file():
    loans, events = read(BOOK, EVENTS)
    assert {name: str(loans[1][name]) for name in FLOATING} == FLOATING | {"principal": "1250000.50"}
    assert [(each["annual_rate_pct"], each["amount"], each["then"], each["reason"]) for each in events] == [
        ("10.85", None, "change_emi", "Benchmark raised"),
        (None, "100000.00", "change_tenure", ""),
        (None, None, "", "technical"),
    ]


RENAMED = CLEAN.replace("principal", "Net Amt")
TWO_AMOUNTS = as_csv([row | {"Disbursed Amount": "1"} for row in BOOK]).replace("principal", "Sanctioned Amount")
AMBIGUOUS = {
    "month first": (dated("%m/%d/%Y"), "--date-order month-first", {"date_order": DateOrder.MONTH_FIRST}),
    "year first": (dated("%y-%m-%d"), "--date-order year-first", {"date_order": DateOrder.YEAR_FIRST}),
    "two sheets": (as_xlsx({"Old": grid([FIXED]), "New": grid(BOOK)}), "--sheet", {"sheet": "new"}),
    "unknown title": (RENAMED, '--column "principal=', {"columns": {"principal": "net amt"}}),
    "two amounts": (TWO_AMOUNTS, '--column "principal=', {"columns": {"principal": "Sanctioned Amount"}}),
}


@pytest.mark.parametrize(("content", "advice", "options"), AMBIGUOUS.values(), ids=AMBIGUOUS)
def test_an_ambiguous_file_names_the_option_that_settles_it(content, advice, options):
    assert advice in the_error(content)
    assert read(content, **options) == read(CLEAN)


def test_points_that_may_be_thousands():
    book = [FIXED | {"principal": "100.000"}]
    assert "--decimal-mark" in the_error(book)
    assert read(book, decimal_mark=DecimalMark.COMMA) == read([FIXED])


def test_another_code_page():
    content = as_csv([FIXED | {"customer_name": "Ирина Рао"}]).encode("cp1251")
    assert "--encoding" in the_error(content)
    assert read(content, encoding="cp1251")[0][0]["customer_name"] == "Ирина Рао"


def test_month_first_events_show_in_their_bounces():
    events = dated("%m/%d/%Y", [BOUNCE], ["date"])
    assert "--date-order month-first" in the_error(BOOK, events)
    assert read(BOOK, events, date_order=DateOrder.MONTH_FIRST) == read(BOOK, [BOUNCE])


def test_dates_that_a_spreadsheet_half_converted():
    swapped = FIXED | {"disbursed_on": date(2026, 3, 7), "first_due_on": date(2026, 3, 8)}
    left = FLOATING | {"disbursed_on": "20/06/2025", "first_due_on": "20/07/2025"}
    assert "swapped day and month" in the_error(as_xlsx({"Loans": grid([swapped, left])}))


def test_one_workbook_can_hold_both_tables_and_hidden_sheets_are_passed_over():
    def hide(workbook):
        workbook["Old"].sheet_state = "hidden"

    content = as_xlsx({"Events": grid(EVENTS), "Old": grid([FIXED]), "Loans": grid(BOOK)}, hide)
    assert read(content, content) == read(BOOK, EVENTS)


def test_an_id_keeps_the_zeros_that_its_cell_shows():
    assert read(formatted("E2", "000000", 42))[0][0]["loan_id"] == "000042"


def test_formulas_need_a_saved_result():
    def with_result(xml):
        return lambda sheet: sheet.replace(b"<f>1+2</f><v />", b"<f>1+2</f>" + xml)

    content = as_xlsx({"Loans": grid([FIXED | {"emis_paid": "=1+2"}])})
    assert 'row 2, column M "emis_paid": The formula has no saved result' in the_error(content)
    assert read(edited(content, sheet1=with_result(b"<v>3</v>"))) == read([FIXED])
    zero = edited(content, sheet1=with_result(b"<v>0</v>"))
    assert "no saved result" in the_error(zero)
    calculated = edited(zero, workbook=lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""))
    assert read(calculated)[0][0]["emis_paid"] == 0


def test_what_is_left_out_is_listed():
    notes = preview(as_csv([FIXED | {"Branch": "Pune"}]) + "Grand total,,,,,,,100000")["notes"]
    assert notes[1:] == ['loans: Columns not read: "Branch".', "loans: Rows skipped as totals, units or notes: 3."]


def test_a_customer_called_total_is_no_total():
    row = {"customer_name": ""} | FIXED | {"customer_name": "Total Logistics"}
    assert preview([row])["loans"]["new"] == 1


REFUSED = {
    "empty": (b"", "The file is empty"),
    "header only": (HEADER, "no loans below the header"),
    "no header": (FIRST + SECOND, "names the columns of loans"),
    "in lakhs": ("(Rs. in lakhs)\n" + CLEAN, "Give them in rupees"),
    "tenure in years": (CLEAN.replace("tenure_months", "Tenure (years)"), "no column for tenure_months"),
    "monthly rate": (CLEAN.replace("annual_rate_pct", "ROI (month)"), "no column for annual_rate_pct"),
    "unquoted grouping": (CLEAN.replace("100000", "1,00,000"), "row 2, column N: The row has more cells"),
    "open quote": (CLEAN.replace("Farid", '"Farid'), "row 3: A quotation mark is not closed"),
    "two encodings": (CLEAN.encode() + FIRST.encode("cp1252"), "row 4: The text is neither"),
    "long cell": ([FIXED | {"customer_name": "x" * 201}], "at most 200 characters"),
    "long line": (CLEAN + "," * 100_001, "at most 100,000 characters"),
    "error cell": (as_xlsx({"Loans": grid([FIXED | {"emi": "#REF!"}])}), 'spreadsheet error "#REF!"'),
    "cut-off workbook": (as_xlsx({"Loans": grid(BOOK)})[:900], "damaged"),
    "cut-off sheet": (edited(as_xlsx({"Loans": grid(BOOK)}), sheet1=lambda xml: xml[:-300]), "damaged"),
    "bloated part": (edited(as_xlsx({"Loans": grid(BOOK)}), styles=lambda xml: xml + b" " * 10**7), "over 10 MB"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "old XLS workbook"),
    "web page": ("<html><table>", "web page"),
}


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=REFUSED)
def test_refusals_name_the_cause(content, message):
    assert message in the_error(content)


def test_a_row_that_is_cut_off_is_an_error_and_no_footer():
    assert all("row 4" in error for error in errors(CLEAN + "K-3"))
    assert len(errors(CLEAN + "K-3")) == len(columns.LOANS.required) - 1


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_FILE_BYTES", "A file can be at most"), ("MAX_UNPACKED_BYTES", "can unpack to at most")]
)
def test_size_limits(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 1000)
    assert message in the_error(as_xlsx({"Loans": grid(BOOK)}))


def test_row_limit(monkeypatch):
    monkeypatch.setattr(planning, "LOANS", replace(columns.LOANS, max_rows=1))
    assert errors([FIXED]) == []
    assert "at most 1 loans" in the_error(BOOK)
