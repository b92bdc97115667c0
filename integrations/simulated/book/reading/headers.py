"""Finds the row that names the columns, and the sheet that has it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from openpyxl.utils import get_column_letter

from integrations.simulated.book.reading.cells import Cell, Sheet, folded, letters, tidy
from integrations.simulated.book.reading.limits import MAX_CELL_LENGTH, MAX_ROWS_ABOVE_HEADER
from integrations.simulated.book.reading.problems import Unreadable, quoted

# Only units that change nothing are dropped. "Amount (lakh)" and "Tenure (years)" must stay unknown.
PLAIN_UNIT = r"(?:in )?(?:₹|rs\.?|inr|rupees|%|percent|pct|% ?p\.?a\.?|p\.?a\.?|months|mths|dd.mm.yyyy|yyyy.mm.dd)"
TRAILING_UNIT = re.compile(rf"(?:[(\[] ?{PLAIN_UNIT} ?[)\]]| {PLAIN_UNIT})$")
SCALED = re.compile(
    r"(?:\bin|\brs\.?|\binr|\brupees|₹|\() ?(?:(?:lakh|lac|crore|cr|thousand|million|mn)s?\b|'000|000'?s)"
)
SHORT_FORMS = {"a/c": "account", "o/s": "outstanding", "#": " no"}
SAME_WORDS = {
    "ac": "account",
    "acc": "account",
    "acct": "account",
    "amt": "amount",
    "borrower": "customer",
    "client": "customer",
    "cust": "customer",
    "disb": "disbursal",
    "disbursement": "disbursal",
    "dt": "date",
    "installment": "instalment",
    "installments": "instalments",
    "int": "interest",
    "num": "no",
    "number": "no",
    "1st": "first",
    "of": "",
}
MOST_COLUMNS = 16_384


def header_key(text: str) -> str:
    """One key for "Loan A/c No.", "LOAN_ACCOUNT_NUMBER" and "LoanAcctNo"."""
    text = folded(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", tidy(text)))
    text = TRAILING_UNIT.sub("", text.strip(" *:"))
    for short, full in SHORT_FORMS.items():
        text = text.replace(short, full)
    return "".join(SAME_WORDS.get(word, word) for word in re.findall(r"[^\W_]+", text))


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of table, each with the other names that it goes by."""

    noun: str
    required: Mapping[str, str]
    optional: Mapping[str, str]
    date_column: str
    max_rows: int
    sheet_option: str

    @cached_property
    def fields(self) -> dict[str, str]:
        return {
            key: name
            for name, synonyms in {**self.required, **self.optional}.items()
            for spelling in [name, *synonyms.split(",")]
            for key in (header_key(spelling), letters(spelling))
            if key
        }


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int
    titles: list[str]
    matches: dict[str, list[int]]
    above: list[tuple[int, str]]

    def label(self, index: int) -> str:
        title = self.titles[index] if index < len(self.titles) else ""
        letter = get_column_letter(index + 1) if index < MOST_COLUMNS else str(index + 1)
        return f"{letter} {quoted(title)}" if title else letter


def find_header(sheets: list[Sheet], layout: Layout, sheet_name: str, named: Mapping[str, str]) -> Header:
    """`named` gives the title of each column that the user has pointed out."""
    headers, failures = [], []
    candidates = _candidates(sheets, layout, sheet_name)
    for sheet in candidates:
        try:
            if header := _best_row(sheet, layout, named):
                headers.append(header)
        except Unreadable as failure:
            failures.append(failure)
    if failures and len(failures) == len(candidates):
        raise failures[0]
    if not headers:
        raise Unreadable(
            f"None of the first {MAX_ROWS_ABOVE_HEADER} rows names the columns of {layout.noun}: "
            f"{', '.join(layout.required)}."
        )
    complete = [header for header in headers if header.matches.keys() >= layout.required.keys()]
    if len(complete) > 1:
        names = ", ".join(quoted(header.sheet.name) for header in complete)
        raise Unreadable(f"Several sheets hold {layout.noun}: {names}. Choose one with {layout.sheet_option}.")
    header = complete[0] if complete else max(headers, key=lambda header: len(header.matches))
    _check(header, layout, named)
    return header


def _candidates(sheets: list[Sheet], layout: Layout, name: str) -> list[Sheet]:
    if not name:
        return [sheet for sheet in sheets if not sheet.hidden]
    if chosen := [sheet for sheet in sheets if sheet.name.strip().casefold() == name.strip().casefold()]:
        return chosen
    names = ", ".join(quoted(sheet.name) for sheet in sheets if sheet.name) or "none, as it is a text file"
    raise Unreadable(f"{layout.sheet_option} {quoted(name)} is not a sheet of this file. It has {names}.")


def _best_row(sheet: Sheet, layout: Layout, named: Mapping[str, str]) -> Header | None:
    best = None
    above: list[tuple[int, str]] = []
    with closing(sheet.rows()) as rows:
        for number, cells in islice(rows, MAX_ROWS_ABOVE_HEADER):
            titles = [_title(cell) for cell in cells]
            matches = _matches(titles, layout, named)
            if len(matches) > (len(best.matches) if best else 1):
                best = Header(sheet, number, titles, matches, above.copy())
                if matches.keys() >= layout.required.keys():
                    break
            above.append((number, " ".join(filter(None, titles))))
    return best


def _title(cell: Cell) -> str:
    return tidy(cell[:MAX_CELL_LENGTH]) if isinstance(cell, str) else ""


def _matches(titles: list[str], layout: Layout, named: Mapping[str, str]) -> dict[str, list[int]]:
    pointed_out = {letters(title): name for name, title in named.items() if title}
    matches = defaultdict(list)
    for index, title in enumerate(titles):
        if not title:
            continue
        usual = layout.fields.get(header_key(title)) or layout.fields.get(letters(title))
        if name := pointed_out.get(letters(title)) or (None if usual in named else usual):
            matches[name].append(index)
    # A column under our own name is the one meant, whatever else the file has.
    return {name: [index for index in found if titles[index] == name] or found for name, found in matches.items()}


def _check(header: Header, layout: Layout, named: Mapping[str, str]) -> None:
    for name, title in named.items():
        if title and name not in header.matches:
            raise Unreadable(f"--column gives {quoted(title)} for {name}, but no column has that title.", header.row)
    if missing := [name for name in layout.required if name not in header.matches]:
        used = {index for indexes in header.matches.values() for index in indexes}
        others = [quoted(title) for index, title in enumerate(header.titles) if title and index not in used]
        raise Unreadable(
            f"There is no column for {', '.join(missing)}. "
            + (f"Not recognised: {', '.join(others[:20])}. " if others else "")
            + f'Add it, or point it out with --column "{missing[0]}=ITS TITLE". '
            "Amounts must be in rupees, rates for a year and tenures in months.",
            header.row,
        )
    for name, indexes in header.matches.items():
        if len(indexes) > 1:
            raise Unreadable(
                f"Columns {' and '.join(map(header.label, indexes[:5]))} could each be {name}. "
                f'Rename or remove one, or choose with --column "{name}=ITS TITLE".',
                header.row,
            )
    for number, text in header.above:
        refuse_scaled_amounts(text, "title", number)


def refuse_scaled_amounts(text: str, place: str, row: int) -> None:
    if scale := SCALED.search(folded(tidy(text))):
        words = quoted(scale[0].lstrip("( "))
        raise Unreadable(f"The {place} says that amounts are {words}. Give them in rupees, and remove that line.", row)
