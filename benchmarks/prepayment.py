"""Times a prepayment comparison with both options: `uv run python benchmarks/prepayment.py`."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import partial
from statistics import median
from time import process_time

from finance.money import to_paise
from finance.prepayment import compare_prepayment
from finance.schedule import build_schedule
from finance.terms import Terms

BATCHES = 21
CALLS = 20


def milliseconds(call: Callable[[], object]) -> float:
    """Processor time, so that other work on the machine counts for less."""
    batches = []
    for _ in range(BATCHES):
        started = process_time()
        for _ in range(CALLS):
            call()
        batches.append((process_time() - started) * 1000 / CALLS)
    return median(batches)


def main() -> None:
    print("Months  Schedule ms  Comparison ms  Comparison µs a month")
    for months in (90, 180, 360, 720):
        terms = Terms(to_paise(5_000_000), Decimal("8.5"), date(2026, 1, 5), months)
        # A small prepayment in the middle of the first period: both options redo nearly every row.
        compare = partial(compare_prepayment, build_schedule(terms), to_paise(10_000), date(2026, 1, 20), 0, 0)
        build_ms, compare_ms = milliseconds(partial(build_schedule, terms)), milliseconds(compare)
        print(f"{months:6}  {build_ms:11.2f}  {compare_ms:13.2f}  {compare_ms * 1000 / months:21.1f}")


if __name__ == "__main__":
    main()
