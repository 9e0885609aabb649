"""Points coming in and going out (T10 and T11)."""

from collections.abc import Iterator

from events.base import Fact, private
from events.holdings import GoldGained, GoldSpent
from resolvers.orders import Illegal
from resolvers.tabletop.happenings import TallyChanged
from resolvers.tabletop.income import income_lines, upkeep
from resolvers.tabletop.settings import POINTS
from resolvers.tabletop.turn import Turn


class Unaffordable(Illegal):
    pass


def collect_income(turn: Turn, player: str) -> Iterator[Fact]:
    for line in income_lines(turn.charter, turn.board, player, turn.campaign.realms[player].event):
        change = GoldGained if line.points >= 0 else GoldSpent
        yield private(player, change(player, abs(line.points), line.reason, line.place, POINTS), line.rule)


def pay_upkeep(turn: Turn, player: str) -> Iterator[Fact]:
    debt = turn.campaign.realms[player].debt
    due = upkeep(turn.charter, turn.board, player) + debt
    paid = min(due, turn.board.gold[player])
    if paid:
        yield private(player, GoldSpent(player, paid, "upkeep and debt" if debt else "upkeep", coin=POINTS), "T11")
    if change := due - paid - debt:
        yield private(player, TallyChanged(player, "debt", change, "unpaid upkeep" if change > 0 else "repaid"), "T11")


def pay(turn: Turn, player: str, cost: int, purchase: str, rule: str) -> Iterator[Fact]:
    if not cost:
        return
    if debt := turn.campaign.realms[player].debt:
        raise Unaffordable(f"you are {debt} points in debt after income and upkeep, and so can buy nothing", "T11")
    if cost > turn.board.gold[player]:
        left = turn.board.gold[player]
        raise Unaffordable(f"it costs {cost} points, and you have {left} left", "T11", "Buy less, here or elsewhere.")
    yield private(player, GoldSpent(player, cost, purchase, coin=POINTS), rule)
