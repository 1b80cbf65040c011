"""The dry run of a change. It runs the command's own handler and undoes it, so the two cannot differ."""

from fleetline.contracts.config import (
    ChangePreview,
    DiffConfig,
    PrepareVersion,
    PreviewChange,
    Revision,
    RevisionRef,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.profiles import pins_of
from fleetline_config.handlers import commands
from fleetline_config.handlers.queries import diff_config
from fleetline_config.handlers.steps import lookup

handlers = Handlers()


@handlers.command
def preview_change(tx: Transaction, command: PreviewChange) -> ChangePreview:
    change = command.change
    instance = lookup.instance_named(tx, change.instance, to_change=True)
    app = None if isinstance(change, PrepareVersion) else lookup.chosen(tx, instance, change)
    chosen = app and RevisionRef(sequence=app.sequence, config_sequence=app.current)
    with tx.batch.savepoint(keep=False):
        revision = commands.handlers.commands[type(change)](tx, change)
        assert isinstance(revision, Revision)
        before = chosen if chosen and not revision.deploying else _running(instance)
        after = RevisionRef(sequence=revision.sequence, config_sequence=revision.config_sequence)
        result = lookup.revision(tx, instance, revision.sequence, revision.config_sequence)
        return ChangePreview(
            revision=revision,
            chosen=chosen,
            desired_sequence=instance.desired_sequence,
            before=before,
            profiles=pins_of(result.layers),
            applies_by_itself=instance.takes_saved_values_of(revision.version),
            diff=diff_config(tx, DiffConfig(instance=instance.name, from_=before, to=after)),
        )


def _running(instance: Instance) -> RevisionRef:
    """Until something runs, a deployment is compared with the release's defaults."""
    if pin := instance.running:
        return RevisionRef(sequence=pin.sequence, config_sequence=pin.config_sequence)
    return RevisionRef(sequence=instance.first, config_sequence=0)
