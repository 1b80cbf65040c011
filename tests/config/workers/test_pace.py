import pytest

from fleetline_config.workers.pace import PACE_SECONDS, JobKind, Pace

CHECK, UPGRADE, BLOG = JobKind("shop", "check"), JobKind("shop", "upgrade"), JobKind("blog", "upgrade")


@pytest.mark.parametrize(
    ("ended", "held", "room"),
    [
        pytest.param([], [], 8, id="a first step"),
        pytest.param([], [UPGRADE] * 5, 3, id="the rest of that step"),
        pytest.param([UPGRADE] * 3, [UPGRADE] * 8, 0, id="slow jobs"),
        pytest.param([UPGRADE] * 20, [UPGRADE] * 15, 5, id="up to the pace"),
        pytest.param([UPGRADE] * 100, [UPGRADE] * 8, 8, id="one step at a time"),
        pytest.param([UPGRADE] * 100, [], 8, id="one step while the kind is unknown"),
        pytest.param([CHECK] * 100, [CHECK] * 8 + [UPGRADE], 0, id="another kind's pace"),
        pytest.param([BLOG] * 100, [UPGRADE] * 8, 0, id="another product's pace"),
        pytest.param([UPGRADE] * 100, [UPGRADE] * 30 + [BLOG] * 32, 2, id="half of the room"),
        pytest.param([BLOG] * 100, [BLOG] * 64, 8, id="a first step beside a quick product"),
        pytest.param([], [BLOG] * 125, 3, id="the last of the room"),
        pytest.param([], [BLOG] * 130, 0, id="commands have moved more ahead"),
    ],
)
def test_a_replica_takes_more_jobs_only_while_it_ends_them_quickly(ended, held, room):
    pace = Pace(workers=4, clock=lambda: 0)
    for job in ended:
        pace.note_end(job)

    assert pace.room("shop", held) == room


def test_a_replica_that_has_slowed_down_takes_no_more():
    now = 0
    pace = Pace(workers=4, clock=lambda: now)
    for _ in range(20):
        pace.note_end(UPGRADE)
    assert pace.room("shop", [UPGRADE] * 8) == 8

    now += PACE_SECONDS
    assert pace.room("shop", [UPGRADE] * 8) == 0
