"""Tells a purchase with no verb, such as "2 knights in Kent", from a remark in the same words."""

from itertools import takewhile

from events.wording import plural
from resolvers.arthurian.orders import Buy, Hire
from resolvers.arthurian.phrasing.vocabulary import PAY
from resolvers.arthurian.settings import CASTLE, JESTER, PRICES
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import MOST
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, MOVE, WANT, Role, Tense

_STATING = frozenset({Role.IS, Role.HAS})
_EITHER = "It is not clear whether this is a purchase.", "Say “buy” or “hire” if it is."


def is_a_purchase(clause: Clause, context: Context, kind: str) -> bool:
    """False for a remark, and `Unclear` for what may be either."""
    if BUY in clause.acts or (PAY in clause.acts and not clause.goods.place):
        return True
    goods, view, player = clause.goods, context.situation.view, context.situation.player
    place = clause.source.value if clause.source else ""
    if _counts_anothers(clause, context, kind):
        return False
    present = view.count(player, kind, place)
    if (
        (goods.new or Role.NEW in clause.marks)
        and goods.count
        and (goods.pronoun or Role.NEW in clause.marks or not goods.definite)
        and view.owners.get(place) == player
        and not clause.marks & _STATING
    ):
        return True
    if _quotes_a_price(clause) and not context.heading.at and (kind != JESTER or _quotes_a_price(context.focus.remark)):
        return False
    decorates = goods.noun is not None and not goods.noun.text[:1].isalpha() and not (place or goods.counted)
    decorates |= kind == JESTER and _is_one_of_the_court(clause, context)
    if decorates or _describes_the_map(clause, context, kind, place) or _sums_up(clause, context, kind):
        return False
    if (place and _may_be_a_total(clause)) or (Role.HAS in clause.marks and not clause.verbs and goods.amount != MOST):
        raise Unclear(*_EITHER)
    exists = goods.definite and goods.amount != MOST and not goods.pronoun and kind != JESTER
    is_in_a_bill = BUY in context.heading.acts or Role.FIGURE in clause.marks  # "Kent knights x6"
    exists &= not (goods.count and goods.place and is_in_a_bill)
    is_unbuilt = kind == CASTLE and not (present or clause.unknown)
    is_wanted = is_unbuilt and (
        (WANT in clause.acts and Role.WE in clause.marks) or (view.owners.get(place) == player and not clause.verbs)
    )
    if (
        exists
        and not is_wanted
        and (present or not place or not (clause.verbs or (goods.count and WANT in clause.implied)))
    ):
        commanded = clause.phrases[0].head.role is Role.UNKNOWN
        if present and not clause.marks & {Role.IS, Role.WE} and clause.unknown <= commanded:
            raise Unclear(f"It does not say what your {plural(kind)} in {place} are to do.", "Say where they go.")
        return False
    return _is_asked_for(clause, context, kind, place)


def _is_one_of_the_court(clause: Clause, context: Context) -> bool:
    """As "the king's fool" is, when nothing asks for him."""
    is_asked = clause.verbs or clause.implied or context.heading.verbs or clause.goods.counted
    return clause.goods.single and clause.marks == {Role.RULER, Role.POSSESSIVE} and not is_asked


