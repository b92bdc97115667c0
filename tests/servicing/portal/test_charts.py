import re
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from finance.money import plain
from servicing.portal.charts import line_chart, step_chart

series = st.dictionaries(st.dates(date(2000, 1, 1), date(2070, 1, 1)), st.integers(0, 10**12), min_size=1).map(
    lambda points: [[day.isoformat(), plain(amount)] for day, amount in sorted(points.items())]
)


@given(series, series)
def test_any_series_stays_inside_a_plot_with_distinct_labels(first, second):
    for chart in (step_chart(first), line_chart({"first": first, "second": second})):
        assert all(0 <= float(at) <= 100 for line in chart.lines for at in re.findall(r"-?[\d.]+", line.path))
        assert 2 <= len({tick.label for tick in chart.amounts}) == len(chart.amounts) <= 5


def test_a_line_meets_its_axis_labels():
    chart = line_chart({"balance": [["2026-01-01", "600000.00"], ["2026-01-06", "150000.00"], ["2026-01-11", "0.00"]]})
    assert chart.lines[0].path == "M0.00 0.00L50.00 75.00L100.00 100.00"
    assert [tick.label for tick in chart.amounts] == ["₹0", "₹2 L", "₹4 L", "₹6 L"]


def test_a_step_holds_its_amount_until_the_day_that_it_changes():
    chart = step_chart([["2026-01-01", "1100.00"], ["2026-01-04", "1300.00"], ["2026-01-05", "1300.00"]])
    assert "H0.00V75.00H75.00V25.00" in chart.lines[0].path
    assert [tick.label for tick in chart.amounts] == ["₹1,000", "₹1,100", "₹1,200", "₹1,300", "₹1,400"]
