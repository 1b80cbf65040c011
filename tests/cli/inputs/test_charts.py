import pytest

from fleetline_cli.failures import Failure
from fleetline_cli.inputs import charts
from tests.support.programs import hanging_program


def test_a_helm_that_hangs_is_given_up(tmp_path, monkeypatch):
    hanging_program(tmp_path / "helm")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(charts, "HELM_SECONDS", 0.1)
    with pytest.raises(Failure) as failure:
        charts.read_source("oci://127.0.0.1/shop", "1.0.0", charts.Fetching())
    assert failure.value.code == "timeout"
