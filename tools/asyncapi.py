"""Write `docs/asyncapi.yaml` from the contracts or, with `--check`, fail if it is stale or breaks a program.

Every version of the document that was ever committed counts as something that a program may rely on.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from tools.api_breaks import breaks
from tools.api_document import Document, describe_bus
from tools.git import git

DOCUMENT = Path("docs/asyncapi.yaml")


def committed_versions() -> Iterator[Document]:
    for commit in git("log", "--format=%H", "--diff-filter=AM", "--", str(DOCUMENT)).split():
        yield yaml.load(git("show", f"{commit}:{DOCUMENT}"), yaml.CSafeLoader)


def main(check: bool) -> str | None:
    """Return what is wrong, if anything."""
    document = describe_bus()
    if broken := {fault for earlier in committed_versions() for fault in breaks(earlier, document)}:
        return "\n".join(["These changes would break programs that use the bus:", *sorted(broken)])
    text = yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False, width=110, allow_unicode=True)
    if not check:
        DOCUMENT.write_text(text, encoding="utf-8")
    elif not DOCUMENT.exists() or DOCUMENT.read_text(encoding="utf-8") != text:
        return f"{DOCUMENT} is stale: run `make asyncapi`"
    return None


if __name__ == "__main__":
    sys.exit(main(check="--check" in sys.argv))