def _is_asked_for(clause: Clause, context: Context, kind: str, place: str) -> bool:
    goods, view, player = clause.goods, context.situation.view, context.situation.player
    present = view.count(player, kind, place)
    if _may_be_marching(clause, context, kind, present):
        raise Unclear("It is not clear whether they are to be bought or moved.", "Say “buy”, or where they are to go.")
    listed = BUY in clause.implied or context.heading.acts & {BUY, WANT} or context.heading.goods.new
    asked = bool(listed or clause.verbs or Role.PLEASE in clause.marks or clause.gold is not None)
    asked |= clause.leads_with(Role.CAN) or (context.focus.near and context.focus.act == BUY and not goods.kind)
    if goods.amount == MOST or _is_bare(clause, kind, allowed=2 if asked else 0):
        counts_them = goods.count == present and clause.phrases[0].slot is Slot.PLACE  # "Kent: 2 knights"
        counts_them |= bool(present) and goods.noun is not None and goods.noun.text in ("A", "F")  # as in Diplomacy
        counts_them |= bool(present) and clause.phrases[-1].led_by is Role.OF and Role.EACH not in clause.marks
        there = view.count(player, kind, context.focus.place) if Role.THERE in clause.marks and not place else 0
        counts_them |= goods.count == there and not (goods.more or goods.new or context.focus.act or clause.joints)
        if not (asked or clause.adds) and (
            counts_them or (MOVE in context.heading.acts and kind not in (CASTLE, JESTER))
        ):
            raise Unclear(*_EITHER)
        return bool(goods.counted or asked or place or not goods.plural or goods.more)
    is_new = (goods.count or goods.single) > present and (
        view.owners.get(place) == player or (kind == JESTER and goods.count)
    )
    if is_new and _is_only_embellished(clause):
        return True
    if is_new and (verb := _strange_command(clause)):
        context.guesses.append(f"took “{verb}” to mean buying")
        return True
    could_buy = view.owners.get(place) == player if place else kind == JESTER or asked
    may_be_miscounted = (
        goods.plural and clause.unknown == 1 and clause.phrases[0].head.role is Role.UNKNOWN
    )  # "Fur knights"
    if could_buy and (goods.counted or (place and (may_be_miscounted or not goods.plural))):
        raise Unclear(*_EITHER)
    return False


def _may_be_marching(clause: Clause, context: Context, kind: str, present: int) -> bool:
    """As in "I make a play for Kent with two Essex knights", where they exist and a realm has just been named."""
    remark, goods = context.focus.remark, clause.goods
    if not 0 < (goods.count or 0) <= present or clause.verbs or goods.new or goods.more or BUY in clause.implied:
        return False
    if context.heading.verbs or remark.mood is not Mood.ORDER or remark.theirs or remark.goods.kind:
        return False
    owners, realms = context.situation.view.owners, context.situation.rules.map.places
    aims = [name for name in remark.names if name in realms and owners.get(name) != context.situation.player]
    return bool(aims) and (context.focus.near or Role.WE in remark.marks)


def _describes_the_map(clause: Clause, context: Context, kind: str, place: str) -> bool:
    if clause.verbs or clause.goods.amount == MOST:
        return False
    view, player, count = context.situation.view, context.situation.player, clause.goods.count
    states = Role.HAS in clause.marks or (Role.TOTAL in clause.marks and not place) or clause.first_word == "with"
    if not place and context.heading.at:
        place = context.heading.at.value
    if not clause.first_word and clause.phrases[0].led_by is Role.WITH and Role.IS in context.focus.remark.marks:
        place, states = place or context.focus.place, True  # "Kent is safe enough with 3 knights"
    if not place:
        return states and kind != JESTER
    counts = [held[kind] for held in view.units.get(place, {}).values() if kind in held]
    if view.owners.get(place) == player:
        return states and bool(counts) and count in (None, *counts)
    return states or count in counts or _under_their_name(context, place)


def _under_their_name(context: Context, place: str) -> bool:
    named = context.heading.player
    return named is not None and context.situation.view.owners.get(place) == named.head.value


def _quotes_a_price(clause: Clause) -> bool:
    """As each item of "knights 4, castles 7, jesters 3" does."""
    goods = clause.goods
    opens = goods.noun is not None and goods.noun.start == clause.phrases[0].head.start
    follows = opens and any(phrase.head.role is Role.NUMBER for phrase in clause.phrases[1:])
    return follows and goods.count == PRICES.get(goods.kind) and not (clause.source or clause.verbs or clause.implied)


def _counts_anothers(clause: Clause, context: Context, kind: str) -> bool:
    """Whether it has the very number that another king has there, and nothing that asks for them."""
    place, view = clause.source or context.heading.at, context.situation.view
    asks = clause.marks & {Role.WE, Role.PLEASE} or any(verb.sense.tense is Tense.BARE for verb in clause.verbs[:1])
    if place is None or (asks and not clause.goods.definite) or BUY in clause.implied | context.heading.acts:
        return False
    others = (units for king, units in view.units.get(place.value, {}).items() if king != context.situation.player)
    return any(units.get(kind) == clause.goods.count for units in others if kind in units)


def _sums_up(clause: Clause, context: Context, kind: str) -> bool:
    """Whether it gives the number that there will be after a purchase just made: "so 7 knights in Kent"."""
    place = clause.source.value if clause.source else context.focus.place
    bought = sum(o.count for o in context.before if isinstance(o, Buy) and (o.kind, o.place) == (kind, place))
    present = context.situation.view.count(context.situation.player, kind, place)
    return _recaps(clause, context, kind) or (
        bool(bought and present) and clause.goods.count == present + bought and not clause.adds
    )


