"""`--wait`. A placement with `--confirm` holds a deployment still, so that a test decides how it ends."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import repeat

import pytest

from fleetline.contracts.catalog import messages_of
from fleetline.contracts.cloudevents import CloudEvent
from fleetline.contracts.config import SaveConfig
from fleetline.contracts.messages import SERVICES, Event
from fleetline.contracts.policy import UpdateInstance
from fleetline.contracts.stage import ConfirmActivation, GetStage
from fleetline_cli.views.event_lines import PROGRESS
from fleetline_cli.wait import waiting


@pytest.fixture
def meanwhile(shared_stack, acme):
    """Send a command from elsewhere, once the next StageVersion's manifests have been handed over."""

    @contextmanager
    def meanwhile(command):
        def interfere():
            next(e for e in events if e.name == "ActivationChanged" and e.data["reason"])
            client.send(command)

        with (
            ThreadPoolExecutor() as pool,
            shared_stack.client() as client,
            client.events(instance=acme) as events,
        ):
            interference = pool.submit(interfere)
            yield
            interference.result()

    return meanwhile


@pytest.fixture
def handed_over(cli, product, acme, publish, meanwhile):
    publish("1.0.0")
    cli(f"versions set {product} 1.0.0")
    with meanwhile(ConfirmActivation(instance=acme, number=1, ok=True)):
        cli(f"instance onboard {product} {acme} --window always --confirm --wait")


@pytest.mark.usefixtures("running")
def test_progress_goes_to_stderr_and_the_next_command_sees_the_outcome(cli, product, acme, publish):
    publish("1.1.0")
    cli(f"versions set {product} 1.0.0 1.1.0")
    ran = cli(f"instance upgrade {acme} --wait -o json")
    assert (ran.json["version"], ran.json["status"]) == ("1.1.0", "current")
    assert "Upgrade from 1.0.0 to 1.1.0 started" in ran.err
    assert "StageVersion 2 is active" in ran.err
    assert cli(f"config get {acme} --current -o json").json["version"] == "1.1.0"


@pytest.mark.usefixtures("running")
def test_deploying_what_already_runs_ends_at_once(cli, acme):
    assert "is active" in cli(f"deploy {acme} --current --wait").out


def test_missing_values_end_the_wait_and_say_how_to_go_on(cli, product, acme, publish):
    publish("1.0.0", requires_region=True)
    cli(f"versions set {product} 1.0.0")
    stuck = cli(f"instance onboard {product} {acme} --window always --wait -o json", exits=1).json
    assert stuck["error"]["code"] == "needs-config"
    assert "region" in stuck["error"]["message"]
    assert stuck["result"]["instance"] == acme
    assert "nothing is deployed yet" in cli(f"stage show {acme}").out
    cli(f"config set {acme} region=eu --current --deploy --wait")
    assert cli(f"instance show {acme} -o json").json["version"] == "1.0.0"


def test_a_save_that_starts_the_install_is_not_said_to_be_beside_it(cli, product, acme, publish):
    publish("1.0.0", requires_region=True)
    cli(f"versions set {product} 1.0.0")
    cli(f"instance onboard {product} {acme} --window always --wait", exits=1)
    saved = cli(f"config set {acme} region=eu")
    assert ("Deploying it" in saved.out, saved.err) == (True, "")


@pytest.mark.usefixtures("running")
def test_an_upgrade_that_lacks_values_is_waited_for_again_once_it_has_them(cli, product, acme, publish):
    publish("1.1.0", requires_region=True)
    cli(f"versions set {product} 1.0.0 1.1.0")
    assert f"config prepare {acme} 1.1.0" in cli(f"instance upgrade {acme} --wait", exits=1).err
    sequence = cli(f"config prepare {acme} 1.1.0 -o json").json["sequence"]
    cli(f"config set {acme} region=eu --sequence {sequence}")
    assert f"{acme} runs 1.1.0" in cli(f"instance wait {acme}").out


@pytest.mark.usefixtures("handed_over")
def test_a_failure_ends_the_wait_with_its_reason_and_a_retry_is_waited_for(cli, acme, meanwhile):
    with meanwhile(ConfirmActivation(instance=acme, number=2, ok=False, reason="the sync broke")):
        failed = cli(f"config set {acme} greeting=a --current --deploy --wait", exits=1)
    assert "the sync broke" in failed.err.splitlines()[-1]
    assert "the sync broke" in cli(f"stage failure {acme}").out
    with meanwhile(ConfirmActivation(instance=acme, number=2, ok=True)):
        assert f"StageVersion 2 of {acme} is active" in cli(f"stage retry {acme} --wait").out


@pytest.mark.usefixtures("handed_over")
def test_a_failed_upgrade_ends_the_wait(cli, product, acme, publish, meanwhile):
    publish("1.1.0")
    cli(f"versions set {product} 1.0.0 1.1.0")
    with meanwhile(ConfirmActivation(instance=acme, number=2, ok=False, reason="the sync broke")):
        error = cli(f"instance upgrade {acme} --wait -o json", exits=1).json["error"]
    assert error["code"] == "failed"
    assert "the sync broke" in error["message"]


@pytest.mark.usefixtures("handed_over")
def test_another_deployment_is_not_mistaken_for_ones_own(cli, acme, meanwhile):
    with meanwhile(SaveConfig(instance=acme, deployed=True, values={"greeting": "theirs"}, deploy=True)):
        ran = cli(f"config set {acme} greeting=mine --current --deploy --wait -o json", exits=1)
    assert ran.json["error"]["code"] == "superseded"


@pytest.mark.usefixtures("handed_over")
def test_a_timeout_leaves_the_deployment_under_way(cli, acme, meanwhile):
    with meanwhile(GetStage(instance=acme)):
        ran = cli(f"config set {acme} greeting=a --current --deploy --timeout 0 -o json", exits=1)
    assert ran.json["error"]["code"] == "timeout"
    cli(f"stage confirm {acme} 2")
    assert cli(f"stage show {acme} -o json").json["active"] == 2


@pytest.mark.usefixtures("handed_over")
def test_an_automatic_upgrade_that_is_due_is_waited_for(cli, product, acme, publish, meanwhile):
    queued = f"queued-{product}"
    cli(f"product configure {product} --max-concurrent-upgrades 1")
    cli(f"instance onboard {product} {queued} --window always --hold --wait")
    publish("1.0.1")
    with meanwhile(UpdateInstance(instance=queued, hold=False)):  # acme has the only slot by then.
        cli(f"versions set {product} 1.0.1")
    assert cli(f"instance wait {queued} --timeout 0 -o json", exits=1).json["error"]["code"] == "timeout"

    cli(f"stage confirm {acme} 2")
    assert cli(f"instance wait {queued} -o json").json["version"] == "1.0.1"


def test_progress_names_only_events_and_fields_that_the_contracts_have():
    events = {kind.__name__: kind for service in SERVICES for kind in messages_of(service, Event)}
    for name, sentence in PROGRESS.items():
        assert set(re.findall(r"{(\w+)}", sentence)) <= set(events[name].model_fields), name


def test_events_that_never_pause_do_not_hold_up_the_end_of_a_wait(monkeypatch):
    monkeypatch.setattr(waiting, "_LONGEST_PAUSE", 0.1)
    event = CloudEvent.model_construct(source="/fleetline/stage", type="fleetline.stage.Noise", data={})
    reached = waiting.Reached("done")
    assert waiting._follow(repeat(event), waiting.Watch("acme"), lambda: reached, limit=0) is reached
