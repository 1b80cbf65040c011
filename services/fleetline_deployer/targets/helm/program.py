"""Runs the `helm` program, version 3 or 4. Values go by standard input, and its errors count as secrets."""

import asyncio
import json
import os
import re
import shutil
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from time import monotonic

from fleetline.contracts.config import BundledChart
from fleetline_deployer.domain.faults import Failed, TransientFault
from fleetline_deployer.domain.helm.helm_errors import is_transient
from fleetline_deployer.domain.helm.helm_releases import Action, Rendered

MAX_PROCESSES = 32
"""Each helm takes about 100 MB, and runs until its release is ready."""
OLDEST = (3, 17)
VERSION_SECONDS = 30

_WATCHDOG = Path(__file__).with_name("watchdog.py")
_RENEW_SECONDS = 0.5
_GO_RUNTIME = {"GOGC": "200"}
"""It saves a tenth of an upgrade's CPU time, and lets helm's heap grow by half."""
_THREADS = ThreadPoolExecutor(sys.maxsize, thread_name_prefix="helm")
"""One waits for each helm that runs. It is `Installation.slots` that limits them."""
_DENIED = re.compile(r'admission webhook \\?"([a-z0-9.-]{1,253})\\?" denied')
_UNKNOWN_KIND = "ensure CRDs are installed first"
_CAUSES = {
    "invalid ownership metadata": "one of its objects exists, and belongs to something else",
    "specifications of the schema": "the values do not fit the chart's schema",
    "execution error at": "the chart rejects the values",
    _UNKNOWN_KIND: "the cluster lacks the CRD of one of its objects",
    "is forbidden": "the deployer lacks a right, or a policy forbids one of its objects",
    "is invalid": "the cluster refused one of its objects",
}


class HelmFailed(Failed):
    """helm ran to its end, and said no."""


class KindUnknown(HelmFailed):
    """The cluster lacks the CRD of one of the chart's objects."""


@dataclass
class Installation:
    """The helm on the PATH, which all of a deployer's work shares."""

    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MAX_PROCESSES))
    _versions: dict[tuple[str, float], tuple[int, ...]] = field(default_factory=dict)

    async def find(self) -> tuple[str, int]:
        """Its path, and its major version."""
        if (path := shutil.which("helm")) is None:
            raise TransientFault("the helm program is not on the deployer's PATH: install it")
        key = _identity(path)
        if key not in self._versions:
            deadline = monotonic() + VERSION_SECONDS
            code, printed, _ = await run_leased([path, "version", "--short"], "", lambda: deadline)
            if code < 0:
                raise TransientFault(f"`helm version` did not end within {VERSION_SECONDS} seconds")
            self._versions[key] = tuple(map(int, re.findall(r"\d+", printed)[:2]))
        if self._versions[key] < OLDEST:
            raise TransientFault("the deployer's helm is too old: install {}.{} or later".format(*OLDEST))
        return key[0], self._versions[key][0]


