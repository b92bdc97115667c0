"""Plays every journey some number of times, and then checks the audit log that they left."""

import sys
from collections.abc import Sequence

from django.conf import settings

from audit.verification import verify_chains
from kestrel.evaluation.loading import Case
from kestrel.evaluation.report import Report, summarise
from kestrel.evaluation.runner import Run, play
from servicing.planners.choice import claude
from servicing.planners.local.planner import warm_up


def evaluate(cases: Sequence[Case], runs: int) -> Report:
    # Loading a planner is no part of a turn's latency.
    warm_up()
    if settings.KESTREL_PLANNER == "anthropic":
        claude()
    played: list[list[Run]] = []
    for number, case in enumerate(cases, 1):
        played.append([play(case) for _ in range(runs)])
        marks = " ".join("pass" if run.passed else "FAIL" for run in played[-1])
        print(f"[{number}/{len(cases)}] {case.name}: {marks}", file=sys.stderr, flush=True)
    return summarise(played, settings.KESTREL_PLANNER, broken_chains())


def broken_chains() -> list[str]:
    return [
        f"{report.chain} breaks at event {report.first_break.sequence}: {report.first_break.reason}"
        for report in verify_chains()
        if report.first_break
    ]
