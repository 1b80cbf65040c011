"""The requests that are measured. A test holds these lists against the contracts' catalog."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any

from fleetline.contracts import audit, common, config, dashboard, notifier, policy, routing, stage
from fleetline.contracts.grants import FleetPart
from fleetline.contracts.messages import SERVICES, Query, Request
from fleetline.contracts.placement import site_target
from tools.bench.fleet import PRODUCT
from tools.bench.large_fleet import seeds
from tools.bench.large_fleet.seeds import CUSTOMER, DEV, FAILED, LONER, ON_TRIAL, PROD, PROFILE, Known
from tools.bench.products import MIXED

Case = tuple[str, str, Request[Any]]
"""What sets it apart from others of its kind, the service to ask, and the request."""

_IN_THE_LOG = "reads a log, which the `audit` row measures at 1,000,000 events"
NOT_MEASURED: dict[type[Query[Any]], str] = {
    policy.GetForecast: "returns the upgrades of the whole fleet",
    config.FindReleaseOfChart: "reads the charts of a product's releases, and no instance",
    **dict.fromkeys([common.ReadEvents, common.SearchEvents, dashboard.ReadTrail], _IN_THE_LOG),
    **dict.fromkeys([audit.FindMarks, audit.ReadMarks], f"is a step of ReadTrail, which {_IN_THE_LOG}"),
}

_PAGE: dict[str, Any] = {"limit": 20}
"""The small fleet can fill it with any state that a seed has, so that both replies are of one size."""
_PRODUCT: dict[str, Any] = {"product": PRODUCT}
_PROFILE: dict[str, Any] = _PRODUCT | {"profile": PROFILE}
_TRIAL: dict[str, Any] = _PRODUCT | {"version": ON_TRIAL}


def queries(known: Known) -> Iterator[Case]:
    for query in _one_of_each(known):
        yield "", str(query.service), query
    for label, query in [*_selections(), *_narrowed_lists(), *_dry_runs()]:
        yield label, str(query.service), query
    for service in SERVICES:
        for kind in (common.GetStatus, common.ListParked, common.GetKeys, common.CatchUp):
            yield f"of {service}", service, kind()


def commands() -> dict[str, Callable[[], Request[Any]]]:
    """Each call makes one that changes something. The last sets off a review of the whole fleet."""
    patches = count(1)
    return {
        "SaveConfig, with a profile": lambda: config.SaveConfig(
            instance=DEV, deployed=True, values=MIXED.fresh_values()
        ),
        "SaveProfile": lambda: config.SaveProfile(**_PROFILE, values=MIXED.fresh_values()),
        "SetSupportedVersions": lambda: policy.SetSupportedVersions(
            **_PRODUCT, versions=[seeds.OLDEST, seeds.OLDER, f"1.2.{next(patches)}"]
        ),
    }


def _one_of_each(known: Known) -> Iterator[Query[Any]]:
    of_an_instance: list[Callable[..., Query[Any]]] = [
        *(policy.GetInstance, policy.GetUpgradeGraph, policy.GetCalendar, policy.ListFreezes),
        *(config.GetOwnValues, config.GetConfigForm, config.PreviewConfig, config.GetConfig),
        *(config.ListVersions, config.ListConfigHistory, config.ExplainConfig),
        *(stage.GetHealth, stage.GetStage, stage.GetStageVersion, stage.ListStageVersions),
        *(stage.ListMigrations, routing.CheckConsoleVersion),
    ]
    of_the_product: list[Callable[..., Query[Any]]] = [
        *(policy.GetSupportedVersions, policy.GetRollouts, policy.ListTrials, policy.ListWithdrawals),
        *(config.GetEditablePaths, config.ListProfiles, config.ListReleases),
        *(stage.ListHealthChecks, routing.GetRouting, dashboard.ListProtections),
    ]
    of_the_profile: list[Callable[..., Query[Any]]] = [
        *(config.GetProfile, config.ListProfileHistory, config.DiffProfile, config.PreviewProfile),
        *(policy.GetProfileRollout, policy.PreviewProfileRollout),
    ]
    lists: list[Callable[..., Query[Any]]] = [
        *(policy.ListProducts, stage.ListSites, stage.ListComparisons),
        *(notifier.ListNotices, notifier.ListDestinations, notifier.ListDeliveries),
        *(dashboard.ListApprovals, dashboard.ListSessions, dashboard.ListTokens),
    ]
    yield from (kind(instance=PROD) for kind in of_an_instance)
    yield from (kind(**_PRODUCT) for kind in of_the_product)
    yield from (kind(**_PROFILE) for kind in of_the_profile)
    yield from (kind(**_PAGE) for kind in lists)
    hold = policy.PlannedCommand.of(policy.UpdateInstance(instance=PROD, hold=True))
    first, second = (config.RevisionRef(sequence=0, config_sequence=number) for number in (0, 1))
    yield from (
        policy.CheckCommands(**_PRODUCT, commands=[hold]),
        policy.PreviewWindow(window="Sun 02:00-04:00"),
        policy.GetTrial(**_TRIAL),
        policy.PreviewPromotion(**_TRIAL),
        policy.ListAffectedInstances(**_PRODUCT, **_PAGE, version=seeds.LATEST),
        config.GetChartValues(instance=LONER),
        config.GetValueChanges(position=known.save_position),
        config.DiffConfig(instance=PROD, from_=first, to=second),
        config.GetRelease(**_PRODUCT, version=seeds.LATEST),
        config.FindCommonValues(**_PRODUCT, selector=f"customer={CUSTOMER}"),
        stage.PreviewRollbacks(instances=[DEV, FAILED]),
        stage.GetSite(site=seeds.SITE),
        routing.ExplainRoute(**_PRODUCT, url=f"https://admin.example.com/?version={seeds.OLDER}"),
        notifier.GetSending(),
        notifier.GetDelivery(number=1),
        dashboard.GetAgentDefaults(),
        dashboard.GetApproval(approval_id=known.approval_id),
    )


def _selections() -> Iterator[tuple[str, Query[Any]]]:
    """A rare value is one that a single instance or customer has in either fleet."""
    in_europe = [FleetPart(products=[PRODUCT], selector="region=eu")]
    filters: dict[str, dict[str, Any]] = {
        "": {},
        "of a product": _PRODUCT,
        "by version": _PRODUCT | {"version": seeds.OLDEST},
        "by line": {"version": "1.1"},
        "by a rare version": {"version": seeds.RARE},
        "by status": _PRODUCT | {"status": ["failed", "upgrading"]},
        "by health": _PRODUCT | {"health": "unhealthy"},
        "by drift, which none has": _PRODUCT | {"drifted": True},
        "by attention": _PRODUCT | {"attention": True},
        "by a problem": {"attention_code": "unhealthy"},
        "by label": _PRODUCT | {"selector": "tier=prod"},
        "by a label's absence": _PRODUCT | {"selector": "tier!=prod"},
        "by a rare label": _PRODUCT | {"selector": f"customer={CUSTOMER}"},
        "by rare values": _PRODUCT | {"selector": "region in (antarctica,arctic)"},
        "by two labels": _PRODUCT | {"selector": "tier=prod,region=eu"},
        "by two labels, one rare": _PRODUCT | {"selector": f"tier=prod,customer={CUSTOMER}"},
        "by label and a rare version": {"selector": "tier=prod", "version": seeds.RARE},
        "by deadline": {"forced_before": datetime.now(UTC) + timedelta(days=30)},
        "by a name's beginning": {"starts_with": CUSTOMER},
        "by a part of a name": {"search": "nit"},
        "by cluster": {"cluster": "directory", "within": in_europe, "count_up_to": 1},
        "by namespace": {"cluster": site_target(seeds.SITE), "namespace": seeds.REMOTE},
        "narrowed": {"within": in_europe},
        "narrowed, by attention": {"within": in_europe, "attention": True},
        "narrowed by two grants": {"within": [*in_europe, FleetPart(selector="tier=dev")]},
        "narrowed to a customer": {"within": [FleetPart(selector=f"customer={CUSTOMER}")]},
    }
    for label, selection in filters.items():
        yield label, policy.ListInstances(**selection, **_PAGE)
    yield "from a cursor", policy.ListInstances(**_PRODUCT, **_PAGE, cursor=CUSTOMER[:-1])
    for label in ("", "by attention", "by label", "by two labels", "narrowed", "narrowed by two grants"):
        yield label, policy.CountInstances(**filters[label])
    for label in ("", "by label", "narrowed"):
        yield label, policy.CountHealth(**filters[label])
    for label in ("", "narrowed"):
        yield label, policy.CountAttention(**filters[label])


def _dry_runs() -> Iterator[tuple[str, Query[Any]]]:
    for label, waves in {
        "by labels": ["tier=dev", "tier=prod,region=eu"],
        "by a rare label": [f"customer={CUSTOMER}"],
        "by a share": ["tier=dev", "10%"],
    }.items():
        yield label, policy.PreviewProfileRollout(**_PRODUCT, profile=seeds.UNDEPLOYED, waves=waves)


def _narrowed_lists() -> Iterator[tuple[str, Query[Any]]]:
    standings: dict[str, dict[str, Any]] = {
        "": {},
        "by wave": {"wave": 1},
        "by state": {"states": ["failed"]},
    }
    for label, wanted in standings.items():
        yield label, policy.ListTrialInstances(**_TRIAL, **_PAGE, **wanted)
        yield label, policy.ListProfileRolloutInstances(**_PROFILE, **_PAGE, **wanted)
    for kind in (notifier.ListNotices, notifier.ListDestinations, notifier.ListDeliveries):
        yield "of a product", kind(**_PRODUCT, **_PAGE)
        yield "of an instance", kind(instance=FAILED, **_PAGE)
    yield from {
        "of a product": policy.ListFreezes(**_PRODUCT),
        "that are silent": stage.ListSites(state="silent"),
        "by a kind that none has": notifier.ListNotices(**_PRODUCT, kind="upgrade-missed"),
        "of an instance, by kind": notifier.ListNotices(instance=FAILED, kind="upgrade-failed"),
        "that fail": notifier.ListDestinations(failing=True),
        "that were abandoned": notifier.ListDeliveries(**_PRODUCT, state="abandoned"),
        "that are open": dashboard.ListApprovals(**_PRODUCT, open_only=True),
        "of one issuer": dashboard.ListTokens(issued_by_person="narrowed"),
    }.items()
