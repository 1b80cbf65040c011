"""A store of policy's, filled at random."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from fleetline.contracts.placement import CustomPlacement, DirectoryPlacement, KubernetesPlacement
from fleetline_policy.domain.catalog.profile_state import Assignment, Membership
from fleetline_policy.domain.instances import Removal
from fleetline_policy.domain.instances.observations import Health
from fleetline_policy.domain.instances.progress import AdoptionFinding, Failure, Hold, VersionSince
from fleetline_policy.domain.waves import Standing
from fleetline_policy.store import instances
from fleetline_policy.store.rollouts import wave_members
from fleetline_policy.store.selecting import problems
from tests.policy.cases import START, Life, S

VERSIONS = ["1.2.3", "1.2.3+b", "1.2.5", "1.4.1"]
TRIAL = wave_members.RolloutKey("shop", "trial/1")
PLACEMENTS = [
    DirectoryPlacement(),
    KubernetesPlacement(),
    KubernetesPlacement(context="eu", namespace="shared"),
    KubernetesPlacement(site="north"),
    CustomPlacement(name="terraform"),
]
CUSTOMERS = [f"c{number}" for number in range(60)]
"""More than the sets of labels tell apart."""
OBSTACLES = [
    {"held": Hold("request", "why")},
    {"failure": Failure("1.4.1", "why")},
    {"site_silence": "silent"},
    {"adoption": AdoptionFinding("differs", "why")},
]
NO_OBSTACLE = {"held": None, "failure": None, "site_silence": None, "adoption": AdoptionFinding("same")}


class Churned:
    """A store whose instances were added, changed and deleted at random, and what it should hold."""

    def __init__(self, db):
        self.db, self.fleet, self.codes, self.standings = db, {}, {}, {}
        self.churn(Random(0), 200)

    def churn(self, draw, changes):
        db, adopted = self.db, Life(S, "1.4.1").state
        for _ in range(changes):
            name = f"n{draw.randrange(50):02}"
            before = self.fleet.pop(name, None)
            if before and draw.random() < 0.1:
                instances.delete(db, before)
                del self.codes[name]
                continue
            new = replace(adopted, name=name, product=draw.choice(["shop", "shop", "blog"]))
            self.fleet[name] = after = changed(before or new, draw)
            instances.save(db, before, after)
            if before is None or draw.random() < 0.5:
                self.codes[name] = draw.sample(["parked", "degraded"], draw.randrange(3))
                problems.index(db, after, self.codes[name])
            since = draw.choice([None, START + timedelta(minutes=draw.randrange(99))])
            standing = Standing(draw.choice([1, 2]), draw.choice(["waiting", "healthy"]), since=since)
            self.standings[name] = standing if draw.random() < 0.8 else None
            wave_members.save(db, TRIAL, name, self.standings[name])


def changed(instance, draw):
    status = draw.choice(["current", "upgrading", "failed", "removing"])
    labels = {"tier": draw.choice(["dev", "prod", None]), "region": draw.choice(["eu", "us", None])}
    labels["customer"] = draw.choice([None, *CUSTOMERS])
    membership = Membership(draw.random() < 0.3, draw.randrange(3), draw.randrange(3), wave=1)
    assignment = Assignment(
        "id", draw.choice(["eu", "eu", "us"]), 1, draw.choice([0, 2]), True, True, rollout=1
    )
    return replace(
        instance,
        **NO_OBSTACLE | draw.choice([*OBSTACLES, *[{}] * 4]),
        placement=draw.choice(PLACEMENTS),
        profiles=draw.choice([{}, {"eu": membership}, {"eu": membership}]),
        assignment=draw.choice([None, assignment]),
        version=draw.choice([None, *VERSIONS]),
        desired_version=draw.choice(VERSIONS),
        reported=replace(instance.reported, status=status),
        removal=Removal("keep", purge=False) if status == "removing" else None,
        rolling_back=draw.random() < 0.4,
        labels={key: value for key, value in labels.items() if value},
        health=Health(draw.choice(["healthy", "unknown"]), observed=draw.random() < 0.3),
        history=tuple(VersionSince(each, START) for each in draw.sample(VERSIONS, draw.randrange(4))),
        drift=draw.choice([(), ("Deployment/web",)]),
    )
