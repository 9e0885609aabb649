"""Decides what sort of order a clause gives, from its verbs where it has any and else from what it names."""

from collections.abc import Sequence

from resolvers.empires.kinds import AGENTS, ECONOMY, KING, WALLS
from resolvers.empires.orders import Dealing, Pass, Reply, Request
from resolvers.empires.phrasing.capital import name_the_capital
from resolvers.empires.phrasing.dealings import dealings, is_a_dealing
from resolvers.empires.phrasing.marches import (
    goes_along,
    goes_on_with_a_siege,
    head_of_the_party,
    holds,
    marches_away,
    moves,
    rest_of_the_party,
)
from resolvers.empires.phrasing.purchases import BUILT, clearing, purchases
from resolvers.empires.phrasing.undoing import STOPPING, query_lasting
from resolvers.empires.phrasing.vocabulary import (
    ACCEPT,
    ARMY,
    ASSAULT,
    BREAK,
    BURN,
    CLEAR,
    DECLINE,
    DEFEND,
    IDIOMS,
    INFILTRATE,
    KILL,
    QUEUE,
    QUEUES,
    REQUEST,
    SALLY,
    WAR,
)
from resolvers.empires.phrasing.warfare import approach, mission, named_player, warfare
from resolvers.empires.state import PASSAGE, Parcel
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.idioms import MAY_BE_TALK, query_unless_meant
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, GIVE, HOLD, MOVE, PASS, REINFORCE, UNKNOWN_ACT, WANT, Role, Tense

_WHAT_THERE_IS = "You can build, train, move, besiege, send agents and deal with other players. Write “rules” for more."
_MAY_BE_TRADED = Unclear("It may be your side of a trade.", "Write it as “offer 50 gold to NAME”.")
_DEEDS_OF_WAR = frozenset({ASSAULT, SALLY, DEFEND, INFILTRATE, KILL, BURN, CLEAR, WAR, BREAK, ACCEPT, DECLINE})
_GOING = frozenset({MOVE, REINFORCE, ASSAULT, DEFEND})


def make_orders(clause: Clause, context: Context) -> Sequence[Order]:
    is_past = bool(clause.verbs) and all(verb.sense.tense is Tense.PAST for verb in clause.verbs)
    if _asks_to_be_let_through(clause):
        return [Request(named_player(clause, context), Parcel(PASSAGE))]
    _query_anothers_part(clause, context)
    if is_past and _may_be_wanted(clause):
        raise Unclear(*MAY_BE_TALK)
    if clause.theirs or is_past:
        return []
    name_the_capital(clause, context)
    if clause.phrases and clause.phrases[0].head.text.casefold() in STOPPING and BUY not in clause.acts:
        if ("siege" in clause.wording or not clause.has_goods) and marches_away(clause, context):
            return []
        query_lasting(clause, context.situation)
    if goes_on_with_a_siege(clause, context):
        return []
    orders = _orders(clause, context)
    if orders and not (clause.is_imperative and all(isinstance(order, Reply) for order in orders)):
        query_unless_meant(clause, context, IDIOMS)
    if not orders and _may_sweeten_a_deal(clause, context):
        raise _MAY_BE_TRADED
    is_news = WAR in clause.acts and bool(clause.text)
    if not (orders or is_news) and not (context.open_ended and context.after is None):
        _ask_if_order_like(clause)
    return orders


def _query_anothers_part(clause: Clause, context: Context) -> None:
    if _lets_through(clause):
        raise Unclear("It may mean a right of passage.", "Write “offer right of passage to” and the player's name.")
    if clause.theirs and clause.destination and not (clause.player or clause.goods.owner or context.focus.player):
        raise Unclear("It is not clear whose units these are.", "If they are yours, say “my”.")
    is_an_errand = clause.acts & {KILL, BURN, INFILTRATE} and clause.verbs[0].sense.tense is not Tense.PAST
    if clause.theirs and is_an_errand and clause.goods.foreign and Role.HE in clause.marks:
        raise Unclear("It is not clear who “he” is.", "If he is yours, say “my assassin” or “my spy”.")
    is_a_return = clause.theirs and clause.gold and bool(clause.verbs) and Role.HE in clause.marks
    if is_a_return and isinstance(next(reversed(context.before), None), Dealing):  # "In return he gets 30 gold."
        raise _MAY_BE_TRADED


