"""Orders to leave a realm to another king."""

from resolvers.arthurian.orders import Move, Yield
from resolvers.arthurian.phrasing.kings import HOW_MUCH, king_meant
from resolvers.arthurian.phrasing.vocabulary import YIELD
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import GIVE, HOLD, MOVE, WANT, Role


def yielding(clause: Clause, context: Context, acts: frozenset[str]) -> Order | None:
    token = clause.source or clause.destination
    if YIELD in acts and not clause.theirs:
        place = context.name(token) if token else context.focus.destination
        if not place or (clause.goods.count and not token and "one" in clause.wording):  # "one of the realms"
            raise Unclear("It does not say which realm to yield.", "Write it like this: “yield Kent to Lot”.")
        return Yield(king_meant(clause, context), place)
    if (
        token
        and clause.phrases[-1].head.role is Role.HIS
        and not clause.unknown
        and context.situation.view.owners.get(token.value) != context.focus.player != ""
    ):
        return Yield(king_meant(clause, context), token.value)
    if not clause.player or clause.destination or clause.goods.count or clause.gold or clause.unknown > 1:
        return None
    if token and (clause.at or context.situation.view.owners.get(token.value) == clause.player.head.value):
        return None  # "good luck to Lot in Essex", or it is his already
    if Role.HAS in clause.marks and not clause.verbs:  # "I lost Kent to Lot, and Essex to Marsil"
        return None
    if not token and context.focus.remark.gold and Role.CAN in clause.marks:  # "Lot wants 3 gold. He can have it."
        raise Unclear(*HOW_MUCH, firm=True)
    place = token.value if token else context.focus.destination or context.focus.place
    if clause.theirs:  # "Lot gets Essex", "let him have it"
        handed = acts <= {WANT, HOLD} and not any(v.text.casefold().startswith("want") for v in clause.verbs)
        handed &= not clause.marks & {Role.IS, Role.HAS} and not (clause.at or clause.unknown or clause.goods.amount)
        return (
            Yield(king_meant(clause, context), place)
            if handed and place and (Role.CAN in clause.marks or (_claims(clause) and _is_entered(place, context)))
            else None
        )
    is_left_to_him = clause.player.led_by in (Role.TO, Role.FOR) and (acts <= {MOVE} or "leave" in clause.wording)
    if place and (GIVE in acts or is_left_to_him):
        is_gold = not token and bool(context.focus.remark.gold)  # "take 3 gold and give it to Lot"
        return (
            Yield(king_meant(clause, context), place)
            if token or (_is_entered(place, context) and not is_gold)
            else None
        )
    return None


def _claims(clause: Clause) -> bool:
    """Not so "he has agreed to it"."""
    return not any(phrase.goods and phrase.led_by for phrase in clause.phrases)


def _is_entered(place: str, context: Context) -> bool:
    orders = (*context.earlier, *context.others())
    return any(isinstance(order, Move) and order.destination == place for order in orders)
