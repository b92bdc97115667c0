from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from finance.calendar import financial_year
from finance.words.years import find_financial_years

TODAY = date(2026, 10, 5)
SAID = {
    "2025-26": """last year|last financial year|the previous FY|last year's|FY 2025-26|FY2025-26|2025-26|2025–26|
        2025/26|2025-2026|2025 to 2026|F.Y. 25-26|25-26|FY26|fy '26|AY 2026-27|assessment year 2026-2027|
        pichle saal|पिछले साल|April 2025 to March 2026|1 Apr 2025 - 31 Mar 2026|the year ending 31 March 2026|
        २०२५-२६|last year, 2025-26.""",
    "2026-27": "this year|current financial year|is saal|इस साल",
    "2024-25": "the year before last|last to last year|two years ago",
    "2027-28": "next year",
    "1999-00": "1999-00|1999-2000",
}


@pytest.mark.parametrize(
    ("words", "label"), [(w.strip(), label) for label, all in SAID.items() for w in all.split("|")]
)
def test_a_year_is_read(words, label):
    assert find_financial_years(f"certificate for {words} please", TODAY).only.label == label


@pytest.mark.parametrize(
    "words",
    [
        *("2025", "FY 2025", "AY 26", "2025-27", "2026-25", "2011-12-05", "05/04/2026", "March 2026", "1900-01"),
        *("the last three years", "last calendar year", "last year and this year"),
    ],
)
def test_an_unclear_period_is_noticed_and_not_guessed(words):
    years = find_financial_years(words, TODAY)
    assert years.found
    assert years.only is None


@pytest.mark.parametrize("words", ["", "my statement", "loan PL-2025", "PL-2025-26", "₹2025", "my last EMI", "20250"])
def test_other_words_name_no_year(words):
    assert find_financial_years(words, TODAY).found == ()


@given(st.dates(date(1960, 1, 1), date(2098, 1, 1)))
def test_a_label_reads_back_and_last_year_ends_as_this_one_starts(today):
    year = financial_year(today)
    assert find_financial_years(year.label, TODAY).only == find_financial_years("this year", today).only == year
    assert (year.start - find_financial_years("last year", today).only.end).days == 1
