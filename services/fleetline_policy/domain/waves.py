"""Waves: who is in which, and when the next one opens.

This knows nothing of what is rolled out. Its owner says how each instance stands (`Standing`), and counts
those by wave (`Tally`). Waves are numbered from 1.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import blake2b
from math import ceil
from typing import NamedTuple

from fleetline.contracts.fields import add_duration
from fleetline.contracts.policy import WaveProgress, parts_of
from fleetline.contracts.selectors import selects

SOAKING = ("healthy", "unobserved")
BLOCKING = {
    "unhealthy": "not healthy",
    "unknown": "of unknown health",
    "upgrading": "under way",
    "waiting": "still to start",
    "failed": "failed",
    "rolling-back": "going back",
    "rolled-back": "rolled back",
    "not-rolled-back": "not rolled back",
}
"""The states in which an instance keeps its wave from soaking, and the words for them.

A wave outlives a failure only if that was at a single site.
"""


@dataclass(frozen=True)
class WaveState:
    text: str
    highest_lot: str | None = None
    """For a share: it takes the selected instances whose `lot_of` is at most this. None takes them all."""
    opened_at: datetime | None = None
    passed_at: datetime | None = None

    def takes(self, name: str, labels: Mapping[str, str]) -> bool:
        is_drawn = self.highest_lot is None or lot_of(name) <= self.highest_lot
        return is_drawn and selects(parts_of(self.text).selector, labels)


class Standing(NamedTuple):
    """The fields of a `WaveMember`."""

    wave: int
    state: str
    reason: str | None = None
    since: datetime | None = None


@dataclass(frozen=True)
class Tally:
    instances: Mapping[str, int] = field(default_factory=dict)
    """By state."""
    latest: datetime | None = None
    """The latest `since` of an instance that is soaking."""


Tallies = Mapping[int, Tally]


class Verdict(NamedTuple):
    reason: str
    soaks_from: datetime | None = None
    passes_at: datetime | None = None


@dataclass(frozen=True)
class Waves:
    each: tuple[WaveState, ...]
    soak: str

    @property
    def current(self) -> int:
        """The last wave that has opened."""
        return sum(wave.opened_at is not None for wave in self.each)

    @property
    def is_at_last(self) -> bool:
        return self.current == len(self.each)

    @property
    def have_passed(self) -> bool:
        return self.each[-1].passed_at is not None

    def number_of(self, name: str, labels: Mapping[str, str]) -> int | None:
        """The first wave that takes the instance."""
        return next((n for n, wave in enumerate(self.each, 1) if wave.takes(name, labels)), None)

    @property
    def have_shares(self) -> bool:
        return any(wave.highest_lot is not None for wave in self.each)

    def divide(self, labels: Mapping[str, str], size: int, names: Sequence[str]) -> dict[int, int]:
        """How many each wave takes of `size` instances with the same labels. Only shares need `names`."""
        lots, sizes = sorted(map(lot_of, names)), dict[int, int]()
        for number, wave in enumerate(self.each, 1):
            drawn = size if wave.highest_lot is None else bisect_right(lots, wave.highest_lot)
            if (left := drawn - sum(sizes.values())) > 0 and selects(parts_of(wave.text).selector, labels):
                sizes[number] = left
        return sizes

    def with_next_open(self, now: datetime) -> "Waves":
        return self._with(self.current, replace(self.each[self.current], opened_at=now))

    def with_current_passed(self, now: datetime) -> "Waves":
        return self._with(self.current - 1, replace(self.each[self.current - 1], passed_at=now))

    def _with(self, index: int, wave: WaveState) -> "Waves":
        return replace(self, each=(*self.each[:index], wave, *self.each[index + 1 :]))


def lot_of(name: str) -> str:
    """An instance's fixed place in the order from which shares are taken."""
    return blake2b(name.encode(), digest_size=8).hexdigest()


def begin(
    texts: Sequence[str], soak: str, selected: Callable[[str | None], Collection[str]], now: datetime
) -> Waves:
    """Fix the shares, and open the first wave. `selected` gives the names that a selector matches.

    A share includes what earlier waves have taken, so `10%`, `50%`, `100%` is the whole fleet. It is rounded
    up, and adds at least one instance while any is left.
    """
    waves, parts = [], [parts_of(text) for text in texts]
    taken: set[str] = set()
    for index, (selector, share) in enumerate(parts):
        highest = None
        if any(each.share and each.share < 100 for each in parts[index:]):
            names = selected(selector)
            left = sorted(set(names) - taken, key=lot_of)
            if share and share < 100:
                left = left[: max(ceil(len(names) * share / 100) - (len(names) - len(left)), 1)]
                highest = lot_of(left[-1]) if left else ""
            taken.update(left)
        waves.append(WaveState(texts[index], highest))
    return Waves(tuple(waves), soak).with_next_open(now)


def judge(waves: Waves, tallies: Tallies) -> Verdict:
    """When the current wave passes if nothing changes, or why it has no such time."""
    number = waves.current
    for earlier, wave in enumerate(waves.each[: number - 1], 1):
        if wave.passed_at and tallies.get(earlier, Tally()).instances.get("unhealthy"):
            return Verdict(f"wave {earlier} had passed, but is no longer healthy")
    tally = tallies.get(number, Tally())
    counts = tally.instances
    if blocking := [f"{counts[state]:,} {words}" for state, words in BLOCKING.items() if counts.get(state)]:
        return Verdict(f"wave {number} waits for its instances: {', '.join(blocking)}")
    if tally.latest is None:
        cause = "all of its instances are skipped" if counts else "it selects no instance"
        return Verdict(f"wave {number} must be advanced by hand, because {cause}")
    since = max(tally.latest, waves.each[number - 1].opened_at or tally.latest)
    return Verdict(f"wave {number} is soaking", since, add_duration(since, waves.soak))


def describe(waves: Waves, tallies: Tallies, verdict: Verdict | None) -> list[WaveProgress]:
    """`verdict` is None once the waves no longer move."""
    described = []
    for number, wave in enumerate(waves.each, 1):
        live = verdict if number == waves.current else None
        described.append(
            WaveProgress(
                number=number,
                wave=wave.text,
                state="soaking" if live and live.passes_at else _state(waves, number),
                reason=live.reason if live else None,
                opened_at=wave.opened_at,
                soaks_from=live.soaks_from if live else None,
                passes_at=live.passes_at if live else wave.passed_at,
                instances=dict(tallies.get(number, Tally()).instances),
            )
        )
    return described


def _state(waves: Waves, number: int) -> str:
    if waves.each[number - 1].passed_at:
        return "passed"
    if number == waves.current:
        return "open"
    return "waived" if number < waves.current else "closed"
