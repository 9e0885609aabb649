"""What a sentence says once, and means of several clauses: a verb, an origin, a destination."""

from itertools import takewhile

from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import ALL, HALF, REST, SOME
from resolvers.reader.goods import Goods
from resolvers.reader.phrases import Slot
from resolvers.reader.vocabulary import BUY, HOLD, LOOSE_ACTS, MOVE, REINFORCE, WANT, Role, Tense, Vocabulary

_MODALS = ("can", "should", "must", "shall", "is to", "are to")
_HOW_MANY = "It is not clear how many are to go."


def hand_forward(before: Clause, clause: Clause, vocabulary: Vocabulary) -> None:
    _reread(before, clause)
    _lend_route(before, clause)
    if not clause.verbs:
        _lend_verb(before, clause)
    if not (clause.verbs and before.verbs):
        _query_joined_forces(before, clause)
    if _arrives(before, clause):
        clause.destination, clause.at, clause.places, clause.unknown = clause.source, None, [], 0
        clause.goods, clause.verbs = replace(before.goods), before.verbs or clause.verbs
        clause.origin, clause.via = before.source, clause.via or before.via
        clause.means |= before.means
        clause.start, before.mood = before.start, Mood.STATEMENT
    elif _lands(before, clause):
        clause.goods, clause.origin, clause.means = replace(before.goods), before.source, True
        clause.start, before.mood = before.start, Mood.STATEMENT
    elif _totals(before, clause):
        clause.goods.kind, clause.verbs = before.goods.kind, before.verbs
        clause.start, before.mood = before.start, Mood.STATEMENT
    elif before.destination:
        _lend_destination(before, clause)
    elif before.has_goods and before.firm_acts <= {MOVE, REINFORCE}:
        _lend_units(before, clause, vocabulary)


def take_up_subject(remark: Clause, clause: Clause) -> None:
    """As in "the Kent boat has been idle too long and should sail to Essex"."""
    is_of_units = remark.mood is Mood.STATEMENT and remark.phrases[0].goods is remark.goods and not remark.theirs
    are_named = remark.goods.kind and remark.goods.definite and not remark.goods.foreign
    goes_on = clause.mood is Mood.ORDER and clause.joints == {Role.AND} and clause.first_word in _MODALS
    if is_of_units and are_named and goes_on and clause.destination and not (clause.has_goods or clause.source):
        amount = "" if remark.goods.amount == SOME else remark.goods.amount  # the "enough" of "long enough"
        clause.goods, clause.at = replace(remark.goods, amount=amount), None if remark.goods.place else remark.source


def _reread(before: Clause, clause: Clause) -> None:
    """Some words mean another thing in the light of those just before."""
    opening = clause.phrases[0].head
    if (
        (before.goods.definite or before.origin)
        and not (before.verbs or before.theirs or before.destination or clause.joints - {Role.COMMA})
        and (not clause.joints or (before.goods.single and clause.acts == {MOVE} and not clause.has_goods))
        and opening.role is Role.HE
    ):
        clause.theirs, clause.player = False, None  # "my guard in Kent he goes"
    if clause.goods.amount == HALF and not clause.goods.kind and before.goods.shares == 2:  # the other half
        clause.goods.count, clause.goods.amount = before.goods.count, ""
    is_matched = clause.phrases[0].led_by is Role.ON and not clause.goods.kind and clause.goods.count
    is_judged = (clause.acts == {HOLD} and clause.goods.stranger != "") or clause.marks >= {Role.CAN, Role.NOT}
    is_judged |= (
        clause.wording >= {"be", "enough"} and not clause.goods.kind and bool(before.source and not before.origin)
    )
    is_a_subject = before.goods.kind and not (before.verbs or before.destination or clause.first_word)
    if is_a_subject and (is_judged or (is_matched and len(before.phrases) == 1)):
        before.mood = Mood.STATEMENT  # "6 guards against 3", "a fort in Kent remains a dream"
    if _is_weighed_by(before, clause):
        before.mood = Mood.DOUBTFUL
    if clause.goods.amount == REST and opening.text.casefold() == "other" and before.goods.count == 1:
        clause.goods.count = clause.goods.count or 1  # "one goes to Kent and the other to Essex"
    if (
        len(before.phrases) == 1
        and (before.joints or before.at)
        and clause.goods.kind
        and not (clause.source or Role.AND in clause.joints)
    ):
        clause.at, clause.origin = before.at, before.origin  # "…so in Kent, a fort"
        before.mood = Mood.STATEMENT if before.origin else before.mood
    is_a_sum = clause.goods.count and not (clause.goods.kind or clause.goods.stranger)
    if is_a_sum and before.gold and before.player and _is_another_payment(before, clause):
        clause.gold, clause.goods = clause.goods.count, Goods()  # "3 gold to Lot and 2 to Mark"
    also_buys = opening.text.endswith("s") and clause.acts == {BUY} and not clause.source
    if also_buys and before.has_goods and _has_a_place_for_subject(before):
        clause.at = before.places[0]  # "Kent sends 2 guards to Essex and recruits 3"


