from fleetline.contracts.changes import FieldChange, ObjectChange
from fleetline.contracts.placement import KubernetesPlacement
from tests.stage.neighbours import Neighbours


async def test_an_adopted_instances_page_shows_what_deploying_would_change(site, fleet, operator):
    await fleet.stop("deployer")
    await site.onboard(
        "umbrella", version="1.2.7", adopt=True, placement=KubernetesPlacement(helm="template")
    )
    await fleet.settle()
    executor = Neighbours(fleet)
    (work,) = await executor.claim("kubernetes")
    field = FieldChange(path="spec.replicas", before="3", after='"<b>"')
    change = ObjectChange(
        action="update", kind="Deployment", namespace="umbrella", name="web", fields=[field]
    )
    await executor.report(work, changes=[change])

    page = await operator.get("/instances/umbrella")
    assert "spec.replicas: 3 → &#34;&lt;b&gt;&#34;" in page.text
