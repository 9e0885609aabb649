"""What a moderator can set, and what follows from a ruling."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from events.base import Event, Fact, private, public
from events.holdings import RegionTaken, UnitsLost, UnitsMoved, UnitsRaised
from events.refusal import Refusal, pick
from events.wording import counted
from resolvers.rulings import BY_RULING
from resolvers.tabletop.armies import Army, Troop, first_models
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.forces import MOST_HEROES, alter, army_for, heroes_of, join, leave, new_models
from resolvers.tabletop.happenings import CapitalNamed, EventSet, TallyChanged
from resolvers.tabletop.roster import CHARACTERISTICS, Profile, Roster
from resolvers.tabletop.settings import TALLIES
from resolvers.tabletop.steps.downfall import move_capital, without_capitals
from resolvers.tabletop.steps.rest import stand_down


def set_value(charter: Charter, board: Marches, subject: str, value: str, text: str) -> Iterator[Fact]:
    if subject not in board.gold and (hero := re.fullmatch("(.+?)['’]s (.+)", subject)):
        yield from _set_characteristic(
            charter.roster, board, hero[1], hero[2], pick(value, CHARACTERISTICS, "value"), text
        )
        return
    player = pick(subject, board.players, "player in play")
    name, realm = pick(value, (*TALLIES, "capital", "event"), "value"), board.own.realms[player]
    if name == "capital":
        yield public(CapitalNamed(player, charter.map.find(text)))
    elif not re.fullmatch("[1-6]" if name == "event" else "[0-9]{1,6}", text):
        raise Refusal(f"The {name} is {'from 1 to 6' if name == 'event' else 'a whole number'}, not {text[:40]!r}.")
    elif name == "event":
        yield public(EventSet(player, int(text), realm.stake))
    elif change := int(text) - realm[name]:
        yield private(player, TallyChanged(player, name, change, BY_RULING))


def _set_characteristic(roster: Roster, board: Marches, owner: str, hero: str, name: str, text: str) -> Iterator[Fact]:
    """For good, and with none of it spent."""
    armies = board.own.armies_of(pick(owner, board.players, "player in play"))
    heroes = {troop.name: (army, troop) for army in armies for troop in army.troops if troop.number}
    army, troop = heroes[pick(hero, heroes, "hero")]
    most = roster[troop.unit].profile[name]
    if text not in map(str, range(most + 1)):
        raise Refusal(f"The {name} of {troop.name} can be at most {most}, as in the roster, and not {text[:40]!r}.")
    scars = troop.scars + Profile.of(name, troop.at_best(roster)[name] - int(text))
    yield from alter(
        army, [troop], [replace(troop, scars=scars, spent=troop.spent - Profile.of(name, troop.spent[name]))], ""
    )


def after_ruling(charter: Charter, board: Marches, event: Event) -> Iterator[Fact]:
    """Models that a ruling adds or moves join the player's first army in that space, or form one."""
    match event:
        case UnitsRaised(player, kind, count, place):
            if charter.roster[kind].is_hero and count + len(heroes_of(board, player, kind)) > MOST_HEROES:
                raise Refusal(f"A player can have at most {counted(MOST_HEROES, kind)}.")
            troops = new_models(board, player, charter.roster[kind], count)
            yield from join(board, army_for(board, player, place), troops, "T3")
        case UnitsLost(player, kind, count, place):
            for army, troops in _drawn(board, player, kind, count, place):
                yield from leave(board, army, troops, "T3")
        case UnitsMoved(player, kind, count, origin, destination):
            for army, troops in _drawn(board, player, kind, count, origin):
                yield from leave(board, army, troops, "T3")
                yield from join(board, army_for(board, player, destination), troops, "T3")
        case RegionTaken():
            for player, strongholds in without_capitals(charter, board).items():
                yield from move_capital(board, player, strongholds)
            yield from stand_down(board)


def _drawn(board: Marches, player: str, kind: str, count: int, place: str) -> list[tuple[Army, list[Troop]]]:
    drawn = []
    for army in (army for army in board.own.armies_in(place) if army.player == player):
        if troops := first_models((troop for troop in army.troops if troop.unit == kind), count):
            drawn.append((army, troops))
            count -= sum(troop.count for troop in troops)
    return drawn
