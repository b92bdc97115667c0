"""Lays out each kind of block."""

from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.lib.colors import white
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import CondPageBreak, Flowable, KeepTogether, Paragraph

from servicing.stationery import styles
from servicing.stationery.content import (
    Block,
    Definitions,
    Figures,
    Heading,
    Highlights,
    Notice,
    Pair,
    Passage,
    Table,
    Text,
)
from servicing.stationery.styles import WIDTH
from servicing.stationery.typeface import BOLD, DEVANAGARI, GAP, HINDI, REGULAR, printable

ALL = ((0, 0), (-1, -1))
FIRST_ROW = ((0, 0), (-1, 0))
LAST_ROW = ((0, -1), (-1, -1))
PARTICULARS_ACROSS = 3
CELL_PADDING = 5
PANEL_PADDING = 11
NARROWEST_PASSAGE = 110
# A heading needs this much room below it, so that it never ends a page.
ROOM_FOR_A_SECTION = 100
ROOM_FOR_A_PASSAGE = 55


class Typesetter:
    def __init__(self) -> None:
        self.left_gaps = False

    def text(self, text: str, hindi: bool = False) -> str:
        shown = printable(text, hindi)
        self.left_gaps |= GAP in shown
        return shown

    def paragraph(self, text: str, style: ParagraphStyle) -> Paragraph:
        return Paragraph(escape(self.text(text, style.fontName == HINDI)), style)

    def block(self, block: Block) -> list[Flowable]:
        match block:
            case Heading(text):
                return [CondPageBreak(ROOM_FOR_A_SECTION), self.paragraph(text, styles.HEADING)]
            case Text(text, small):
                return [self.paragraph(text, styles.SMALL if small else styles.BODY)]
            case Notice(text):
                return [_panel([[self.paragraph(text, styles.NOTICE)]], styles.WARN_SOFT)]
            case Passage():
                return self.passage(block)
            case Highlights(pairs):
                return [self.highlights(pairs)]
            case Figures():
                return [KeepTogether([self.figures(block)])]
            case Definitions(pairs):
                cells = [[self.paragraph(a, styles.VALUE), self.paragraph(b, styles.LINE_TEXT)] for a, b in pairs]
                return [_ruled(cells, [0.3 * WIDTH, 0.7 * WIDTH], [])]
            case Table():
                return [self.table(block)]

    def passage(self, block: Passage) -> list[Flowable]:
        # The whole passage takes one typeface, because ReportLab cannot shape a word that has two.
        style = styles.HINDI_PASSAGE if DEVANAGARI.search(block.text) else styles.PASSAGE
        if block.marked:
            style = ParagraphStyle("marked", style, backColor=styles.ACCENT_SOFT, borderPadding=3)
        lines = [self.paragraph(line, style) for line in block.text.splitlines() if line.strip()]
        return [CondPageBreak(ROOM_FOR_A_PASSAGE), self.paragraph(block.label, styles.SPEAKER), *lines]

    def labelled(self, pair: Pair, style: ParagraphStyle) -> list[Paragraph]:
        return [self.paragraph(pair[0], styles.LABEL), self.paragraph(pair[1], style)]

    def highlights(self, pairs: Sequence[Pair]) -> Flowable:
        # A figure that wrapped would read as two, so the type shrinks.
        widest = max(stringWidth(self.text(value), BOLD, 1) for _, value in pairs)
        size = min(styles.HIGHLIGHT.fontSize, (WIDTH / len(pairs) - 2 * PANEL_PADDING) / (widest or 1))
        style = ParagraphStyle("fitted", styles.HIGHLIGHT, fontSize=size)
        return _panel([[self.labelled(pair, style) for pair in pairs]], styles.ACCENT_SOFT)

    def particulars(self, pairs: Sequence[Pair]) -> Flowable:
        cells = [self.labelled(pair, styles.VALUE) for pair in pairs]
        cells += [[]] * (-len(cells) % PARTICULARS_ACROSS)
        rows = [cells[at : at + PARTICULARS_ACROSS] for at in range(0, len(cells), PARTICULARS_ACROSS)]
        return _panel(rows, styles.SUNKEN)

    def figures(self, block: Figures) -> Flowable:
        cells = [[self.paragraph(a, styles.LINE_TEXT), self.paragraph(b, styles.AMOUNT)] for a, b in block.pairs]
        commands = []
        if block.total:
            cells.append([self.paragraph(block.total[0], styles.VALUE), self.paragraph(block.total[1], styles.AMOUNT)])
            commands = [("BACKGROUND", *LAST_ROW, styles.ACCENT_SOFT)]
        return _ruled(cells, [0.66 * WIDTH, 0.34 * WIDTH], commands)

    def table(self, table: Table) -> Flowable:
        head = tuple(column.title for column in table.columns)
        lines = [[self.text(cell) for cell in row] for row in (head, *table.rows, *filter(None, [table.total]))]
        spans = [("SPAN", (len(line) - 1, at), (-1, at)) for at, line in enumerate(lines) if len(line) < len(head)]
        lines = [line + [""] * (len(head) - len(line)) for line in lines]
        widths, size = _fit(table, lines)
        style = ParagraphStyle("fitted", styles.CELL, fontSize=size)
        # Paragraphs are slow, so only the cells that may wrap are made into them.
        cells: list[list[Any]] = [list(line) for line in lines]
        for row in cells[1 : len(table.rows) + 1]:
            for at in (at for at, column in enumerate(table.columns) if column.wraps):
                row[at] = Paragraph(escape(row[at]), style)
        commands: list[Any] = [
            *spans,
            ("FONT", *ALL, REGULAR, size, style.leading),
            ("TEXTCOLOR", *ALL, styles.INK),
            ("TOPPADDING", *ALL, 3),
            ("BOTTOMPADDING", *ALL, 3),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), [white, styles.SUNKEN]),
            ("BACKGROUND", *FIRST_ROW, styles.ACCENT),
            ("TEXTCOLOR", *FIRST_ROW, white),
            ("FONTNAME", *FIRST_ROW, BOLD),
            *(("ALIGN", (at, 0), (at, -1), "RIGHT") for at, column in enumerate(table.columns) if column.numeric),
        ]
        if table.total:
            last = ((0, len(cells) - 1), (-1, len(cells) - 1))
            commands += [("BACKGROUND", *last, styles.ACCENT_SOFT), ("FONTNAME", *last, BOLD)]
        return _ruled(cells, widths, commands, head_rows=1)


