"""A robot king, for the demonstration and the conformance suite. It is greedy, and gives every kind of order."""

from collections import Counter
from random import Random

from resolvers.arthurian.court import Kingdoms
from resolvers.arthurian.orders import (
    Accuse,
    Buy,
    Cooperate,
    DeclareWar,
    Hire,
    Hold,
    MakePeace,
    Move,
    Pass,
    Pay,
    Receive,
    Title,
    Yield,
)
from resolvers.arthurian.plans import make_plan
from resolvers.arthurian.realms import Realms
from resolvers.arthurian.routes import Routes
from resolvers.arthurian.settings import CASTLE, GALLEY, JESTER, KNIGHT, PRICES, ArthurianSettings
from resolvers.orders import Order

ROBOT_KINGS = ("Pellinore", "Lot", "Marsil", "Bagdemagus", "Uriens", "Leodegrance", "Caradoc", "Rience")
TITLES = ("the Just", "the Merry", "the Bold", "the Open-Handed", "the Wise", "Longshanks")


class Robot:
    def __init__(self, realms: Realms, settings: ArthurianSettings, view: Kingdoms, king: str, chance: Random) -> None:
        self.realms, self.settings, self.view, self.king, self.chance = realms, settings, view, king, chance
        self.routes = Routes(realms, view, king)
        self.own = view.places_of(king)
        self.knights = Counter({realm: view.count(king, KNIGHT, realm) for realm in self.own})
        self.ally = self._ally()

    def orders(self) -> list[Order]:
        wishes = [*self._purchases(), *self._voyages(), *self._marches(), *self._dealings()]
        plan = make_plan(self.realms, self.settings, self.view, self.king, wishes)
        return [step.order for step in plan if not step.void] or [Pass()]

    def _purchases(self) -> list[Order]:
        gold = self.view.gold[self.king]
        front = self.chance.choice([realm for realm in self.own if self._targets(realm)] or self.own)
        jesters = min(self.chance.choice((0, 0, 0, 1, 2, 7)), gold // PRICES[JESTER]) if gold > 15 else 0
        gold -= jesters * PRICES[JESTER]
        orders: list[Order] = []
        for kind, odds in ((CASTLE, 0.15), (GALLEY, 0.3)):
            if gold > 14 and self.chance.random() < odds:
                orders.append(Buy(1, kind, front))
                gold -= PRICES[kind]
        self.knights[front] += gold // PRICES[KNIGHT]
        return [*orders, Buy(gold // PRICES[KNIGHT], KNIGHT, front), Hire(jesters)]

    def _voyages(self) -> list[Order]:
        orders: list[Order] = []
        for place, kind, count in self.view.units_of(self.king):
            if kind == GALLEY and self.realms[place].is_sea and self.chance.random() < 0.8:
                orders.append(Hold(count, GALLEY, place))
            elif kind == GALLEY:
                orders.append(Move(count, GALLEY, place, self.chance.choice(self.realms.seas_by[place] or [place])))
        return orders

    def _marches(self) -> list[Order]:
        orders: list[Order] = []
        aimed_at = set()
        for realm, knights in self.knights.items():
            for target in sorted(self._targets(realm), key=self._appeal, reverse=True):
                needed = self._knights_needed(target)
                if needed <= knights and target not in aimed_at:
                    sent = min(knights, needed + self.chance.choice((0, 0, 1)))
                    orders.append(Move(sent, KNIGHT, realm, target))
                    aimed_at.add(target)
                    knights -= sent
            fronts = [place for place in self.routes.marches(realm) if place in self.own and self._targets(place)]
            if knights and fronts and not self._targets(realm):
                orders.append(Move(knights, KNIGHT, realm, self.chance.choice(fronts)))
        if self.ally and (free := sorted(aimed_at - self.view.owners.keys())):
            orders.append(Yield(self.ally, free[0]))
        return orders

    def _dealings(self) -> list[Order]:
        orders: list[Order] = [MakePeace(foe) for foe in self.view.own.enemies_of(self.king) if self._sometimes(0.4)]
        if self.ally:
            orders += [Cooperate(self.ally), Pay(self.ally, 2) if self.king < self.ally else Receive(self.ally, 2)]
        if self._sometimes(0.25):
            orders.append(Title(self.chance.choice(TITLES)))
        if rivals := [king for king in self.view.players if king not in (self.king, self.ally)]:
            rival = self.chance.choice(rivals)
            if self._sometimes(0.04) and MakePeace(rival) not in orders:
                orders.append(DeclareWar(rival))
            if self._sometimes(0.03):
                orders.append(Accuse(rival, "spying"))
        return orders

    def _ally(self) -> str | None:
        """Robots cannot talk, so every third year they pair off by the alphabet."""
        kings = self.view.players
        partner = kings.index(self.king) ^ 1
        if self.view.turn % 3 or partner >= len(kings) or self.view.own.at_war(self.king, kings[partner]):
            return None
        return kings[partner]

    def _targets(self, realm: str) -> list[str]:
        ferries = [sea for sea in self.realms.seas_by[realm] if self.view.count(self.king, GALLEY, sea)]
        reach = {*self.routes.marches(realm), *(shore for sea in ferries for shore in self.realms.lands_by[sea])}
        return sorted(reach.difference(self.own))

    def _knights_needed(self, target: str) -> int:
        owner = self.view.owners.get(target)
        if owner is None:
            return 1
        castle = self.view.count(owner, CASTLE, target)
        return max(self.view.count(owner, KNIGHT, target), castle) * (8 if castle else 5) // 3 + 2

    def _appeal(self, target: str) -> float:
        return self.realms[target].productivity / self._knights_needed(target) + self.chance.random()

    def _sometimes(self, odds: float) -> bool:
        return self.chance.random() < odds
