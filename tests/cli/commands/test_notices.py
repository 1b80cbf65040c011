from pathlib import Path

import pytest

from tests.support.network.inboxes import Webhooks

pytestmark = pytest.mark.usefixtures("running")


def test_an_operator_sets_tests_and_removes_a_destination_and_reads_the_notices(cli, product, acme, publish):
    hook = f"hook --instance {acme}"
    with Webhooks() as hooks:
        Path("url").write_text(hooks.url("hush") + "\n")
        assert ["Url:", "json://***"] in cli(f"destination set {hook} --from-file url").rows
        assert cli(f"destination test {hook}").out == "hook took the test message.\n"
        hooks.status = 401
        assert "HTTP status 401" in cli(f"destination test {hook}", exits=1).err
        assert "HTTP status 401" in cli(f"destination list --product {product} --failing").out

        cli("notices pause --reason moving")
        cli(f"versions set {product} 1.0.0 1.1.0")
        publish("1.1.0")
        cli(f"instance upgrade {acme} --wait")
        waiting = cli(f"notices deliveries --instance {acme} --state pending")
        cli("notices resume")
        assert "sending is paused (moving)" in waiting.err
        assert f"{acme}: now runs {product} 1.1.0" in waiting.out
        assert "upgrade-completed" in cli(f"notices list --product {product}").out
        assert f"was upgraded from {product} 1.0.0 to 1.1.0" in cli(f"notices show {acme}").out
        cli(f"destination retry {hook}")
        cli(f"destination remove {hook}")
    assert cli(f"destination list --instance {acme}").out == "No destinations.\n"


def test_a_url_in_the_wrong_place_is_not_echoed(cli, acme):
    assert "hush" not in cli(f"destination set json://localhost/hush mail --instance {acme}", exits=2).err
    assert "either --instance" in cli("destination set mail json://localhost/hush", exits=2).err
