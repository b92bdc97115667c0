import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from servicing.stationery.content import (
    Column,
    Definitions,
    Document,
    Figures,
    Highlights,
    Notice,
    Passage,
    Table,
    Text,
)
from servicing.stationery.pdf import render_pdf
from tests.servicing.documents.reading import pages_of, text_of

WHY_A_GAP = "in a script that this document cannot print"


def printed(*blocks, name="A Borrower"):
    return render_pdf(Document("Title", "Subtitle", "5 October 2026", (("Name", name),), blocks), "DOC-1")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë D'Souza", "Zoë D'Souza"),
        ("Zoe\u0308 Nguyễn", "Zoë Nguyễn"),
        ("Asha\u202e Rao\n\x00", "Asha Rao"),
        ("प्रिया देशमुख", "[…]"),
        ("Priya देशमुख Rao", "Priya […] Rao"),
        ("கவிதா", "[…]"),
    ],
)
def test_a_name_is_printed_or_visibly_left_out(name, shown):
    text = text_of(printed(name=name))
    assert f"Name {shown}" in text
    assert (WHY_A_GAP in text) == ("…" in shown)


def test_markup_stays_text_in_every_block():
    words = '<b>A&amp;B</i> <img src="x"/>'
    table = Table((Column("Plain"), Column("Wrapped", wraps=True)), ((words, words),))
    pair = (("Label", words),)
    pdf = printed(Text(words), Notice(words), Highlights(pair), Figures(pair), Definitions(pair), table, name=words)
    assert text_of(pdf).count(words) == 8


def test_the_rupee_sign_comes_from_the_embedded_typeface_alone():
    pdf = printed(Text("₹1,23,456.78"))
    assert "₹1,23,456.78" in text_of(pdf)
    assert b"Inter-Regular" in pdf
    assert b"/FontFile2" in pdf


def test_the_largest_amounts_stay_whole():
    amount = "₹1,00,00,00,00,000.00"
    table = Table((Column("Amount", numeric=True),) * 6, ((amount,) * 6,))
    assert text_of(printed(Highlights((("Amount", amount),) * 4), table)).split().count(amount) == 10


def test_every_page_has_the_tables_head_the_reference_and_its_number():
    pages = pages_of(printed(Table((Column("Heading"),), tuple((f"row{n}",) for n in range(100)))))
    assert len(pages) == 3
    for number, page in enumerate(pages, 1):
        assert all(words in page for words in ("Heading", "DOC-1", f"Page {number} of 3"))


def test_the_same_document_gives_the_same_bytes_from_any_thread():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: printed(Text("₹500")), range(4)))) == 1


@pytest.mark.slow
def test_nothing_loads_the_pdf_library_until_a_document_is_printed():
    probe = (
        "import django, sys; django.setup(); import kestrel.urls; "
        "print('servicing.documents.issuing' in sys.modules, {'reportlab', 'fontTools'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "True set()"


def test_a_hindi_passage_is_printed_and_runs_over_pages():
    pdf = printed(Passage("Customer", "मेरी किश्त क्यों बढ़ी? <b>EMI ₹500 " * 300))
    assert len(pages_of(pdf)) > 1
    assert text_of(pdf).count("₹500") == 300
    assert WHY_A_GAP not in text_of(pdf)
