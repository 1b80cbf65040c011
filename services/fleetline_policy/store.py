"""Reading and writing policy's tables. No statement here costs more as the fleet grows."""

from collections.abc import Sequence

from sqlalchemy import Connection, and_, bindparam, func, select

from fleetline.contracts.errors import NotFound
from fleetline.contracts.policy import InstanceCount
from fleetline.runtime.columns import upsert
from fleetline_policy.instances import InstanceState
from fleetline_policy.products import ProductState
from fleetline_policy.tables import NO_VERSION, counts, instances, products

_PRODUCT = select(products.c.state, products.c.declared).where(products.c.name == bindparam("name"))
_PRODUCTS = (
    select(products.c.state)
    .where(products.c.declared, products.c.name > bindparam("after"))
    .order_by(products.c.name)
    .limit(bindparam("limit"))
)

_INSTANCE = select(instances.c.state).where(instances.c.name == bindparam("name"))
_DELETE_INSTANCE = instances.delete().where(instances.c.name == bindparam("name"))
_INSTANCES = (
    select(instances.c.state)
    .where(instances.c.product == bindparam("product"), instances.c.name > bindparam("after"))
    .order_by(instances.c.name)
    .limit(bindparam("limit"))
)
_INSTANCES_ON_VERSION = _INSTANCES.where(instances.c.version == bindparam("version"))

_COUNTS = select(counts).order_by(*counts.primary_key)
_TOTAL = select(func.sum(counts.c.instances)).where(counts.c.product == bindparam("product"))
_TOTAL_ON_VERSION = _TOTAL.where(counts.c.version == bindparam("version"))
_GROUP = and_(*(column == bindparam(f"of_{column.name}") for column in counts.primary_key))
_ADD_TO_COUNT = (
    counts.update()
    .where(_GROUP)
    .values(instances=counts.c.instances + bindparam("by"))
    .returning(counts.c.instances)
)
_DELETE_COUNT = counts.delete().where(_GROUP)
_INSERT_COUNT = counts.insert()


def product_or_new(db: Connection, name: str) -> tuple[ProductState, bool]:
    """A product, and whether it has been declared."""
    row = db.execute(_PRODUCT, {"name": name}).first()
    return (row.state, row.declared) if row else (ProductState(name), False)


def product(db: Connection, name: str) -> ProductState:
    found, declared = product_or_new(db, name)
    if not declared:
        raise NotFound(f"no product is named {name}: SetSupportedVersions or ConfigureProduct creates one")
    return found


def products_after(db: Connection, after: str, limit: int) -> Sequence[ProductState]:
    return db.scalars(_PRODUCTS, {"after": after, "limit": limit}).all()


def save_product(db: Connection, product: ProductState, *, declared: bool = True) -> None:
    upsert(db, products, name=product.name, declared=declared, state=product)


def find_instance(db: Connection, name: str) -> InstanceState | None:
    found: InstanceState | None = db.scalar(_INSTANCE, {"name": name})
    return found


def instance(db: Connection, name: str) -> InstanceState:
    if found := find_instance(db, name):
        return found
    raise NotFound(f"no instance is named {name}")


def instances_after(
    db: Connection, product: str, after: str, limit: int, version: str | None = None
) -> Sequence[InstanceState]:
    page = _INSTANCES_ON_VERSION if version else _INSTANCES
    return db.scalars(page, {"product": product, "version": version, "after": after, "limit": limit}).all()


def save_instance(db: Connection, before: InstanceState | None, after: InstanceState) -> None:
    upsert(
        db,
        instances,
        name=after.name,
        product=after.product,
        version=after.version or NO_VERSION,
        state=after,
    )
    if before is None or _group(before) != _group(after):
        _count(db, after, +1)
        if before:
            _count(db, before, -1)


def delete_instance(db: Connection, instance: InstanceState) -> None:
    db.execute(_DELETE_INSTANCE, {"name": instance.name})
    _count(db, instance, -1)


def total(db: Connection, product: str, version: str | None) -> int:
    return db.scalar(_TOTAL_ON_VERSION if version else _TOTAL, {"product": product, "version": version}) or 0


def instance_counts(db: Connection, product: str | None) -> list[InstanceCount]:
    rows = db.execute(_COUNTS.where(counts.c.product == product) if product else _COUNTS)
    return [
        InstanceCount(
            product=row.product, version=row.version or None, status=row.status, count=row.instances
        )
        for row in rows
    ]


def _group(instance: InstanceState) -> dict[str, str]:
    assert instance.standing, "an instance is reviewed before it is saved"
    version = instance.version or NO_VERSION
    return {"product": instance.product, "version": version, "status": instance.standing.status}


def _count(db: Connection, instance: InstanceState, by: int) -> None:
    group = _group(instance)
    key = {f"of_{name}": value for name, value in group.items()}
    count = db.scalar(_ADD_TO_COUNT, {**key, "by": by})
    if count is None:
        db.execute(_INSERT_COUNT, {**group, "instances": by})
    elif count == 0:
        db.execute(_DELETE_COUNT, key)