def _lend_route(before: Clause, clause: Clause) -> None:
    """As in "by sea, 2 guards to Kent" and "via Kent, 2 guards to Essex"."""
    if before.means and not before.has_objects and (clause.destination or clause.origin):
        clause.means = True
    is_only_a_route = [phrase.led_by for phrase in before.phrases] == [Role.VIA] and not before.joints
    if is_only_a_route and before.via and clause.destination and not clause.via:
        clause.via, before.mood = before.via, Mood.STATEMENT


def _is_another_payment(before: Clause, clause: Clause) -> bool:
    """As "2 to Mark" is, and "Mark sends me 2" after "Lot sends me 3 gold"."""
    is_alike = bool(clause.verbs) and clause.acts == before.acts and Role.ME in clause.marks & before.marks
    is_terse = len(clause.phrases) == 2 and clause.player is not None and clause.player.led_by is not None
    is_alike &= not (clause.unknown or clause.wording & {"of"})  # "one of his letters"
    return is_terse or (is_alike and clause.player is not None and not (clause.source or clause.destination))


def _is_weighed_by(move: Clause, clause: Clause) -> bool:
    """As in "Kent to Essex leaves Kent open"."""
    leaves = move.phrases[-1].head.text.casefold() == "leaves" and not (move.verbs or clause.joints)
    return leaves and move.destination is not None and bool(clause.places) and not clause.has_goods


def _lend_destination(before: Clause, clause: Clause) -> None:
    if clause.via and clause.origin and clause.has_goods and Role.AND in clause.joints and not clause.destination:
        clause.destination = before.destination  # "…and 2 from Kent coming through Essex"
    if clause.verbs or clause.runs_on or clause.destination or clause.at or clause.places:
        return
    if clause.has_goods and (clause.origin or clause.goods.place) and not clause.unknown:
        clause.destination = before.destination  # "attack York with 3 from here and 2 from there"
        clause.means |= _names_the_means_first(before)
    elif _is_in_the_same_party(before, clause):  # "attack York with 3 foot and 2 horse"
        clause.origin, clause.destination = before.source, before.destination


def _names_the_means_first(clause: Clause) -> bool:
    """Means that come before the units hold for those that are listed after them."""
    return Slot.MEANS in takewhile(lambda slot: slot is not Slot.GOODS, (phrase.slot for phrase in clause.phrases))


def _arrives(before: Clause, clause: Clause) -> bool:
    """Whether units that set out for nowhere end up in the next clause's place: "go and plant a flag in Kent"."""
    sets_out = before.source and before.has_goods and not before.destination and len(before.places) < 2
    acts = (
        before.acts == {MOVE}
        or (before.origin and before.acts <= {WANT})
        or (not before.verbs and clause.acts == {MOVE} and not clause.has_goods)
    )
    same_units = not (clause.goods.kind or clause.origin or clause.destination) and (
        clause.goods.stranger or not clause.goods.counted
    )
    does = (clause.verbs or clause.unknown) and clause.acts <= {MOVE, WANT, HOLD} and Role.IS not in clause.marks
    is_elsewhere = clause.source and before.source and clause.source.value != before.source.value
    return bool(
        sets_out and acts and same_units and does and is_elsewhere and clause.mood is Mood.ORDER and not clause.theirs
    )


def _lands(before: Clause, clause: Clause) -> bool:
    """As in "put 4 guards aboard ship and land them in Kent"."""
    go_aboard = before.means or "embark" in before.wording or before.wording >= {"take", "ship"}
    embark = go_aboard and (before.goods.kind or before.goods.count) and not (before.destination or BUY in before.acts)
    is_from_the_sea = clause.origin is not None and clause.origin.text == "sea"
    same_units = not (
        clause.goods.kind or clause.goods.counted or (clause.source and not is_from_the_sea) or clause.theirs
    )
    return bool(embark and same_units and clause.destination and clause.acts == {MOVE} and clause.mood is Mood.ORDER)


