from importlib import import_module

import pytest
from sqlalchemy import LargeBinary

from fleetline.contracts.common import GetKeys, KeyRotated, RotateKey
from fleetline.contracts.config import DownloadVersion, GetConfig, RevealConfig, SaveConfig, UploadVersion
from fleetline.contracts.errors import Conflict, Unavailable
from fleetline.contracts.messages import SERVICES
from fleetline.runtime.host import serve
from fleetline.runtime.scheduling import key_rotation
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.settings import CannotStart
from fleetline_config.service import service as config
from tests.config.shop import Shop
from tests.support.postgres import postgresql_only


def add_key(path):
    (keyring := Keyring.load(path).with_new_key()).save(path)
    return keyring.key_ids[0]


@pytest.fixture
async def shop(fleet):
    await fleet.start_only("config")
    await (shop := Shop(fleet)).install()
    return shop


@pytest.mark.parametrize("name", SERVICES)
def test_every_column_of_bytes_is_one_that_a_rotation_knows(name):
    service = import_module(f"fleetline_{name}.service").service
    columns = [column for table in service.metadata.tables.values() for column in table.columns]
    of_bytes = {str(column) for column in columns if isinstance(column.type, LargeBinary)}
    assert of_bytes == key_rotation.sealed_columns(service).keys()
    assert bool(of_bytes) == service.keeps_secrets


async def test_a_store_moves_to_a_new_key_under_two_replicas_and_then_needs_no_other(
    fleet, shop, monkeypatch, database_url
):
    monkeypatch.setattr(key_rotation, "_BATCH", 2)
    path = fleet.settings.key_path
    before = path.read_text()
    if database_url:
        await fleet.serve(config, alias="replica")
    for number in range(5):
        await shop.save({"password": f"hunter{number}"}, deployed=True, deploy=True)
    with pytest.raises(Conflict, match="lacks the key"):
        await fleet.send(RotateKey(key="00000000"), to="config")

    key = add_key(path)
    await fleet.send(RotateKey(key=key), to="config")
    for number in range(5, 9):
        await fleet.send(SaveConfig(instance="acme", deployed=True, values={"password": f"hunter{number}"}))
    await fleet.settle()
    archive = await fleet.send(DownloadVersion(instance="acme"))
    assert (await fleet.send(GetKeys(), to="config")).needed == [key]
    assert await fleet.events(KeyRotated, of="config") == [KeyRotated(key=key)]

    after = Keyring.load(path).back_to({key})
    await fleet.stop(*fleet.running.keys() & {"replica", "config"})
    path.write_text(before)
    with pytest.raises(CannotStart, match=f"lacks the key {key}"):
        await fleet.start("config")
    after.save(path)
    await fleet.start("config")
    revealed = [await fleet.send(RevealConfig(instance="acme", config_sequence=n + 1)) for n in range(9)]
    assert [each.values["password"] for each in revealed] == [f"hunter{n}" for n in range(9)]
    assert (await shop.data())["password"] == "aHVudGVyNA=="
    assert (await fleet.send(UploadVersion(instance="acme", files=archive.files))).changed == []


@postgresql_only
async def test_a_replica_with_a_stale_key_file_writes_nothing_until_it_has_the_new_one(fleet, shop, tmp_path):
    (stale := tmp_path / "stale.json").write_text(fleet.settings.key_path.read_text())
    settings = fleet.settings.model_copy(update={"key_file": stale})
    key = add_key(fleet.settings.key_path)
    async with serve(config, settings, fleet.clock) as replica:
        await fleet.running["config"].store.write(
            lambda tx: key_rotation.handlers(config).commands[RotateKey](tx, RotateKey(key=key))
        )
        with pytest.raises(Unavailable, match="newest key file"):
            await replica.store.write(lambda tx: tx.keyring.encrypt(b"", ""))

        stale.write_text(fleet.settings.key_path.read_text())

        assert Keyring.id_in(await replica.store.write(lambda tx: tx.keyring.encrypt(b"", ""))) == key
        await fleet.settle()
        assert (await fleet.send(GetConfig(instance="acme"))).values["title"] == "Shop"
