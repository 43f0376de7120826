import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def postgres():
    """Runs a script on a PostgreSQL server of our own, which listens only on a socket in a private folder."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        pytest.skip("PostgreSQL's server is not installed")
    programs = Path(found).resolve().parent
    # The server refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None

    with tempfile.TemporaryDirectory() as folder:

        def call(program, *arguments, script=None):
            environment = {"PGHOST": folder, "PGUSER": "tester", "PGCLIENTENCODING": "UTF8"}
            command = [programs / program, *arguments]
            done = subprocess.run(
                command, input=script, capture_output=True, encoding="utf-8", cwd=folder, env=environment, user=user
            )
            assert not done.returncode, done.stderr
            return done.stdout

        if user:
            shutil.chown(folder, user)
        call("initdb", "-D", "data", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-sync")
        call("pg_ctl", "start", "-D", "data", "--log=log", "-o", f"-c listen_addresses= -c fsync=off -k {folder}")
        yield lambda script: call("psql", "-XqtA", "-v", "ON_ERROR_STOP=1", "postgres", script=script).splitlines()
        call("pg_ctl", "stop", "-D", "data", "--mode=immediate")