@dataclass(frozen=True)
class Helm:
    installation: Installation
    context: str | None
    lease_ends: Callable[[], float]
    """helm is killed at this time, by `time.monotonic`. It is asked for again while helm runs."""
    timeout_seconds: float

    async def deploy(
        self, chart: BundledChart, action: Action, flags: Sequence[str], *, server_side: bool
    ) -> None:
        own = ["--replace"] if action == "install" else ["--reset-values", "--history-max=0"]
        await self._with_chart(action, chart, *own, *flags, *await self._changing(server_side))

    async def roll_back(
        self, name: str, namespace: str, to: int, flags: Sequence[str], *, server_side: bool
    ) -> None:
        options = ["--history-max=0", *flags, *await self._changing(server_side)]
        await self._run("rollback", name, namespace, str(to), *options)

    async def uninstall(self, name: str, namespace: str, *, keep_history: bool) -> None:
        """Only with `--debug` does helm say why it could not delete an object."""
        options = ["--ignore-not-found", "--wait", self._timeout, *["--keep-history"] * keep_history]
        await self._run("uninstall", name, namespace, "--debug", *options)

    async def test(self, name: str, namespace: str) -> None:
        await self._run("test", name, namespace, self._timeout)

    async def dry_run(self, chart: BundledChart, action: Action, *flags: str) -> Rendered:
        """Render against the cluster, so that `lookup` and `.Capabilities` are as in the deployment."""
        own = "--replace" if action == "install" else "--reset-values"
        printed = await self._with_chart(action, chart, own, "--dry-run=server", "--output=json", *flags)
        return Rendered(await asyncio.to_thread(json.loads, printed))

    async def template(self, chart: BundledChart, action: Action) -> str:
        """Render a chart that the cluster cannot judge yet, because an earlier chart brings its CRDs."""
        flags = ["--skip-tests", *["--is-upgrade"] * (action == "upgrade")]
        return await self._with_chart("template", chart, *flags)

    @property
    def _timeout(self) -> str:
        """The work's own deadline comes first, since it knows what was waited for."""
        return f"--timeout={self.timeout_seconds + 60:.0f}s"

    async def _changing(self, server_side: bool) -> list[str]:
        """Helm 3 overwrites a field that someone else has changed. Server-side, Helm 4 must be told to."""
        flags = ["--wait", "--wait-for-jobs", self._timeout]
        if (await self.installation.find())[1] > 3:
            flags += ["--server-side=true", "--force-conflicts"] if server_side else ["--server-side=false"]
        return flags

    async def _with_chart(self, verb: str, chart: BundledChart, *flags: str) -> str:
        with TemporaryDirectory(prefix="fleetline-chart-") as folder:
            package = Path(folder, "chart.tgz")
            content = chart.package.encode() if isinstance(chart.package, str) else chart.package
            await asyncio.to_thread(package.write_bytes, content)
            arguments = (str(package), "--values=-", *chart.flags, *flags)
            return await self._run(verb, chart.release_name, chart.namespace, *arguments, stdin=chart.values)

    async def _run(self, verb: str, name: str, namespace: str, *arguments: str, stdin: str = "") -> str:
        path, _ = await self.installation.find()
        context = [f"--kube-context={self.context}"] if self.context else []
        command = [path, verb, name, *arguments, f"--namespace={namespace}", *context]
        async with self.installation.slots:
            code, printed, log = await run_leased(command, stdin, self.lease_ends)
        subject = f"helm {verb} of the release {name}"
        if code == 0:
            return printed
        if code < 0:
            raise TransientFault(f"{subject} was stopped, because the deployer could not renew its lease")
        if is_transient(log):
            raise TransientFault(f"{subject} cannot reach the cluster, or waits for another helm", log)
        cause = next((cause for words, cause in _CAUSES.items() if words in log), None)
        if denied := _DENIED.search(log):
            cause = f"the admission webhook {denied[1]} denied one of its objects"
        failure = KindUnknown if _UNKNOWN_KIND in log else HelmFailed
        raise failure(f"{subject} failed: {cause or 'see `fleetline stage failure`'}", log)


async def run_leased(
    command: Sequence[str], stdin: str, lease_ends: Callable[[], float]
) -> tuple[int, str, str]:
    """Run a command under the watchdog. Return its exit code, negative if it was killed, and its output.

    uvloop would start it with `fork`, which holds up the loop while it copies the deployer's page tables.
    `Popen` copies nothing.
    """
    with _pipe() as (theirs, ours):
        watchdog = Popen(
            [sys.executable, "-I", "-S", _WATCHDOG, str(theirs), str(lease_ends()), *command],
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=_environment(),
            pass_fds=[theirs],
            start_new_session=True,
        )
        ended = asyncio.wrap_future(_THREADS.submit(watchdog.communicate, stdin.encode()))
        try:
            while not (await asyncio.wait([ended], timeout=_RENEW_SECONDS))[0]:
                os.write(ours, f"{lease_ends()}\n".encode())
        finally:
            if not ended.done():
                with suppress(ProcessLookupError):
                    os.killpg(watchdog.pid, signal.SIGKILL)
            printed, log = await ended
    return watchdog.returncode, printed.decode(errors="replace"), log.decode(errors="replace")


def _identity(path: str) -> tuple[str, float]:
    return str(Path(path).absolute()), Path(path).stat().st_mtime


@contextmanager
def _pipe() -> Iterator[tuple[int, int]]:
    ends = os.pipe()
    try:
        yield ends
    finally:
        for end in ends:
            os.close(end)


def _environment() -> dict[str, str]:
    """A credential plugin needs the deployer's variables. Helm's own could send it to another cluster."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("HELM_", "FLEETLINE_"))}
    return _GO_RUNTIME | kept | {"HELM_DRIVER": "secret", "HELM_NO_PLUGINS": "1"}
