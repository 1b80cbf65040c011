"""policy's queries."""

from itertools import islice

from fleetline.contracts.messages import Page
from fleetline.contracts.policy import (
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
    SupportedVersions,
    WindowPreview,
)
from fleetline.runtime.columns import page_of
from fleetline.runtime.service import Handlers
from fleetline.runtime.transaction import View
from fleetline_policy import store
from fleetline_policy.replies import describe, how_many_fit
from fleetline_policy.window_text import read_window

handlers = Handlers()


@handlers.query
def list_products(view: View, query: ListProducts) -> Page[Product]:
    found = store.products_after(view.db, query.cursor or "", query.limit + 1)
    items = [Product(**dict(product.configured())) for product in found]
    return page_of(items, query.limit, lambda item: item.product)


@handlers.query
def get_supported_versions(view: View, query: GetSupportedVersions) -> SupportedVersions:
    return SupportedVersions(product=query.product, versions=store.product(view.db, query.product).listed())


@handlers.query
def get_instance(view: View, query: GetInstance) -> Instance:
    instance = store.instance(view.db, query.instance)
    return describe(instance, store.product(view.db, instance.product), view.now)


@handlers.query
def list_instances(view: View, query: ListInstances) -> InstancePage:
    product = store.product(view.db, query.product)
    found = store.instances_after(view.db, product.name, query.cursor or "", query.limit + 1, query.version)
    items = [describe(instance, product, view.now) for instance in found]
    page = page_of(items, min(query.limit, how_many_fit(items)), lambda item: item.instance)
    return InstancePage(**dict(page), total=store.total(view.db, product.name, query.version))


@handlers.query
def count_instances(view: View, query: CountInstances) -> InstanceCounts:
    return InstanceCounts(items=store.instance_counts(view.db, query.product))


@handlers.query
def preview_window(view: View, query: PreviewWindow) -> WindowPreview:
    window = read_window(query.window)
    openings = islice(window.openings(query.after or view.now), query.count)
    return WindowPreview(window=str(window), openings=list(openings))