def _recaps(clause: Clause, context: Context, kind: str) -> bool:
    """Whether it gives the number or the cost of all that were bought: "Cost: knights 12, jesters 9"."""
    hired = sum(order.count for order in context.before if isinstance(order, Hire))
    bought = hired if kind == JESTER else sum(o.count for o in context.before if isinstance(o, Buy) and o.kind == kind)
    if not bought or clause.source or clause.verbs or clause.adds or clause.implied or context.heading.at:
        return False
    is_in_a_sum = bool(clause.marks & {Role.FIGURE, Role.TOTAL}) or (context.keeps_accounts and not context.focus.act)
    return clause.goods.count in (bought, bought * PRICES[kind]) and is_in_a_sum


def _may_be_a_total(clause: Clause) -> bool:
    """As in "bring Kent up to 7 knights", "I want 7 in all" and "the cost of 7 knights"."""
    counted = next((phrase for phrase in clause.phrases if phrase.goods and phrase.goods.count), None)
    is_governed = (
        counted is not None
        and counted.led_by in (Role.TO, Role.OF)
        and clause.goods.kind != CASTLE
        and not clause.goods.more
    )
    return is_governed or (Role.TOTAL in clause.marks and WANT in clause.acts)


def _is_only_embellished(clause: Clause) -> bool:
    """Whether it opens as a purchase, and goes on to a purpose or a word of slang, but to no verb of its own."""
    first, *rest = clause.phrases
    trailing = [phrase for phrase in rest if phrase.slot not in (Slot.AT, Slot.PLACE)]
    if not (first.goods and trailing) or first.led_by or clause.goods.definite or Role.IS in clause.marks:
        return False
    word = trailing[0].head
    is_verb = word.role is not Role.UNKNOWN or word.narrates or word.text.endswith("s")
    return (
        word.text.islower() and (len(trailing) > 1 if trailing[0].led_by else not is_verb) and word.role is not Role.THE
    )


def _strange_command(clause: Clause) -> str:
    """The verb of "Wheel out 3 jesters". Those that do away with units are few, and are listed as no order at all."""
    lead = list(takewhile(lambda phrase: not (phrase.goods and phrase.goods.count), clause.phrases))
    strange = [
        phrase
        for phrase in lead
        if phrase.head.role not in (Role.WE, Role.WILL, Role.PLEASE, Role.ME, Role.THEM, Role.THE)
    ]
    if len(strange) != 1 or len(lead) == len(clause.phrases) or clause.phrases[len(lead)].led_by in (Role.OF, Role.FOR):
        return ""
    verb = strange[0].head
    is_bare = verb.role is Role.UNKNOWN and not strange[0].led_by and not verb.is_inflected
    is_plain = clause.unknown <= 2 and not (clause.goods.definite or clause.marks & _STATING)
    return verb.text if is_bare and is_plain and clause.first_word else ""


def _is_bare(clause: Clause, kind: str, allowed: int) -> bool:
    """Whether too few other words are there to turn it into something else. Those that come first count double."""
    named = [phrase for phrase in clause.phrases if phrase.slot is not Slot.WORD and phrase.head.text != "it"]
    if not named:
        return False
    # "For the fair" is a purpose. So is "to cheer them up", of what cannot move.
    purposes = {JESTER: (Role.FOR, Role.WITH, Role.TO, Role.IN), CASTLE: (Role.FOR, Role.WITH, Role.TO)}.get(
        kind, (Role.FOR, Role.WITH)
    )
    strange = 0
    for phrase in clause.phrases:
        trails = phrase.start > named[-1].end
        will_amuse = kind == JESTER and clause.goods.count and phrase.head.text.casefold() in ("shall", "will")
        if trails and (phrase.led_by in purposes or will_amuse):
            break
        if phrase.head.role is Role.IS and (trails or not (clause.verbs or Role.NOW in clause.marks)):
            return False
        if phrase.head.role is Role.UNKNOWN:
            if phrase.head.narrates:
                return False
            strange += 2 if phrase.start < named[0].start else 1
    return strange <= allowed
