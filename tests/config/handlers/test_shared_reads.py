"""Saves or jobs that wait together share their reads, and each gets the result that it would get alone."""

import asyncio

import pytest
import yaml

from fleetline.contracts.config import ConfigSaved, DeploymentRequested, FetchBundle, GetConfig, SaveConfig
from fleetline.contracts.errors import Conflict, NotFound
from fleetline.contracts.policy import UpgradeStarted
from fleetline.runtime.store.bulk import Lookup

NAMES = [f"shop-{number}" for number in range(8)]


@pytest.fixture
def keys_read_together(monkeypatch):
    counts, many = [], Lookup.many

    def counting(lookup, db, keys):
        found = many(lookup, db, keys)
        assert [[tuple(row)[:-1] for row in rows] for rows in found] == [lookup.one(db, key) for key in keys]
        counts.append(len(keys))
        return found

    monkeypatch.setattr(Lookup, "many", counting)
    return counts


async def test_each_save_is_checked_against_its_own_instance(fleet, shop, keys_read_together):
    await shop.publish("1.0.0")
    for name in NAMES:
        await shop.onboard(instance=name, uid=f"uid-{name}")
    saves = [
        SaveConfig(id=f"save-{name}", instance=name, sequence=0, values={"title": name}) for name in NAMES
    ]
    first = await fleet.send(saves[0])
    saves[1] = saves[1].model_copy(update={"expected_config_sequence": 5})
    saves[2] = saves[2].model_copy(update={"sequence": 5})
    saves[3] = saves[3].model_copy(update={"sequence": None})

    repeated, stale, missing, *saved = await asyncio.gather(*map(fleet.send, saves), return_exceptions=True)

    assert (repeated, type(stale), type(missing)) == (first, Conflict, NotFound)
    assert [(each.sequence, each.config_sequence) for each in saved] == [(1, 0), *[(0, 1)] * 4]
    titles = [(await fleet.send(GetConfig(instance=name))).values["title"] for name in NAMES]
    assert titles == [NAMES[0], "Shop", "Shop", *NAMES[3:]]
    assert sorted(event.instance for event in await fleet.events(ConfigSaved)) == [NAMES[0], *NAMES[3:]]
    assert len(keys_read_together) >= 6, "every lookup of a save was preloaded, and found what it finds alone"


async def test_each_upgrade_carries_what_its_own_instance_runs(fleet, shop, keys_read_together):
    await shop.publish("1.0.0")
    await shop.publish("1.1.0")
    for number, name in enumerate(NAMES):
        await shop.onboard(instance=name, uid=f"uid-{name}")
        await fleet.do(SaveConfig(instance=name, deployed=number % 2, values={"title": name}, deploy=True))
        await shop.report()
        await fleet.do(SaveConfig(instance=name, deployed=number < 4, values={"title": "never deployed"}))
    step = {"product": "shop", "from_version": "1.0.0", "to_version": "1.1.0", "kind": "minor"}
    upgrades = [UpgradeStarted(**step, instance=name, uid=f"uid-{name}", upgrade_id=name) for name in NAMES]
    keys_read_together.clear()

    await fleet.running["policy"].store.write(lambda tx: [tx.emit(event) for event in upgrades])
    await fleet.settle()

    found = {}
    for request in await fleet.events(DeploymentRequested, version="1.1.0"):
        bundle = await fleet.send(FetchBundle(digest=request.digest))
        title = yaml.safe_load(bundle.files["app.yaml"])["data"]["title"]
        found[request.instance] = title, request.left_behind
    assert found == {name: (name, ["title"]) for name in NAMES}
    assert len(keys_read_together) >= 7, "every lookup of a job was preloaded, and found what it finds alone"