def _fit(table: Table, lines: list[list[str]]) -> tuple[list[float], float]:
    """The columns' widths, and a type size at which no figure is cut or runs into the next."""
    wrapping = sum(column.wraps for column in table.columns)
    needs = [
        0 if column.wraps else max(stringWidth(line[at], BOLD, 1) for line in lines)
        for at, column in enumerate(table.columns)
    ]
    room = WIDTH - 2 * CELL_PADDING * len(needs)
    size = min(styles.CELL.fontSize, (room - wrapping * NARROWEST_PASSAGE) / (sum(needs) or 1))
    share = (room - size * sum(needs)) / (wrapping or len(needs))
    return [
        2 * CELL_PADDING + need * size + (share if column.wraps or not wrapping else 0)
        for need, column in zip(needs, table.columns, strict=True)
    ], size


def _ruled(cells: list[list[Any]], widths: list[float], commands: list[Any], head_rows: int = 0) -> Flowable:
    style: list[Any] = [
        ("VALIGN", *ALL, "TOP"),
        ("LEFTPADDING", *ALL, CELL_PADDING),
        ("RIGHTPADDING", *ALL, CELL_PADDING),
        ("TOPPADDING", *ALL, 4),
        ("BOTTOMPADDING", *ALL, 4),
        ("LINEBELOW", *ALL, 0.4, styles.LINE),
        *commands,
    ]
    return platypus.LongTable(cells, widths, style=style, repeatRows=head_rows, spaceAfter=10)


def _panel(cells: list[list[Any]], colour: object) -> Flowable:
    style: list[Any] = [
        ("BACKGROUND", *ALL, colour),
        ("VALIGN", *ALL, "TOP"),
        ("LEFTPADDING", *ALL, PANEL_PADDING),
        ("TOPPADDING", *FIRST_ROW, 9),
        ("BOTTOMPADDING", *LAST_ROW, 9),
        ("ROUNDEDCORNERS", [6] * 4),
    ]
    return platypus.Table(cells, WIDTH / len(cells[0]), style=style, spaceAfter=10)