def _lend_verb(before: Clause, clause: Clause) -> None:
    if _is_second_party(before, clause):
        clause.theirs, clause.verbs = False, before.verbs
    elif Role.WE not in clause.marks and not before.goods.stranger:
        if _sends_an_army(before) and not any(phrase.led_by is Role.WITH for phrase in clause.phrases):
            return  # "the Guard attacks Kent, 300 archers in Rome"
        if not (clause.source or clause.destination) and _is_headed_by_its_place(before, clause):
            clause.at = before.source
        is_a_party = clause.origin and not clause.destination and not before.destination  # "by sea, with 4 from Kent"
        clause.means |= before.means and bool(is_a_party)
        clause.lent_verbs = (before.verbs or before.lent_verbs) if clause.joints == {Role.AND} else []
        verb_leads = bool(before.verbs) and all(p.start > before.verbs[0].start for p in before.phrases if p.goods)
        if clause.goods.stranger and clause.player and Role.COMMA in clause.joints:  # "…, as a favour to Lot"
            return
        clause.implied = before.acts if verb_leads else frozenset() if before.verbs else before.implied


def _sends_an_army(clause: Clause) -> bool:
    return bool(clause.armies and clause.destination) and not clause.goods.counted


def _has_a_place_for_subject(clause: Clause) -> bool:
    return bool(clause.places and clause.verbs) and clause.places[0].start < clause.verbs[0].start


def _is_headed_by_its_place(before: Clause, clause: Clause) -> bool:
    """As in "Kent gets 2 guards and a fort" and "Kent 2 guards and a fort", where the place is said of both."""
    if _has_a_place_for_subject(before):
        return before.acts <= {WANT, BUY}
    leads = before.source and before.goods.noun and before.source.start < before.goods.noun.start
    return bool(leads) and not (before.destination or before.goods.definite) and _differ_in_kind(before, clause)


def _query_joined_forces(before: Clause, clause: Clause) -> None:
    """As in "send them along with the one that is there", where to move some would be worse than to ask."""
    if not clause.goods.definite or clause.phrases[0].led_by is Role.BY:
        return
    are_the_new = before.goods.pronoun or (
        before.goods.definite and len(before.phrases) == 1 and not before.goods.place
    )
    has_its_own_errand = Role.COMMA in clause.joints and (
        clause.source or before.goods.kind not in ("", clause.goods.kind)
    )
    if before.destination and not clause.destination and Role.THERE in clause.marks and not has_its_own_errand:
        if before.goods.pronoun and not (before.goods.count or clause.verbs or clause.unknown):
            before.goods.amount, before.guess, clause.mood = ALL, "took that to mean all of them", Mood.STATEMENT
        else:
            before.unclear = _HOW_MANY
    elif are_the_new and not (before.destination or before.source) and Role.AND in clause.joints:
        if Role.THERE in clause.marks:
            clause.goods.count, clause.goods.amount = None, ALL
        elif not clause.source:
            clause.unclear = _HOW_MANY


def _lend_units(before: Clause, clause: Clause, vocabulary: Vocabulary) -> None:
    """A clause that names units and sends them nowhere may be there for the sake of the next."""
    if before.goods.kind in vocabulary.carriers and not clause.joints and clause.destination and clause.goods.kind:
        if clause.goods.kind != before.goods.kind and before.goods.definite:  # "use the boat to carry 2 guards"
            clause.means, before.mood = True, Mood.STATEMENT
    elif _introduces(before, clause) and not (before.goods.kind in vocabulary.immobile and clause.origin):
        are_listed = clause.goods.amount == ALL and before.source and before.goods.count and before.joints
        if are_listed or not (clause.goods.counted or before.goods.amount):  # "…and the one from Kent all go"
            clause.goods.count = before.goods.count
        clause.goods.kind = clause.goods.kind or before.goods.kind
        clause.goods.definite = True
        if clause.destination:
            clause.origin = clause.source or before.source
        else:
            clause.at = clause.source or before.source
        clause.means, clause.via = clause.means or before.means, clause.via or before.via
        clause.verbs, clause.joints = clause.verbs or before.verbs, clause.joints or before.joints
        clause.start, before.mood = before.start, Mood.STATEMENT


def _is_second_party(before: Clause, clause: Clause) -> bool:
    """As in "give Lot 2 gold and Mark 3", "pay: Lot 2" and "accuse Lot of spying and Mark of theft"."""
    is_sum = clause.gold or (clause.goods.count and not clause.goods.kind and not clause.goods.stranger)
    is_led = before.player or (before.is_a_bare_verb and Role.COLON in clause.joints)
    return bool(is_led and not before.theirs and clause.theirs and (is_sum or clause.text) and len(clause.phrases) == 2)


