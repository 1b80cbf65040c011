"""One customer's twenty instances, brought into many states by real commands. A fleet is copies of them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from fleetline.contracts import config, dashboard, notifier, policy, routing, stage
from fleetline.contracts.common import SearchEvents
from fleetline.contracts.messages import Request
from fleetline.contracts.placement import DirectoryPlacement, KubernetesPlacement, Placement
from tools.bench.fleet import PRODUCT, Fleet
from tools.bench.large_fleet.browser import browsing

CUSTOMER = "c999999"
"""It is in every name and in a label, and sorts after its copies: the worst place for a scan."""

OLDEST, OLDER, LATEST, ON_TRIAL, RARE = "1.0.0", "1.1.0", "1.2.0", "1.3.0", "0.9.0"
SITE, PROFILE, UNDEPLOYED = f"{CUSTOMER}-site", "shared", "draft"
DEV, PROD, FAILED, UPGRADING, QUEUED, SICK, REMOTE = (
    f"{CUSTOMER}-{role}" for role in ("dev", "prod", "failed", "upgrading", "queued", "sick", "remote")
)
LONER = "zenith"
"""The one instance that has no copies, so that its version and its region are rare."""

_VERSIONS = {
    **dict.fromkeys([DEV, f"{DEV}-2", SICK, REMOTE, *(f"{PROD}-{n}" for n in range(2, 10))], LATEST),
    **dict.fromkeys([PROD, FAILED, UPGRADING, QUEUED, f"{QUEUED}-2", f"{QUEUED}-3"], OLDER),
    **dict.fromkeys([f"{CUSTOMER}-old", f"{CUSTOMER}-old-2"], OLDEST),
}
SEEDS = len(_VERSIONS)

_WEEK = "P7D"
"""Nothing is to fall due while the fleet is measured."""
_WAVES: dict[str, Any] = {"waves": ["tier=dev", "100%"], "soak": _WEEK}
_GRANTS: dict[str, dict[str, Any]] = {
    "operator": {},
    "narrowed": {"products": [PRODUCT], "selector": "region=eu"},
    "narrowed twice": {"selector": "region=eu,tier=prod"},
}


@dataclass(frozen=True)
class Known:
    """What the requests have to name, and only the stack can choose."""

    secrets: dict[str, str]
    """The token of each kind of user."""
    approval_id: str
    save_position: int


async def plant(fleet: Fleet) -> Known:
    await _set_up_product(fleet)
    await _onboard(fleet)
    await _start_waves(fleet)
    await _make_trouble(fleet)
    secrets = await _issue_tokens(fleet)
    approval_id = await _ask_for_approval(fleet, secrets["operator"])
    await fleet.client.catch_up()
    saves = await fleet.client.send(SearchEvents(types=["ConfigSaved"], limit=1), to="config")
    return Known(secrets, approval_id, saves.items[0].position)


async def add_loner(fleet: Fleet) -> None:
    labels = {"tier": "prod", "region": "antarctica"}
    await _send(
        fleet,
        policy.OnboardInstance(
            product=PRODUCT, instance=LONER, window=_window(), version=RARE, adopt=True, labels=labels
        ),
        notifier.SetDestination(instance=LONER, name="own", url="jsons://hooks.invalid/loner"),
    )


async def _set_up_product(fleet: Fleet) -> None:
    now = datetime.now(UTC)
    for version in (OLDEST, OLDER, LATEST, ON_TRIAL):
        await fleet.publish(version)
    await _send(
        fleet,
        notifier.PauseSending(),
        policy.SetSupportedVersions(
            product=PRODUCT,
            versions=[OLDEST, OLDER, LATEST],
            deprecated_since={OLDEST: now - timedelta(days=80)},
        ),
        policy.SetFreeze(
            product=PRODUCT,
            name="year-end",
            selector="tier=prod",
            start=now + timedelta(days=200),
            end=now + timedelta(days=210),
        ),
        routing.ConfigureRouting(
            product=PRODUCT,
            namespace="consoles",
            host="admin.example.com",
            name="console",
            image="console:{version}",
            port=8080,
        ),
        notifier.SetDestination(
            product=PRODUCT, name="operators", url="jsons://hooks.invalid/all", kinds=["upgrade-failed"]
        ),
        stage.AddSite(site=SITE, digest=dashboard.digest_of(stage.new_site_token())),
    )


async def _onboard(fleet: Fleet) -> None:
    handed_over = DirectoryPlacement(confirm=True)
    placements: dict[str, Placement] = {
        FAILED: handed_over,
        UPGRADING: handed_over,
        REMOTE: KubernetesPlacement(site=SITE),
    }
    for number, (name, version) in enumerate(_VERSIONS.items()):
        is_dev = name.startswith(DEV)
        labels = {
            "customer": CUSTOMER,
            "tier": "dev" if is_dev else "prod",
            "region": ("eu", "us")[number % 2],
        }
        onboarding = policy.OnboardInstance(
            product=PRODUCT,
            instance=name,
            window="always" if is_dev else _window(),
            version=version,
            labels=labels,
            placement=placements.get(name),
            adopt=name in (FAILED, UPGRADING),
            hold=False,
        )
        await _send(fleet, onboarding)
    for name in _VERSIONS.keys() - {REMOTE}:
        await _until(fleet, name, lambda found: found.version is not None)
    await _send(
        fleet,
        config.SaveConfig(instance=PROD, sequence=0, values=fleet.product.fresh_values()),
        notifier.SetDestination(instance=FAILED, name="own", url="jsons://hooks.invalid/own"),
    )


async def _start_waves(fleet: Fleet) -> None:
    """The first wave of each has taken the change and soaks, and all other instances wait for the second."""
    await _send(fleet, policy.StartTrial(product=PRODUCT, version=ON_TRIAL, **_WAVES))
    for name in (DEV, f"{DEV}-2"):
        await _until(fleet, name, lambda found: found.version == ON_TRIAL)
    await _send(
        fleet,
        config.SaveProfile(product=PRODUCT, profile=PROFILE, values={"setting_0": "shared"}),
        config.SaveProfile(product=PRODUCT, profile=UNDEPLOYED, values={"setting_0": "draft"}),
        policy.DeployProfile(product=PRODUCT, profile=PROFILE, **_WAVES),
    )
    rollout = policy.GetProfileRollout(product=PRODUCT, profile=PROFILE)
    await _poll(fleet, rollout, lambda found: found.waves[0].state == "soaking")


async def _make_trouble(fleet: Fleet) -> None:
    for name in (FAILED, UPGRADING):
        await _send(fleet, policy.RequestUpgrade(instance=name, when="now"))
        await _poll(fleet, stage.GetStage(instance=name), lambda found: "handed over" in (found.reason or ""))
    await _send(
        fleet,
        stage.ConfirmActivation(instance=FAILED, number=2, ok=False),
        policy.PatchProduct(product=PRODUCT, max_concurrent_upgrades=1),
        *(policy.RequestUpgrade(instance=name, when="now") for name in _VERSIONS if name.startswith(QUEUED)),
        *(
            stage.ReportHealth(
                instance=name, source="monitor", health="unhealthy" if name == SICK else "healthy", ttl=_WEEK
            )
            for name in _VERSIONS.keys() - {REMOTE}
        ),
    )
    await _until(fleet, FAILED, lambda found: found.status == "failed")


async def _issue_tokens(fleet: Fleet) -> dict[str, str]:
    own = {name: (await fleet.client.send(policy.GetInstance(instance=name))).uid for name in (PROD, DEV)}
    holders = {user: {"name": user, "role": "operator", **grant} for user, grant in _GRANTS.items()}
    holders["customer"] = {"name": CUSTOMER, "role": "customer", "instances": own}
    secrets = {user: dashboard.new_secret() for user in holders}
    for user, holder in holders.items():
        await _send(fleet, dashboard.IssueToken(digest=dashboard.digest_of(secrets[user]), **holder))
    return secrets


async def _ask_for_approval(fleet: Fleet, secret: str) -> str:
    """The request is withdrawn, so that its copies are history, and do not all wait."""
    await _send(fleet, dashboard.SetProtection(product=PRODUCT, selector="tier=prod"))
    async with browsing(fleet) as browser:
        await browser.post(secret, policy.RequestUpgrade(instance=PROD, when="now"))
        (held,) = (await fleet.client.send(dashboard.ListApprovals())).items
        withdrawn = await browser.post(secret, dashboard.WithdrawRequest(approval_id=held.approval_id))
        withdrawn.raise_for_status()
    return held.approval_id


def _window() -> str:
    return f"{datetime.now(UTC) + timedelta(days=3):%a} 02:00-04:00"


async def _send(fleet: Fleet, *requests: Request[Any]) -> None:
    for request in requests:
        await fleet.client.send(request)


async def _until(fleet: Fleet, name: str, is_so: Callable[[policy.Instance], bool]) -> None:
    await _poll(fleet, policy.GetInstance(instance=name), is_so)


async def _poll(fleet: Fleet, query: Request[Any], is_so: Callable[[Any], bool]) -> None:
    async with asyncio.timeout(60):
        while not is_so(await fleet.client.send(query)):
            await fleet.client.catch_up()
