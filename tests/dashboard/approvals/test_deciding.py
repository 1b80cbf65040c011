"""A held request's life, over HTTP: who decides, what is carried out, and how often."""

import asyncio

import pytest

from fleetline.contracts import dashboard
from fleetline.contracts.config import ConfigSaved, DeployVersion, PrepareVersion, SaveConfig
from fleetline.contracts.dashboard import (
    ApproveRequest,
    GetApproval,
    ListApprovals,
    OverrideApproval,
    RejectRequest,
    RevokeToken,
    WithdrawRequest,
    awaited_approval,
)
from fleetline.contracts.errors import PolicyViolation, Unavailable
from fleetline.contracts.notifier import ListDeliveries, ListNotices, SetDestination
from fleetline.contracts.policy import PatchInstance, RemoveInstance, RequestUpgrade, UpdateInstances
from fleetline.contracts.stage import StageVersionCreated
from fleetline_dashboard import service
from fleetline_dashboard.bus.backend import Backend
from tests.dashboard.approvals.team import Member
from tests.support.machine import eventually
from tests.support.network.inboxes import Webhooks

NEW_SECRET = "a-secret-that-waits"


def greeting(text, **fields):
    return SaveConfig(instance="acme", deployed=True, values={"greeting": text}, deploy=True, **fields)


def rule(refusal):
    return refusal.details[0].rule if refusal.details else refusal.code


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
async def test_a_deployment_waits_with_its_secret_hidden_and_is_carried_out_once_approved(fleet, team):
    values = {"greeting": "welcome", "api_key": NEW_SECRET}
    command = SaveConfig(id="job-1", instance="acme", deployed=True, values=values, deploy=True)
    fields = command.model_dump(mode="json", exclude_unset=True)
    answer = await team.asker.visitor.call("config/SaveConfig", **fields)
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, "policy-violation")
    approval_id = answer.json()["error"]["details"][0]["field"]
    assert await team.asker.ask_for(command) == approval_id
    assert await team.asker.ask_for(command.model_copy(update={"id": "job-2"})) == approval_id
    assert (await team.asker.refused(greeting("other", id="job-1"))).code == "conflict"

    shown = await team.approver.read(approval_id)
    assert [diff.title for diff in shown.diffs] == ["Values", "Manifests"]
    assert "welcome" in shown.diffs[0].text
    assert (shown.reaches, shown.requested_by, await team.running("greeting")) == (["acme"], "asker", "hello")
    assert await fleet.events(ConfigSaved, changed=["api_key", "greeting"]) == []
    stored = b"".join(path.read_bytes() for path in fleet.settings.data_dir.glob("*.sqlite*"))
    assert NEW_SECRET not in f"{stored}{shown}{await fleet.log('dashboard')}"

    assert (await team.approver.approve(approval_id)).state == "carried-out"
    assert (await team.approver.approve(approval_id)).state == "carried-out"
    assert await team.running("greeting") == "welcome"
    for key in ("job-1", "job-2"):
        assert (await team.asker.send(command.model_copy(update={"id": key}))).deploying
    [made] = [each for each in await fleet.log("stage") if each.is_a(StageVersionCreated) and each.approvedby]
    assert (made.person, made.approvedby, made.approvalid) == ("asker", "approver", approval_id)
    assert (await team.asker.send(ListApprovals(open_only=True))).items == []
    assert [each.state for each in (await team.asker.send(ListApprovals(instance="acme"))).items] == [
        "carried-out"
    ]


