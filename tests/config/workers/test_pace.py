import pytest

from fleetline_config.workers.pace import RECENT_SECONDS, JobKind, Pace

CHECK, UPGRADE, BLOG = JobKind("shop", "check"), JobKind("shop", "upgrade"), JobKind("blog", "upgrade")


@pytest.mark.parametrize(
    ("ended", "held", "seconds_per_call", "windows"),
    [
        pytest.param([UPGRADE] * 100, [], 0.01, {}, id="nothing is held, so the next kind is unknown"),
        pytest.param([UPGRADE] * 20, [UPGRADE], 0.01, {"shop": 20}, id="as many as have ended"),
        pytest.param([UPGRADE] * 100, [UPGRADE], 0.125, {"shop": 8}, id="slow calls"),
        pytest.param([CHECK] * 100, [CHECK, UPGRADE], 0.01, {"shop": 0}, id="another kind"),
        pytest.param([BLOG] * 50, [UPGRADE, BLOG], 0.01, {"shop": 0, "blog": 50}, id="another product"),
    ],
)
def test_only_quick_jobs_earn_a_window(ended, held, seconds_per_call, windows):
    pace = Pace(workers=4, clock=lambda: 0)
    for job in ended:
        pace.note_end(job)

    assert pace.windows(held, lambda _: seconds_per_call) == windows


def test_a_window_closes_when_jobs_stop_ending():
    now = 0
    pace = Pace(workers=4, clock=lambda: now)
    pace.note_end(UPGRADE)
    assert pace.windows([UPGRADE], lambda _: 0.01) == {"shop": 1}

    now += RECENT_SECONDS
    assert pace.windows([UPGRADE], lambda _: 0.01) == {"shop": 0}


@pytest.mark.parametrize(
    ("window", "of_product", "in_all", "room"),
    [
        pytest.param(0, 0, 0, 8, id="a first step"),
        pytest.param(0, 5, 5, 3, id="the rest of that step"),
        pytest.param(3, 8, 8, 0, id="slow jobs"),
        pytest.param(20, 15, 15, 5, id="up to the window"),
        pytest.param(100, 8, 8, 8, id="one step at a time"),
        pytest.param(100, 30, 62, 2, id="half of the room"),
        pytest.param(0, 0, 64, 8, id="a first step beside a quick product"),
        pytest.param(0, 0, 125, 3, id="the last of the room"),
        pytest.param(0, 0, 130, 0, id="commands have moved more ahead"),
    ],
)
def test_jobs_are_taken_in_steps_and_leave_room_for_other_products(window, of_product, in_all, room):
    assert Pace(workers=4).room(window, of_product, in_all) == room
