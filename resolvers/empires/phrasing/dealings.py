"""Orders that concern another player: wars, treaties, trades, and answers to terms."""

from collections.abc import Iterator, Sequence

from resolvers.empires.kinds import TRADABLE
from resolvers.empires.orders import Break, Dealing, DeclareWar, Offer, Propose, Reply, Request
from resolvers.empires.phrasing.vocabulary import ACCEPT, BREAK, DECLINE, PAY, PROPOSE, REQUEST, TERMS, WAR
from resolvers.empires.phrasing.warfare import named_player
from resolvers.empires.state import ALLIANCE, COUNTRY, GOLD, PASSAGE, TREATIES, Empires, Parcel
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.idioms import MAY_BE_TALK, query_unless_bare
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear, either
from resolvers.reader.vocabulary import BUY, GIVE, MOVE, WANT, Role

_GIVING = frozenset({GIVE, PAY, MOVE})
_IN_PARTS = "Write each part as its own line, such as “offer 50 gold to NAME” and “request COUNTRY from NAME”."


def is_a_dealing(clause: Clause, acts: frozenset[str]) -> bool:
    if clause.goods.kind in TREATIES or acts & {WAR, ACCEPT, DECLINE, ALLIANCE}:
        return True
    if clause.gold is not None:
        return bool(acts & {GIVE, PAY, REQUEST} or (clause.player and acts))
    if WANT in acts and clause.player and clause.player.led_by is Role.FROM:
        return True
    return bool(acts & {GIVE, PAY, REQUEST, BREAK} and (clause.player or clause.goods.kind == TERMS))


def dealings(clause: Clause, context: Context, acts: frozenset[str]) -> Sequence[Order]:
    kind = clause.goods.kind
    if not (clause.player or clause.goods.owner) and (clause.unknown or clause.goods.stranger):
        if kind or clause.gold or acts & {WAR, ALLIANCE}:
            raise Unclear("It does not name a player in this game.", "Give the name as it is in the standings.")
        return []
    if acts & {ACCEPT, DECLINE}:
        is_a_trade = any(phrase.head.text.casefold() == "trade" and not phrase.led_by for phrase in clause.phrases)
        others = acts - {ACCEPT, DECLINE, GIVE, WANT, ALLIANCE} - ({PAY} if is_a_trade else set())
        is_about_terms = kind in ("", TERMS, *TREATIES) and not others
        if not is_about_terms or clause.destination or clause.unknown > 2 or clause.goods.stranger:
            return []  # "I refuse to march"
        _query_loose_saying(clause, context)
        return [_reply(clause, context, accepts=ACCEPT in acts)]
    if Role.IS in clause.marks or (not acts and (clause.unknown or not (clause.player or context.heading.player))):
        return []
    other = _other(clause, context)
    return _with_player(clause, context, acts, other) if other else []


def _with_player(clause: Clause, context: Context, acts: frozenset[str], other: str) -> Sequence[Order]:
    kind = clause.goods.kind
    if WAR in acts:
        view: Empires = context.situation.view
        is_news = bool(clause.text) and view.own.at_war(context.situation.player, other)  # "we are at war"
        if is_news:
            return []
        _query_loose_saying(clause, context)
        return [DeclareWar(other)]
    if BREAK in acts:
        _query_loose_saying(clause, context)
        return [Break(other, kind if kind in TREATIES else _only_treaty(context, other))]
    if kind == TERMS or not acts <= {*_GIVING, PROPOSE, REQUEST, WANT, BUY, ALLIANCE}:
        return []
    treaty = ALLIANCE if ALLIANCE in acts else kind if kind in TREATIES and kind != PASSAGE else ""
    return [*([Propose(other, treaty)] if treaty else []), *_trades(clause, context, acts, other)]


def _query_loose_saying(clause: Clause, context: Context) -> None:
    """A turn of phrase is a dealing only by itself, and only if it cannot be a report or a reply to something else."""
    words = clause.wording
    if not (clause.text or "tell" in words):
        return
    query_unless_bare(clause, context)
    is_a_report = words >= {"at", "war"} and not words & {"now", "hereby", "henceforth"}
    is_a_report |= clause.text.casefold().startswith("war ")  # "My worst fear: war with Irene"
    is_any_answer = clause.text.lstrip(":- ").casefold() in ("yes", "no") and "tell" not in words  # "Irene: yes"
    is_any_answer |= clause.text.casefold() in ("to it", "to that", "to this")  # "I agree to that"
    may_run_on = not clause.is_last  # "Tell Irene no, the pub is shut"
    may_be_a_complaint = clause.first_word in ("no thanks", "no deal") and not clause.goods.kind  # "No thanks to Irene"
    may_let_be = clause.first_word == "leave"  # "Leave the pact with Irene, it is useful"
    if is_a_report or is_any_answer or may_run_on or may_let_be or may_be_a_complaint:
        raise Unclear(*MAY_BE_TALK)