def _totals(before: Clause, clause: Clause) -> bool:
    """Whether a clause only gives the sum of those that follow: "Buy 5 guards: 3 in Kent, 2 in Essex"."""
    if before.source or before.destination or not before.goods.plural or before.goods.definite or clause.verbs:
        return False
    if clause.goods.kind or clause.goods.stranger or clause.destination:
        return False
    if clause.goods.amount == HALF and before.goods.count and before.goods.count % 2 == 0:
        clause.goods.count, clause.goods.amount, clause.goods.shares = before.goods.count // 2, "", 2
    placed = clause.source or Role.EVERYWHERE in clause.marks
    is_part = bool(clause.goods.count and placed)
    return is_part and (before.goods.count is None or before.goods.count > (clause.goods.count or 0))


def _introduces(before: Clause, clause: Clause) -> bool:
    """Whether a clause only names the units that the next one deals out: "Of the four in Kent, one goes to…"."""
    if clause.leads_with(Role.IF) or (clause.armies_after(None) and clause.joints) or before.first_word == "+":
        return False
    if has_another_subject(before, clause):
        return False
    holds = HOLD in clause.acts and MOVE not in before.acts and before.source is not None
    holds &= Role.SO not in clause.joints or before.goods.definite  # "3 new ones in Kent so it is not left empty"
    if not (clause.destination or holds) or clause.goods.kind not in ("", before.goods.kind) or before.leaves_the_map:
        return False
    if (clause.source and before.source) or (before.goods.place and (before.places or before.at)):  # it goes there
        return False
    if clause.verbs and clause.destination and not (clause.has_goods or before.verbs) and Role.AND not in clause.joints:
        return bool(clause.acts & {MOVE, REINFORCE, *LOOSE_ACTS})  # "Kent 3 guards, go to Essex"
    is_a_whole = before.phrases[0].led_by in (Role.OF, Role.FROM)
    exists = before.goods.definite or before.origin or MOVE in before.acts or is_a_whole
    return bool(exists or not clause.joints & {Role.AND, Role.COMMA, Role.THEN}) and not (
        clause.source and clause.has_goods
    )


def has_another_subject(before: Clause, clause: Clause) -> bool:
    """In "the Guard gets 4 archers and moves to Kent", it is not the archers that "moves" is said of."""
    verb = clause.phrases[0].head
    is_singular = (
        verb.role is Role.VERB and verb.sense.tense is Tense.PRESENT and not (verb.is_gerund or clause.has_goods)
    )
    are_gained = (before.goods.count or 0) > 1 and (
        bool(before.armies) or (before.acts or before.implied) == {WANT} or before.goods.more
    )
    return is_singular and are_gained and Role.AND in clause.joints


def hand_back(clause: Clause, after: Clause) -> None:
    """What is said once at the end: "2 from Kent and 3 from London to Essex", "a fort and 2 guards in Kent"."""
    _share_gold(clause, after)
    if after.text and after.player and clause.player and clause.verbs == after.verbs:  # "accuse Lot and Mark of…"
        clause.text = clause.text or after.text
    starts_afresh = Role.WE in after.marks or (after.verbs and after.verbs[0].start == after.start)
    starts_afresh = starts_afresh or Role.OPEN in clause.joints - after.joints  # brackets are about the words before
    if starts_afresh or not after.joints & {Role.AND, Role.COMMA} or HOLD in clause.acts or clause.leaves_the_map:
        return
    if _stay_together(clause, after):
        clause.verbs, clause.end = after.verbs, after.end
    elif not (clause.wording & {"somewhere", "anywhere", "elsewhere"} or clause.phrases[-1].head.text == "there"):
        _share_places(clause, after)


def _stay_together(clause: Clause, after: Clause) -> bool:
    """As in "2 guards in Kent and 1 guard in Sussex stay put", where the verb has two subjects."""
    is_a_subject = bool(clause.source) and not (clause.verbs or clause.implied or clause.destination or clause.joints)
    are_alike = clause.goods.kind == after.goods.kind and bool(clause.goods.count and after.goods.count)
    stay = after.acts == {HOLD} and all(verb.sense.tense is Tense.BARE for verb in after.verbs)
    stay &= not any(phrase.led_by for phrase in after.phrases if phrase.slot is Slot.VERB)
    return is_a_subject and are_alike and stay and after.joints == {Role.AND} and not after.goods.definite


