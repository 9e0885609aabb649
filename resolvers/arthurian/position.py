"""These rules' part of a position: happiness, titles and wars, and what no position may hold."""

from collections.abc import Iterator

from events.base import Fact, private, public
from events.refusal import Refusal, pick
from events.wording import counted
from resolvers.arthurian.court import HappinessSet, Kingdoms, TitleChosen, WarStarted, pair
from resolvers.arthurian.orders import LONGEST_TITLE, is_fit_title
from resolvers.arthurian.realms import Realms
from resolvers.arthurian.settings import CASTLE, CONTENT, GALLEY
from resolvers.position import Position, value_at

HAPPINESS_STEPS = tuple(halves / 2 for halves in range(2, 21))


def read_happiness(king: str, value: object) -> float:
    expected = "from 1 to 10, whole or ending in .5"
    happiness: float = value_at(f"the happiness of {king}", value, float, expected)
    if happiness not in HAPPINESS_STEPS:
        raise Refusal(f"The happiness of {king} cannot be {happiness:g}. It must be {expected}.")
    return happiness


def read_title(king: str, value: object) -> str:
    title: str = value_at(f"the title of {king}", value, str, "text")
    if not is_fit_title(title):
        raise Refusal(f"The title of {king} must be one line of at most {LONGEST_TITLE} characters.")
    return title


def read_court(board: Kingdoms, position: Position) -> None:
    board.out = board.gold.keys() - board.owners.values()
    for king, player in position["players"].items():
        board.own.happiness[king] = read_happiness(king, player.get("happiness", CONTENT))
        if player.get("title"):
            board.own.titles[king] = read_title(king, player["title"])
    for war in value_at("`wars`", position.get("wars") or [], list[tuple[str, str]], "a list of pairs of players"):
        first, second = (pick(king, board.gold, "player in the position") for king in war)
        board.own.wars.add(pair(first, second))


def write_court(board: Kingdoms, position: Position) -> Position:
    for king, player in position["players"].items():
        happiness = board.own.happiness[king]
        player["happiness"] = int(happiness) if happiness.is_integer() else happiness
        if king in board.own.titles:
            player["title"] = board.own.titles[king]
    return position | {"wars": [list(war) for war in sorted(board.own.wars)]}


def establish_court(board: Kingdoms) -> Iterator[Fact]:
    for king in board.gold:
        yield private(king, HappinessSet(king, board.own.happiness[king], "brought forward"))
        if king in board.own.titles:
            yield private(king, TitleChosen(king, board.own.titles[king]))
    for war in sorted(board.own.wars):
        yield public(WarStarted(war))


def check_kingdoms(realms: Realms, board: Kingdoms) -> None:
    for place, owner in board.owners.items():
        if realms[place].is_sea:
            raise Refusal(f"{owner} cannot own {place}: nobody owns a sea.")
        if owner in board.out:
            raise Refusal(f"{owner} is out, and can own {place} only by joining again (A4).")
    for king in board.gold:
        for place, kind, count in board.units_of(king):
            if why := _misplaced(realms, board, king, place, kind, count):
                unowned = "" if realms[place].is_sea or place in board.owners else ", which has no owner"
                raise Refusal(f"{king} cannot have {counted(count, kind)} in {place}{unowned}: {why}.")
    for first, second in sorted(board.own.wars):
        if first == second or board.out & {first, second}:
            raise Refusal(f"{first} cannot be at war with {second}: a war needs two kings who each own a realm.")


def _misplaced(realms: Realms, board: Kingdoms, king: str, place: str, kind: str, count: int) -> str:
    if realms[place].is_sea:
        if kind != GALLEY:
            return "only galleys stand at sea"
        return "a king with no realm has no units" if king in board.out else ""
    if board.owners.get(place) != king:
        return "between turns, units on land stand in their own king's realms"
    if kind == GALLEY and not realms.seas_by[place]:
        return "it borders no sea"
    return "a realm holds only one" if kind == CASTLE and count > 1 else ""