def _trades(clause: Clause, context: Context, acts: frozenset[str], other: str) -> Iterator[Order]:
    """What follows "for" goes the other way: "offer Lot 50 gold for Kent". But one asks "for" what one wants."""
    parcels = list(_parcels(clause, context))
    asks = bool(acts & {REQUEST, BUY}) or (WANT in acts and not acts & {GIVE, PAY})
    if parcels and not asks and not acts & _GIVING:
        raise Unclear("It is not clear who is to give, and who to get.", _IN_PARTS)
    if parcels and not asks and parcels[0][1] is Role.FOR and not (clause.goods.kind or ALLIANCE in acts):
        raise Unclear("It does not say what you offer.", _IN_PARTS)
    for number, (parcel, led_by) in enumerate(parcels):
        in_return = led_by is Role.FOR and not (
            asks and number == 0 and clause.goods.kind not in set(TREATIES) - {PASSAGE}
        )
        yield (Request if asks != in_return else Offer)(other, parcel)


def _parcels(clause: Clause, context: Context) -> Iterator[tuple[Parcel, Role | None]]:
    goods = clause.goods
    for phrase in clause.phrases:
        if phrase.slot is Slot.GOLD:
            yield Parcel(GOLD, phrase.number or 0), phrase.led_by
        elif phrase.goods and goods.kind == PASSAGE:
            yield Parcel(PASSAGE), phrase.led_by
        elif phrase.goods and phrase.goods.stranger and clause.wording >= {"as", "a"}:
            continue  # "as a present"
        elif phrase.goods and goods.kind not in TREATIES and not (clause.gold and phrase.goods.pronoun):
            place = clause.source or context.heading.at
            if goods.kind not in TRADABLE or not place or not (goods.count or goods.single):
                raise Unclear("A trade needs a number, and for soldiers or engines a kind and a country.", _IN_PARTS)
            yield Parcel(goods.kind, goods.count or 1, context.name(place)), phrase.led_by
        elif phrase.head.role is Role.PLACE and phrase.led_by in (None, Role.FOR):
            if goods.kind in TRADABLE and phrase.head is clause.source:
                raise Unclear("It does not say where the units are.", _IN_PARTS)
            yield Parcel(COUNTRY, place=context.name(phrase.head)), phrase.led_by


def _other(clause: Clause, context: Context) -> str:
    """Empty if that must wait until the rest of the message has been read."""
    if named := named_player(clause, context):
        return named
    if context.focus.player and clause.phrases[-1].head.text.casefold() in ("her", "them"):
        return context.focus.player
    last = context.before[-1] if context.before else None
    if isinstance(last, Dealing) and context.focus.near:
        return last.other
    if context.heading.player:
        return context.name(context.heading.player.head)
    view: Empires = context.situation.view
    player, kind = context.situation.player, clause.goods.kind
    bound = [other for other in view.players if any(t.kind == kind for t in view.own.between(player, other))]
    is_bidden = clause.is_imperative or clause.leads_with(Role.WE)
    if BREAK in clause.acts and is_bidden and clause.is_last and len(bound) == 1:
        context.guesses.append(f"your only such treaty is with {bound[0]}")
        return bound[0]
    if not clause.is_last:  # "propose peace and an alliance to Lot"
        following = context.others()[len(context.before) :]
        if context.after is None:
            return ""
        if following and isinstance(following[0], Propose):
            return following[0].other
    raise Unclear("It does not say with which player.", "Add the name.")


def _reply(clause: Clause, context: Context, *, accepts: bool) -> Order:
    view: Empires = context.situation.view
    waiting = {deal.proposer: deal for deal in view.own.open_deals() if deal.other == context.situation.player}
    other = named_player(clause, context)
    if not other:
        if len(waiting) != 1:
            raise Unclear(
                "It does not say whose terms.", f"Name {either(waiting)}." if waiting else "None are waiting."
            )
        [other] = waiting
        context.guesses.append(f"took the terms to be those of {other}")
    kind, deal = clause.goods.kind, waiting.get(other)
    if deal and kind in TREATIES and kind not in (*deal.treaties, *(p.what for p in (*deal.gives, *deal.asks))):
        raise Unclear(f"The terms of {other} are otherwise: {deal.words()}.", "Accept or decline them as a whole.")
    return Reply(other, accepts)


def _only_treaty(context: Context, other: str) -> str:
    view: Empires = context.situation.view
    kinds = sorted({treaty.kind for treaty in view.own.between(context.situation.player, other)} & {*TREATIES})
    if len(kinds) != 1:
        raise Unclear("It does not say which treaty.", f"Name it: {either(kinds)}." if kinds else "You have none.")
    return kinds[0]
