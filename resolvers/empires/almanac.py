"""The tables as players read them, in the welcome and in the manual."""

from events.passages import Passage, table
from resolvers.empires import kinds as k
from resolvers.empires.tables import BUILDINGS, WALL_LEVELS, Work
from resolvers.empires.world import World


def buildings(world: World) -> Passage:
    economy = world.works[k.ECONOMY]
    rows = [("economy, level n (to 10)", "level n − 1", f"{economy.gold} × n", f"{economy.turns} × n")]
    needs = dict(zip(WALL_LEVELS, ("", *WALL_LEVELS), strict=False))
    for name in (*WALL_LEVELS, *BUILDINGS):
        work = world.works[name]
        rows.append((name, needs.get(name, _needs(work)), str(work.gold), str(work.turns)))
    return table("Buildings", ("Building", "Needs", "Gold", "Turns"), rows, 2)


def units(world: World) -> Passage:
    rows = (
        (
            name,
            unit.needs,
            unit.gold,
            f"{unit.turns:g}",
            "–" if unit.morale is None else unit.morale,
            unit.melee or "–",
            unit.ranged or "–",
        )
        for name, unit in world.units.items()
    )
    return table("Units", ("Unit", "Needs", "Gold", "Turns", "Morale", "Melee", "Ranged"), rows, 2)


def _needs(work: Work) -> str:
    return ", ".join((*work.needs, *["capital"] * work.capital, *[f"economy {work.economy}"] * bool(work.economy)))
