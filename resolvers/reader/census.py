"""Lines that only count what the player has: "Kent 2 guards, 1 fort". The position tells them from purchases."""

from collections import defaultdict
from collections.abc import Sequence

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.phrasing import Unclear
from resolvers.reader.reading import Situation
from resolvers.reader.vocabulary import Role

COUNT_OR_PURCHASE = Unclear("This may be a purchase, or only a count of what you have.", "Say “buy” if it is one.")
_ASKING = frozenset({Role.PLEASE, Role.MORE, Role.NEW, Role.CAN, Role.WE})


def groups_counted(clauses: Sequence[Clause], situation: Situation, *, in_brackets: bool) -> int:
    """How many groups of units a sentence counts, if it gives all that its places hold and says nothing else.

    It need not give all if it has them in brackets, as in "Kent (2 guards)", or is right too often for chance.
    """
    listed: dict[str, dict[str, int]] = defaultdict(dict)
    place, is_labelled = "", len(clauses) > 3 and Role.COLON in clauses[1].joints and not clauses[0].source
    for clause in clauses:
        goods = clause.goods
        if (
            clause.mood is Mood.DENIED
            or clause.verbs
            or clause.destination
            or clause.marks & _ASKING
            or goods.more
            or goods.new
        ):
            return 0
        if clause.source and (clause.source.start == clause.phrases[0].start or is_labelled):
            place = clause.source.value
        if any(token and token.value != place for token in (clause.source, clause.at, *clause.places)):
            return 0
        if goods.kind:
            if clause.mood is not Mood.ORDER or not place:
                return 0
            listed[place][goods.kind] = goods.count or 1
    if place not in listed:
        return 0
    units = situation.view.units
    held = {place: units.get(place, {}).get(situation.player, {}) for place in listed}
    groups = sum(map(len, listed.values()))
    if in_brackets or groups > 2:
        return groups if all(listed[place].items() <= held[place].items() for place in listed) else 0
    return groups if listed == held else 0
