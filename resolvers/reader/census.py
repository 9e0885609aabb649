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

    In brackets, as in "Kent (2 guards)", it need not give all.
    """
    listed: dict[str, dict[str, int]] = defaultdict(dict)
    place = ""
    for clause in clauses:
        goods = clause.goods
        if clause.verbs or clause.destination or clause.marks & _ASKING or goods.more or goods.new:
            return 0
        if clause.source and clause.source.start == clause.phrases[0].start:
            place = clause.source.value
        if any(token and token.value != place for token in (clause.source, clause.at, *clause.places)):
            return 0
        if goods.kind:
            if clause.mood is not Mood.ORDER or not place:
                return 0
            listed[place][goods.kind] = goods.count or 1
    units = situation.view.units
    held = {place: units.get(place, {}).get(situation.player, {}) for place in listed}
    is_true = listed == held or (in_brackets and all(listed[place].items() <= held[place].items() for place in listed))
    return sum(map(len, listed.values())) if is_true else 0
