"""What a run reports: a line for each figure, with its ratio and whether that meets the target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import isnan, nan

from tools.bench.load import Load


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    ratio: float = nan
    """Not a number where there is nothing to compare with."""
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        return f"{self.work:<46}{self.measured:<64}{self._verdict()}".rstrip()

    def _verdict(self) -> str:
        if isnan(self.ratio):
            return ""
        if self.at_least is not None:
            target = f"at least {self.at_least:g}: {'met' if self.ratio >= self.at_least else 'MISSED'}"
        elif self.at_most is not None:
            target = f"at most {self.at_most:g}: {'met' if self.ratio <= self.at_most else 'MISSED'}"
        else:
            target = ""
        return f"{self.ratio:>7.3f}  {target}"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.2f} ms"


def described(load: Load) -> str:
    return f"{load.rate:,.0f} a second, median {ms(load.median)}, {ms(load.cpu)} of CPU each"


def middle_of(
    work: str, rounds: list[tuple[Load, Load]], by: Callable[[Load], float], **target: float | None
) -> Iterator[Figure]:
    """The pair of rounds with the median ratio, and how far the others lie from it."""
    ranked = sorted(rounds, key=lambda pair: by(pair[0]) / by(pair[1]))
    ratios = [by(ours) / by(theirs) for ours, theirs in ranked]
    (ours, theirs), ratio = ranked[len(ranked) // 2], ratios[len(ranked) // 2]
    yield Figure(work, described(ours), ratio, **target)
    if not isnan(ratio):
        yield Figure(f"  the peer (ratios from {ratios[0]:.2f} to {ratios[-1]:.2f})", described(theirs))


def compared(work: str, seconds: float, baseline: float, *, at_most: float) -> Figure:
    return Figure(work, f"{ms(seconds)} against {ms(baseline)}", seconds / baseline, at_most=at_most)
