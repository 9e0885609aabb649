"""Fits a fragment, such as "make that 3" or "to Essex instead", to the gist of the order that it alters."""

from msgspec.structs import replace

from resolvers.reader.clauses import Clause
from resolvers.reader.english import REST
from resolvers.reader.phrases import Slot
from resolvers.reader.vocabulary import HOLD, Role


def end_of(clause: Clause) -> str:
    return clause.destination.value if clause.destination else ""


def gives_a_route(clause: Clause) -> bool:
    """As "They go by sea" and "The Kent guards go by sea" do, after the move."""
    return bool(clause.via or clause.means) and not (clause.destination or clause.goods.count or clause.places[1:])


def keeps_some_back(clause: Clause) -> bool:
    """As "better leave one at home" does."""
    return HOLD in clause.acts | clause.implied and bool(clause.goods.count) and not clause.destination


def is_partial(change: Clause) -> bool:
    goods = change.goods
    if (
        goods.stranger
        or change.unknown
        or change.armies
        or (change.text and change.verbs)
        or (goods.count and goods.amount == REST)
        or Role.IS in change.marks
    ):
        return False
    if goods.amount and change.phrases[-1].head.role is Role.ACTUALLY and len(change.phrases) == 2:  # "all is wrong"
        return False
    if _swaps_kind(change) or gives_a_route(change):
        return True
    if (goods.kind and (change.source or change.player)) or (change.source and change.destination and change.has_goods):
        return False
    if change.verbs and goods.kind and not goods.definite and not goods.count:
        return False
    return bool(goods.counted or change.source or change.destination or change.player or change.gold)


def can_alter(change: Clause, gist: Clause) -> bool:
    moves_on = (
        (change.destination and (change.goods.pronoun or change.firm_acts or change.source))
        or change.via
        or change.means
    )
    return bool(
        (change.goods.kind in ("", gist.goods.kind) or _swaps_kind(change))
        and (not change.firm_acts or change.firm_acts & gist.acts)
        and (not (change.source or change.destination) or gist.source or (gist.armies and gist.destination))
        and (not moves_on or gist.destination)
        and (not change.player or gist.player)
        and (change.gold is None or gist.gold is not None)
    )


def altered(gist: Clause, change: Clause) -> Clause:
    player = replace(gist.player, head=change.player.head) if gist.player and change.player else gist.player
    clause = replace(gist, player=player, via=change.via or gist.via, means=gist.means or change.means)
    if gist.gold is not None:
        clause.gold = change.gold or change.goods.count or gist.gold
        clause.phrases = [replace(p, number=clause.gold) if p.slot is Slot.GOLD else p for p in gist.phrases]
    elif change.goods.count and gist.text.isdecimal():  # a level, or the face of a die
        clause.text = str(change.goods.count)
    elif change.goods.counted:
        clause.goods = replace(gist.goods, count=change.goods.count, amount=change.goods.amount)
    if _swaps_kind(change):
        clause.goods = replace(clause.goods, kind=change.goods.kind)
    place, wrong = change.destination or change.source, change.instead_of and change.instead_of.source
    if (
        change.source
        and change.destination
        and change.source.value == end_of(gist)
        and not change.origin
        and change.destination.value != (gist.source and gist.source.value)
    ):
        clause.destination, clause.via = change.destination, None  # "change Essex to Kent"
    elif change.source and change.destination:
        clause.origin, clause.destination, clause.via = change.source, change.destination, change.via
    elif (
        change.origin
        or (change.wording & {"use", "ones"} and gist.origin)
        or (wrong and gist.origin and wrong.value == gist.origin.value)
    ):
        clause.origin, clause.via = change.origin if change.origin and not wrong else place, None
    elif place and (place.value != gist.source.value if gist.source else gist.armies):
        if gist.destination:
            clause.destination, clause.via = place, change.via
        else:
            clause.at, clause.places = place, []
    return clause


def _swaps_kind(change: Clause) -> bool:
    """As "boats, not guards" and "I mean boats" do."""
    words = [phrase for phrase in change.phrases[1:] if phrase.head.text != "instead"]
    is_bare = len(words) <= 1 and not (change.goods.definite or change.names or change.verbs)
    is_corrected = Role.INSTEAD in change.marks and change.goods.kind != "" and is_bare and not change.goods.counted
    return is_corrected or (change.instead_of is not None and bool(change.instead_of.goods.kind))
