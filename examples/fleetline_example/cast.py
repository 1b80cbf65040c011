"""The product and the customers of one telling, under names that are still free on the stack."""

from itertools import count
from typing import NamedTuple

from fleetline.contracts.errors import NotFound
from fleetline.contracts.messages import Record, Request
from fleetline.contracts.policy import GetInstance, GetSupportedVersions
from fleetline_example.narrator import Narrator


class Cast(NamedTuple):
    product: str = "shop"
    acme: str = "acme"
    globex: str = "globex"
    initech: str = "initech"

    @property
    def customers(self) -> tuple[str, ...]:
        return self[1:]


def free_cast(narrator: Narrator) -> Cast:
    """The story never touches a product or an instance that it did not make."""

    def exists(query: Request[Record]) -> bool:
        try:
            narrator.send(query)
        except NotFound:
            return False
        return True

    cast, tellings = Cast(), count(2)
    while exists(GetSupportedVersions(product=cast.product)) or any(
        exists(GetInstance(instance=name)) for name in cast.customers
    ):
        telling = next(tellings)
        cast = Cast(*(f"{name}-{telling}" for name in Cast()))
    return cast
