"""Decides what sort of order a clause gives, from its verbs where it has any and else from its shape."""

from collections.abc import Sequence

from resolvers.arthurian.orders import Pass, Pay, Receive
from resolvers.arthurian.phrasing.dealings import dealing
from resolvers.arthurian.phrasing.holds import holds
from resolvers.arthurian.phrasing.leftovers import ask_if_order_like
from resolvers.arthurian.phrasing.marches import goes_likewise, moves
from resolvers.arthurian.phrasing.purchases import purchase
from resolvers.arthurian.phrasing.vocabulary import PAY, RECEIVE
from resolvers.arthurian.settings import CASTLE, GALLEY, JESTER, KNIGHT
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH, MOST, REST
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, GIVE, HOLD, MOVE, PASS, REINFORCE, UNKNOWN_ACT, WANT, Role

_TAKING = ("take", "grab")


def make_orders(clause: Clause, context: Context) -> Sequence[Order]:
    if (order := dealing(clause, context)) is not None:
        _check_nothing_is_left_over(clause, order)
        return [order]
    if clause.theirs or (clause.goods.foreign and not clause.destination):
        orders: Sequence[Order] = []
    elif PASS in clause.acts and not clause.goods.kind and not clause.destination:
        return [] if clause.unknown > 1 or clause.source or clause.player else [Pass()]
    elif clause.acts == {PASS} and Role.COMMA in clause.joints and not clause.destination:
        return []  # "Kent (1 knight, 1 galley): no orders"
    elif clause.goods.stranger or (UNKNOWN_ACT in clause.acts and not (clause.goods.new and clause.goods.count)):
        orders = []
    elif _is_purchase(clause, context):
        orders = purchase(clause, context)
    elif _is_hold(clause, context):
        return holds(clause, context)
    else:
        orders = moves(clause, context)
    if orders and context.heading.theirs and not clause.marks & {Role.WE, Role.PLEASE}:
        raise Unclear(
            "It stands under another king's name, so it may be his words.", "If it is yours, send it by itself."
        )
    if not orders:
        ask_if_order_like(clause, context)
    return orders


def _check_nothing_is_left_over(clause: Clause, order: Order) -> None:
    """A dealing has no use for a journey, and only a tribute has one for gold."""
    pays = clause.gold and clause.acts & {GIVE, PAY, RECEIVE} and not isinstance(order, Pay | Receive)
    if pays or (clause.source and clause.destination):
        raise Unclear("This reads as two orders in one.", "Write each on a line of its own.", firm=True)


def _is_purchase(clause: Clause, context: Context) -> bool:
    goods, acts, heading = clause.goods, clause.acts, context.heading
    kind = goods.kind or heading.goods.kind
    if kind == JESTER or (goods.amount == MOST and not clause.origin and not (MOVE in acts and clause.destination)):
        return True
    if BUY in acts or (PAY in acts and kind):
        return not (clause.origin and "bring" in clause.wording)
    if _is_a_new_castle(clause, context):
        return True
    if _are_there_already(clause, context) or _is_under_its_other_end(clause, context):
        return False
    if clause.destination:
        owners, player = context.situation.view.owners, context.situation.player
        at_home = owners.get(clause.destination.value) == player and not clause.source and not goods.definite
        adds = (clause.adds and WANT in acts) or (WANT in clause.implied and context.focus.act == BUY)
        is_a_move = MOVE in acts and not (goods.new and clause.first_word == "backfill")
        is_new = kind == CASTLE or goods.new or Role.NEW in clause.marks or adds or BUY in heading.acts
        return at_home and not is_a_move and is_new
    if any(phrase.led_by is Role.TO and phrase.slot is Slot.WORD for phrase in clause.phrases) and not clause.at:
        return False
    if any(phrase.goods and phrase.led_by is Role.ON for phrase in clause.phrases) and not goods.definite:
        return True  # "the money goes on 6 knights"
    if acts & {MOVE, REINFORCE}:  # but "I take 2 knights in Kent" is how some would say it
        return not goods.definite and clause.at is not None and all(v.text.casefold() in _TAKING for v in clause.verbs)
    return (WANT in acts and not (HOLD in acts and goods.amount == ALL)) or not _is_hold(clause, context)


