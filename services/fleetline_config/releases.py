"""A release's files, compiled: its schema, its templates, and the manifests that have none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from fleetline.contracts.errors import Invalid, TooLarge
from fleetline_config import documents
from fleetline_config.documents import Source
from fleetline_config.faults import FileFault
from fleetline_config.functions import Facts, Scope
from fleetline_config.manifests import Manifest, is_for_kots, read_manifests
from fleetline_config.schema import Schema, read_schema, templates_of
from fleetline_config.templates import Template
from fleetline_config.values import Entry, Values

USERDATA = "userdata/"
MOST_FILES = 5_000

_QUICK_CHARACTERS = 8_000
"""Templates up to this size take less time to render than to hand to another thread."""
_HEADER = re.compile(r"""^(apiVersion|kind):[ \t]*["']?([\w./-]+)""", re.MULTILINE)

Contents = Mapping[str, bytes]


@dataclass(frozen=True)
class Release:
    """Two are equal if their files are. One with no digest stands for a release that is not yet published."""

    version: str
    digest: str | None = None
    schema: Schema | None = field(default=None, compare=False)
    templates: list[Template] = field(default_factory=list, compare=False)
    fixed: dict[str, list[Manifest]] = field(default_factory=dict, compare=False)
    quick: bool = field(default=True, compare=False)
    """Whether it can be rendered while the store is locked."""

    @cached_property
    def generates(self) -> bool:
        return any(item.generates for item in (self.schema or {}).values())

    @property
    def requires_values(self) -> bool:
        return any(item.can_be_missing for item in (self.schema or {}).values())

    @cached_property
    def _structured(self) -> frozenset[str]:
        return frozenset(name for name, item in (self.schema or {}).items() if item.holds_yaml)

    def scope(self, facts: Facts, in_effect: Values, place: str, sample: str = "") -> Scope:
        return Scope(facts, self.version, in_effect, place, self._structured, sample)

    def with_secrets_marked(self, values: Values) -> dict[str, Entry]:
        """Values saved before the release was published do not yet say which of them are secrets."""
        secrets = {name for name, item in (self.schema or {}).items() if item.secret}
        return {name: e._replace(secret=True) if name in secrets else e for name, e in values.items()}


def check_paths(paths: Mapping[str, object]) -> None:
    """Each path must name a file of its own inside the folder, since executors write them to disk."""
    if len(paths) > MOST_FILES:
        raise TooLarge(f"files: there are {len(paths):,}, and the limit is {MOST_FILES:,}")
    for path in paths:
        parts = path.split("/")
        if any(part in ("", ".", "..") or len(part.encode()) > 255 for part in parts) or (
            "\\" in path or not path.isprintable()
        ):
            raise Invalid(f"files: {path[:200]!r} must be a path inside the folder, such as app/service.yaml")
        if folder := next(
            (str(parent) for parent in PurePosixPath(path).parents if str(parent) in paths), None
        ):
            raise Invalid(f"files: {folder} is both a file and a folder")


def compile_release(version: str, digest: str, contents: Contents) -> Release:
    schemas: list[Source] = []
    templates, fixed = [], {}
    for path in sorted(filter(_is_yaml, contents)):
        sources = list(documents.split(path, _text(path, contents[path])))
        headers = {source: _header(source) for source in sources}
        if chart := next((source for source in sources if _is_kots("HelmChart", *headers[source])), None):
            raise FileFault(path, chart.line, "a HelmChart cannot be rendered: publish its manifests")
        schemas += [source for source in sources if _is_kots("Config", *headers[source])]
        kinds = [header for header in headers.values() if any(header)]
        if kinds and all(is_for_kots(*header) for header in kinds):
            continue
        # Blank lines take the schema's place, so that the rest keep their numbers.
        text = "".join("\n" * s.text.count("\n") if s in schemas else s.text for s in sources)
        template = Template(path, text)
        if template.constant:
            fixed[path] = read_manifests(path, text)
        else:
            templates.append(template)
    schema = _only_schema(schemas)
    running = [template for template in (*templates, *templates_of(schema)) if not template.constant]
    quick = sum(len(t.source) for t in running) <= _QUICK_CHARACTERS and not any(t.slow for t in running)
    return Release(version, digest, schema, templates, fixed, quick)


def _is_yaml(path: str) -> bool:
    """Editors and archivers leave hidden files, such as `._app.yaml`, beside the real ones."""
    return path.lower().endswith((".yaml", ".yml")) and not any(p.startswith(".") for p in path.split("/"))


def _text(path: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise FileFault(path, None, "not UTF-8 text: save it as UTF-8") from None


def _header(source: Source) -> tuple[str, str]:
    """A document's `apiVersion` and `kind`. A template need not be YAML until it is rendered."""
    fields: Mapping[str, object] = dict(_HEADER.findall(source.text))
    if not fields:
        try:
            document = documents.load(source)
        except FileFault:
            document = None
        fields = document if isinstance(document, dict) else {}
    return str(fields.get("apiVersion") or ""), str(fields.get("kind") or "")


def _is_kots(wanted: str, api_version: str, kind: str) -> bool:
    return kind == wanted and (api_version.startswith("kots.io/") or not api_version)


def _only_schema(sources: list[Source]) -> Schema | None:
    if not sources:
        return None
    first, *others = sources
    if others:
        raise FileFault(
            others[0].path, others[0].line, f"a release has one Config, and {first.path} holds it"
        )
    document = documents.load(first)
    if not isinstance(document, documents.Mapping):
        raise FileFault(first.path, first.line, "a Config must be a mapping")
    return read_schema(document)