def _share_places(clause: Clause, after: Clause) -> None:
    exists = clause.origin or clause.goods.definite or MOVE in clause.acts or clause.goods.amount == ALL
    exists = exists or (bool(after.verbs) and any(p.slot is Slot.AT and p.led_by is Role.OF for p in clause.phrases))
    has_own_verb = bool(after.verbs) and Role.COMMA in after.joints  # "2 new guards, and the boat goes to Kent"
    is_unplaced = not (clause.source or clause.destination or clause.goods.new or has_own_verb)
    if after.destination and is_unplaced and _is_in_the_same_party(clause, after):
        clause.origin = after.source  # "send 3 foot and 2 horse from Kent to Essex"
        _share_destination(clause, after)
    elif clause.destination:
        origin_trails = after.origin and after.destination and after.origin.start > after.destination.start
        if origin_trails and after.destination is not clause.destination and not clause.source and not after.goods.kind:
            clause.origin, clause.end = after.origin, after.end
    elif exists and not (clause.goods.pronoun and clause.at and clause.acts == {WANT}):  # "put them in Kent"
        together = (Role.AND in after.joints or clause.origin) and not (after.verbs and Role.COMMA in after.joints)
        together = together and not (
            Role.COMMA in after.joints and _differ_in_kind(clause, after) and not clause.origin
        )
        if (
            together
            and clause.goods.definite
            and after.source
            and after.destination
            and not (clause.source or clause.verbs)
            and _differ_in_kind(clause, after)
        ):
            clause.origin = after.source  # "the guards and the boat in Kent go to"
        if together and after.destination and clause.source and after.source and BUY not in clause.acts:
            _share_destination(clause, after)
    elif (
        after.at
        and not (clause.source or clause.armies or after.destination or after.verbs)
        and _differ_in_kind(clause, after)
    ):
        clause.at, clause.end = after.at, after.end
    elif Role.THERE in after.marks and not (clause.source or after.verbs) and _differ_in_kind(clause, after):
        clause.marks.add(Role.THERE)


def _share_gold(clause: Clause, after: Clause) -> None:
    are_payers = len(clause.phrases) == 1 and clause.player and not clause.player.led_by and Role.ME in after.marks
    if are_payers and after.theirs and after.gold and after.joints == {Role.AND}:  # "Lot and Mark each pay me 2"
        clause.theirs, clause.gold, clause.verbs, clause.marks = True, after.gold, after.verbs, set(after.marks)
        clause.unclear = after.unclear = "" if Role.EACH in after.marks else "It does not say how much each pays."
    elif clause.player and after.player and after.gold and Role.EACH in after.marks and clause.gold is None:
        clause.gold, after.theirs = after.gold, False  # "pay Lot and Marsil 2 gold each"
        clause.marks.add(Role.EACH)


def _is_in_the_same_party(first: Clause, second: Clause) -> bool:
    """Whether two kinds of unit are listed as going together, with nothing else said of either."""
    if first.armies or second.armies or first.new_name or second.new_name:
        return False
    acts = first.acts | first.implied | second.acts
    is_listed = bool(second.joints & {Role.AND, Role.COMMA}) and not (first.unknown or second.unknown)
    are_bare = all(c.goods.single for c in (first, second)) and second.joints == {Role.AND} and second.origin
    are_units = are_bare or all(c.goods.counted or c.goods.definite for c in (first, second))
    is_journey = acts == {MOVE} or (not acts and second.origin is not None)
    is_journey &= not (first.means or second.means)
    return (
        is_listed
        and bool(are_units)
        and is_journey
        and _differ_in_kind(first, second)
        and not (first.verbs and second.verbs)
    )


def _share_destination(clause: Clause, after: Clause) -> None:
    clause.destination, clause.end = after.destination, after.end
    clause.means |= after.means
    if clause.verbs and clause.verbs[0].start == clause.start:  # "ship 4 from Kent and 2 from Essex to…"
        after.verbs = after.verbs or clause.verbs
    if not after.has_goods:  # "all the guards in Kent and Sussex to London"
        after.goods = replace(clause.goods, place=None)
        if (clause.goods.count or 0) > 1 and Role.EACH not in clause.marks:
            clause.unclear = after.unclear = "It does not say how many are to come from each place."


def _differ_in_kind(clause: Clause, other: Clause) -> bool:
    return bool(clause.goods.kind and other.goods.kind) and clause.goods.kind != other.goods.kind
