"""Finding and running the programs that the cluster tests and the benchmark need."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.machine import lacks


def program(name):
    return shutil.which(name) or lacks(f"{name} on the PATH: see .ci/cluster")


@contextmanager
def running(folder, name, *arguments, **options):
    """Run a server until the block ends, with its log in the folder."""
    path = program(name)
    with (folder / f"{Path(path).name}.log").open("a") as log:
        process = subprocess.Popen([path, *map(str, arguments)], stdout=log, stderr=log, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def hanging_program(path):
    """Write a program that does nothing, and does not end."""
    path.write_text("#!/bin/sh\nexec /bin/sleep 600\n")
    path.chmod(0o755)
    return str(path)