async def test_only_another_person_who_could_send_it_may_approve(fleet, team):
    approval_id = await team.asker.ask_for(RemoveInstance(instance="acme"))
    issued = await team.member("colleague", issuer=team.asker)
    others = {
        "themselves": team.asker,
        "their other token": await team.member("ASKER "),
        "a token that they issued": issued,
        "one that it issued": await team.member("stranger", issuer=issued),
        "a viewer": await team.member("viewer", "viewer"),
        "support": await team.member("support", "support"),
    }
    for who, member in others.items():
        assert rule(await member.refused(ApproveRequest(approval_id=approval_id))) == "forbidden", who
    outsider = await team.member("outsider", selector="tier=dev")
    for kind in (GetApproval, ApproveRequest):
        assert (await outsider.refused(kind(approval_id=approval_id))).code == "not-found"
    assert (await outsider.send(ListApprovals())).items == []
    for kind in (ApproveRequest, OverrideApproval):
        with pytest.raises(PolicyViolation) as on_the_bus:
            await fleet.send(kind(approval_id=approval_id, actor="approver", reason="trust me"))
        assert rule(on_the_bus.value) == "unverified"
    for kind in (RejectRequest, WithdrawRequest, OverrideApproval):
        assert (
            rule(await others["support"].refused(kind(approval_id=approval_id, reason="no"))) == "forbidden"
        )
    assert (await team.approver.read(approval_id)).state == "waiting"

    for_all = await team.asker.ask_for(UpdateInstances(product="shop", soak="P1D"))
    narrowed = await team.member("narrowed", selector="tier=production")
    assert (await narrowed.refused(ApproveRequest(approval_id=for_all))).code == "not-found"
    of_narrowed = await narrowed.ask_for(UpdateInstances(product="shop", soak="P2D"))
    assert rule(await narrowed.refused(OverrideApproval(approval_id=of_narrowed, reason="no"))) == "forbidden"
    owner = await team.member("owner", products=["shop"])
    assert (await owner.approve(of_narrowed)).state == "carried-out"
    assert [(await team.site.instance(name)).soak for name in ("acme", "globex")] == ["P2D", "P3D"]
    for_all = await team.asker.ask_for(UpdateInstances(product="shop", soak="P4D"))
    assert (await owner.approve(for_all)).state == "carried-out"

    of_support = await others["support"].ask_for(greeting("from support"))
    peer = await team.member("peer", "support", selector="tier=production")
    assert (await peer.approve(of_support)).state == "carried-out"


@pytest.mark.slow
async def test_a_request_lapses_when_what_it_would_do_changes_or_its_sender_loses_the_right(fleet, team):
    async def lapses(command, meanwhile, asker=team.asker):
        approval_id = await asker.ask_for(command)
        await fleet.do(meanwhile)
        assert (await team.approver.refused(ApproveRequest(approval_id=approval_id))).code == "conflict"
        return (await team.approver.read(approval_id)).state == "lapsed"

    def saved(text, **choice):
        return SaveConfig(instance="acme", values={"footer": text}, **choice)

    leaver = await team.member("leaver")
    assert await lapses(greeting("a"), saved("the base moves", deployed=True))
    assert await lapses(DeployVersion(instance="acme"), saved("a new latest app version"))
    assert await lapses(greeting("b"), PatchInstance(instance="acme", settings={"zone": "rides along"}))
    assert await lapses(greeting("c"), RevokeToken(token_id=leaver.token_id), leaver)
    prepared = await fleet.send(PrepareVersion(instance="acme", version="1.1.0"))
    assert await lapses(RequestUpgrade(instance="acme"), saved("ahead", sequence=prepared.sequence))
    assert await team.running("greeting") == "hello"
    assert (await team.site.instance("acme")).desired_version == "1.0.0"


