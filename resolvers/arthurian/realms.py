"""The map as these rules see it."""

from typing import Annotated

from msgspec import Meta

from resolvers.maps import Map, Region


class Realm(Region, frozen=True, kw_only=True):
    """A realm, or a sea, which yields nothing."""

    productivity: Annotated[int, Meta(ge=0, le=1000)] = 0
    coast: tuple[str, ...] = ()  # the next realms along the shore

    def __post_init__(self) -> None:
        if not self.is_sea and not self.productivity:
            raise ValueError(f"{self.name} needs a productivity")


Realms = Map[Realm]
