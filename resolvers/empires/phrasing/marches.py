"""Orders to move and to hold."""

from collections.abc import Sequence

from events.wording import counted, plural
from resolvers.empires import kinds as k
from resolvers.empires.orders import Hold, March, Move
from resolvers.empires.phrasing.vocabulary import ARMY, CAPITAL, CAVALRY
from resolvers.empires.state import SIEGE, Empires, held, is_shut_in, master_of
from resolvers.empires.tables import BUILDINGS, UNITS, Trait
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH, HALF, REST
from resolvers.reader.phrasing import Context, Unclear, either
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, REINFORCE, Role

_FAMILIES = {
    ARMY: k.TROOPS,
    CAVALRY: tuple(kind for kind in k.TRADABLE if Trait.CAVALRY in UNITS[kind].traits),
    k.GENERAL: k.GENERALS,
    k.MAYOR: k.MAYORS,
}


def moves(clause: Clause, context: Context) -> Sequence[Order]:
    goods = clause.goods
    destination = _destination(clause, context)
    kind = goods.kind or (k.KING if Role.RULER in clause.marks and not clause.has_goods else "")
    if not destination or kind not in ("", *_FAMILIES, *k.UNIT_KINDS) or (not kind and clause.unknown > 1):
        return []
    _query_part_of_a_move(clause, context)
    kind = kind or _kind_of_strange_object(clause, context)
    if goods.spare and kind in k.TROOPS and goods.noun is None:  # "everything except 2 militia"
        origin = _origin(clause, context, k.TROOPS, destination)
        return [March(origin, destination), Hold(goods.spare, kind, origin)]
    if Role.EXCEPT in clause.marks or (goods.spare and kind in ("", ARMY)):
        raise Unclear("It is not clear who is to stay.", "Write “hold 2 militia in …”, and then move the army.")
    if goods.new or (goods.pronoun and context.focus.act == BUY):
        raise Unclear("New units cannot move yet.", "Send them in the turn after they are ready.")
    if not kind and (goods.count or goods.pronoun or "half" in clause.wording):
        kind = context.focus.kind if context.focus.kind in (*_FAMILIES, *k.UNIT_KINDS) else ""
        if not kind:
            raise Unclear("It does not say which units are to go.", "Name their kind, or say “the army”.")
    kinds = _FAMILIES.get(kind or ARMY, (kind,))
    origin = _origin(clause, context, kinds, destination)
    if kind not in ("", ARMY):
        party = _leader(clause, context, origin) | _party(clause, context, kinds, origin)
        return [Move(count, each, origin, destination) for each, count in party.items()]
    if goods.count not in (None, 1) or goods.amount not in ("", ALL, REST):
        raise Unclear("It does not say which units are to go.", "Give a number of each kind, or say “the army”.")
    if not clause.has_goods:
        context.guesses.append(f"took that to mean the whole army in {origin}")
    return [March(origin, destination)]


def holds(clause: Clause, context: Context) -> Sequence[Order]:
    """Units with no order stay anyway, so only a hold that keeps some back from a marching army is an order."""
    kinds = _FAMILIES.get(clause.goods.kind, (clause.goods.kind,))
    if clause.origin and clause.first_word == "leave" and not (clause.has_goods or clause.unknown):
        raise Unclear("It does not say who is to leave, or for where.", "Write “move the army from … to …”.")
    if clause.goods.kind == ARMY or not set(kinds) <= set(k.TROOPS) or clause.unknown > 2 or _is_spared(clause):
        return []
    origin = _origin(clause, context, kinds, "")
    return [Hold(count, kind, origin) for kind, count in _party(clause, context, kinds, origin).items()]


def _is_spared(clause: Clause) -> bool:
    """As in "leave the general alone"."""
    return clause.wording >= {"leave", "alone"} and not (clause.goods.count or clause.source)


def marches_away(clause: Clause, context: Context) -> bool:
    """Whether another order takes troops from a siege that is to be lifted. Until all are known, it may."""
    view: Empires = context.situation.view
    sieges = [clause.source.value] if clause.source else view.own.sieges
    leaves = any(isinstance(order, Move | March) and order.origin in sieges for order in context.others())
    return leaves or context.after is None