def _is_a_new_castle(clause: Clause, context: Context) -> bool:
    """As in "up goes a castle in Kent", since none can move, and "let a castle stand in Kent", where none does."""
    goods, situation = clause.goods, context.situation
    if goods.kind != CASTLE or goods.definite or clause.origin or clause.unknown or not (goods.count or goods.single):
        return False
    is_bidden = clause.first_word == "let" or "shall" in clause.wording
    is_lacking = clause.source is not None and not situation.view.count(situation.player, CASTLE, clause.source.value)
    goes_up = clause.acts == {MOVE} and bool(goods.count or "up" in clause.wording)
    return goes_up or (clause.acts == {HOLD} and is_bidden and is_lacking)


def _are_there_already(clause: Clause, context: Context) -> bool:
    goods, focus = clause.goods, context.focus
    if clause.origin or len(clause.places) > 1 or Role.EXCEPT in clause.marks:
        return True
    if goods.pronoun and not (goods.count and (clause.at or focus.kind == JESTER) and not clause.verbs):
        return True
    is_put = goods.mine and goods.kind in (KNIGHT, GALLEY) and not goods.new and clause.acts == {WANT}
    if (is_put and clause.at) or any(verb.text.casefold().startswith("transfer") for verb in clause.verbs):
        return True
    is_the_rest = goods.amount == REST and not goods.kind and focus.act == MOVE
    if goes_likewise(clause, context):
        return True
    return is_the_rest or bool(goods.place and (clause.at or clause.places))


def _is_under_its_other_end(clause: Clause, context: Context) -> bool:
    """As in "To Kent: the galley in Sussex" and "Sussex: 2 knights Hampshire", which can only be journeys."""
    heading, situation = context.heading, context.situation
    if not clause.source or clause.verbs or clause.goods.kind == CASTLE or BUY in heading.acts:
        return False
    if clause.goods.definite or clause.goods.amount in (ALL, BOTH):
        return bool(
            heading.destination
            or (context.focus.aim and context.focus.near)
            or (heading.at and heading.at.value != clause.source.value)
        )
    end = heading.origin or (heading.destination if not heading.verbs and not heading.at else None)
    if end and clause.places and end.value != clause.source.value and not (clause.goods.new or clause.adds):
        start = (heading.origin or clause.source).value  # "From Kent:" or "To Kent:", and then "2 knights Essex"
        if situation.view.count(situation.player, clause.goods.kind or KNIGHT, start):
            return True
    ends = (clause.source, heading.at if Role.COLON in clause.joints else None)
    is_abroad = any(end and situation.view.owners.get(end.value) != situation.player for end in ends)
    goes = is_abroad or (context.focus.near and context.focus.act == MOVE)
    return bool(heading.at and heading.at.value != clause.source.value and clause.places and goes)


def _is_hold(clause: Clause, context: Context) -> bool:
    if clause.destination or (len(clause.places) > 1 and "patrol" in clause.wording):
        return False
    if Role.EXCEPT in clause.marks and context.focus.act == MOVE:
        return True
    if (
        clause.source and clause.goods.definite and clause.phrases[-1].head.text.casefold().startswith("defend")
    ):  # "the Kent knights defend"
        return True
    if clause.verbs:
        is_a_purpose = all(p.led_by is Role.TO for p in clause.phrases if p.slot is Slot.VERB)
        is_bought = clause.player or (clause.phrases[0].led_by is Role.WITH and context.focus.act == BUY)
        if is_a_purpose and is_bought and not clause.goods.definite:
            return False  # "…with a knight in Kent to guard it", "3 in Kent to keep Lot honest"
        return HOLD in clause.acts and not (clause.origin and clause.goods.count)
    implied = HOLD in context.heading.acts or (HOLD in clause.implied and Role.AND in clause.joints)
    is_wanted_there = any(phrase.head is clause.at and phrase.led_by is Role.FOR for phrase in clause.phrases)
    return implied and clause.goods.kind != CASTLE and not is_wanted_there
