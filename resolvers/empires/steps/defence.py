"""Standing orders, and what a city's army does when it is attacked (E16)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from events.base import Fact, private
from events.holdings import UnitsLost
from events.questions import Question
from events.refusal import Refusal
from events.wording import listed
from resolvers.empires.battle.plan_reading import read_plan
from resolvers.empires.battle.sheets import WALLS, stance_question
from resolvers.empires.kinds import TRADABLE
from resolvers.empires.orders import Defend, Pass, SetPlan
from resolvers.empires.sight import SIZES, rough_size
from resolvers.empires.state import EVERYWHERE
from resolvers.empires.statecraft import PlanSet, StanceSet
from resolvers.empires.steps.contests import Contest
from resolvers.empires.turn import Turn
from resolvers.orders import Given, Illegal
from resolvers.settings import exact

NO_PLAN = "none"
OTHER_ORDERS = re.compile(r"\b(?:build|train|recruit|buy|move|march|propose|offer|accept|declare)\b", re.IGNORECASE)


def take_standing_orders(turn: Turn) -> Iterator[Fact]:
    # The general one first, so that it does not undo the exceptions that come with it.
    yield from turn.hear(sorted(turn.given(Defend), key=lambda given: given.order.place != EVERYWHERE), _set_stance)
    yield from turn.hear(turn.given(SetPlan), _set_plan)
    yield from (given.carried_out("nothing was asked", "E1") for given in turn.given(Pass))


def _set_stance(turn: Turn, given: Given[Defend]) -> Iterator[Fact]:
    place, stance = given.order.place, given.order.stance
    if place != EVERYWHERE and turn.board.owners.get(place) != given.player:
        raise Illegal(f"{place} is not yours", "E16")
    if place != EVERYWHERE and stance == WALLS and not turn.affairs.walls(place):
        turn.warnings[given] = f"{place} has no walls yet, and until it has, its army must fight in the field"
    yield given.causes(StanceSet(given.player, place, stance), "E16")
    yield given.carried_out("it stands until you change it", "E16")


def _set_plan(turn: Turn, given: Given[SetPlan]) -> Iterator[Fact]:
    fix = f"Write it like “hold, spearmen in front, archers behind”, or “standard”, or “{NO_PLAN}”."
    if OTHER_ORDERS.search(given.order.text):
        raise Illegal("it seems to run on into another order", "E19", "Put the plan on a line of its own.")
    try:
        plan = read_plan(given.order.text)
    except Refusal as refusal:
        raise Illegal("it is not clear", "E19", str(refusal)) from None
    if plan is None and given.order.text != NO_PLAN:
        raise Illegal("nothing in it is part of a plan", "E19", fix)
    yield given.causes(PlanSet(given.player, plan.words() if plan else ""), "E19")
    yield given.carried_out("it stands until you change it", "E19")


def choose_field_or_walls(turn: Turn, contests: Sequence[Contest]) -> Iterator[Fact]:
    walled = [(c, c.owner) for c in contests if c.owner and c.invaders and not c.siege and turn.affairs.walls(c.place)]
    stances = {contest: _standing_order(turn, contest, owner) for contest, owner in walled}
    asked = {contest: _question(turn, contest, owner) for contest, owner in walled if stances[contest] == "ask"}
    stances |= {c: answer.text for c, answer in zip(asked, turn.answers.require(*asked.values()), strict=True)}
    for contest, stance in stances.items():
        if stance == WALLS:
            contest.garrison.absorb(contest.hosts)
            for player, units in contest.garrison.units.items():
                yield from _harass(turn, contest.place, player, units)


def _standing_order(turn: Turn, contest: Contest, owner: str) -> str:
    if not contest.hosts.has_army:
        return WALLS
    stances = turn.affairs.stances.get(owner, {})
    return stances.get(contest.place) or stances.get(EVERYWHERE) or "ask"


def _question(turn: Turn, contest: Contest, owner: str) -> Question:
    """Neither its words nor its default tell more than the rough sizes do."""
    sizes = [(p, rough_size(units.total())) for force in contest.invaders for p, units in force.units.items()]
    threat = listed(f"a {size} army of {player}" for player, size in sizes)
    outnumbers = contest.hosts.size > sum(SIZES[size] or contest.hosts.size for _, size in sizes)
    walls = turn.affairs.walls(contest.place)
    return stance_question(turn.settings, contest.place, owner, walls, threat, bold=outnumbers)


def _harass(turn: Turn, place: str, player: str, units: Counter[str]) -> Iterator[Fact]:
    odds = exact(turn.settings.harassment)
    for kind in TRADABLE:
        labels = [f"{place}: withdrawal of {kind} {number + 1} of {player}" for number in range(units[kind])]
        if lost := sum(turn.dice.chance(label, odds, "E16", seen_by=(player,), hidden=True) for label in labels):
            units[kind] -= lost
            yield private(player, UnitsLost(player, kind, lost, place, "cut off outside the walls"), "E16")
