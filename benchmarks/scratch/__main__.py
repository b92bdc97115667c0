"""Runs a command with DATABASE_URL, REDIS_URL and the keys set for an empty PostgreSQL and Redis of its own."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.scratch.processes import unwind_on_signals
from benchmarks.scratch.servers import scratch_servers


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scratch", description=__doc__)
    parser.add_argument("command")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    asked = parser.parse_args()
    unwind_on_signals()
    with tempfile.TemporaryDirectory() as logs, scratch_servers(Path(logs), durable=False) as servers:
        try:
            return subprocess.call([asked.command, *asked.arguments], env=os.environ | servers.settings)
        except OSError as error:
            parser.error(f"{asked.command} cannot be run: {error.strerror}")


sys.exit(main())
