"""That the benchmark counts what it says it does. How fast anything is, no test asks."""

from dataclasses import replace
from math import nan

import pytest
import yaml

from fleetline.contracts.config import GetConfig
from fleetline.contracts.policy import ListInstances
from fleetline_config.render.editing.edits import Edit, apply_edit
from tests.config.offline import CONTEXT, entries, published
from tests.support.charts import need_helm
from tools.bench import load, wire
from tools.bench.figures import Figure, middle_of
from tools.bench.fleet import PRODUCT, instance_name, up
from tools.bench.peer import ABSENT
from tools.bench.products import MIXED, NAMES
from tools.bench.rows import agents, charts
from tools.bench.rows.isolation import install_beside_rollout
from tools.bench.rows.rollouts import roll_out
from tools.bench.rows.saves import beside


@pytest.mark.parametrize(
    ("ratio", "target", "ending"),
    [
        (1.2, {"at_least": 1.2}, "at least 1.2: met"),
        (1.19, {"at_least": 1.2}, "at least 1.2: MISSED"),
        (3, {"at_most": 3}, "at most 3: met"),
        (3.01, {"at_most": 3}, "at most 3: MISSED"),
        (0.5, {}, "0.500"),
        (nan, {"at_least": 1.2}, "what was measured"),
    ],
)
def test_a_figure_is_judged_only_where_it_has_a_ratio_and_a_target(ratio, target, ending):
    assert str(Figure("Work", "what was measured", ratio, **target)).endswith(ending)


def test_the_pair_of_rounds_with_the_median_ratio_is_reported_with_the_range():
    rates = [(900, 300), (100, 200), (400, 250)]
    rounds = [(load.Load(ours, 0, 0), load.Load(theirs, 0, 0)) for ours, theirs in rates]
    ours, theirs = middle_of("Work", rounds, lambda each: each.rate)

    assert (ours.ratio, ours.measured[:3], theirs.measured[:3]) == (1.6, "400", "250")
    assert "from 0.50 to 3.00" in theirs.work


def test_the_mixed_product_takes_its_own_values():
    release, _ = published(MIXED.files("1.0.0"))
    edit = Edit(entries(**MIXED.fresh_values()), from_file=False, merge=True)
    data = yaml.safe_load(apply_edit(release, {}, CONTEXT, edit).rendering.files["settings.yaml"])["data"]

    assert list(data) == NAMES
    assert data["setting_2"] == edit.given["setting_2"].value
    assert data["setting_3"] in ("on", "off")
    hosts = edit.given["setting_5"].value.split(",")
    assert data["setting_5"].splitlines() == [f"server {host};" for host in hosts]


async def test_upgrades_and_saves_are_real_and_a_refusal_is_not_counted(monkeypatch):
    monkeypatch.setattr(load, "_ROUND_SECONDS", 0.05)
    async with up() as fleet:
        await roll_out(fleet, load.CROWD, ABSENT)
        upgraded = await fleet.client.send(ListInstances(product=PRODUCT, version="1.0.1"))
        await beside(ABSENT, fleet, "Saves")
        saved = await fleet.client.send(GetConfig(instance=instance_name(0), sequence=0))
        async with wire.nats(fleet.url) as client:
            with pytest.raises(RuntimeError, match="not-found"):
                await client.ask(GetConfig.subject("config"), {"instance": "nobody"})

    assert upgraded.total == load.CROWD
    assert saved.config_sequence >= 6
    assert saved.values["setting_0"].startswith("value ")


async def test_the_chart_rollout_and_the_install_beside_it_are_real():
    need_helm()
    async with up() as fleet:
        await install_beside_rollout(fleet, 2)
        upgraded = await fleet.client.send(ListInstances(product=PRODUCT, version="1.0.1"))
        installed = await fleet.client.send(ListInstances(product="other", version="1.0.0"))

    assert (upgraded.total, installed.total) == (2, 1)


async def test_the_own_cost_of_a_chart_rollout_leaves_out_helms():
    need_helm()
    async with up() as fleet:
        cost = await charts.patch_cost(replace(fleet, product=charts.SMALL_CHART), 2)
        upgraded = await fleet.client.send(ListInstances(product=PRODUCT, version="1.0.1"))

    assert upgraded.total == 2
    assert 0 < cost.own_cpu < cost.cpu


async def test_simulated_agents_install_stay_connected_and_get_work():
    figures = [figure async for figure in agents.hold(3, quiet_seconds=0.1)]
    assert figures[0].measured.startswith("3 connected")
    assert "claim" in figures[-1].work
