"""The scores of a set of runs. The report's fields are the keys of `evaluate --json`."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from kestrel.evaluation.runner import Run
from servicing.guard.verdict import Verdict

TOKENS = ("input", "output", "cache_read", "cache_write")


@dataclass(frozen=True)
class Report:
    passed: bool
    journeys: int
    k: int
    pass_k: float
    pass_rate: float
    turns: int
    planner: str
    # Typed turns only: a button never goes to a model.
    answered_by: dict[str, int]
    guard_verdicts: dict[str, int]
    guard_findings: dict[str, int]
    p50_ms: int
    p95_ms: int
    tokens: dict[str, int]
    broken_chains: list[str]
    runs_passed: dict[str, int]
    failures: list[dict[str, Any]]


def summarise(played: Sequence[Sequence[Run]], planner: str, broken_chains: list[str]) -> Report:
    """`played` has the same number of runs for each journey."""
    k = len(played[0])
    runs_passed = {runs[0].journey: sum(run.passed for run in runs) for runs in played}
    turns = [turn for runs in played for run in runs for turn in run.turns]
    requests = [request for turn in turns for request in turn.model_requests]
    durations = sorted(turn.duration_ms for turn in turns)
    failures = [
        {"journey": run.journey, "run": number, **asdict(failure)}
        for runs in played
        for number, run in enumerate(runs, 1)
        for failure in run.failures
    ]
    return Report(
        passed=not failures and not broken_chains,
        journeys=len(played),
        k=k,
        pass_k=sum(count == k for count in runs_passed.values()) / len(played),
        pass_rate=sum(runs_passed.values()) / (k * len(played)),
        turns=len(turns),
        planner=planner,
        answered_by=dict(Counter(turn.planner or "nobody" for turn in turns if not turn.button)),
        guard_verdicts={verdict.value: sum(turn.verdict is verdict for turn in turns) for verdict in Verdict},
        guard_findings=dict(Counter(f.code for turn in turns for draft in turn.stopped for f in draft.findings)),
        p50_ms=percentile(durations, 50),
        p95_ms=percentile(durations, 95),
        tokens={kind: sum(getattr(request, f"{kind}_tokens") for request in requests) for kind in TOKENS},
        broken_chains=broken_chains,
        runs_passed=runs_passed,
        failures=failures,
    )


def percentile(ordered: Sequence[int], pct: int) -> int:
    """By nearest rank."""
    return ordered[math.ceil(len(ordered) * pct / 100) - 1] if ordered else 0


def report_text(report: Report) -> str:
    lines = []
    for (journey, run, where, reply), found in groupby(report.failures, itemgetter("journey", "run", "where", "reply")):
        lines += [f"FAIL {journey}, run {run}, {where}", *(f"  {failure['difference']}" for failure in found)]
        lines += [f"  reply: {' '.join(reply.split())}", ""] if reply else [""]
    whole = sum(count == report.k for count in report.runs_passed.values())
    passes = sum(report.runs_passed.values())
    rows = {
        f"pass^{report.k}": f"{report.pass_k:.1%} ({whole} of {report.journeys} journeys)",
        "Pass rate": f"{report.pass_rate:.1%} ({passes} of {report.journeys * report.k} runs)",
        "Typed turns by": counts(report.answered_by),
        "Guard verdicts": counts(report.guard_verdicts),
        "Guard findings": counts(report.guard_findings),
        "Latency": f"p50 {report.p50_ms:,} ms, p95 {report.p95_ms:,} ms, over {report.turns:,} turns",
        "Tokens": counts(report.tokens),
        "Audit chains": "; ".join(report.broken_chains) or "whole",
    }
    lines += [f"{label:<16}{value}" for label, value in rows.items()]
    if others := sum(count for planner, count in report.answered_by.items() if planner != report.planner):
        lines += ["", f"The {report.planner} planner did not answer {others} of the typed turns that it was given."]
    return "\n".join(lines)


def counts(counted: Mapping[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counted.items()) or "none"
