"""What spares a save some work must give what the long way gives."""

from itertools import product
from random import Random

import pytest

from fleetline.contracts.errors import Refusal
from fleetline_config import manifests
from fleetline_config.documents import Source
from fleetline_config.edits import Edit, apply_edit
from fleetline_config.schema import Item
from fleetline_config.values import Entry
from tests.config.offline import CONTEXT, release
from tests.support.machine import EFFORT

HEADS = [
    "apiVersion: v1\nkind: ConfigMap",
    'apiVersion: "kots.io/v1beta1"\nkind: "Application"',
    'apiVersion: kots.io/v1beta2\nkind: HelmChart\nspec:\n  chart:\n    name: "db"',
    'apiVersion: v1\nkind: "Namespace"\nmetadata:\n  name: "shop"',
    'kind: ConfigMap\nmetadata:\n  annotations:\n    kots.io/when: "false"',
    'kind: Job\nmetadata:\n  annotations:\n    fleetline/migration: |-\n      id: "one"',
]
CONTEXTS = [
    "data:",
    "data: |",
    "data: {",
    "data: [",
    "data: 'open",
    'data: "open',
    "data: plain",
    "metadata:",
]
KEYS = ["a", "a", "b", "name", "kind", "annotations"]
TEXTS = ["x", "two words", ": ", " #", "}", "]", ", b: ", "'", '"', "\\", "*a", "&a", "é", "\t", ""]
ENDS = ["", "", "  }", "  ]", "  '", '  "']


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Refusal as refusal:
        return refusal.message


def test_an_outline_reads_as_its_document_does():
    draw, accepted = Random(0), 0
    for _ in range(3_000 * EFFORT):
        lines = [
            f'  {draw.choice(KEYS)}: "{"".join(draw.choices(TEXTS, k=draw.randint(1, 2)))}"'
            for _ in range(draw.randint(1, 2))
        ]
        text = "\n".join([draw.choice(HEADS), draw.choice(CONTEXTS), *lines, draw.choice(ENDS)])
        source = Source("app.yaml", 1, text)
        expected = outcome(manifests._read, source)
        accepted += not isinstance(expected, str)

        assert repr(outcome(manifests._read_by_outline, source)) == repr(expected), text
    assert accepted > 300


def test_documents_that_differ_in_inert_values_are_parsed_once():
    manifests._read_once.cache_clear()
    texts = [f'kind: ConfigMap\ndata:\n  host: "db-{number}: 5432"\n' for number in range(3)]

    assert [manifests.read_manifests("app.yaml", text)[0].text for text in texts] == texts
    assert manifests._read_once.cache_info().misses == 1


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"type": "password"},
        {"type": "bool"},
        {"type": "file"},
        {"type": "label"},
        {"required": True, "default": "d"},
        {"readonly": True},
        {"value": "repl{{ RandomString 4 }}"},
        {"when": "repl{{ ConfigOption `x` | ParseInt | ternary 1 0 }}"},
        {"validation": {"regex": {"pattern": "^a"}}},
        {"type": "dropdown", "items": [{"name": "yes"}]},
    ],
)
def test_a_value_that_holds_as_it_is_would_pass_every_check_unchanged(rules, monkeypatch):
    shop = release({"name": "x", **rules})
    entries = [
        Entry(*each) for each in product(["", "yes", "a b"], [False, True], ["", "d"], [""], ["", "r"])
    ]
    contexts = [CONTEXT, CONTEXT._replace(may_generate=False)]

    def outcomes():
        return [
            outcome(apply_edit, shop, {"x": old}, context, Edit({"x": new}, from_file=False, merge=True))
            for old, new, context in product(entries, entries, contexts)
        ]

    short = outcomes()
    monkeypatch.setattr(Item, "holds_as_is", lambda item, entry: False)

    assert short == outcomes()
