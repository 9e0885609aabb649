"""The last net. A clause that gave no order passes as story only if nothing in it looks like one."""

from itertools import pairwise

from resolvers.arthurian.orders import Move
from resolvers.arthurian.settings import JESTER
from resolvers.reader.clauses import Clause
from resolvers.reader.english import BOTH
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, MOVE, UNKNOWN_ACT, Role
from resolvers.reader.wishes import thing_asked_for

REPERTOIRE = "You can buy knights, galleys and castles, hire jesters, move units and deal with other kings."


def ask_if_order_like(clause: Clause, context: Context) -> None:
    if not clause.theirs and _is_unknown_command(clause, context):
        is_sure = UNKNOWN_ACT in clause.acts or bool(thing_asked_for(clause))
        raise Unclear("These rules have no such order.", REPERTOIRE, firm=is_sure)
    if not clause.theirs and clause.goods.stranger and _wants_unknown_unit(clause, context):
        raise Unclear(f"These rules have no unit called “{clause.goods.stranger}”.", REPERTOIRE)
    is_bidden = MOVE in clause.implied | context.heading.acts or clause.first_word == "have"
    if clause.goods.owner and clause.destination and is_bidden:
        raise Unclear("You can give orders only to your own units.", "Ask their king to send the order.")
    is_stated = clause.marks & {Role.IS, Role.HAS, Role.TOTAL}
    if _is_left_to_him(clause, context) or (not is_stated and _concerns_own_affairs(clause, context)):
        raise Unclear("It is not clear whether this is an order.", "If it is, start it with “buy”, “move” or “pay”.")


def _is_unknown_command(clause: Clause, context: Context) -> bool:
    """As in "Burn Essex" or "I'd like to sue Lot"."""
    if UNKNOWN_ACT in clause.acts:
        return clause.has_objects or bool(clause.gold) or (BUY in clause.acts and not clause.unknown)
    if _is_imperative(clause) and _is_own(clause, context):
        return True
    if clause.first_word == "let" and clause.unknown and (clause.source or clause.destination):
        return not clause.marks & {Role.IS, Role.WE, Role.ME} and not clause.goods.kind and bool(clause.goods.stranger)
    for verb, thing in pairwise(clause.phrases):
        if verb.head.role is Role.UNKNOWN and thing.slot in (Slot.PLACE, Slot.PLAYER) and not thing.led_by:
            wished = verb.led_by is Role.TO and bool(clause.verbs) and Role.WE in clause.marks
            return wished or (len(clause.phrases) == 2 and thing.slot is Slot.PLACE and not clause.joints)
    return False


def _is_imperative(clause: Clause) -> bool:
    """By its shape, in a verb that we lack: "Dig a moat"."""
    verb, *rest = clause.phrases
    is_bare = verb.head.role is Role.UNKNOWN and not verb.head.is_inflected
    has_object = bool(rest) and not rest[0].led_by and (rest[0].goods is not None or rest[0].head.role is Role.THE)
    is_whole = not (clause.verbs or verb.led_by or clause.marks & {Role.IS, Role.HAS, Role.WE})
    return is_bare and has_object and is_whole and clause.first_word == verb.head.text.casefold()


def _wants_unknown_unit(clause: Clause, context: Context) -> bool:
    own = _is_own(clause, context)
    if not clause.joints and clause.phrases[0].led_by is Role.TO:  # a purpose: "to keep an eye on Kent"
        return False
    buys = any(verb.value == BUY and (" " not in verb.text or clause.source) for verb in clause.verbs)  # not "pick up"
    if buys or (own and clause.destination):
        return True
    if clause.unknown or clause.marks & {Role.IS, Role.HAS}:
        return False
    if clause.at and clause.joints == {Role.AND} and context.focus.near and context.focus.act == BUY:
        return True  # "3 knights in York and a dragon in the North Sea"
    if _is_a_bare_item(clause):
        return True
    is_an_item = len(clause.phrases) == 1 and clause.joints and context.focus.near and context.focus.act == BUY
    listed = (is_an_item or BUY in clause.implied | context.heading.acts) and (clause.goods.count or 0) > 1
    return listed or bool((own or clause.destination) and (clause.verbs or Role.WE not in clause.marks))


