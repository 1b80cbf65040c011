"""The requests that only plain charts have: their values as YAML, and the paths that customers may edit."""

from fleetline.contracts.config import (
    ChartValues,
    EditablePaths,
    EditablePathsChanged,
    GetChartValues,
    GetEditablePaths,
    SetEditablePaths,
)
from fleetline.contracts.errors import Invalid
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_config.domain.trees.assignments import checked_path
from fleetline_config.domain.trees.paths import name_of, path_of, up_to_list
from fleetline_config.handlers.steps import lookup
from fleetline_config.handlers.steps.offload import evaluate
from fleetline_config.handlers.steps.saving import to_be_edited
from fleetline_config.render.chart_config.views import show_values
from fleetline_config.store import editable_paths

handlers = Handlers()


@handlers.query
def get_chart_values(view: View, query: GetChartValues) -> ChartValues:
    instance = lookup.instance_named(view, query.instance)
    release, stack, app = to_be_edited(view, instance, query)
    editable = editable_paths.of_product(view, instance.product)
    shown = evaluate(view, show_values, instance, release, stack, query, list(map(path_of, editable)))
    return ChartValues(
        version=release.version,
        sequence=app.sequence if app else None,
        config_sequence=app.config_sequence if app else None,
        editable_paths=editable,
        **shown._asdict(),
    )


@handlers.query
def get_editable_paths(view: View, query: GetEditablePaths) -> EditablePaths:
    return EditablePaths(product=query.product, paths=editable_paths.of_product(view, query.product))


@handlers.command
def set_editable_paths(tx: Transaction, command: SetEditablePaths) -> EditablePaths:
    tx.try_to_catch_up("policy")
    paths = set(map(checked_path, command.paths))
    if item := next((path for path in paths if path != up_to_list(path)), None):
        raise Invalid(f"paths: a list is edited as a whole, so give {name_of(up_to_list(item))}")
    names = sorted(map(name_of, paths))
    if names != (before := editable_paths.of_product(tx, command.product)):
        editable_paths.replace(tx, command.product, names)
        tx.emit(EditablePathsChanged(product=command.product, paths=names).replacing(paths=before))
    return EditablePaths(product=command.product, paths=names)
