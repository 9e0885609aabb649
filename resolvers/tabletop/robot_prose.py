"""Robots' orders and reports, as a person might put them."""

from collections.abc import Iterator
from random import Random

from msgspec import convert

from events.questions import Question
from events.wording import counted, listed
from resolvers.orders import Order
from resolvers.tabletop import orders as o
from resolvers.tabletop.armies import with_upgrades
from resolvers.tabletop.battle.terms import Lineup, Terms

_MARCHES = {
    "move": ("{army} marches to {place}", "send the {army} to {place}"),
    "attack": ("{army} attacks {place}", "storm {place} with the {army}"),
    "raid": ("{army} raids {place}", "the {army} will plunder {place}"),
    "besiege": ("{army} lays siege to {place}", "the {army} besieges {place}"),
}


def in_words(order: Order, chance: Random) -> str:
    ways: tuple[str, ...] = ()
    match order:
        case o.March(army, place, intent, ""):
            ways = tuple(way.format(army=army, place=place) for way in _MARCHES[intent])
        case o.Recruit(count, unit, army, "", upgrades):
            ways = (f"buy {counted(count, unit).lower()}{with_upgrades(upgrades)} for the {army}",)
        case o.Merge(army, into):
            ways = (f"{army} joins {into}",)
        case o.Ally(other):
            ways = (f"I offer an alliance to {other}",)
        case o.EndAlliance(other):
            ways = (f"break my alliance with {other}",)
        case o.Shift(die):
            ways = (f"spend a point of Might to change my event to {die}",)
    return chance.choice((order.plain(), *ways))


def report(question: Question, player: str, chance: Random) -> str:
    """The winner's, with both sides' casualties."""
    said = [chance.choice(("I won.", "We won, just.", "I won after a hard fight."))]
    for side, lineup in enumerate(convert(question.terms, Terms).sides):
        said += _losses(lineup, player, chance, share=0.35 if side == question.side_of(player) else 0.8)
    return " ".join(said)


def _losses(lineup: Lineup, writer: str, chance: Random, share: float) -> Iterator[str]:
    for player in lineup.players:
        rows = [row for row in lineup.rows if row.player == player]
        counts = ((row, round(row.troop.count * share * chance.random())) for row in rows if not row.troop.number)
        fallen = listed(row.in_words(count) for row, count in counts if count)
        yield f"{'I' if player == writer else player} lost {fallen or 'nobody'}."
        for row in (row for row in rows if row.troop.number):
            hero = f"My {row.troop.name}" if player == writer else f"{player}'s {row.troop.name}"
            if chance.random() < share / 2:
                yield f"{hero} {chance.choice(('fell', 'fled'))}."
            elif row.profile.might:
                yield f"{hero} spent {chance.randint(1, row.profile.might)} Might."