def rest_of_the_party(clause: Clause, context: Context) -> Sequence[Order]:
    """Bare units after a move: more who go, as in "…: 3 spearmen, 2 archers", or who stay, as in "but the archers"."""
    latest, kinds = next(reversed(context.before), None), _FAMILIES.get(clause.goods.kind, (clause.goods.kind,))
    is_the_king = len(clause.phrases) == 1 and clause.goods.kind == k.KING and Role.AND in clause.joints
    if is_the_king and clause.is_last and context.focus.near and isinstance(latest, Move | March):  # "…led by the king"
        raise Unclear("It is not clear whether the king goes too.", "Give him an order of his own.", firm=True)
    is_bare = len(clause.phrases) == 1 and not clause.phrases[0].led_by and clause.goods.kind != ARMY
    if not (is_bare and context.focus.near and set(kinds) <= set(k.TROOPS)):
        return []
    if isinstance(latest, March) and clause.joints & {Role.BUT}:
        party = _party(clause, context, kinds, latest.origin)
        return [Hold(count, kind, latest.origin) for kind, count in party.items()]
    if isinstance(latest, Move) and clause.joints and clause.joints <= {Role.COMMA, Role.AND} and not clause.adds:
        party = _party(clause, context, kinds, latest.origin)
        return [Move(count, kind, latest.origin, latest.destination) for kind, count in party.items()]
    return []


def head_of_the_party(clause: Clause, context: Context) -> Sequence[Order]:
    """Bare units before a move, as the first words are in "4 spearmen and 2 archers, Paris to Lyon"."""
    goods = clause.goods
    is_bare = len(clause.phrases) == 1 and goods.count and goods.kind in k.TROOPS and not clause.phrases[0].led_by
    if (
        not is_bare
        or clause.marks
        or clause.is_last
        or context.heading.at
        or (context.focus.act == BUY and context.focus.near)
    ):
        return []
    following = next(iter(context.others()[len(context.before) :]), None)
    if not isinstance(following, Move) or following.kind == goods.kind:
        return []
    context.guesses.append("took them to go with the next")
    return [Move(goods.count or 0, goods.kind, following.origin, following.destination)]


def goes_along(clause: Clause, context: Context) -> bool:
    """Whether its units go where the last ones did: "…with 2 archers", "The general goes with them.\""""
    if not isinstance(next(reversed(context.before), None), Move | March) or clause.unknown or clause.at:
        return False
    is_added = clause.phrases[0].led_by is Role.WITH or (clause.origin is not None and clause.joints == {Role.AND})
    follows = (is_added and context.focus.near and not clause.verbs) or clause.wording >= {"with", "them"}
    return follows and bool(clause.goods.kind) and clause.goods.kind not in BUILDINGS and not clause.adds


def goes_on_with_a_siege(clause: Clause, context: Context) -> bool:
    """As "keep besieging Bruges" does, which takes no order."""
    view: Empires = context.situation.view
    place = clause.destination or clause.source
    is_own = place is not None and master_of(view, place.value, SIEGE) == context.situation.player
    names_it = any("sieg" in word for word in clause.wording) and not (clause.has_goods or clause.origin)
    names_it &= not any(verb.text.casefold().startswith(("attack", "take")) for verb in clause.verbs)
    return is_own and names_it and clause.acts <= {MOVE, HOLD} and clause.first_word not in ("break", "end", "raise")


def _query_part_of_a_move(clause: Clause, context: Context) -> None:
    """The general must not go alone for want of the first half of "send 5 spearmen under the general to Mainz"."""
    remark = context.focus.remark
    if context.focus.near and remark.goods.kind and remark.phrases[-1].head.text.casefold() == "under":
        raise Unclear("It is not clear who is to go.", "Join the troops and their general with “and”.")


def _destination(clause: Clause, context: Context) -> str:
    if clause.destination:
        return context.name(clause.destination)
    if len(clause.places) == 2:
        return context.name(clause.places[1])
    if REINFORCE in clause.acts and "siege" in clause.wording and clause.at:
        return context.name(clause.at)
    if goes_along(clause, context):
        return context.focus.destination
    is_aimed = any(verb.sense.aimed for verb in clause.verbs)
    helps = is_aimed and (clause.phrases[-1].head.text.casefold() == "it" or clause.phrases[-1].head.value == REINFORCE)
    remark = context.focus.remark
    if is_aimed and Role.THERE in clause.marks and remark.places and not remark.has_goods:
        return context.name(remark.places[0])  # "Lyon looks ripe. Take it with 4 spearmen."
    elsewhere = context.focus.destination or context.focus.place
    if (helps or Role.THERE in clause.marks) and clause.source and context.focus.near:
        return "" if elsewhere == clause.source.value else elsewhere  # "…and the Paris army relieves it"
    follows_its_verb = "there" in clause.wording and clause.acts == {MOVE}
    if follows_its_verb and clause.goods.kind and remark.names == {elsewhere} and not remark.has_goods:
        context.guesses.append(f"took the place to be {elsewhere}")
        return elsewhere
    return ""