def _may_sweeten_a_deal(clause: Clause, context: Context) -> bool:
    """As the last words do in "propose peace to Lot and add 50 gold"."""
    follows_one = context.focus.near and isinstance(next(reversed(context.before), None), Dealing)
    return follows_one and bool(clause.gold) and not clause.marks & {Role.IS, Role.HAS, Role.LEFT, Role.TOTAL}


def _may_be_wanted(clause: Clause) -> bool:
    """As "2 spearmen trained in Paris" may, whatever the tense."""
    goods = clause.goods
    is_the_subject = (
        clause.phrases[0].goods is goods
        and bool(goods.count or goods.single)
        and not (goods.definite or clause.unknown)
    )
    return is_the_subject and clause.is_last and clause.acts <= {BUY, WANT} and Role.HAS not in clause.marks


def _acts_of(clause: Clause, context: Context) -> frozenset[str]:
    """A verb is not lent to things that have a place of their own, unless it could be meant of them."""
    is_placed = clause.goods.kind and (clause.source or clause.destination or Role.THERE in clause.marks)
    unfit = _DEEDS_OF_WAR | ({MOVE} if clause.goods.kind in BUILT else set())
    return clause.main_acts or (clause.implied - unfit if is_placed else clause.implied) or context.heading.acts


def _asks_to_be_let_through(clause: Clause) -> bool:
    crosses = clause.wording & {"through", "cross", "pass"} and clause.wording & {"let", "allow", "permission"}
    is_for_us = clause.wording & {"me", "us", "permission"} or (clause.wording & {"my", "our"} and clause.goods.kind)
    return bool(crosses and is_for_us and clause.player) and REQUEST in clause.acts and not clause.theirs


def _lets_through(clause: Clause) -> bool:
    words = {word for phrase in clause.phrases for word in phrase.head.text.casefold().split()}
    crosses = bool(words & {"pass", "cross", "through"}) or any(p.led_by is Role.VIA for p in clause.phrases)
    return clause.first_word in ("let", "allow") and crosses and bool(clause.player or clause.goods.owner)


def _orders(clause: Clause, context: Context) -> Sequence[Order]:
    goods, acts = clause.goods, _acts_of(clause, context)
    if errand := mission(clause, context):
        return [*approach(clause, context, errand), errand]
    if order := warfare(clause, context):
        return [order]
    if is_a_dealing(clause, acts):
        return dealings(clause, context, acts)
    if goods.foreign or goods.stranger or UNKNOWN_ACT in acts:
        return []
    if goods.kind in (QUEUE, *QUEUES):
        return [clearing(clause, context)] if CLEAR in acts else []
    if PASS in clause.acts and not (goods.kind or clause.destination):
        return [] if clause.unknown > 1 or clause.source or clause.player else [Pass()]
    if acts <= {MOVE} and (party := rest_of_the_party(clause, context) or head_of_the_party(clause, context)):
        return party
    if _is_purchase(clause, context, acts):
        return purchases(clause, context)
    if HOLD in acts and not clause.destination:
        return holds(clause, context)
    is_a_route = clause.destination or len(clause.places) == 2
    is_a_cry = "relief" in clause.wording and not clause.has_goods
    is_terse = not (acts or clause.unknown or is_a_cry) and (is_a_route or goes_along(clause, context))
    return moves(clause, context) if acts & _GOING or is_terse or (clause.destination and WANT in acts) else []


