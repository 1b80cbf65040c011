"""The checker can fail: on a product that is broken on purpose, and on evidence that is tampered with."""

import asyncio
import os
import sys
from collections import namedtuple
from copy import deepcopy
from dataclasses import replace

import pytest

from fleetline.contracts.stage import RollBack, Usage
from tests.faults import checker, sabotage, trial
from tests.faults.load import ROLLOUT_LIMIT
from tests.faults.record import Entry
from tests.faults.rigs import Embedded


async def evidence_of(folder, faults, commands, **options):
    async with Embedded(folder, folder / "log", seed=1, **options) as rig:
        return (await trial.run(rig, [getattr(rig, name) for name in faults], commands, seed=1)).evidence


def broken(flaw):
    return sys.executable, sabotage.__file__, flaw.__name__


@pytest.mark.parametrize(
    ("flaw", "fault"),
    [(sabotage.relay_that_skips, "wipe_nats"), (sabotage.relay_that_repeats, "kill_services")],
)
async def test_a_broken_relay_is_found(tmp_path, flaw, fault):
    evidence = await evidence_of(tmp_path, [fault], 80, program=broken(flaw))

    assert list(checker.findings(evidence)) == ["the_stream_is_the_log"]


async def test_a_broken_duplicate_check_is_found(tmp_path):
    evidence = await evidence_of(tmp_path, [], 250, program=broken(sabotage.no_duplicate_check))

    assert checker.findings(evidence).keys() >= {"answers_are_true", "commands_take_effect_once"}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Made before the fixture that hides the user's settings from each test, so it does that itself."""
    with pytest.MonkeyPatch.context() as environment:
        for name in [name for name in os.environ if name.startswith("FLEETLINE_")]:
            environment.delenv(name)
        evidence = asyncio.run(evidence_of(tmp_path_factory.mktemp("sound"), [], 400))
    assert checker.findings(evidence) == {}
    return evidence


def changed(row, **columns):
    return namedtuple("Row", row._fields)(*row)._replace(**columns)


def forget_an_acknowledged_command(evidence):
    evidence.stores["config"]["replies"].pop()


def drop_the_event_of_a_save(evidence):
    evidence.logs["config"].remove(evidence.events("config", "ConfigSaved")[-1])


def drop_a_revision(evidence):
    evidence.stores["config"]["revisions"].pop()


def lose_a_queued_command(evidence):
    evidence.record.entries.append(Entry(RollBack(id="lost", instance="acme"), queued=True, tries=1))


def swap_two_events(evidence):
    stream = evidence.streams[-1]["stage"]
    stream[5], stream[6] = stream[6], stream[5]


def deploy_twice(evidence):
    evidence.logs["stage"].append(evidence.events("stage", "StageVersionCreated")[-1])


def leave_routing_behind(evidence):
    rows = evidence.stores["routing"]["instances"]
    rows[0] = changed(rows[0], version="0.9.0")


def change_a_manifest(evidence):
    evidence.targets[next(iter(evidence.bundles))]["shop.yaml"] += "#"


def end_an_upgrade_twice(evidence):
    evidence.logs["policy"].append(evidence.events("policy", "UpgradeCompleted")[0])


def end_an_upgrade_never(evidence):
    evidence.logs["policy"].remove(evidence.events("policy", "UpgradeCompleted")[0])


def start_too_many_upgrades(evidence):
    start = evidence.events("policy", "UpgradeStarted")[0]
    for number in range(ROLLOUT_LIMIT + 1):
        evidence.logs["policy"].append(start.model_copy(update={"data": {"upgrade_id": number}}))


def keep_a_slot(evidence):
    rows = evidence.stores["policy"]["instances"]
    state = rows[0].state
    rows[0] = changed(rows[0], state=replace(state, standing=replace(state.standing, status="upgrading")))


def add_a_usage_that_nobody_holds(evidence):
    stage = next(iter(evidence.stages.values()))
    stage.newest.usages.append(Usage(owner="job-0", reason=None, expires_at=None))


TAMPERINGS = {
    forget_an_acknowledged_command: checker.answers_are_true,
    drop_the_event_of_a_save: checker.commands_take_effect_once,
    lose_a_queued_command: checker.queued_commands_have_an_outcome,
    drop_a_revision: checker.changes_have_their_events,
    swap_two_events: checker.the_stream_is_the_log,
    deploy_twice: checker.each_instance_has_one_story,
    leave_routing_behind: checker.the_services_agree,
    change_a_manifest: checker.the_target_holds_what_is_active,
    end_an_upgrade_twice: checker.upgrades_end_once,
    end_an_upgrade_never: checker.upgrades_end_once,
    start_too_many_upgrades: checker.slots_are_kept_and_freed,
    keep_a_slot: checker.slots_are_kept_and_freed,
    add_a_usage_that_nobody_holds: checker.usages_do_not_leak,
}


@pytest.mark.parametrize(("tamper", "check"), TAMPERINGS.items())
def test_tampered_evidence_is_found(sound, tamper, check):
    evidence = deepcopy(sound)
    tamper(evidence)

    assert list(check(evidence))


def test_every_check_is_shown_to_fail():
    assert set(TAMPERINGS.values()) == set(checker.CHECKS)