def _is_a_bare_item(clause: Clause) -> bool:
    """A sentence that is only a figure and a noun: "3 elephants"."""
    is_whole = len(clause.phrases) == 1 and clause.is_last and not (clause.joints or clause.goods.definite)
    return is_whole and clause.first_word.isdigit() and 1 < (clause.goods.count or 0) < 20


def _concerns_own_affairs(clause: Clause, context: Context) -> bool:
    if clause.theirs:  # only the player can buy in their own realms, or march from them
        is_ordered = BUY in clause.acts or (clause.destination and not clause.goods.foreign)
        from_home = _is_own(clause, context) and bool(clause.origin or (is_ordered and clause.goods.kind))
        if clause.goods.count and not (clause.player or clause.verbs or clause.goods.foreign or clause.unknown):
            from_home |= clause.goods.kind == JESTER or _is_own(clause, context)
        from_home |= _is_own(clause, context) and not clause.player and len(clause.names) > 1  # "her sister in…"
        demands = any(phrase.led_by is Role.FROM and phrase.head.role is Role.ME for phrase in clause.phrases)
        return bool(from_home or (clause.gold and Role.ME in clause.marks and not (clause.unknown or demands)))
    aims = bool(clause.verbs) and clause.verbs[-1].value == MOVE and clause.verbs[-1].sense.aimed
    if aims and clause.player and clause.player.head.role is Role.PLAYER and not clause.unknown:
        # "Attack Lot" is a war cry if the message goes on to say with what.
        ends = [order.destination for order in context.others() if isinstance(order, Move)]
        return context.after is not None and not any(
            _lies_towards(end, clause.player.head.value, context) for end in ends
        )
    is_for_him = clause.player is not None and clause.player.led_by is Role.TO and Role.WE in clause.marks
    if (clause.gold and clause.player) or (is_for_him and clause.goods.count and not clause.goods.stranger):
        return clause.unknown <= 2
    return _names_own_units(clause, context)


def _lies_towards(place: str, king: str, context: Context) -> bool:
    view, realms = context.situation.view, context.situation.rules.map
    return any(
        view.owners.get(near) == king or king in view.units.get(near, {}) for near in (place, *realms[place].neighbours)
    )


def _is_left_to_him(clause: Clause, context: Context) -> bool:
    """Whether another king is said to have a claim on a realm that the player is marching on."""
    ends = {order.destination for order in context.before if isinstance(order, Move)}
    is_owned = any(place in context.situation.view.owners for place in clause.names & ends)
    is_his = clause.player is not None and (Role.POSSESSIVE in clause.marks or "claim" in clause.wording)
    return is_his and bool(clause.names & ends) and not (is_owned or clause.goods.kind or clause.origin)


def _names_own_units(clause: Clause, context: Context) -> bool:
    goods = clause.goods
    if _is_an_uncounted_item(clause, context):
        return True
    if _is_own(clause, context):
        pointed = goods.kind or (goods.count and clause.origin) or (goods.amount == BOTH and not clause.unknown)
        return bool(pointed) and clause.unknown <= 4
    if goods.mine and goods.kind and (clause.source or clause.destination):
        return clause.unknown <= 3
    place = clause.source or context.heading.at
    if (
        place
        and not clause.destination
        and place.value in context.situation.view.units
        and not _is_home(place, context)
    ):
        return False  # they are another king's
    if goods.kind and goods.definite and clause.phrases[0].head.role is Role.UNKNOWN and not clause.joints:
        return clause.unknown <= (3 if goods.amount else 1) and Role.WE not in clause.marks and not clause.source
    numbered = goods.count is not None or (goods.single and Role.THERE in clause.marks)
    named = goods.kind or goods.new or Role.NEW in clause.marks
    return bool(named) and numbered and clause.unknown <= 2 and not context.heading.player


def _is_an_uncounted_item(clause: Clause, context: Context) -> bool:
    """As in "5 knights in York, jesters, a castle in Tyne"."""
    is_bare = len(clause.phrases) == 1 and clause.goods.kind == JESTER and not clause.phrases[0].led_by
    is_bare &= not clause.goods.definite and not context.focus.remark.phrases
    return is_bare and clause.joints == {Role.COMMA} and context.focus.act == BUY


def _is_own(clause: Clause, context: Context) -> bool:
    return clause.source is not None and _is_home(clause.source, context)


def _is_home(place: Token, context: Context) -> bool:
    view, player = context.situation.view, context.situation.player
    return view.owners.get(place.value) == player or player in view.units.get(place.value, {})
