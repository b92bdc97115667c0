from datetime import date

import pytest

from finance.words.deadlines import find_deadlines


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("finish by March 2028", ["2028-03-31"]),
        ("before March 2028", ["2028-02-29"]),
        ("March 2028 se pehle", ["2028-02-29"]),
        ("by 15/06/2029", ["2029-06-15"]),
        ("by 2029", ["2029-12-31"]),
        ("before 2029", ["2028-12-31"]),
        ("by August", ["2027-08-31"]),
        ("by December", ["2026-12-31"]),
        ("by the end of next year", ["2027-12-31"]),
        ("by June next year", ["2027-06-30"]),
        ("by December next year", ["2027-12-31"]),
        ("in two years", ["2028-10-05"]),
        ("within 1.5 years", ["2028-04-05"]),
        ("six months sooner", ["2029-11-05"]),
        ("a year early", ["2029-05-05"]),
        ("cut my loan by 6 months", ["2029-11-05"]),
        ("by March 2028 or June 2028", ["2028-03-31", "2028-06-30"]),
        ("prepay ₹2028", []),
        ("in 5000 years", []),
        ("soon", []),
    ],
)
def test_deadlines(text, days):
    assert [found.on.isoformat() for found in find_deadlines(text, date(2026, 10, 5), date(2030, 5, 5))] == days
