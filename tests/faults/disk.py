"""A small file system of the test's own, which it can fill."""

import os
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.machine import lacks

_SIZE = "1g"
"""It is memory, and only what is written counts. JetStream wants room for a full command queue."""


@contextmanager
def small_disk():
    """Not under pytest's folder, which the user that PostgreSQL runs as may not enter."""
    with tempfile.TemporaryDirectory(prefix="fleetline-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={_SIZE}", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            lacks("the right to mount a tmpfs")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def ballast(disk):
    """Yield a function that takes whatever room there is. All of it is given back after the block."""
    assert disk.is_mount(), "only a disk of the test's own is ever filled"
    with tempfile.TemporaryFile(dir=disk) as file:

        def fill():
            while blocks := (room := os.statvfs(disk)).f_bavail:
                with suppress(OSError):  # Somebody else has just taken some.
                    end = os.fstat(file.fileno()).st_size
                    os.posix_fallocate(file.fileno(), end, (blocks + 1) // 2 * room.f_frsize)

        yield fill
