"""Relates the clauses of a sentence: joins fragments, has lists spelt out, and shares what is said only once."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from resolvers.reader.armies import (
    form_an_army_to_send,
    lend_army_back,
    lend_new_army_forward,
    lend_units_to_another_army,
)
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import ALL, BOTH, HALF, MOST, REST, SOME
from resolvers.reader.goods import Goods
from resolvers.reader.hedges import says_where_bought
from resolvers.reader.lexicon import Lexicon
from resolvers.reader.lists import (
    deal_out,
    ends_in_its_origin,
    heads_the_next,
    is_listed,
    lists_in,
    next_in_list,
    share_origin,
    with_label_listed,
    with_places_shared,
    with_subjects_listed,
)
from resolvers.reader.markers import PREFERRING
from resolvers.reader.sharing import hand_back, hand_forward, has_another_subject, take_up_subject
from resolvers.reader.vocabulary import BUY, GIVE, HOLD, LOOSE_ACTS, MOVE, REINFORCE, Role, Vocabulary

_SUMS = frozenset({Role.TOTAL, Role.LEFT, Role.TREASURY})
_ASIDES = frozenset({Role.NOT, Role.INSTEAD, Role.ACTUALLY, Role.HAS, Role.IS, Role.IF, Role.BECAUSE, Role.UP_TO_YOU})
_LONGEST_CLAUSE = 60  # phrases
_GOING = LOOSE_ACTS | {MOVE, REINFORCE}


def linked(clauses: Sequence[Clause], lexicon: Lexicon) -> list[Clause]:
    joined = _with_fragments_joined(_with_correction_marked(clauses), lexicon.vocabulary)
    _share(joined, lexicon.vocabulary)
    if lexicon.has_armies:
        form_an_army_to_send(joined)
    joined = list(with_places_shared(joined))
    for clause in joined[-1:]:
        clause.is_last = True
    return joined


def _with_correction_marked(clauses: Sequence[Clause]) -> Sequence[Clause]:
    """Reads "Essex, I mean" as "I mean Essex"."""
    if len(clauses) != 2 or any(len(clause.phrases) != 1 for clause in clauses) or not clauses[0].has_objects:
        return clauses
    fragment, tag = clauses
    is_a_whole_order = fragment.goods.kind and fragment.goods.counted
    if not tag.wording & {"mean", "meant", "rather", "actually"} or is_a_whole_order:
        return clauses
    return [replace(fragment, marks=fragment.marks | {Role.INSTEAD}, end=tag.end)]


def _with_fragments_joined(clauses: Sequence[Clause], vocabulary: Vocabulary) -> list[Clause]:
    joined: list[Clause] = []
    clauses = with_subjects_listed(with_label_listed(clauses[_opens_with_numeral(clauses) :]))
    for clause, following in pairwise([*clauses, Clause()]):
        if joined and _is_spent_on(joined[-_LONGEST_CLAUSE:], clause):
            continue
        if _carries_them(clause, vocabulary):
            clause.goods, clause.at, clause.means = Goods(), None, True
        if _share_means(joined[-_LONGEST_CLAUSE:], clause):
            continue
        _share_units(joined[-_LONGEST_CLAUSE:-1], clause)
        if joined:
            _read_in_the_light_of(joined[-1], clause, vocabulary)
        if not joined or heads_the_next(joined[-1], clause, following):
            joined.append(clause)
        elif _cannot_go(joined[-1], clause, vocabulary) or not _absorbs(joined[-1], clause):
            joined.append(next_in_list(joined[-1], clause) if is_listed(joined[-1], clause) else clause)
    _settle_lists(joined, clauses)
    return joined


def _cannot_go(one: Clause, other: Clause, vocabulary: Vocabulary) -> bool:
    """Whether one is a journey, and the other names units that never travel."""
    pairs = ((one, other), (other, one))
    return any(units.goods.kind in vocabulary.immobile and way.source and way.destination for units, way in pairs)


def _settle_lists(joined: Sequence[Clause], clauses: Sequence[Clause]) -> None:
    for listed in lists_in(joined):
        share_origin(listed)
        deal_out(listed)
    if any(Role.RESPECTIVELY in clause.marks for clause in clauses):
        for clause in joined:
            clause.unclear = "It is not clear which goes with which."


def _is_spent_on(earlier: Sequence[Clause], clause: Clause) -> bool:
    """Gives the clauses before it what little a clause adds, if that is all that it says."""
    if len(clause.phrases) == 1 and clause.marks == {Role.PLEASE} and not earlier[-1].source:
        earlier[-1].marks.add(Role.PLEASE)  # "two forts, please: Kent and Essex"
        return True
    return _is_only_a_setting(clause) or _spells_it_out(earlier[-1], clause)


def _share(joined: Sequence[Clause], vocabulary: Vocabulary) -> None:
    for before, clause in pairwise(joined):
        if before.mood is clause.mood or clause.mood is Mood.DENIED:
            hand_forward(before, clause, vocabulary)
        else:
            take_up_subject(before, clause)
        lend_new_army_forward(before, clause)
        lend_units_to_another_army(before, clause)
    _share_announced_means(joined)
    taken_up = [one for one, other in pairwise(joined) if one.mood is Mood.STATEMENT and one.start == other.start]
    apart = [clause for clause in joined if not (clause.joints and any(clause is one for one in taken_up))]
    for clause, after in reversed(list(pairwise(apart))):
        if clause.mood is after.mood:
            hand_back(clause, after)
            lend_army_back(clause, after)
        elif _is_preferred_to(clause, after):
            clause.at = after.at


def _read_in_the_light_of(before: Clause, clause: Clause, vocabulary: Vocabulary) -> None:
    if clause.at and _are_bound_for(before, clause):
        clause.destination, clause.at = clause.at, None
    elif _gathers(before, clause):
        clause.origin, clause.places = clause.places[0], []
    elif _deals_out(before, clause):
        clause.destination, clause.places = clause.places[0], []
    if _names_the_carrier(before, clause, vocabulary):
        clause.goods, clause.means = Goods(), True
    if before.phrases[-1].head.role is Role.EXCEPT and not clause.joints:  # "all I have except the two in Kent go"
        clause.unclear = "It names the units that are not meant."
    if _contrasts(before, clause):
        before.instead_of = clause
        before.marks.add(Role.INSTEAD)


def _is_preferred_to(clause: Clause, after: Clause) -> bool:
    """As in "guards rather than a fort in Kent", where the place is said of both."""
    rejects = after.mood is Mood.DENIED and after.first_word in PREFERRING and not after.verbs
    kinds = {clause.goods.kind, after.goods.kind} - {""}
    return rejects and len(kinds) == 2 and not (clause.source or clause.destination or after.goods.definite)


def _opens_with_numeral(clauses: Sequence[Clause]) -> bool:
    """As in "Two: attack Kent", where the number counts nothing but the sentences."""
    if len(clauses) < 2 or len(clauses[0].phrases) > 1 or clauses[0].goods.definite:
        return False
    if not (clauses[1].verbs or clauses[1].has_goods or clauses[1].player):  # "Seven, in Kent"
        return False
    head = clauses[0].phrases[0].head
    return head.role is Role.NUMBER and (Role.COLON in clauses[1].joints or head.text.isalpha())


def _is_only_a_setting(clause: Clause) -> bool:
    """As the last words are in "the guards sit in the fort", which name no units to be ordered."""
    is_led = len(clause.phrases) == 1 and clause.phrases[0].led_by in (Role.IN, Role.ON) and not clause.first_word
    return is_led and clause.goods.single and clause.goods.definite and not clause.source


def _spells_it_out(before: Clause, clause: Clause) -> bool:
    """As the second name does in "2 guards knt, sorry, Kent, to Essex"."""
    if Role.SORRY not in clause.joints or len(clause.phrases) > 1 or not (clause.places and before.source):
        return False
    return before.source.value == clause.places[0].value


def _share_means(earlier: Sequence[Clause], clause: Clause) -> bool:
    """As the last words do in "2 to Kent and 2 to Essex, both by sea". True if they count moves, and not units."""
    if not (clause.means and clause.goods.amount in (BOTH, ALL) and len(clause.phrases) == 2):
        return False
    moves = [move for move in earlier if move.destination]
    for move in moves:
        move.means = True
    return len(moves) > 1


def _share_announced_means(clauses: Sequence[Clause]) -> None:
    """As in "two landings, both by sea: 2 from Kent to Essex and 2 from Sussex to Surrey"."""
    start = next((at for at, clause in enumerate(clauses) if at and Role.COLON in clause.joints), 0)
    if start and clauses[start - 1].means and not clauses[start - 1].goods.count:
        for move in clauses[start:]:
            move.means |= move.origin is not None


def _share_units(earlier: Sequence[Clause], clause: Clause) -> None:
    """As the last words do in "Kent to Essex, Sussex to Surrey: one guard each"."""
    if Role.EACH in clause.marks and clause.goods.count and not clause.names:
        for move in earlier:
            if move.destination and not move.has_goods:
                move.goods = replace(clause.goods)


def _carries_them(clause: Clause, vocabulary: Vocabulary) -> bool:
    """As "the boat will carry them" does, which only says how others travel."""
    has_cargo = any(verb.value == MOVE for verb in clause.verbs) and clause.phrases[-1].head.text.casefold() == "them"
    return has_cargo and clause.goods.kind in vocabulary.carriers and clause.acts == {MOVE} and not clause.destination


def _gathers(before: Clause, clause: Clause) -> bool:
    """Whether a bare place is where some of the units come from: "Into Essex: Kent 2, Sussex 3"."""
    is_a_share = clause.goods.count and not clause.goods.kind and len(clause.places) == 1 and len(clause.phrases) == 2
    is_a_label = before.destination and not (before.source or before.has_goods)
    return bool(is_a_share and (is_a_label or ends_in_its_origin(before)))


def _deals_out(before: Clause, clause: Clause) -> bool:
    """Whether a bare place is where some of the units go: "Kent guards: 2 Essex, 1 Sussex"."""
    if (
        len(clause.phrases) == 1 + clause.means and clause.places and clause.joints in ({Role.DASH}, {Role.COLON})
    ):  # "Kent (2) - Essex"
        return bool(
            (before.places or before.goods.place) and before.has_goods and not (before.destination or before.verbs)
        )
    if (
        len(clause.phrases) == 1 and clause.places and clause.joints == {Role.COMMA} and before.goods.count
    ):  # "move 2, Kent, Essex"
        return bool(before.places and before.acts and before.acts <= {MOVE, GIVE} and not before.destination)
    is_counted = clause.goods.count or clause.wording >= {"other", "half"}
    is_share = is_counted and not clause.goods.kind and len(clause.places) == 1 and len(clause.phrases) == 2
    is_dealt = not before.goods.kind or before.goods.amount == HALF
    continues = (before.destination and is_dealt) or clause.phrases[0].led_by is Role.TO
    musters = before.goods.place or (before.places and before.goods.count and Role.COLON in clause.joints)
    return bool(is_share and (continues or (musters and not before.destination and not before.verbs)))


def _are_bound_for(before: Clause, clause: Clause) -> bool:
    """As in "the Kent guards split up, one for Essex and one for Sussex"."""
    is_share = len(clause.phrases) == 2 and clause.phrases[1].led_by is Role.FOR and not clause.goods.kind
    goes_on = (
        before.destination and (before.phrases[-1].led_by is Role.FOR or MOVE in before.acts) and not clause.goods.more
    )
    return bool(is_share and clause.goods.count and (goes_on or (before.goods.place and before.acts <= {MOVE})))


def _names_the_carrier(before: Clause, clause: Clause, vocabulary: Vocabulary) -> bool:
    """As the last word does in "4 guards, Kent to Essex (boat)"."""
    is_cargo = before.goods.kind not in ("", *vocabulary.carriers) and BUY not in before.acts
    trails = clause.goods.kind in vocabulary.carriers and clause.phrases[-1].goods is clause.goods
    if not (is_cargo and trails and clause.goods.single) or clause.goods.counted or Role.AND in clause.joints:
        return False
    if before.destination:
        return len(clause.phrases) == 1 and not clause.goods.definite and not clause.joints
    return bool(clause.destination and not (before.source or clause.verbs))


def _contrasts(before: Clause, clause: Clause) -> bool:
    """As "Essex, not Kent" does, which can only be putting an order right."""
    bare = [not (c.verbs or c.unknown or c.player or Role.IS in c.marks) for c in (before, clause)]
    if before.goods.kind or clause.goods.kind:  # "guards, not boats"
        bare += [c.goods.kind != "" and not (c.goods.counted or c.source or c.destination) for c in (before, clause)]
    alike = bool(before.source or before.destination) == bool(clause.source or clause.destination)
    is_fragment = (
        before.has_objects
        and len(before.phrases) == 1
        and (Role.SORRY in before.joints or not before.joints & {Role.AND, Role.COMMA})
    )
    return all(bare) and alike and is_fragment and clause.has_objects and clause.first_word == "not"


def _absorbs(clause: Clause, fragment: Clause) -> bool:
    """Takes in a fragment that only adds what the clause lacks: "5 units, York", "to Kent, by sea"."""
    if _stands_apart(clause, fragment):
        return False
    if fragment.marks == {Role.EXCEPT} and len(fragment.phrases) == 2 and fragment.goods.count and clause.has_goods:
        clause.goods.spare = fragment.goods.count  # "the Kent guards, bar one,"
        return True
    if _spends_the_rest(clause, fragment):
        fragment.goods.amount, clause.goods = MOST, Goods()
    elif _goes_on(clause, fragment):
        clause.via, clause.destination = clause.destination, None
    elif not (_fits(clause, fragment) or says_where_bought(clause, fragment)):
        return False
    if fragment.goods.kind and not clause.goods.kind:
        fragment.goods.count = fragment.goods.count or clause.goods.count if clause.has_goods else fragment.goods.count
        clause.goods = fragment.goods
    elif fragment.goods.counted:
        clause.goods.count, clause.goods.amount = fragment.goods.count, fragment.goods.amount
        clause.goods.spare = clause.goods.spare or fragment.goods.spare
    for slot in ("origin", "destination", "via", "at", "player", "gold", "means", "text", "armies", "new_name"):
        setattr(clause, slot, getattr(clause, slot) or getattr(fragment, slot))
    clause.places = clause.places + fragment.places
    clause.verbs = clause.verbs + fragment.verbs
    clause.phrases = clause.phrases + fragment.phrases
    clause.marks |= fragment.marks
    clause.end = max(clause.end, fragment.end)
    return True


def _stands_apart(clause: Clause, fragment: Clause) -> bool:
    if fragment.mood is not clause.mood or fragment.theirs or clause.theirs or len(clause.phrases) > _LONGEST_CLAUSE:
        return True
    if fragment.armies and (clause.armies or len(fragment.phrases) > len(fragment.armies)):
        return True
    has_its_own_deed = clause.armies and ((clause.goods.count and clause.verbs) or clause.new_name) and fragment.verbs
    if has_its_own_deed or all(Role.QUALITY in each.marks and each.names for each in (clause, fragment)):
        return True
    marked = fragment.marks & (_ASIDES | _SUMS) or clause.marks & (_SUMS | {Role.IF, Role.WHEN})
    return bool(marked or fragment.unknown > 1 or fragment.joints & {Role.BUT, Role.OR, Role.SORRY})


def _spends_the_rest(clause: Clause, fragment: Clause) -> bool:
    """As in "with whatever is left, buy guards"."""
    names_the_rest = clause.goods.amount in (REST, MOST) and not clause.goods.kind and not clause.source
    return (
        names_the_rest
        and not clause.destination
        and fragment.goods.plural
        and not (fragment.goods.counted or fragment.goods.definite or fragment.destination)
    )


def _goes_on(clause: Clause, fragment: Clause) -> bool:
    """As in "to Cambridge and then on to Oxford"."""
    same_units = not fragment.goods.kind and not fragment.goods.counted and not fragment.source
    is_leg = bool(clause.destination and fragment.destination and not clause.via)
    return Role.THEN in fragment.joints and is_leg and same_units and fragment.acts <= {MOVE}


def _fits(clause: Clause, fragment: Clause) -> bool:
    if len(fragment.phrases) == 1 and (fragment.new_name or fragment.armies or Role.QUALITY in fragment.marks):
        return clause.has_objects and not (clause.new_name or Role.AND in fragment.joints)
    if fragment.text:
        has_its_own = (clause.goods.kind and fragment.goods.kind) or (fragment.places and clause.names)
        return not (clause.text or fragment.verbs or has_its_own)
    listed = Role.AND in fragment.joints or Role.THEN in fragment.joints
    if not clause.has_objects or (fragment.verbs and (not fragment.acts <= _GOING or not clause.acts <= _GOING)):
        return not listed and clause.has_objects and not fragment.has_objects and _names_act(clause, fragment)
    if fragment.player or fragment.gold is not None:
        if clause.goods.kind and not fragment.has_objects and not fragment.verbs:  # its price
            return not listed and clause.goods.counted and not clause.source
        pays_on_the_way = clause.source and clause.destination and fragment.gold
        dealing = not (clause.goods.kind or pays_on_the_way or fragment.has_goods or listed)
        return dealing and not (clause.player and fragment.player) and None in (clause.gold, fragment.gold)
    if fragment.has_goods:
        return not listed and _goods_fit(clause, fragment)
    if fragment.destination:
        is_purchase = (BUY in clause.acts and Role.EVENLY not in fragment.marks) or (
            listed and not (fragment.verbs or clause.origin or clause.via)
        )
        is_purchase |= clause.first_word == "+" or has_another_subject(clause, fragment)
        return not clause.destination and not is_purchase and not (clause.source and fragment.source)
    if fragment.source:
        listed |= Role.EACH in clause.marks and clause.destination is not None and fragment.origin is None
        if fragment.origin and clause.player and clause.acts == {MOVE}:  # "hit Lot in Kent, from Essex"
            return not (clause.origin or fragment.verbs or listed)
        return not clause.source and not fragment.verbs and not clause.player and not listed
    return (
        bool(fragment.via or fragment.means) and not (clause.via and fragment.via) and not (listed and fragment.unknown)
    )


def _names_act(clause: Clause, fragment: Clause) -> bool:
    """As in "Kent: hold"."""
    is_bare = not fragment.unknown and fragment.gold is None and Role.WE not in fragment.marks
    return bool(fragment.verbs) and not clause.verbs and is_bare


def _goods_fit(clause: Clause, fragment: Clause) -> bool:
    if fragment.destination or fragment.goods.stranger or fragment.verbs:
        return False
    if fragment.source and (clause.source or HOLD in clause.acts):  # "leaving 1, fort in Kent"
        return False
    if not clause.has_goods:
        is_a_route = clause.destination or (clause.origin and clause.places)  # "Kent from Essex, 3 guards"
        return bool(is_a_route or (clause.player and not fragment.goods.kind)) and not fragment.at
    if clause.goods.count and not clause.goods.kind and not clause.source and not clause.goods.stranger:
        return bool(fragment.goods.kind) and not fragment.goods.counted and not fragment.goods.definite
    is_open = not clause.goods.counted or (clause.goods.amount == SOME and fragment.first_word == "say")
    return bool(clause.goods.kind) and is_open and not fragment.goods.kind
