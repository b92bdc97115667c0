"""Scores the assistant on journeys written as data."""

import json
from argparse import ArgumentParser
from concurrent.futures import BrokenExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from kestrel.evaluation.loading import SHIPPED, JourneyError, load_cases
from kestrel.evaluation.report import report_text
from kestrel.evaluation.suite import evaluate
from kestrel.scratch import run_in_scratch

MAX_RUNS = 100
BAD_INPUT = 2


class Command(BaseCommand):
    help = "Plays journeys in a throwaway installation, and grades the figures, the citations and the end state."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="Print the report as JSON.")
        parser.add_argument("--runs", type=int, default=1, metavar="K", help="Play each journey this many times.")
        parser.add_argument("--only", action="append", default=[], metavar="NAME", help="A topic or a journey.")
        parser.add_argument("--journeys", type=Path, default=SHIPPED, metavar="DIR", help="A folder of your own.")

    def handle(self, *args: Any, as_json: bool, runs: int, only: list[str], journeys: Path, **options: Any) -> None:
        if not 1 <= runs <= MAX_RUNS:
            raise CommandError(f"--runs must be from 1 to {MAX_RUNS}.", returncode=BAD_INPUT)
        if settings.KESTREL_PLANNER == "anthropic" and not settings.ANTHROPIC_API_KEY:
            raise CommandError("KESTREL_PLANNER is anthropic but ANTHROPIC_API_KEY is not set.", returncode=BAD_INPUT)
        planner = "anthropic" if settings.ANTHROPIC_API_KEY and settings.KESTREL_PLANNER != "local" else "local"
        environment = {"KESTREL_PLANNER": planner, "KESTREL_MODELS": ",".join(settings.KESTREL_MODELS)}
        try:
            report = run_in_scratch(partial(evaluate, load_cases(journeys, only), runs), environment)
        except JourneyError as error:
            raise CommandError(str(error), returncode=BAD_INPUT) from None
        except BrokenExecutor:
            raise CommandError("The throwaway installation stopped before the journeys were over.") from None
        self.stdout.write(json.dumps(asdict(report), ensure_ascii=False, indent=2) if as_json else report_text(report))
        if not report.passed:
            raise CommandError("The evaluation failed.")
