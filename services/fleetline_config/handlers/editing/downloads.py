"""An app version as an archive. It is handled as a query, so that no reply with a secret is stored."""

from fleetline.contracts.config import MAX_ARCHIVE_BYTES, Archive, DownloadVersion
from fleetline.contracts.errors import TooLarge
from fleetline.runtime.service import Handlers, Revealing
from fleetline.runtime.store.transaction import View
from fleetline_config.archive.layout import revision_in
from fleetline_config.domain.history import AppVersion
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.values import Values, characters_in
from fleetline_config.handlers.steps import lookup
from fleetline_config.handlers.steps.offload import keyring_for_worker, with_release
from fleetline_config.handlers.steps.revealing import reading_of
from fleetline_config.store import history, instances, releases
from fleetline_config.workers import tasks

handlers = Handlers()

PART_CHARACTERS = 4_000_000
_OVERHEAD = 50
"""About what a file of the history takes for a value, besides its text."""


@handlers.query
def download_version(view: View, command: DownloadVersion) -> Archive | Revealing:
    instance = lookup.instance_named(view, command.instance)
    app = lookup.chosen(view, instance, command)
    revisions, next_revision = _history(view, instance, app, command)
    is_first_part = not command.history_from
    files = with_release(
        view,
        tasks.download,
        lookup.release_of(instance, app),
        releases.contents(view, instance.product, app.version) if is_first_part else {},
        app,
        revisions | {app.current: app.values},
        instances.context(view, instance, app.sequence, app.layers),
        command.for_kots,
        None if command.decrypt else keyring_for_worker(view),
        bulk=True,
    )
    wanted = {*revisions, None} if is_first_part else {*revisions}
    files = {path: content for path, content in files.items() if revision_in(path) in wanted}
    archive = Archive(sequence=app.sequence, files=files, next_revision=next_revision)
    if command.decrypt or command.for_kots:
        return Revealing(archive, reading_of(view, instance, app, revisions.values()))
    return archive


def _history(
    view: View, instance: Instance, app: AppVersion, command: DownloadVersion
) -> tuple[dict[int, Values], int | None]:
    """The revisions that fit in this reply, and the number of the first one that does not."""
    revisions: dict[int, Values] = {}
    if command.for_kots or not command.history:
        return revisions, None
    room = MAX_ARCHIVE_BYTES if command.history_from is None else PART_CHARACTERS
    for number in range(command.history_from or 0, app.highest + 1):
        if room <= 0 and command.history_from is None:
            raise TooLarge("this history is too long for one reply: give history_from, or history=false")
        if room <= 0:
            return revisions, number
        values = revisions[number] = history.get(view, instance, app.sequence, number).values
        room -= characters_in(values) + _OVERHEAD * (len(values) + 1)
    return revisions, None
