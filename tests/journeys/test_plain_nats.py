"""The main path, driven as an outside program would: with nats-py, JSON and none of Fleetline's code."""

import asyncio
import json

import nats
import pytest

from tests.support.stack import Stack

MANIFEST = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  release: "RELEASE"
  greeting: repl{{ ConfigOption "greeting" | quote }}
"""


@pytest.fixture
def stack(tmp_path):
    with Stack(tmp_path) as stack:
        yield stack


async def test_a_program_with_only_nats_drives_a_release_to_an_instance(stack):
    bus = await nats.connect(stack.url)
    stream = await bus.jetstream().subscribe(
        "fleetline.evt.>", stream="FLEETLINE_EVENTS", ordered_consumer=True
    )
    seen = []

    async def ask(subject, **fields):
        reply = json.loads((await bus.request(f"fleetline.{subject}", json.dumps(fields).encode(), 30)).data)
        assert reply["ok"], reply
        return reply["result"]

    async def event(name, **data):
        while True:
            for subject, found in seen:
                if found["type"] == f"fleetline.{name}" and data.items() <= found["data"].items():
                    return subject, found
            message = await stream.next_msg(30)
            seen.append((message.subject, json.loads(message.data)))

    await ask("cmd.policy.ConfigureProduct", product="plain")
    for version in ("1.0.0", "1.1.0"):
        files = {"shop.yaml": MANIFEST.replace("RELEASE", version)}
        await ask("cmd.config.PublishRelease", product="plain", version=version, files=files)
    await ask("cmd.policy.SetSupportedVersions", product="plain", versions=["v1.0.0"])
    await ask("cmd.policy.OnboardInstance", product="plain", instance="acme", window="always")
    saved = await ask(
        "cmd.config.SaveConfig",
        instance="acme",
        deployed=True,
        values={"greeting": "hello: world"},
        deploy=True,
        id="greet",
        actor="ops",
    )
    subject, config_saved = await event("config.ConfigSaved", instance="acme", config_sequence=1)
    _, activated = await event("stage.StageVersionActivated", instance="acme", config_sequence=1)

    assert (saved["sequence"], saved["config_sequence"]) == (0, 1)
    assert subject == "fleetline.evt.config.ConfigSaved.plain.acme"
    assert (config_saved["specversion"], config_saved["actor"]) == ("1.0", "ops")
    assert config_saved["correlationid"] == activated["correlationid"] == "greet"

    await bus.publish(
        "fleetline.cmd.policy.SetSupportedVersions", b'{"product": "plain", "versions": ["1.0.0", "1.1.0"]}'
    )
    subject, _ = await event("policy.VersionDeprecated", product="plain", version="1.0.0")
    assert subject == "fleetline.evt.policy.VersionDeprecated.plain._"

    await bus.jetstream().publish(
        "fleetline.queue.policy.RequestUpgrade", b'{"instance": "acme", "id": "move"}'
    )
    await event("policy.CommandSucceeded", command_id="move")
    _, created = await event("stage.StageVersionCreated", instance="acme", version="1.1.0")
    await event("policy.UpgradeCompleted", instance="acme", from_version="1.0.0", to_version="1.1.0")
    instance, current, config = await asyncio.gather(
        ask("query.policy.GetInstance", instance="acme"),
        ask("query.stage.GetStage", instance="acme"),
        ask("query.config.GetConfig", instance="acme", deployed=True),
    )
    await bus.close()

    assert (instance["version"], instance["status"], instance["path"]) == ("1.1.0", "current", [])
    assert current["active"] == current["desired"] == created["data"]["number"]
    assert config["values"] == {"greeting": "hello: world"}
    deployed = (stack.data_dir / "deployed" / "acme" / "current" / "shop.yaml").read_text()
    assert 'release: "1.1.0"' in deployed
    assert 'greeting: "hello: world"' in deployed
