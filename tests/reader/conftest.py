import json
from pathlib import Path

import pytest

from resolvers.reader import Situation, read_orders
from resolvers.registry import set_up
from tests.civilizations.scenes import POSITION as CIVILIZATIONS
from tests.civilizations.scenes import Game
from tests.conquest.scenes import reading as read_conquest
from tests.empires.messages import POSITION as EMPIRES
from tests.empires.scenes import reading_of, rules_with
from tests.tabletop.scenes import read as read_tabletop

POSITION = Path(__file__).parents[1] / "position.json"


class Desk:
    """Reads in the test position, where Pellinore has 40 gold and holds Warwick, Gwent, Powys and Shropshire."""

    def __init__(self, settings=None, renamed=None):
        text = POSITION.read_text("utf-8")
        for old, new in (renamed or {}).items():
            text = text.replace(json.dumps(old), json.dumps(new))
        self.rules = set_up("arthurian", settings)
        self.view = self.rules.read_position(json.loads(text))

    def read(self, text, player="Pellinore", **more):
        return read_orders(text, Situation(rules=self.rules, view=self.view, player=player, **more))

    def orders(self, text, player="Pellinore", **more):
        return [read.order for read in self.read(text, player, **more).orders]

    def plain(self, text, player="Pellinore", **more):
        return [order.plain() for order in self.orders(text, player, **more)]


@pytest.fixture(scope="session")
def desk():
    return Desk()


@pytest.fixture(scope="session")
def desk_with():
    return Desk


@pytest.fixture
def read(rulebook, desk):
    """Reads under whichever rulebook the test names."""
    empires = rules_with()
    return {
        "arthurian": desk.read,
        "conquest": lambda text, **more: read_conquest(text, "Rus", turn=6, **more),
        "tabletop": read_tabletop,
        "civilizations": lambda text, **more: Game(**CIVILIZATIONS).read("Dido", text, **more),
        "empires": lambda text, **more: reading_of(empires, empires.take_position(EMPIRES), "Alaric", text, **more),
    }[rulebook]
