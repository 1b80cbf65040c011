import pytest

from fleetline.contracts.config import MASK, DeployVersion, Draft, PublishRelease, SaveConfig
from fleetline.contracts.deployer import PreviewDeployment
from fleetline.contracts.errors import Conflict, NotFound
from fleetline.contracts.placement import CustomPlacement
from fleetline.contracts.policy import OnboardInstance, SetSupportedVersions
from fleetline_deployer.changes import Secrecy, describe
from fleetline_deployer.manifests import read_objects
from fleetline_deployer.targets import Comparison
from tests.cluster.shop import SCHEMA, SETTINGS


def pod(container):
    head = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n"
    return f"{head}    - name: web\n      {container}"


def draft(real, masked):
    files = {"files": {"pod.yaml": pod(real)}, "masked": {"pod.yaml": pod(masked)}}
    return Draft.model_construct(**files)


@pytest.mark.parametrize(
    ("live", "real", "masked", "shown"),
    [
        ("image: a", "image: b", "image: b", [('"a"', '"b"')]),
        ("pin: 1111", "pin: 2222", f"pin: {MASK}", [(MASK, MASK)]),
        ("sum: 1f", "sum: 2e", "sum: 3d", [(MASK, MASK)]),
        ("args: [old]", "args: [-v, new]", f"args: [-v, {MASK}]", [(MASK, MASK)]),
        ("env: [{name: A, value: old}]", "", "", [(MASK, None), (MASK, None)]),
        ("port: 80", "", "", [("80", None)]),
        ("image: a", "image: b", "image: [", [(MASK, MASK)]),
    ],
)
def test_a_field_is_masked_if_a_secret_has_shaped_it_or_may_have(live, real, masked, shown):
    before, after = (read_objects({"pod.yaml": pod(side)})[0] for side in (live, real))
    change = describe(Comparison(before, after), Secrecy.of([draft(real, masked)]))
    assert [(field.before, field.after) for field in change.fields] == shown


async def test_a_dry_run_on_the_directory_target_compares_with_the_current_folder(fleet):
    async def changes(instance="acme"):
        preview = await fleet.send(PreviewDeployment(instance=instance))
        return {
            each.name: (each.action, *((field.path, field.before, field.after) for field in each.fields))
            for each in preview.objects
        }

    await fleet.start("policy", "config", "stage", "deployer")
    await fleet.do(SetSupportedVersions(product="shop", versions=["1.0.0"]))
    for instance, more in {"acme": {}, "globex": {"placement": CustomPlacement(name="table")}}.items():
        await fleet.do(
            OnboardInstance(product="shop", instance=instance, window="always", deploy=False, **more)
        )
    with pytest.raises(Conflict, match="is not published"):
        await changes()
    with pytest.raises(Conflict, match="does not serve the target custom/table"):
        await changes("globex")
    with pytest.raises(NotFound):
        await changes("nobody")

    await fleet.do(
        PublishRelease(product="shop", version="1.0.0", files={"a.yaml": SCHEMA, "b.yaml": SETTINGS})
    )
    assert await changes() == {"settings": ("create",), "keys": ("create",)}
    await fleet.do(DeployVersion(instance="acme"))
    await fleet.do(
        SaveConfig(instance="acme", deployed=True, values={"title": "Acme", "password": "hunter2"})
    )
    logs = [await fleet.log(service) for service in ("config", "stage")]
    assert await changes() == {
        "settings": ("update", ("data.title", '"Shop"', '"Acme"')),
        "keys": ("update", ("data.password", MASK, MASK)),
    }
    assert [await fleet.log(service) for service in ("config", "stage")] == logs
