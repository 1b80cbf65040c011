"""policy's queries."""

import logging
from functools import cache, partial
from itertools import islice

from fleetline.contracts.messages import Page
from fleetline.contracts.policy import (
    AttentionCount,
    AttentionCounts,
    CheckCommands,
    CountAttention,
    CountInstances,
    GetInstance,
    GetSupportedVersions,
    Instance,
    InstanceCounts,
    InstancePage,
    ListInstances,
    ListProducts,
    PreviewWindow,
    Product,
    Selection,
    SupportedVersions,
    Verdicts,
    WindowPreview,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.columns import page_of
from fleetline.runtime.store.database import is_transient
from fleetline.runtime.store.transaction import View
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.dry_run import DryRun
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.domain.replies import describe, describe_unplanned
from fleetline_policy.domain.scheduling.constraints.window_parser import read_window
from fleetline_policy.domain.scheduling.plans import FleetContext
from fleetline_policy.handlers.fleet import sites
from fleetline_policy.store import instances, products, restores
from fleetline_policy.store.selecting import problems, selections
from fleetline_policy.store.tables import ANY_CODE

log = logging.getLogger(__name__)

handlers = Handlers()


@handlers.query
def list_products(view: View, query: ListProducts) -> Page[Product]:
    after = query.cursor or ""
    names = sorted(name for name in products.names(view.db) if name > after and query.has_product(name))
    found = products.named(view.db, names[: query.limit + 1])
    items = [Product(**dict(product.configured())) for product in found]
    return page_of(items, query.limit, lambda item: item.product)


@handlers.query
def get_supported_versions(view: View, query: GetSupportedVersions) -> SupportedVersions:
    return SupportedVersions(product=query.product, versions=products.get(view.db, query.product).listed())


@handlers.query
def get_instance(view: View, query: GetInstance) -> Instance:
    instance = instances.get(view.db, query.instance)
    return show(view, instance, products.get(view.db, instance.product))


@handlers.query
def list_instances(view: View, query: ListInstances) -> InstancePage:
    product_of = cache(partial(products.get, view.db))
    if query.product:
        product_of(query.product)
    found, total = selections.page_and_total(view.db, query)
    awaits_comparison = restores.awaits_comparison(view)
    names = list(found)[: query.limit]
    items = [
        _show_in_list(view, instance, product_of(instance.product), awaits_comparison)
        for name in names
        if (instance := found[name])
    ]
    page = page_of(items, query.limit, lambda item: item.instance)
    cursor = page.next_cursor or (names[-1] if len(found) > query.limit else None)
    return InstancePage(
        items=page.items,
        next_cursor=cursor,
        total=total,
        unreadable=[name for name in names if not found[name] and name <= (cursor or name)],
    )


@handlers.query
def count_instances(view: View, query: CountInstances) -> InstanceCounts:
    return InstanceCounts(items=selections.grouped(view.db, query))


@handlers.query
def count_attention(view: View, query: CountAttention) -> AttentionCounts:
    names = [products.get(view.db, query.product).name] if query.product else products.names(view.db)
    found = selections.by_code(view.db, Selection(product=query.product, within=query.within))
    return AttentionCounts(
        items=[AttentionCount(product=p, code=code, count=n) for p, code, n in found if code != ANY_CODE],
        instances=dict.fromkeys(filter(query.has_product, names), 0)
        | {product: count for product, code, count in found if code == ANY_CODE},
    )


@handlers.query
def preview_window(view: View, query: PreviewWindow) -> WindowPreview:
    window = read_window(query.window)
    openings = islice(window.openings(query.after or view.now), query.count)
    return WindowPreview(window=str(window), openings=list(openings))


@handlers.query
def check_commands(view: View, query: CheckCommands) -> Verdicts:
    product, _ = products.get_or_new(view.db, query.product)
    find = cache(partial(instances.find, view.db))
    find_holder = partial(instances.at_helm_address, view.db)
    dry_run = DryRun(product, find, find_holder, partial(sites.check_exists, view), view.now)
    verdicts = list(map(dry_run.check, query.commands))
    return Verdicts(items=verdicts, versions=dry_run.product.listed())


def show(view: View, instance: InstanceState, product: ProductState) -> Instance:
    return _describe(view, instance, product, restores.awaits_comparison(view))


def _describe(
    view: View, instance: InstanceState, product: ProductState, awaits_comparison: bool
) -> Instance:
    leaders = instances.histories(view.db, instance.follows)
    context = FleetContext(leaders, awaits_comparison=awaits_comparison)
    return describe(instance, product, context, view.now, problems.by_source(view.db, instance.name))


def _show_in_list(
    view: View, instance: InstanceState, product: ProductState, awaits_comparison: bool
) -> Instance:
    try:
        return _describe(view, instance, product, awaits_comparison)
    except Exception as error:
        if is_transient(error):
            raise
        log.exception("%s could not be described", instance.name)
        return describe_unplanned(instance, problems.by_source(view.db, instance.name))
