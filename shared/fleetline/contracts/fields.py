"""Field types that messages share. Each checks a value and gives it its one canonical form."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated

import isodate
import semver
from pydantic import AfterValidator, AwareDatetime, Field

MAX_NOTES_LENGTH = 10_000

_DNS_LABEL = re.compile(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")
_LINE = re.compile(r"[vV]?([0-9]+\.[0-9]+)(?:\.[xX*]?)?")
_MIN_TIME = datetime(1970, 1, 1, tzinfo=UTC)
_MAX_TIME = datetime(2999, 12, 31, 23, 59, 59, 999_999, tzinfo=UTC)
_NUMBER_LIMIT = 2**31
_MAX_DURATION = timedelta(days=36_525)

_parse_duration = lru_cache(maxsize=256)(isodate.parse_duration)


def _dns_label(name: str) -> str:
    if not _DNS_LABEL.fullmatch(name):
        raise ValueError(
            f"{name[:80]!r} is not a DNS label: use 1 to 63 lower-case letters, digits and hyphens, "
            "with no hyphen at either end"
        )
    return name


def _version_fault(version: str) -> str:
    """Which rule of SemVer the text breaks."""
    if not version.isascii():
        return "use only ASCII digits, letters, dots and hyphens, as in 1.5.0"
    if not re.match(r"\d+\.\d+\.\d+(?![\d.])", version):
        return "write three numbers, MAJOR.MINOR.PATCH, as in 1.5.0"
    numbers, plus, build = version.partition("+")
    unpadded = re.sub(r"(^|[.-])0+(?=\d+([.-]|$))", r"\1", numbers) + plus + build
    if semver.Version.is_valid(unpadded):
        return f"SemVer allows no leading zero in a number, so write {unpadded}"
    return "only a pre-release or a build may follow the three numbers, as in 1.5.0-rc.1 or 1.5.0+build.7"


@lru_cache(maxsize=4096)
def _version(text: str) -> str:
    version = re.sub("^[vV]", "", text.strip())
    if not (version.isascii() and semver.Version.is_valid(version)):
        raise ValueError(f"{text!r} is not a version: {_version_fault(version)}")
    if max(semver.Version.parse(version).to_tuple()[:3]) >= _NUMBER_LIMIT:
        raise ValueError(f"each number in a version must be below {_NUMBER_LIMIT:,}")
    return version


def without_build(version: str) -> str:
    """Two versions that differ only in `+build` have the same rank, and are withdrawn together."""
    return version.partition("+")[0]


def _version_or_line(text: str) -> str:
    line = _LINE.fullmatch(text.strip())
    return line[1] if line else _version(text)


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


def _utc(moment: datetime) -> datetime:
    if not _MIN_TIME <= moment <= _MAX_TIME:
        raise ValueError(f"the year must be from {_MIN_TIME.year} to {_MAX_TIME.year}")
    return moment.astimezone(UTC)


def add_duration(moment: datetime, duration: str) -> datetime:
    """Add an ISO 8601 duration. Months are calendar months, clamped at the month's end."""
    later: datetime = moment + _parse_duration(duration)
    return later


def _duration(text: str) -> str:
    start, duration = datetime(2000, 1, 1, tzinfo=UTC), text.strip().upper()
    try:
        if duration.endswith("T"):  # isodate reads an empty time as zero.
            raise ValueError
        length = add_duration(start, duration) - start
    except (ValueError, ArithmeticError):
        raise ValueError(f"{text!r} is not an ISO 8601 duration, such as P3M, P14D or PT2S") from None
    if not timedelta(0) <= length <= _MAX_DURATION:
        raise ValueError(f"{text!r} must be between zero and 100 years")
    return duration


Name = Annotated[str, AfterValidator(_dns_label)]
"""A product's or an instance's name. It becomes a subject token and a folder name."""

Version = Annotated[str, Field(max_length=128), AfterValidator(_version)]
"""A SemVer version, without its `v`."""

VersionOrLine = Annotated[str, Field(max_length=128), AfterValidator(_version_or_line)]
"""A version, or a whole line: `1.4`, which may also be written `1.4.x`."""

Word = Annotated[str, Field(min_length=1, max_length=256), AfterValidator(_storable)]
"""A short identifier that the user chooses."""

Text = Annotated[str, Field(max_length=4096), AfterValidator(_storable)]
ReleaseNotes = Annotated[str, Field(max_length=MAX_NOTES_LENGTH), AfterValidator(_storable)]
"""Markdown. Escape it, or render it with no HTML, for whatever shows it."""
Count = Annotated[int, Field(ge=0, lt=_NUMBER_LIMIT)]
Time = Annotated[AwareDatetime, AfterValidator(_utc)]
Duration = Annotated[str, Field(max_length=64), AfterValidator(_duration)]
