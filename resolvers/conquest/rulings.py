"""What a moderator's ruling means under these rules."""

from collections.abc import Iterator

from events.base import Event, Fact, public
from events.holdings import RegionTaken
from events.refusal import pick
from resolvers.conquest.campaign import Globe, HomeSet, RestSet, StrengthSet
from resolvers.conquest.holdings import eliminate, send_back, set_strength
from resolvers.conquest.position import read_figure
from resolvers.conquest.settings import ARMY
from resolvers.conquest.world import World


def set_value(world: World, board: Globe, subject: str, value: str, text: str) -> Iterator[Fact]:
    name = pick(value, ["base strength", "strength", "home", "rest"], "value")
    if name.endswith("strength"):
        yield public(StrengthSet(world.find(subject), read_figure("a base strength", text), "set by the moderator"))
        return
    player = pick(subject, board.players, "player in play")
    if name == "home":
        yield public(HomeSet(player, world.find(text)))
    else:
        yield public(RestSet(player, board.turn + read_figure("a rest, in turns,", text)))


def after_ruling(board: Globe, event: Event) -> Iterator[Fact]:
    """A territory's last owner falls with it if it was their home. Otherwise their armies there go home."""
    if not isinstance(event, RegionTaken) or event.means != "ruling":
        return
    yield from set_strength(board, event.place, 0, "it changed hands", "C18")
    if event.previous:
        home = board.own.homes[event.previous]
        if home == event.place:
            yield from eliminate(board, event.previous, event.player)
        elif armies := board.count(event.previous, ARMY, event.place):
            yield send_back(event.previous, armies, event.place, home, "")
