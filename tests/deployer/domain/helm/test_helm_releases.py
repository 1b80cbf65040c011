import pytest

from fleetline.contracts.config import MASK, BundledChart, Draft
from fleetline.contracts.helm import HelmRevision
from fleetline_deployer.domain.applying.changes import SecretFields
from fleetline_deployer.domain.helm.helm_merge import without_dropped
from fleetline_deployer.domain.helm.helm_releases import HelmRun, Revision, expired
from fleetline_deployer.domain.objects.manifests import Ref


def revision(number, status="superseded", made_as=None):
    labels = {"name": "shop", "version": str(number), "status": status}
    labels |= {"fleetline/uid": "uid", "fleetline/revision": str(made_as)} if made_as else {}
    metadata = {"name": f"v{number}", "namespace": "acme", "labels": labels}
    return Revision({"apiVersion": "v1", "kind": "Secret", "metadata": metadata})


@pytest.mark.parametrize(
    ("pending", "started", "is_own"),
    [
        (revision(2, "pending-upgrade", made_as=2), "upgrade", True),
        (revision(2, "pending-upgrade", made_as=1), "upgrade", False),  # A person's upgrade copies labels.
        (revision(2, "pending-upgrade"), "rollback", False),
        (revision(2, "pending-rollback", made_as=1), "rollback", True),
        (revision(3, "pending-rollback", made_as=1), "rollback", False),
        (revision(2, "uninstalling", made_as=2), "upgrade", False),
        (revision(2, "uninstalling", made_as=2), "delete", True),
    ],
)
def test_only_a_revision_that_the_deployer_began_is_its_own(pending, started, is_own):
    assert pending.is_own("uid", HelmRun("shop", "acme", 1, 1, started, revision=2)) == is_own


def test_an_old_revision_stays_while_it_is_in_use():
    kept = [HelmRevision(name="shop", namespace="acme", revision=2)]
    assert [each.number for each in expired([revision(n) for n in range(1, 14)], kept)] == [1, 3]


def test_a_dry_run_drops_what_the_chart_dropped_and_keeps_what_others_set():
    before = {"labels": {"old": "1"}, "env": [{"name": "A"}, {"name": "B"}], "paused": True}
    live = before | {"labels": {"old": "1", "theirs": "2"}, "env": [*before["env"], {"name": "C"}], "ip": "1"}
    assert without_dropped(live, before, {"env": [{"name": "A"}]}) == {
        "labels": {"theirs": "2"},
        "env": [{"name": "A"}, {"name": "C"}],
        "ip": "1",
    }


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        ('"live"', '"Shop"', (MASK, '"Shop"')),
        ('"Shop"', '"looked up"', (MASK, MASK)),
        ("1", "4711", (MASK, MASK)),
    ],
)
def test_a_charts_value_is_shown_only_if_it_is_also_rendered_without_secrets(before, after, shown):
    draft = Draft(
        version="1.0.0",
        sequence=0,
        config_sequence=0,
        files={},
        masked={},
        migrations=[],
        charts=[BundledChart(release_name="shop", namespace="acme", package=b"", values="")],
        masked_charts=["{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {title: Shop}}"],
    )
    ref = Ref("", "v1", "ConfigMap", "acme", "settings")
    change = SecretFields.of([draft]).masked_change(ref, "data.title", before, after)
    assert (change.before, change.after) == shown
