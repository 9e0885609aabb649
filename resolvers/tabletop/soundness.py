"""What no position may hold, whether it comes from a file or from a ruling."""

from collections import Counter

from events.refusal import Refusal
from resolvers.names import army_name_fault
from resolvers.tabletop.armies import Army
from resolvers.tabletop.campaign import Marches
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.roster import CHARACTERISTICS, OUTLAWS, Roster


def check_campaign(charter: Charter, board: Marches) -> None:
    for player, realm in board.own.realms.items():
        armies = board.own.armies_of(player)
        if realm.faction not in charter.roster.factions:
            raise Refusal(f"{player} plays {realm.faction}, which is not a faction in the roster.")
        if player in board.out and (armies or board.places_of(player)):
            raise Refusal(f"{player} is out, and can have neither land nor armies, except by joining again (T25).")
        if board.in_play(player) and not (
            board.owners.get(realm.capital) == player and charter.map[realm.capital].is_stronghold
        ):
            raise Refusal(f"The capital of {player} must be a stronghold that {player} holds (T25).")
        for army in armies:
            if why := army_name_fault(army.name, (), charter.map) or _unsound(charter.roster, army):
                raise Refusal(f"{player} cannot have the army {army.name[:60]!r}: {why}.")
        heroes = Counter(t.name for army in armies for t in army.troops if t.number for _ in range(min(t.count, 2)))
        if twice := [name for name, count in heroes.items() if count > 1]:
            raise Refusal(f"{player} has more than one {twice[0]}. List each hero alone, with a `number` of its own.")
    for pair in (*board.own.alliances, *board.own.offers):
        if len({*pair}) < 2 or board.out & {*pair}:
            raise Refusal(f"An alliance of {min(pair)} needs two players who are both in play.")


def _unsound(roster: Roster, army: Army) -> str:
    for troop in army.troops:
        unit = roster.units.get(troop.unit)
        if unit is None or unit.faction == OUTLAWS:
            return f"the roster has no {troop.unit} that a player can field"
        if not all(map(unit.offers, troop.upgrades)):
            return f"the roster does not offer {troop.in_words()}"
        if unit.is_hero != bool(troop.number) or (troop.wounded if unit.is_hero else troop.scars or troop.spent):
            return f"its {troop.unit} is wrong: only heroes have `number`, `scars` and `spent`, and they lack `wounded`"
        left = troop.at_present(roster)
        figures = (profile[name] for profile in (left, troop.scars, troop.spent) for name in CHARACTERISTICS)
        if unit.is_hero and (min(figures) < 0 or not left.wounds):
            return f"{troop.name} must have a Wound left, and nothing below 0"
    return "" if army.troops else "it has no models"
