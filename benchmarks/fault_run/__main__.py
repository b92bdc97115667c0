"""Takes actions through races and faults on a scratch deployment, then checks the ledger. Exits 1 on a violation."""

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from benchmarks.scratch.deployment import Deployment, scratch_deployment
from benchmarks.scratch.processes import unwind_on_signals

# Fewer would leave some fault without traffic.
ACTIONS = range(40, 10_001)
SETTINGS = {"KESTREL_TODAY": "2026-10-05", "KESTREL_PLANNER": "local", "KESTREL_FAULTS": "lost_replies"}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fault_run", description=__doc__)
    parser.add_argument("--actions", type=int, default=1000, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    asked = parser.parse_args()
    if asked.actions not in ACTIONS:
        parser.error(f"--actions must be from {ACTIONS[0]} to {ACTIONS[-1]}")
    unwind_on_signals()
    logs = Path(tempfile.mkdtemp(prefix="kestrel-fault-run-"))
    print(f"Seed {asked.seed}. The logs are in {logs}, and are kept if the run fails.", flush=True)
    with scratch_deployment(logs, SETTINGS | {"KESTREL_FAULT_SEED": str(asked.seed)}) as deployment:
        os.environ.update(deployment.settings, DJANGO_SETTINGS_MODULE="kestrel.settings")
        django.setup()
        found = run(deployment, asked.actions, asked.seed)
        connection.close_pool()  # type: ignore[attr-defined]
    print(*found, f"Violations: {len(found)}", sep="\n")
    if not found:
        shutil.rmtree(logs)
    return 1 if found else 0


def run(deployment: Deployment, actions: int, seed: int) -> list[str]:
    # These load models, which Django allows only once it is set up.
    from benchmarks.fault_run.checks import violations
    from benchmarks.fault_run.figures import faults_met, figures
    from benchmarks.fault_run.traffic import Traffic

    traffic, began = Traffic(deployment, seed), time.monotonic()
    traffic.run(actions)
    print(f"Traffic ran for {time.monotonic() - began:.0f} s.")
    for name, figure in figures(traffic):
        print(f"{name}: {figure}")

    accounts = [conversation.account for visit in traffic.visits for conversation in visit.conversations]
    assert settings.KESTREL_TODAY
    found = [*violations(accounts, settings.KESTREL_TODAY), *traffic.failures, *traffic.faults.violations]
    found += [f"{each.log.stem} died." for each in deployment.processes if not each.pid]
    found += [f"{web.log.stem} logged an error." for web in deployment.webs.values() if "ERROR" in web.output()]
    found += [f"The run proves too little. {name}: 0" for name, count in faults_met(traffic).items() if not count]
    try:
        call_command("verify_audit")
    except CommandError as error:
        found.append(str(error))
    return found


sys.exit(main())
