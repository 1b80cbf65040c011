"""Finding the `nats-server` program, or fetching the distribution's own build of it without root."""

import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

import platformdirs
from filelock import FileLock

from fleetline.runtime.settings import CannotStart

STEP_SECONDS = 300
"""For each of the three commands that fetch the package."""

_NAME = "nats-server"
_SYSTEM_FOLDER = "/usr/sbin"


def find_nats_server() -> Path:
    if installed := shutil.which(_NAME) or shutil.which(_NAME, path=_SYSTEM_FOLDER):
        return Path(installed)
    cached = platformdirs.user_cache_path("fleetline", ensure_exists=True) / _NAME
    with FileLock(cached.with_suffix(".lock"), timeout=3 * STEP_SECONDS):
        if not cached.exists():
            if not shutil.which("apt-get"):
                raise CannotStart(f"{_NAME} is not installed. Install it with: {_install_command()}")
            _unpack_package(cached)
    return cached


def _unpack_package(destination: Path) -> None:
    with tempfile.TemporaryDirectory(dir=destination.parent) as name:
        work = Path(name)
        for folder in ("lists/partial", "cache/archives/partial"):
            (work / folder).mkdir(parents=True)
        apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={work}/lists", "-o", f"Dir::Cache={work}/cache"]
        _run([*apt, "update"], work)
        _run([*apt, "download", _NAME], work)
        _run(["dpkg-deb", "--extract", str(next(work.glob("*.deb"))), "package"], work)
        next(work.glob(f"package/usr/*bin/{_NAME}")).replace(destination)


def _run(command: list[str], folder: Path) -> None:
    english = os.environ | {"LC_ALL": "C"}
    try:
        subprocess.run(
            command, cwd=folder, capture_output=True, text=True, env=english, timeout=STEP_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        cause = error.stderr.strip() if isinstance(error, subprocess.CalledProcessError) else "timed out"
        raise CannotStart(
            f"{_NAME} is not installed, and fetching its package failed ({cause}). "
            f"Install it with: {_install_command()}"
        ) from None


def _install_command() -> str:
    managers = {
        "apt-get": "sudo apt-get install nats-server",
        "dnf": "sudo dnf install nats-server",
        "apk": "sudo apk add nats-server",
    }
    if platform.system() == "Darwin":
        return "brew install nats-server"
    found = (command for manager, command in managers.items() if shutil.which(manager))
    return next(found, "go install github.com/nats-io/nats-server/v2@latest")
