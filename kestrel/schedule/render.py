"""A reply as JSON, as CSV, or as a table for people."""

import csv
import io
import json
from collections.abc import Iterator

from finance.calendar import format_date
from finance.money import Paise, format_inr, format_pct, plain
from finance.schedule import Row, Schedule
from kestrel.schedule.reply import Reply

_MONEY_COLUMNS = ("opening", "principal", "interest", "payment", "prepaid", "balance")


def as_json(reply: Reply) -> str:
    schedule = reply.schedule
    fields: dict[str, object] = {
        "emi": plain(schedule.emi),
        "final_emi": plain(schedule.final_emi),
        "instalments": schedule.instalments,
        "total_interest": plain(schedule.total_interest),
        "total_payment": plain(schedule.total_payment),
    }
    if reply.broken_period_interest is not None:
        fields["broken_period_interest"] = plain(reply.broken_period_interest)
    if saving := reply.saving:
        fields |= {"interest_saved": plain(saving.interest), "instalments_saved": saving.instalments}
    if apr := reply.apr:
        fields |= {"net_disbursed": plain(apr.net_disbursed), "apr_pct": str(apr.apr_pct)}
    if payoff := reply.payoff:
        fields["payoff"] = {name: plain(getattr(payoff, name)) for name in ("principal", "interest", "total")}
    return json.dumps({**fields, "rows": [_record(row) for row in schedule.rows]})


def as_csv(reply: Reply) -> str:
    records = [_record(row) for row in reply.schedule.rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def as_table(reply: Reply) -> str:
    summary = list(_summary(reply))
    width = max(len(label) for label, _ in summary)
    return "\n".join([*_grid(reply.schedule), "", *(f"{label:<{width}}  {value}" for label, value in summary)])


def _record(row: Row) -> dict[str, object]:
    return {
        "n": row.n,
        "due_date": row.due_date.isoformat(),
        **{name: plain(getattr(row, name)) for name in _MONEY_COLUMNS},
        "annual_rate_pct": format_pct(row.annual_rate_pct).removesuffix("%"),
    }


def _grid(schedule: Schedule) -> Iterator[str]:
    rows = schedule.rows
    columns = [["No.", *(str(row.n) for row in rows)], ["Due", *(row.due_date.isoformat() for row in rows)]]
    if any(row.annual_rate_pct != schedule.terms.annual_rate_pct for row in rows):
        columns.append(["Rate", *(format_pct(row.annual_rate_pct) for row in rows)])
    for name in _MONEY_COLUMNS:
        if name != "prepaid" or any(row.prepaid for row in rows):
            columns.append([name.capitalize(), *(_money(getattr(row, name)).removeprefix("₹") for row in rows)])
    widths = [max(map(len, column)) for column in columns]
    for cells in zip(*columns, strict=True):
        yield "  ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))


def _summary(reply: Reply) -> Iterator[tuple[str, str]]:
    schedule = reply.schedule
    yield "EMI", _money(schedule.emi)
    if schedule.final_emi != schedule.emi:
        yield "EMI after events", _money(schedule.final_emi)
    yield "Instalments", f"{schedule.instalments}, ending on {format_date(schedule.ends_on)}"
    yield "Total interest", _money(schedule.total_interest)
    yield "Total payment", _money(schedule.total_payment)
    if reply.broken_period_interest is not None:
        yield "Broken-period interest", f"{_money(reply.broken_period_interest)}, charged apart"
    if saving := reply.saving:
        yield "Interest added" if saving.interest < 0 else "Interest saved", _money(abs(saving.interest))
        yield "Instalments added" if saving.instalments < 0 else "Instalments saved", str(abs(saving.instalments))
    if apr := reply.apr:
        yield "Net disbursed", _money(apr.net_disbursed)
        yield "APR", f"{apr.apr_pct}%"
    if payoff := reply.payoff:
        parts = f"principal {_money(payoff.principal)}, interest {_money(payoff.interest)}"
        yield "Pay-off", f"{_money(payoff.total)} ({parts})"


def _money(paise: Paise) -> str:
    return format_inr(paise, always_paise=True)