@pytest.mark.slow
async def test_a_request_can_be_rejected_withdrawn_overridden_or_left_to_expire(fleet, team):
    with Webhooks() as hooks:
        await fleet.send(SetDestination(product="shop", name="chat", url=hooks.url("ops")))
        rejected, withdrawn, expired, urgent = [
            await team.asker.ask_for(greeting(text, id=text)) for text in ("a", "b", "c", "d")
        ]
        await team.approver.send(RejectRequest(approval_id=rejected, reason="not today"))
        await team.asker.send(WithdrawRequest(approval_id=withdrawn))
        again = await team.asker.refused(greeting("a", id="a"))
        assert (rule(again), awaited_approval(again)) == ("approval-rejected", None)
        unexplained = await team.asker.visitor.call(
            "dashboard/OverrideApproval", approval_id=urgent, reason=" "
        )
        assert unexplained.status_code == 400
        await team.asker.send(OverrideApproval(approval_id=urgent, reason="checkout is down"))
        await eventually(lambda: len(hooks.titles("ops")) == 5)
    assert "emergency override" in hooks.titles("ops")[-1]
    assert len((await fleet.send(ListDeliveries())).items) == 5
    assert [each for each in (await fleet.send(ListNotices())).items if each.subkind] == []
    assert await team.running("greeting") == "d"
    assert [each.overridereason for each in await fleet.log("config")][-1] == "checkout is down"

    await fleet.advance(days=3)
    listed = (await team.approver.send(ListApprovals())).items
    assert [(each.state, each.overridden) for each in listed] == [
        *[("carried-out", True), ("expired", False), ("withdrawn", False), ("rejected", False)]
    ]
    for approval_id in (rejected, withdrawn, expired, urgent):
        assert (await team.approver.refused(ApproveRequest(approval_id=approval_id))).code == "conflict"
    assert len(await fleet.events(dashboard.ApprovalExpired)) == 1


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_two_replicas_and_a_lost_send_or_reply_carry_a_request_out_once(fleet, team, monkeypatch):
    await fleet.enter("replica", service.serve(fleet.settings, fleet.clock))
    other = await team.member("other")
    url = (await fleet.send(dashboard.IssueToken(name="x", role="viewer", digest="0" * 64))).dashboard_url
    assert url != team.site.url
    on_replica = Member(await team.visitors.sign_in(url, other.visitor.secret))
    approval_id = await team.asker.ask_for(DeployVersion(instance="acme", deployed=True))
    both = (member.approve(approval_id) for member in (team.approver, on_replica))
    outcomes = await asyncio.gather(*both, return_exceptions=True)
    assert sorted(getattr(each, "state", None) or each.code for each in outcomes) == [
        "carried-out",
        "conflict",
    ]
    await fleet.settle()

    ask_as = Backend.ask_as

    async def cut_short(approval_id, *, arrives):
        async def faulty(backend, voucher, *more):
            if not voucher.approved_by:
                return await ask_as(backend, voucher, *more)
            if arrives:
                await ask_as(backend, voucher, *more)
            raise Unavailable("no answer")

        with monkeypatch.context() as patch:
            patch.setattr(Backend, "ask_as", faulty)
            assert (await team.approver.approve(approval_id)).state == "approved"

    async def resumed(approval_id):
        async def state():
            approval = await team.approver.read(approval_id)
            return not approval.is_open and approval.state

        await fleet.advance(minutes=1)
        return await eventually(state)

    for arrives in (False, True):
        await cut_short(approval_id := await team.asker.ask_for(greeting(f"{arrives}")), arrives=arrives)
        assert (await resumed(approval_id), await team.running("greeting")) == ("carried-out", f"{arrives}")
    await cut_short(approval_id := await team.asker.ask_for(greeting("late")), arrives=False)
    await fleet.send(RevokeToken(token_id=team.asker.token_id))
    assert await resumed(approval_id) == "lapsed"
    made = [
        each for each in await fleet.log("config") if each.name == "DeploymentRequested" and each.approvalid
    ]
    assert len(made) == len({each.approvalid for each in made}) == 3


@pytest.mark.slow
async def test_a_customers_request_waits_for_staff_and_shows_them_no_diff(fleet, team, customer):
    customer, staffs = Member(customer), await team.asker.ask_for(RemoveInstance(instance="acme"))
    approval_id = await customer.ask_for(greeting("theirs"))
    assert [each.approval_id for each in (await customer.send(ListApprovals())).items] == [approval_id]
    assert (await customer.refused(GetApproval(approval_id=staffs))).code == "not-found"
    assert rule(await customer.refused(ApproveRequest(approval_id=approval_id))) == "forbidden"
    assert (await customer.visitor.get(f"/approvals/{approval_id}")).status_code == 200

    await team.approver.approve(approval_id)
    own = await customer.read(approval_id)
    assert (own.state, own.decided_by, own.diffs, own.result) == ("carried-out", "your operator", [], None)
    assert await team.running("greeting") == "theirs"
    upgrade = await customer.ask_for(RequestUpgrade(instance="acme"))
    assert (await customer.send(WithdrawRequest(approval_id=upgrade))).state == "withdrawn"
