"""A plain chart as the files of a release. helm packs a folder and fetches a reference; no service does."""

import re
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fleetline.contracts.config import Files
from fleetline.contracts.errors import Invalid
from fleetline_cli.failures import Failure, WrongUsage
from fleetline_cli.inputs.files import read_chart_package, read_release

HELM_SECONDS = 600

_REPOSITORY_CHART = re.compile(r"\w[\w.-]*/\w[\w-]*")
_NAMES_ITS_VERSION = re.compile(r"https?://.*|oci://.*/[^/]*[:@][^/]*")
_LOOPBACK_REGISTRY = re.compile(r"oci://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?/.*")
_KOTS_DOCUMENT = re.compile(rb"""^apiVersion:[ \t]*["']?kots\.io/""", re.MULTILINE)


class Fetching(NamedTuple):
    chart_version: str | None = None
    repo: str | None = None
    plain_http: bool | None = None


def read_source(source: str, version: str, fetching: Fetching) -> Files:
    """The files to publish: of a chart, wherever it is, or of a KOTS-style folder or tarball."""
    path = Path(source)
    if fetching.repo or (not path.exists() and ("://" in source or _is_in_a_repository(source))):
        return _pull(source, version, fetching)
    if fetching != Fetching():
        raise WrongUsage("--chart-version and --plain-http are for a chart in a repository or a registry")
    if _is_chart_folder(path):
        return _from_helm("package", source=source)
    return read_chart_package(path) if _is_chart_package(path) else read_release(path)


def _is_in_a_repository(source: str) -> bool:
    """`REPO/CHART`, unless it reads as a mistyped path in a folder that is there."""
    return bool(_REPOSITORY_CHART.fullmatch(source)) and not Path(source).parent.is_dir()


def _is_chart_folder(path: Path) -> bool:
    beside = (file.read_bytes() for file in path.glob("*.y*ml") if file.is_file())
    return (path / "Chart.yaml").is_file() and not any(map(_KOTS_DOCUMENT.search, beside))


def _is_chart_package(path: Path) -> bool:
    """`helm package` writes Chart.yaml first. Any other tarball of a chart is read like a release's."""
    try:
        with tarfile.open(path) as archive:
            first = archive.next()
    except (tarfile.TarError, EOFError, OSError, ValueError):
        return False
    return first is not None and first.name.partition("/")[2] == "Chart.yaml"


def _pull(reference: str, version: str, fetching: Fetching) -> Files:
    options = [f"--repo={fetching.repo}"] if fetching.repo else []
    if _LOOPBACK_REGISTRY.fullmatch(reference) if fetching.plain_http is None else fetching.plain_http:
        options.append("--plain-http")
    advice = ""
    if fetching.chart_version:
        options.append(f"--version={fetching.chart_version}")
    elif not _NAMES_ITS_VERSION.fullmatch(reference):
        options.append(f"--version={version}")
        advice = f". If the chart's own version is not {version}, give --chart-version"
    return _from_helm("pull", *options, source=reference, advice=advice)


def _from_helm(verb: str, *options: str, source: str, advice: str = "") -> Files:
    if (helm := shutil.which("helm")) is None:
        raise Failure(
            "invalid", f"helm must {verb} {source}, and is not on the PATH: install it, or give a .tgz"
        )
    with TemporaryDirectory(prefix="fleetline-chart-") as folder:
        command = [helm, verb, f"--destination={folder}", *options, "--", source]
        try:
            ran = subprocess.run(
                command, capture_output=True, text=True, errors="replace", input="", timeout=HELM_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Failure("timeout", f"helm did not {verb} {source} within {HELM_SECONDS} seconds") from None
        if ran.returncode == 0:
            return read_chart_package(next(Path(folder).iterdir()))
    reason = " ".join(ran.stderr.rpartition("Error: ")[2].split())
    if "missing in charts/" in reason:
        advice = f". Add it with `helm dependency update {source}`"
    raise Invalid(f"helm cannot {verb} {source}: {reason.rstrip('.')}{advice}")
