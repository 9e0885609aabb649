"""Wars, and the making and breaking of treaties (E14 and E15)."""

from collections.abc import Iterator
from typing import Final

from events.base import Fact, public
from resolvers.empires.orders import Break, Dealing, DeclareWar
from resolvers.empires.state import ALLIANCE, CEASEFIRE, NOTICE, PACT, PASSAGE, PEACE, Empires, Treaty, pair
from resolvers.empires.statecraft import TreatyEnded, TreatyMade, WarEnded, WarStarted
from resolvers.empires.steps.consequences import send_home
from resolvers.empires.turn import Turn
from resolvers.orders import Given, Illegal

BINDING_TURNS: Final = {PEACE: 2, ALLIANCE: 4}
NOTICE_TURNS: Final = 2
NEED_NOTICE: Final = (PACT, ALLIANCE)


def break_treaties(turn: Turn) -> Iterator[Fact]:
    yield from turn.hear(turn.given(Break), _break)
    yield from turn.hear(turn.given(DeclareWar), _declare_war)


def end_notices(turn: Turn) -> Iterator[Fact]:
    """Those that will have run out when the next turn begins."""
    for treaty in sorted(turn.affairs.treaties):
        if treaty.kind == NOTICE and war_allowed_from(treaty, turn.board.turn) <= turn.board.turn + 1:
            yield _ended(treaty, "its time is up")


def breakable_from(treaty: Treaty) -> int:
    return treaty.since + BINDING_TURNS.get(treaty.kind, 0)


def war_allowed_from(treaty: Treaty, now: int) -> int:
    """If it is broken as soon as it can be."""
    if treaty.kind == NOTICE:
        return treaty.since + NOTICE_TURNS
    return max(now, breakable_from(treaty)) + (NOTICE_TURNS if treaty.kind in NEED_NOTICE else 0)


def require_freedom_for_war(board: Empires, player: str, victim: str) -> None:
    strictest = max(board.own.between(player, victim), key=lambda t: war_allowed_from(t, board.turn), default=None)
    if strictest and (allowed := war_allowed_from(strictest, board.turn)) > board.turn:
        why = f"your {strictest.kind} with {victim} forbids a war before turn {allowed}"
        if strictest.kind in NEED_NOTICE:
            why += f", and then only if you break it in turn {allowed - NOTICE_TURNS}"
        raise Illegal(why, "E15", "Wait until then, or give another order.")


def require_rival(board: Empires, given: Given[Dealing]) -> str:
    other = given.order.other
    if other == given.player or not board.in_play(other):
        raise Illegal(f"{other} is not another player in the game", "E13")
    return other


def start_war(board: Empires, aggressor: str, victim: str, rule: str) -> Iterator[Fact]:
    if not board.own.at_war(aggressor, victim):
        yield from (_ended(treaty, f"{aggressor} went to war") for treaty in board.own.between(aggressor, victim))
        yield public(WarStarted(aggressor, victim), rule)


def make_treaty(board: Empires, kind: str, one: str, other: str) -> Iterator[Fact]:
    """For a right of passage, `one` is the host."""
    if board.own.at_war(one, other):
        yield public(WarEnded(pair(one, other)), "E14")
    for treaty in board.own.between(one, other):
        if (treaty.kind, kind) == (CEASEFIRE, PEACE):
            yield _ended(treaty, "peace took its place")
    if not board.own.bound(kind, one, other):
        parties = (one, other) if kind == PASSAGE else pair(one, other)
        yield Fact(TreatyMade(Treaty(kind, parties, board.turn)), pair(one, other), "E14")


def _break(turn: Turn, given: Given[Break]) -> Iterator[Fact]:
    board, player, kind = turn.board, given.player, given.order.treaty
    other = require_rival(board, given)
    treaties = [treaty for treaty in board.own.between(player, other) if treaty.kind == kind]
    if not treaties:
        raise Illegal(f"you have no {kind} with {other}", "E14")
    if (allowed := breakable_from(treaties[0])) > board.turn:
        raise Illegal(f"your {kind} with {other} cannot be broken before turn {allowed}", "E14", "Wait until then.")
    yield from (_ended(treaty, f"{player} broke it") for treaty in treaties)
    if kind in NEED_NOTICE:
        notice = Treaty(NOTICE, pair(player, other), board.turn)
        yield Fact(TreatyMade(notice), notice.parties, "E14")
        turn.warnings[given] = f"neither of you may start a war before turn {board.turn + NOTICE_TURNS}"
    if kind == ALLIANCE:
        for guest, host in ((player, other), (other, player)):
            for place in board.places_of(host):
                yield from send_home(turn.world, board, guest, place, "E14")
    yield given.carried_out("the treaty is at an end", "E14")


def _declare_war(turn: Turn, given: Given[DeclareWar]) -> Iterator[Fact]:
    other = require_rival(turn.board, given)
    require_freedom_for_war(turn.board, given.player, other)
    if turn.affairs.at_war(given.player, other):
        turn.warnings[given] = "you are at war already"
    yield from start_war(turn.board, given.player, other, "E15")
    yield given.carried_out("you are at war", "E15")


def _ended(treaty: Treaty, why: str) -> Fact:
    return Fact(TreatyEnded(treaty, why), pair(*treaty.parties), "E14")
