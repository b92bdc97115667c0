"""An empty PostgreSQL and an empty Redis, in a temporary folder."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.scratch.processes import HOST, Process, environment_with, free_port


@dataclass(frozen=True)
class Servers:
    postgresql: Process
    redis: Process
    # DATABASE_URL, REDIS_URL and the keys.
    settings: dict[str, str]


@contextmanager
def scratch_servers(logs: Path, *, durable: bool = True) -> Iterator[Servers]:
    """Unless `durable`, PostgreSQL does not wait for the disk."""
    password, database_port = secrets.token_hex(16), free_port()
    with tempfile.TemporaryDirectory(prefix="kestrel-servers-") as name, ExitStack() as running:
        folder = Path(name)
        postgresql = new_postgresql(folder, logs, database_port, password, durable)
        redis, redis_url = new_redis(logs)
        for server in (postgresql, redis):
            running.callback(server.stop)
            server.start()
            server.wait_until_ready()
        settings = {
            "DATABASE_URL": f"postgres://kestrel:{password}@{HOST}:{database_port}/postgres",
            "REDIS_URL": redis_url,
            "SECRET_KEY": secrets.token_urlsafe(50),
            "KESTREL_SEALING_KEYS": secrets.token_urlsafe(50),
            "KESTREL_SIGNING_KEY": secrets.token_urlsafe(50),
            "KESTREL_COOKIES": "http",
            "KESTREL_CHECKPOINTS": str(folder / "checkpoints"),
        }
        yield Servers(postgresql, redis, settings)


def new_redis(logs: Path) -> tuple[Process, str]:
    """Not yet started, with its URL. It never saves, so a restart empties it."""
    password, port = secrets.token_hex(16), free_port()
    command = [program("redis-server"), "--bind", HOST, "--port", str(port), "--requirepass", password, "--save", ""]
    redis = Process(logs / "redis.log", command, "Ready to accept connections", cwd=logs)
    return redis, f"redis://:{password}@{HOST}:{port}/0"


def new_postgresql(folder: Path, logs: Path, port: int, password: str, durable: bool) -> Process:
    options: dict[str, Any] = {"cwd": folder, "env": environment_with({"LC_ALL": "C.UTF-8"})}
    (folder / "password").write_text(password)
    if os.geteuid() == 0:
        # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        for path in (folder, folder / "password"):
            os.chown(path, nobody.pw_uid, nobody.pw_gid)
    account = ["--username=kestrel", "--pwfile=password", "--auth=scram-sha-256"]
    initdb = [program("initdb"), "--pgdata=data", "--encoding=UTF8", "--no-sync", *account]
    subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **options)
    command = [program("postgres"), "-D", "data", "-h", HOST, "-p", str(port), "-k", "", "-c", f"fsync={durable}"]
    return Process(logs / "postgresql.log", command, "ready to accept connections", signal.SIGINT, **options)


def program(name: str) -> str:
    # Debian keeps PostgreSQL's server programs off the PATH.
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    if found := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *debian])):
        return found
    raise SystemExit(f"{name} was not found. Install PostgreSQL and Redis: apt-get install postgresql redis-server")