def _is_purchase(clause: Clause, context: Context, acts: frozenset[str]) -> bool:
    goods = clause.goods
    if goods.kind in ("", KING) or (clause.origin and BUY not in clause.acts):
        return False
    if BUY in clause.acts or (goods.kind in (WALLS, ECONOMY) and _improves(clause)):
        return True
    if _is_a_purpose(clause):
        return False
    wanting = (
        {BUY, WANT, GIVE} if goods.kind in BUILT and not (clause.player or "the" in clause.wording) else {BUY, WANT}
    )
    if clause.unknown > 1 or clause.marks & {Role.IS, Role.HAS} or not acts <= wanting:
        return False
    is_there_too = Role.THERE in clause.marks and context.focus.act == BUY
    may_be_there_already = clause.unknown or clause.wording & {"queue", "already"}
    is_placed = (clause.source or context.heading.at or is_there_too) and not may_be_there_already
    if goods.kind in BUILT:
        return bool(acts or is_placed)
    is_counted = goods.count or goods.single or clause.gold
    return bool(is_counted and (acts or is_placed)) and not (clause.destination or goods.definite or goods.kind == ARMY)


def _improves(clause: Clause) -> bool:
    return any(verb.text.casefold() in ("strengthen", "bolster", "expand") for verb in clause.verbs)


def _is_a_purpose(clause: Clause) -> bool:
    """As the last words are in "2 archers for the walls" and "a spy, behind the tavern"."""
    is_led = clause.phrases[0].led_by in (Role.FOR, Role.ON) or (
        clause.goods.kind in BUILT and "behind" in clause.wording
    )
    return is_led and clause.goods.definite and not clause.verbs


def _ask_if_order_like(clause: Clause) -> None:
    """The last net: a clause that gave no order passes as story only if nothing in it looks like one."""
    goods = clause.goods
    if UNKNOWN_ACT in clause.acts and clause.has_objects:
        raise Unclear("These rules have no such order.", _WHAT_THERE_IS)
    if goods.stranger and (BUY in clause.acts | clause.implied or (MOVE in clause.acts and clause.destination)):
        raise Unclear(f"These rules have nothing called “{goods.stranger}”.", _WHAT_THERE_IS)
    is_bought = BUY in clause.acts and clause.is_imperative and not clause.has_goods
    if is_bought and clause.unknown == 1 and clause.phrases[1].head.role is Role.UNKNOWN:
        raise Unclear(f"These rules have nothing called “{clause.phrases[1].head.text}”.", _WHAT_THERE_IS, firm=True)
    if "special" in clause.wording and Role.INSTEAD in clause.marks:
        raise Unclear("No order changes your special unit.", "Ask the moderator.", firm=True)
    is_for_now = clause.marks >= {Role.NOW, Role.NEW} and goods.count and goods.kind and clause.at
    if is_for_now or _is_a_deed_unplaced(clause):
        raise Unclear(*MAY_BE_TALK)
    if (
        _is_a_purpose(clause)
        or clause.marks & {Role.IS, Role.HAS, Role.TOTAL}
        or HOLD in clause.main_acts
        or goods.foreign
    ):
        return
    is_a_subject = goods.kind in (*AGENTS, ARMY) and not (clause.is_last or clause.firm_acts)  # "my spy in Kent will…"
    commands = clause.firm_acts and (goods.kind or clause.source or clause.destination or clause.player)
    is_put_there = Role.THERE in clause.marks and not goods.definite
    names = goods.kind and (goods.count or clause.source or clause.destination or is_put_there) and clause.unknown <= 2
    if (commands or names) and not is_a_subject:
        raise Unclear(
            "It is not clear what this orders, if anything.", "If it is an order, write it in its plain form."
        )


def _is_a_deed_unplaced(clause: Clause) -> bool:
    """A command of which too little was understood: "assault Fla", "sign it", "bump its economy", "have the spy…"."""
    if clause.unknown > 2 or clause.marks & {Role.IS, Role.HAS}:
        return False
    if clause.is_imperative:
        is_signed = clause.first_word == "sign" and clause.goods.pronoun
        return (
            is_signed
            or any(verb.value == ASSAULT for verb in clause.verbs[:1])
            or (CLEAR in clause.acts and "plan" in clause.wording)
        )
    if clause.first_word == "have":
        return clause.goods.kind in AGENTS and bool(clause.unknown) and not clause.verbs
    verb = clause.phrases[0].head
    commands = verb.role is Role.UNKNOWN and not verb.is_inflected and len(clause.phrases) == 2
    return commands and "its" in clause.wording and clause.goods.kind in BUILT
