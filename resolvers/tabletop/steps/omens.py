"""Priority and events (T8 and T9), which are rolled before anyone writes."""

from collections.abc import Iterator, Sequence

from events.base import Fact, private, public
from events.wording import counted
from resolvers.dice import Dice
from resolvers.orders import Given, Illegal
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.happenings import EventSet, PreferenceStated, PrioritySet, TallyChanged
from resolvers.tabletop.orders import Prefer, Shift
from resolvers.tabletop.settings import FAVOUR
from resolvers.tabletop.turn import Turn

STAKE_STEP = 5


def roll_next_turn(board: Marches, dice: Dice) -> Iterator[Fact]:
    yield public(PrioritySet(tuple(_ranked(board.players, dice, f"priority for turn {board.turn + 1}"))), "T8")
    yield from (_event(player, dice, board.turn + 1) for player in board.players)


def roll_what_is_missing(board: Marches, dice: Dice) -> Iterator[Fact]:
    """For a first turn, a position that gives no rolls, and a latecomer, who goes last."""
    if unranked := [player for player in board.players if player not in board.own.priority]:
        ranked = _ranked(unranked, dice, f"priority for turn {board.turn}")
        yield public(PrioritySet((*board.own.priority, *ranked)), "T8")
    yield from (_event(player, dice, board.turn) for player in board.players if not board.own.realms[player].event)


def _ranked(players: Sequence[str], dice: Dice, purpose: str) -> list[str]:
    """The highest first. Those who tie roll again."""
    if len(players) < 2:
        return list(players)
    rolls = {player: dice.roll(f"{player}: {purpose}", 100, "T8") for player in players}
    ties = ([player for player in players if rolls[player] == roll] for roll in sorted({*rolls.values()}, reverse=True))
    return [player for tied in ties for player in _ranked(tied, dice, f"{purpose}, again")]


def _event(player: str, dice: Dice, turn: int) -> Fact:
    """The D3 is rolled whatever the die shows, so that a player knows what a shift would bring."""
    die = dice.roll(f"{player}: event for turn {turn}", 6, "T9")
    stake = STAKE_STEP * dice.roll(f"{player}: D3 for turn {turn}", 3, "T9")
    return public(EventSet(player, die, stake), "T9")


def heed_events(turn: Turn, players: Sequence[str]) -> Iterator[Fact]:
    for preference in turn.given(Prefer):
        yield preference.causes(PreferenceStated(preference.player, preference.order.fortune), "T9")
        yield preference.carried_out(f"from now on, each point that you gain is {preference.order.fortune}", "T9")
    for shift in turn.given(Shift):
        yield from turn.obey(shift, _shift)
    for player in players:
        if turn.campaign.realms[player].event == FAVOUR:
            yield gain_fortune(turn.board, player, "the event", "T9")


def gain_fortune(board: Marches, player: str, reason: str, rule: str) -> Fact:
    return private(player, TallyChanged(player, board.own.realms[player].prefers, 1, reason), rule)


def _shift(turn: Turn, given: Given[Shift]) -> Iterator[Fact]:
    player, die, realm = given.player, given.order.die, turn.campaign.realms[given.player]
    steps = abs(die - realm.event)
    if not 1 <= die <= 6:
        raise Illegal("the die goes from 1 to 6", "T9")
    if not steps:
        raise Illegal(f"your die shows {die} already", "T9")
    if steps > realm.might:
        raise Illegal(f"from {realm.event} that takes {steps} player Might, and you have {realm.might}", "T9")
    yield private(player, TallyChanged(player, "Might", -steps, "shifting the event"), "T9")
    yield public(EventSet(player, die, realm.stake, shifted=True), "T9")
    yield given.carried_out(f"it took {counted(steps, 'point')} of Might", "T9")
