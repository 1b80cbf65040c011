import dataclasses

import pytest

from fleetline.runtime.frozen import replace


@dataclasses.dataclass(frozen=True)
class Point:
    x: int
    y: int = 0


def test_it_copies_as_the_standard_library_does():
    point = Point(1)

    assert replace(point, y=2) == dataclasses.replace(point, y=2)
    assert point == Point(1)
    with pytest.raises(TypeError, match="Point has no field z"):
        replace(point, z=3)
