"""Versions are kept as text, and compared as SemVer: `+build` plays no part in their order."""

from functools import lru_cache
from typing import NamedTuple

import semver

from fleetline.contracts.policy import Kind


class Line(NamedTuple):
    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"


@lru_cache(maxsize=4096)
def rank(version: str) -> semver.Version:
    return semver.Version.parse(version)


@lru_cache(maxsize=4096)
def line_of(version: str) -> Line:
    return Line(rank(version).major, rank(version).minor)


def kind_of(source: str, target: str) -> Kind:
    if line_of(source) == line_of(target):
        return "patch"
    return "minor" if rank(source).major == rank(target).major else "major"
