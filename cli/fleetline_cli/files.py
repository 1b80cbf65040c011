"""Users' files: releases and archives as folders or tarballs, and single text files."""

import shutil
import sys
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from fleetline.contracts.errors import Conflict, Invalid, TooLarge
from fleetline.contracts.messages import MAX_MESSAGE_BYTES

UPSTREAM = "upstream"

_Members = dict[PurePosixPath, Callable[[], IO[bytes] | None]]


def read_bytes(path: Path) -> bytes:
    """A file, or standard input for `-`."""
    if str(path) == "-":
        return _within_limit(sys.stdin.buffer.read(MAX_MESSAGE_BYTES + 1), "standard input")
    with path.open("rb") as file:
        return _within_limit(file.read(MAX_MESSAGE_BYTES + 1), path)


def read_text(path: Path) -> str:
    return as_text(read_bytes(path), path)


def as_text(content: bytes, name: object) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid(f"{name} is not UTF-8 text: save it as UTF-8, or leave it out") from None


def read_release(source: Path) -> dict[str, str]:
    """The files of a folder or a tarball, relative to its `upstream/` if it has one."""
    if source.is_dir():
        return _read(_folder_members(source), source)
    try:
        with tarfile.open(source) as archive:
            return _read(_tar_members(archive), source)
    except (tarfile.TarError, EOFError, zlib.error):
        raise Invalid(f"{source} is neither a folder nor a whole tar.gz archive") from None


def read_download(folder: Path, instance: str) -> dict[str, str]:
    """The `upstream/` of a download, given its own folder or the `--dest` that it was written to."""
    for root in (folder, folder / instance):
        if (root / UPSTREAM).is_dir():
            return {f"{UPSTREAM}/{path}": text for path, text in read_release(root / UPSTREAM).items()}
    raise Invalid(f"{folder} has no {UPSTREAM}/ in it: give the folder that `fleetline download` wrote")


def write_download(files: dict[str, str], folder: Path, *, overwrite: bool) -> None:
    """Only the owner may read the folder, since it can hold secrets. Other files in it are left alone."""
    paths = {PurePosixPath(name): text for name, text in files.items()}
    if strays := [path for path in paths if path.is_absolute() or ".." in path.parts]:
        raise Invalid(f"the archive names a file outside its folder: {strays[0]}")
    earlier = [top for top in {folder / path.parts[0] for path in paths} if top.exists()]
    if earlier and not overwrite:
        raise Conflict(
            f"{folder} already holds a download: give --overwrite to replace it, or another --dest"
        )
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    for top in filter(Path.is_dir, earlier):
        shutil.rmtree(top)
    for path, text in paths.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())


def _folder_members(folder: Path) -> _Members:
    def below(place: Path) -> Iterator[Path]:
        for path in place.iterdir():
            if not _is_litter([path.name]):
                yield from below(path) if path.is_dir() else [path]

    return {PurePosixPath(path.relative_to(folder)): partial(_open, path) for path in below(folder)}


def _open(path: Path) -> IO[bytes] | None:
    return path.open("rb") if path.is_file() else None


def _tar_members(archive: tarfile.TarFile) -> _Members:
    """A folder that wraps everything, as `tar czf shop.tar.gz shop/` makes, is not part of the paths."""
    members = {
        path: member
        for member in archive
        if not member.isdir() and not _is_litter((path := PurePosixPath(member.name)).parts)
    }
    tops = {path.parts[0] if len(path.parts) > 1 else "." for path in members}
    wrapper = tops.pop() if len(tops) == 1 and "." not in archive.getnames() else "."
    return {path.relative_to(wrapper): partial(_extract, archive, member) for path, member in members.items()}


def _extract(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes] | None:
    try:
        return archive.extractfile(member)
    except (KeyError, RecursionError):  # A link to something outside the archive, or to itself.
        return None


def _is_litter(parts: Iterable[str]) -> bool:
    """What version control, editors and file managers leave beside a release."""
    return any((part.startswith(".") and part != "..") or part.endswith("~") for part in parts)


def _read(members: _Members, source: Path) -> dict[str, str]:
    inside = {
        path.relative_to(UPSTREAM): opener for path, opener in members.items() if path.parts[0] == UPSTREAM
    }
    files, room = {}, MAX_MESSAGE_BYTES
    for path, opener in sorted((inside or members).items()):
        if (file := opener()) is None:
            raise Invalid(f"{path} in {source} is a broken link or not a file: leave it out")
        with file:
            content = _within_limit(file.read(room + 1), source, room)
        files[str(path)], room = as_text(content, path), room - len(content)
    if not files:
        raise Invalid(f"{source} holds no files")
    return files


def _within_limit(content: bytes, name: object, room: int = MAX_MESSAGE_BYTES) -> bytes:
    if len(content) > room:
        raise TooLarge(f"{name} is larger than the limit of {MAX_MESSAGE_BYTES:,} bytes")
    return content