def _leader(clause: Clause, context: Context, origin: str) -> dict[str, int]:
    """The general of "the general leads 6 spearmen", who is a clause by himself to the reader."""
    subject = context.focus.remark
    if not clause.wording & {"lead", "leads"}:
        return {}
    if not (context.focus.near and k.sort_of(subject.goods.kind) == k.GENERAL) or clause.first_word or subject.verbs:
        return {}
    return _party(subject, context, _FAMILIES.get(subject.goods.kind, (subject.goods.kind,)), origin)


def _kind_of_strange_object(clause: Clause, context: Context) -> str:
    """Neither "move my capital" nor "move my scouts" may pass for a march of the whole army."""
    if any(phrase.head.value == CAPITAL and not phrase.led_by for phrase in clause.phrases):
        context.guesses.append("the capital is wherever the king is (E3)")
        return k.KING
    for verb, article, noun in zip(clause.phrases, clause.phrases[1:], clause.phrases[2:], strict=False):
        roles = verb.head.role, article.head.role, noun.head.role
        if roles == (Role.VERB, Role.THE, Role.UNKNOWN) and not article.led_by:
            raise Unclear(f"These rules have no unit called “{noun.head.text}”.", "Name it, or say “the army”.")
    return ""


def _origin(clause: Clause, context: Context, kinds: Sequence[str], destination: str) -> str:
    if token := clause.source or context.heading.at:
        return context.name(token)
    situation, focus = context.situation, context.focus
    places = [
        p for p in sorted(situation.view.units) if p != destination and held(situation.view, situation.player, p, kinds)
    ]
    follows = Role.THERE in clause.marks or clause.goods.pronoun or (focus.near and focus.act == MOVE)
    is_next_door = bool(destination) and focus.place in situation.rules.map[destination].neighbours
    follows = follows or (focus.act == HOLD and (focus.near or is_next_door)) or goes_along(clause, context)
    if focus.place in places and follows:
        return focus.place
    if not set(kinds) <= set(k.AGENTS):  # A garrison leaves only by a sally.
        places = [place for place in places if not is_shut_in(situation.view, situation.player, place)] or places
    near = [place for place in places if destination in situation.rules.map[place].neighbours] or places
    abroad = [place for place in near if situation.view.owners.get(place) != situation.player]
    if abroad and clause.wording & {"back", "home", "return", "retreat", "withdraw"}:
        near = abroad
    if len(near) != 1:
        fix = f"Add “from” and the country: {either(near)}." if near else "Check what you have, and where."
        raise Unclear("It does not say where they start." if near else "You have no such units to move.", fix)
    if kinds != (k.KING,):
        context.guesses.append(f"took them to start in {near[0]}")
    return near[0]


def _party(clause: Clause, context: Context, kinds: Sequence[str], origin: str) -> dict[str, int]:
    """The kinds and numbers that the words pick out of those in a country."""
    goods, present = clause.goods, held(context.situation.view, context.situation.player, origin, kinds)
    if not present and len(kinds) > 1:
        raise Unclear(f"You have no {plural(goods.kind)} in {origin}.", "Check where they are.")
    is_one = goods.single and not (goods.amount or goods.spare) and goods.kind != CAVALRY
    if count := goods.count or (2 if goods.amount == BOTH else 1 if is_one or kinds == (k.KING,) else 0):
        if len(present) > 1 and count != sum(present.values()):
            raise Unclear(f"That could mean {either(map(plural, present))}.", "Say which.")
        return present if len(present) > 1 else {next(iter(present), kinds[0]): count}
    if goods.amount == HALF and present and not any(count % 2 for count in present.values()):
        return {kind: count // 2 for kind, count in present.items()}
    is_the_subject = goods.noun is not None and any(goods.noun.start < verb.start for verb in clause.verbs[:1])
    is_the_subject &= bool(clause.source) and not clause.unknown  # not "archers move slowly"
    means_all = goods.amount or goods.definite or goods.spare or is_the_subject or sum(present.values()) == 1
    if goods.amount not in ("", ALL, REST) or not means_all:
        raise Unclear("It does not say how many.", "Give a number, or say “all”.")
    left = {kind: count - _drawn(context, kind, origin) - goods.spare for kind, count in present.items()}
    if not (party := {kind: count for kind, count in left.items() if count > 0}):
        raise Unclear(
            f"You have no {plural(goods.kind or kinds[0])} in {origin} that are free.", "Check where they are."
        )
    context.guesses.extend(f"took that to mean {counted(count, kind)}" for kind, count in party.items())
    return party


def _drawn(context: Context, kind: str, origin: str) -> int:
    topic = Hold(1, kind, origin).topic()
    return sum(order.count for order in context.others() if isinstance(order, Move | Hold) and order.topic() == topic)
