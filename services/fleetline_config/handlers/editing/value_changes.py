"""The values before and after a save, for the audit trail. Events hold only their names."""

from fleetline.contracts.cloudevents import CloudEvent
from fleetline.contracts.config import (
    ConfigRestored,
    ConfigSaved,
    GetValueChanges,
    ProfileSaved,
    ValueChanges,
)
from fleetline.contracts.errors import NotFound
from fleetline.runtime.events import log
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import View
from fleetline_config.domain.history import AppVersion
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.releases import ReleaseRef
from fleetline_config.domain.values import Values, changed_names
from fleetline_config.handlers.profiles.lookup import newest_release
from fleetline_config.handlers.steps.lookup import release_of
from fleetline_config.handlers.steps.offload import with_release
from fleetline_config.store import history, instances, profiles
from fleetline_config.workers import profile_tasks

handlers = Handlers()

Sides = tuple[ReleaseRef, Values, Values]


@handlers.query
def get_value_changes(view: View, query: GetValueChanges) -> ValueChanges:
    match [
        CloudEvent.model_validate_json(each.body) for each in log.records_after(view, query.position - 1, 1)
    ]:
        case [event] if event.is_a(ProfileSaved):
            sides = _of_profile(view, event)
        case [event] if event.is_a(ConfigSaved) or event.is_a(ConfigRestored):
            sides = _of_instance(view, event)
        case _:
            raise NotFound(f"the event at position {query.position} of config's log changed no values")
    return with_release(view, profile_tasks.changes, *sides) if sides else ValueChanges(kept=False)


def _of_profile(view: View, event: CloudEvent) -> Sides | None:
    saved = event.read(ProfileSaved)
    found = profiles.find(view, saved.product, saved.profile, saved.revision)
    if found is None or found.time != event.time:  # Its product was deleted, and perhaps made again.
        return None
    before, after = (
        profiles.layer(view, saved.product, saved.profile, number, applies=number > 0).values
        for number in (saved.revision - 1, saved.revision)
    )
    return newest_release(view, saved.product, found), before, after


def _of_instance(view: View, event: CloudEvent) -> Sides | None:
    if (instance := instances.even_if_removed(view, event.data["uid"])) is None:
        return None
    after = history.get(view, instance, event.data["sequence"], event.data["config_sequence"])
    before = _replaced(view, instance, after, event)
    return (release_of(instance, after), before.values, after.values) if before else None


def _replaced(view: View, instance: Instance, after: AppVersion, event: CloudEvent) -> AppVersion | None:
    if event.is_a(ConfigRestored):
        number = event.read(ConfigRestored).before.get("config_sequence")
        return None if number is None else history.find(view, instance, after.sequence, number)
    [entry] = history.entries_after(view, after, None, after.config_sequence - 1, 1)
    if entry.parent:
        return history.find(view, instance, entry.parent.sequence, entry.parent.config_sequence)
    # An earlier release recorded no parent. The likely one is taken only if it differs as the event says.
    place = (
        (after.sequence, after.config_sequence - 1) if after.config_sequence else (after.sequence - 1, None)
    )
    likely = history.find(view, instance, *place)
    return likely if likely and changed_names(likely.values, after.values) == entry.changed else None
