"""A turn in memory, beside the movement phases of the real games that come with the `diplomacy` package.

That package is under the AGPL. Only this file imports it, and no release holds this file.
"""

import json
from collections.abc import Iterator
from importlib.resources import files
from itertools import cycle, pairwise
from statistics import mean
from typing import Any

from diplomacy import Game

from benchmarks.bench import Bench
from benchmarks.campaign import Turn, busy_turns
from benchmarks.figures import Figure, Stopwatch, check, interleave
from events.outcomes import OrderCarriedOut, OrderFailed

Phase = dict[str, Any]


def adjudicating(bench: Bench) -> Iterator[Figure]:
    cases = list(zip(busy_turns(bench.scaled(200)), cycle(_movement_phases())))
    ours, theirs, processing = Stopwatch(), Stopwatch(), Stopwatch()

    def our_turn(case: tuple[Turn, object]) -> None:
        facts, _ = ours.time(case[0].adjudicate)
        fates = sum(isinstance(fact.event, OrderCarriedOut | OrderFailed) for fact in facts)
        check(fates == _orders_in(case[0].orders), "every order has its fate")

    def play_phase(game: Game, phase: Phase) -> None:
        for power, orders in phase["orders"].items():
            game.set_orders(power, orders or [])  # This checks them, as our turn does.
        processing.time(game.process)

    def their_phase(case: tuple[object, tuple[Phase, Phase]]) -> None:
        (phase, following), game = case[1], Game()
        game.set_state(phase["state"])
        theirs.time(play_phase, game, phase)
        check(_units(game.get_state()) == _units(following["state"]), "the peer's phase ends as it did in play")

    interleave(cases, our_turn, their_phase)
    our_orders = mean(_orders_in(turn.orders) for turn, _ in cases)
    their_orders = mean(_orders_in(phase["orders"]) for _, (phase, _) in cases)
    workings = (
        f"{our_orders:.0f} orders in {ours}; diplomacy {their_orders:.0f} in {theirs}, {processing} after checking"
    )
    yield Figure("adjudicate a busy turn", theirs.seconds / ours.seconds, workings, at_least=1)


def _movement_phases() -> list[tuple[Phase, Phase]]:
    """Each with the phase that followed it."""
    games = (json.loads((files("diplomacy") / f"tests/network/{number}.json").read_bytes()) for number in (1, 2, 3))
    return [pair for game in games for pair in pairwise(game["phases"]) if pair[0]["name"].endswith("M")]


def _orders_in(orders: Any) -> int:
    return sum(len(given or ()) for given in orders.values())


def _units(state: dict[str, Any]) -> dict[str, set[str]]:
    return {power: set(units) for power, units in state["units"].items()}
