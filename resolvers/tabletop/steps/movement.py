"""Moves, raids and sieges, in order of priority (T8, and T12 to T15)."""

from collections.abc import Iterator, Mapping
from functools import partial

from events.base import Fact, public
from events.holdings import RegionTaken
from events.wording import counted, listed
from resolvers.orders import Given, Illegal
from resolvers.tabletop.armies import Army, Stance
from resolvers.tabletop.campaign import is_friendly, is_hostile
from resolvers.tabletop.forces import now, relocate, take_stance
from resolvers.tabletop.orders import Hold, March
from resolvers.tabletop.routes import Path, halts, pace, rough_for, routes
from resolvers.tabletop.turn import Arrival, Turn

_STANCES: Mapping[str, Stance] = {"raid": "raid", "besiege": "siege"}
_RULES = {"move": "T12", "attack": "T17", "raid": "T15", "besiege": "T24"}


def move_armies(turn: Turn) -> Iterator[Fact]:
    """Every way is chosen before anyone moves, so that no army steps round an enemy that it could not foresee."""
    ordered: dict[str, Given[March | Hold]] = {}
    marches = []
    orders: list[Given[March | Hold]] = turn.given(March, Hold)
    for given in orders:
        try:
            army = turn.army(given.player, given.order.army)
            if earlier := ordered.get(army.key):
                raise Illegal(f"{army.name} has an order already, “{earlier.order.plain()}”", "T12", "Send just one.")
            if isinstance(given.order, March):
                marches.append((Given(given.player, given.number, given.order), _way(turn, army, given.order)))
            else:
                yield given.carried_out(f"it stayed in {army.place}", "T12")
            ordered[army.key] = given
        except Illegal as illegal:
            yield turn.refuse(given, illegal)
    for march, path in marches:
        yield from turn.obey(march, partial(_march, path=path))


def claim_plains(turn: Turn) -> Iterator[Fact]:
    """T14. After the battles, so that no enemy is left there. Of two allies, the first to come has it."""
    for key in turn.arrivals:
        army = turn.campaign.armies.get(key)
        if not army or army.stance or turn.charter.site(army.place).garrison:
            continue
        if not is_friendly(turn.board, army.place, army.player):
            yield public(RegionTaken(army.place, army.player, turn.board.owners.get(army.place), "claim"), "T14")


def _way(turn: Turn, army: Army, order: March) -> Path:
    _check_target(turn, army, order)
    if order.place == army.place:
        return ()
    if not army.is_led:
        raise Illegal(f"{army.name} has no hero or captain to lead it", "T12", "Recruit one, or transfer one to it.")
    via = "" if order.via == army.place else order.via
    if not via and order.place in turn.charter.map[army.place].neighbours:
        return (order.place,)
    if path := routes(turn.charter, turn.board, army, via).get(order.place):
        return path
    steps = turn.charter.map.steps_from(order.place)
    nearest = min(routes(turn.charter, turn.board, army), key=lambda place: (steps.get(place, 0), place), default="")
    fix, spaces = f"This turn it can get as near as {nearest}.", pace(turn.charter, turn.board, army)
    is_rough = turn.charter.map[order.place].terrain in rough_for(turn.charter, army)
    if is_rough or (not via and steps.get(army.place, spaces + 1) <= spaces):
        raise Illegal("a move that enters forest or mountain is one space long, and this is longer", "T13", fix)
    reach = f"{counted(spaces, 'space')}, or {2 * spaces} in own or allied land"
    raise Illegal(f"it is too far from {army.place}: {army.name} moves {reach}, over open ground", "T12", fix)


def _check_target(turn: Turn, army: Army, order: March) -> None:
    place, board = order.place, turn.board
    is_ours = is_friendly(board, place, army.player)
    if order.intent == "move" and place == army.place:
        raise Illegal(f"{army.name} is in {place} already", "T12", "To take the place, say “attack”.")
    if order.intent == "attack" and is_ours and not turn.campaign.enemies_in(place, army.player):
        raise Illegal(f"{place} is own or allied land, with no enemy in it", "T17", "Say “move”.")
    if order.intent == "raid" and not is_hostile(board, place, army.player):
        raise Illegal(f"{place} is not an enemy's space", "T15")
    if order.intent == "besiege" and (is_ours or not turn.charter.site(place).garrison):
        raise Illegal(f"{place} has no hostile garrison to besiege", "T24")


def _march(turn: Turn, given: Given[March], path: Path) -> Iterator[Fact]:
    order, board, army = given.order, turn.board, turn.army(given.player, given.order.army)
    enemies = turn.campaign.enemies_in(army.place, army.player)
    if path and (pinning := [enemy.player for enemy in enemies if enemy.key in turn.arrivals]):
        raise Illegal(f"{listed(dict.fromkeys(pinning))} reached it in {army.place} before it could move", "T8")
    length = next((n for n, place in enumerate(path, 1) if halts(board, place, army.player)), len(path))
    origin, place = (army.place, army.place, *path[:length])[-2:]
    is_short, is_enemys = place != order.place, is_hostile(board, place, army.player)
    stance = _STANCES.get(order.intent, "") if is_enemys or not is_short else ""
    stance = "" if stance == "siege" and not turn.charter.site(place).garrison else stance
    attacks = not stance and (is_enemys or (order.intent == "attack" and not is_short))
    if path:
        yield from relocate(army, place, "marched", "T12")
    yield from take_stance(now(board, army), stance, _RULES[order.intent])
    if path or attacks:
        turn.arrivals[army.key] = Arrival(origin, attacks)
    if warning := _warning(turn, army, order, place, attacks):
        turn.warn(given, warning)
    if is_short:
        yield given.carried_out(f"the enemy stopped it in {place}", "T14", in_part=True)
    else:
        way = f" by way of {listed(path[:-1])}" if path[:-1] else ""
        yield given.carried_out(f"it {'came to' if path else 'stood in'} {place}{way}", _RULES[order.intent])


def _warning(turn: Turn, army: Army, order: March, place: str, attacks: bool) -> str:
    has_garrison = turn.charter.site(place).garrison and not is_friendly(turn.board, place, army.player)
    if place != order.place:
        return f"as things stand it will be stopped in {place}{', and attack it' if attacks and has_garrison else ''}"
    if has_garrison and order.intent == "move":
        if attacks:
            return f"{place} is an enemy's, so it will attack the garrison, unless you say “raid” or “besiege”"
        return f"it will wait outside {place}: to take the site, say “attack”"
    return f"an enemy army stands in {place}" if turn.campaign.enemies_in(place, army.player) else ""
