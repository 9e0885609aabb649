"""The manual's tables, from the rules' own data. `python -m tests.empires.manual` writes them into it."""

import re
from pathlib import Path

from events.passages import table
from resolvers.empires import almanac
from resolvers.empires.battle.terrain import TERRAINS
from resolvers.empires.primer import PLAIN_FORMS
from resolvers.empires.settings import NamedSettings
from resolvers.empires.tables import GEAR
from resolvers.settings import Settings, as_text, describe
from tests.empires.scenes import rules_with

MANUAL = Path(__file__).parents[2] / "docs" / "empires.md"


def tables():
    world = rules_with().world
    own = [row for row in describe(NamedSettings()) if row[0] not in Settings.__struct_fields__]
    return (
        table("Orders", PLAIN_FORMS.headings, ((f"`{form}`", use) for form, use in PLAIN_FORMS.rows), 2),
        almanac.buildings(world),
        almanac.units(world),
        table("What units do", ("Unit", "Notes"), ((name, u.notes) for name, u in world.units.items() if u.notes), 2),
        table("Siege gear", ("Gear", "Gold", "Turns"), ((name, work.gold, work.turns) for name, work in GEAR.items())),
        table("Terrain", ("Terrain", "Effect"), ((name, ground.effect) for name, ground in TERRAINS.items()), 2),
        table("Settings", ("Setting", "Default", "Meaning"), ((f"`{n}`", as_text(d), m) for n, _, d, m in own), 3),
    )


def with_tables(text):
    for passage in tables():
        rule = ["---:" if column >= passage.figures_from else "---" for column in range(len(passage.lines))]
        rows = "".join(f"| {' | '.join(row)} |\n" for row in (passage.lines, rule, *passage.rows))
        mark = f"<!-- table: {passage.title} -->\n"
        text, found = re.subn(rf"{mark}(\|.*\n)*", mark + rows, text)
        assert found == 1, passage.title
    return text


if __name__ == "__main__":
    MANUAL.write_text(with_tables(MANUAL.read_text()))
