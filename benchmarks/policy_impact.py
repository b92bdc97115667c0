"""Times a draft's impact on a generated, fictional book: `python -m benchmarks.policy_impact [--loans N]`.

Each draft runs in a process of its own, through the embedded Celery worker, on SQLite and with no simulated delay.
Meanwhile another connection asks for the write lock every 20 ms, as a customer's booking would.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.import_book import TODAY, kestrel, write_book

DRAFTS = {
    "Lock-in from 6 to 9": {"lock_in_emis": 9},
    "Every measured charge and limit": {
        "lock_in_emis": 9,
        "gst_pct": 20,
        "prepayment_min_rupees": 15_000,
        "prepayment_max_pct": 20,
        "penal_charge_rupees": 400,
    },
}


def measure(home: Path, label: str) -> str:
    os.environ.update(KESTREL_HOME=str(home), KESTREL_TODAY=str(TODAY), KESTREL_FAULTS="off")
    os.environ.update(DATABASE_URL="", REDIS_URL="", DJANGO_SETTINGS_MODULE="kestrel.settings")
    import django

    django.setup()
    from django.contrib.auth.models import Group, User
    from django.db import transaction
    from django.utils import timezone

    from policybook import drafts
    from servicing.models import RunState
    from servicing.policy_impact.runs import start_run

    author = User.objects.get_or_create(username="author", is_staff=True)[0]
    author.groups.add(Group.objects.get(name="Policy authors"))
    draft = drafts.start(1, drafts.Proposal(DRAFTS[label]), author, timezone.now())
    started, cpu, longest_wait = time.perf_counter(), time.process_time(), 0.0
    run = start_run(draft, timezone.now())
    moved_at, done = started, 0
    while run.state == RunState.RUNNING:
        time.sleep(0.02)
        asked = time.perf_counter()
        with transaction.atomic():
            longest_wait = max(longest_wait, time.perf_counter() - asked)
        run.refresh_from_db(fields=["state", "done"])
        if run.done > done:
            moved_at, done = asked, run.done
        elif asked - moved_at > 60:
            sys.exit("The run has stalled, and no beat runs here to restart it.")
    wall, cpu = time.perf_counter() - started, time.process_time() - cpu
    # The worker has one more message, which finds nothing to do. Leaving before it would log an error.
    time.sleep(1)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    cost = f"{wall:.1f} s | {cpu:.1f} s | {megabytes:.0f} MB | {longest_wait * 1000:.0f} ms"
    return f"| {label} | {run.done:,} | {run.changes.count():,} | {cost} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loans", type=int, default=100_000)
    count = parser.parse_args().loans
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart,
    ):
        folder = Path(scratch)
        home = folder / "home"
        apart.submit(write_book, folder, count, None, ["csv"]).result()
        kestrel(home, "import_book", str(folder / "loans.csv"), "--events", str(folder / "events.csv"))
        print("| Draft | Loans | Rows listed | Wall | CPU | Peak memory | Longest wait to write |\n" + "|---" * 7 + "|")
        for label in DRAFTS:
            print(apart.submit(measure, home, label).result(), flush=True)


if __name__ == "__main__":
    main()
