"""The package as a user installs it. These tests download, so they run under `make test-install`."""

import os
import shutil
import subprocess
import sys

import pytest

from fleetline_server import nats_program
from tests.support.machine import ROOT, lacks

pytestmark = pytest.mark.timeout(600)


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs_from_an_installed_package(tmp_path, source):
    programs = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", source(tmp_path)], check=True)

    demo = subprocess.run(
        [programs / "fleetline", "demo"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )

    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert len(list(tmp_path.glob("fleetline-demo-*/deployed/*/current"))) == 3


def test_a_missing_server_is_unpacked_from_the_distribution(tmp_path, monkeypatch):
    if not shutil.which("apt-get"):
        lacks("Debian or Ubuntu")
    without = [folder for folder in os.get_exec_path() if not shutil.which("nats-server", path=folder)]
    monkeypatch.setenv("PATH", os.pathsep.join(without))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(nats_program, "_SYSTEM_FOLDER", str(tmp_path))

    program = nats_program.find_nats_server()

    assert program == tmp_path / "fleetline" / "nats-server"
    assert subprocess.check_output([program, "--version"], text=True).startswith("nats-server: v2.")
