"""Keeping each instance's `attention` up to date, and announcing when it changes."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic import ValidationError

from fleetline.contracts.common import ParkedEvent
from fleetline.contracts.policy import AttentionChanged
from fleetline.contracts.problems import Problem
from fleetline.runtime.store.transaction import Transaction
from fleetline_policy.domain import attention
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.store import instances
from fleetline_policy.store.selecting import problems


def report(tx: Transaction, instance: InstanceState, source: str, found: Iterable[Problem]) -> None:
    """Replace all that `source` has reported about the instance. With nothing `found`, that is cleared."""
    sources, found = problems.by_source(tx.db, instance.name), tuple(found)
    if sources.get(source, ()) == found:
        return
    problems.save(tx.db, instance.name, source, found)
    listed = attention.merged(sources | {source: found})
    if listed != attention.merged(sources):
        problems.index(tx.db, instance, [problem.code for problem in listed])
        about = {"product": instance.product, "instance": instance.name, "uid": instance.uid}
        tx.emit(AttentionChanged(**about, attention=listed))


def note_parked(tx: Transaction, service: str, parked: list[ParkedEvent]) -> None:
    """Report the first event or timer that is parked for each instance in one service."""
    source = f"parked in {service}"
    found: dict[str, list[Problem]] = {name: [] for name in problems.instances_of(tx.db, source)}
    found |= {each.instance: [attention.parked_in(service, each)] for each in parked[::-1] if each.instance}
    for name, its_problems in found.items():
        with suppress(ValidationError):  # An unreadable instance must not hide the others' problems.
            if instance := instances.find(tx.db, name):
                report(tx, instance, source, its_problems)
