import copy
import subprocess

import pytest
import yaml

from tools import asyncapi
from tools.api_breaks import breaks
from tools.api_document import describe_bus


@pytest.fixture(scope="module")
def document():
    return describe_bus()


def schema(document, name):
    return document["components"]["schemas"][name]


def test_a_command_is_described_with_its_subject_its_queue_and_its_replies(document):
    channels = document["channels"]
    reply = document["operations"]["policy.OnboardInstance"]["reply"]["channel"]["$ref"]
    success = channels[reply.rpartition("/")[2]]["messages"]["success"]["payload"]

    assert channels["policy.OnboardInstance"]["address"] == "fleetline.cmd.policy.OnboardInstance"
    assert channels["policy.OnboardInstance.queue"]["address"] == "fleetline.queue.policy.OnboardInstance"
    assert success["properties"]["result"] == {"$ref": "#/components/schemas/Instance"}
    assert "config.SaveConfig.queue" not in channels


def test_every_message_says_what_it_is_for(document):
    assert [name for name, operation in document["operations"].items() if not operation["description"]] == []


CHANGES = {
    "a command loses a field": (
        lambda new: schema(new, "SaveConfig")["properties"].pop("merge"),
        "config.SaveConfig: merge is gone",
    ),
    "a reply loses a nested field": (
        lambda new: schema(new, "Step")["properties"].pop("forced"),
        "policy.GetInstance.reply: result.path.*.forced is gone",
    ),
    "an event loses a field": (
        lambda new: schema(new, "ConfigSaved")["properties"].pop("changed"),
        "config.ConfigSaved: data.changed is gone",
    ),
    "an optional field becomes required": (
        lambda new: schema(new, "RollBack")["required"].append("number"),
        "stage.RollBack: number is now required",
    ),
    "a command gains a required field": (
        lambda new: (
            schema(new, "RollBack")["properties"].update(why={"type": "string"}),
            schema(new, "RollBack")["required"].append("why"),
        ),
        "stage.RollBack: why is now required",
    ),
    "a command loses a choice": (
        lambda new: schema(new, "RemoveInstance")["properties"]["resources"]["enum"].remove("delete"),
        "policy.RemoveInstance: resources no longer takes 'delete'",
    ),
    "an event's field changes its type": (
        lambda new: schema(new, "ConfigSaved")["properties"].update(sequence={"type": "string"}),
        "config.ConfigSaved: data.sequence has changed its type",
    ),
    "a message goes": (
        lambda new: new["channels"].pop("stage.GetStage"),
        "stage.GetStage: its subject is gone",
    ),
}


@pytest.mark.parametrize(("change", "fault"), CHANGES.values(), ids=CHANGES)
def test_a_breaking_change_is_named(document, change, fault):
    new = copy.deepcopy(document)
    change(new)

    assert fault in list(breaks(document, new))


def test_additions_break_nothing(document):
    new = copy.deepcopy(document)
    optional_record = {"type": "object", "properties": {"at": {"type": "string"}}, "required": ["at"]}
    schema(new, "RollBack")["properties"]["schedule"] = optional_record
    schema(new, "ConfigSaved")["properties"]["size"] = {"type": "integer"}
    schema(new, "ConfigSaved")["required"].append("size")

    assert list(breaks(document, new)) == []


def test_the_check_fails_on_a_stale_document_and_on_a_break_of_a_committed_one(
    document, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(asyncapi, "describe_bus", lambda: document)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-qm", "Begin", "--allow-empty"], check=True)
    asyncapi.DOCUMENT.parent.mkdir()
    assert "stale" in asyncapi.main(check=True)

    assert asyncapi.main(check=False) is None
    assert asyncapi.main(check=True) is None

    earlier = copy.deepcopy(document)
    schema(earlier, "GetStage")["properties"]["verbose"] = {"type": "boolean"}
    asyncapi.DOCUMENT.write_text(yaml.safe_dump(earlier))
    subprocess.run([*git, "add", "."], check=True)
    subprocess.run([*git, "commit", "-qm", "Describe the bus"], check=True)
    assert "stage.GetStage: verbose is gone" in asyncapi.main(check=False)
