import json
import shlex
from dataclasses import dataclass
from itertools import count

import pytest

from fleetline_cli.main import run
from tests.config.shop import REGION, schema
from tests.support.stack import Stack

ITEMS = [{"name": "greeting", "type": "text", "default": "hello"}, {"name": "token", "type": "password"}]
MANIFEST = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  greeting: repl{{ ConfigOption "greeting" | toJson }}
"""

_serials = count(1)


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rows(self):
        return [line.split() for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run a command line in this process, in an empty folder, and insist on its exit code."""
    monkeypatch.chdir(tmp_path)

    def cli(line, *more, exits=0):
        capsys.readouterr()
        ran = Ran(run([*shlex.split(line), *map(str, more)]), *capsys.readouterr())
        assert ran.code == exits, ran.out + ran.err
        return ran

    return cli


@pytest.fixture(scope="session")
def shared_stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("stack")) as stack:
        yield stack


@pytest.fixture
def product(shared_stack, monkeypatch):
    """A product's name that no other test has. Commands now go to the shared stack."""
    monkeypatch.setenv("FLEETLINE_NATS_URL", shared_stack.url)
    return f"shop{next(_serials)}"


@pytest.fixture
def acme(product):
    return f"acme-{product}"


@pytest.fixture
def publish(cli, product, tmp_path):
    def publish(version, *, items=ITEMS, requires_region=False):
        folder = tmp_path / version
        folder.mkdir()
        (folder / "config.yaml").write_text(schema(*items, *([REGION] if requires_region else [])))
        (folder / "app.yaml").write_text(MANIFEST)
        return cli(f"release publish {product} {version} {version}")

    return publish


@pytest.fixture
def running(cli, product, acme, publish):
    """`acme` runs 1.0.0."""
    publish("1.0.0")
    cli(f"versions set {product} 1.0.0")
    cli(f"instance onboard {product} {acme} --window always --wait")
