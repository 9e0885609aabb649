"""Orders that concern other kings, and the choice of a title."""

import re
from collections.abc import Callable, Mapping

from resolvers.arthurian.orders import Accuse, Cooperate, DeclareWar, MakePeace, Move, Pay, Receive, Title, Yield
from resolvers.arthurian.phrasing.vocabulary import ACCUSE, COOPERATE, PAY, PEACE, RECEIVE, TITLE, TRIBUTE, WAR, YIELD
from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, GIVE, HOLD, LOOSE_ACTS, MOVE, WANT, Role, Tense

_STANCES: Mapping[str, Callable[[str], Order]] = {COOPERATE: Cooperate, PEACE: MakePeace, WAR: DeclareWar}
_ENDING = frozenset({"end", "ends", "ending", "cease", "ceases"})  # as a war may
_HOW_MUCH = "It does not say how much gold.", "Give the sum, as in “pay 2 gold to Lot”."
_SAY_SO = "If you mean it, say it by itself, as in “make peace with Lot” or “pay 2 gold to Lot”."


def dealing(clause: Clause, context: Context) -> Order | None:
    acts = clause.acts or (
        clause.implied or context.heading.acts if clause.player and not clause.theirs else frozenset()
    )
    if clause.player and not (clause.verbs or clause.first_word or clause.gold or clause.has_goods or clause.source):
        return None  # he is only mentioned: "…with Lot against Marsil", "…on Lot as Marsil suggested"
    if _only_accepts(clause):
        return _accepted(clause, context)
    if TITLE in acts:
        return _title(clause, context)
    if ACCUSE in acts and (not clause.theirs or "stands" in clause.wording):  # "Lot stands accused"
        return _accusation(clause, context)
    if clause.goods.kind:
        if not clause.theirs and any(v.value in _STANCES and v.sense.tense is not Tense.NOUN for v in clause.verbs):
            raise Unclear("It is not clear which king this is about, or what the units are to do.", _SAY_SO)
        return None
    if (act := next((act for act in _STANCES if act in acts), None)) and (clause.verbs or not clause.gold):
        return _stance(clause, context, act)
    if (
        clause.source
        or clause.destination
        or YIELD in acts
        or (clause.goods.pronoun and clause.gold is None and not acts & {PAY, RECEIVE})
    ):
        return _yielding(clause, context, acts)
    return _tribute(clause, context, acts)


def _only_accepts(clause: Clause) -> bool:
    says_what = clause.unknown or clause.gold is not None or clause.goods.count or clause.source or clause.theirs
    verbs = [verb.text.casefold() for verb in clause.verbs]
    return (verbs == ["accept"] or (Role.ASSENT in clause.marks and not verbs)) and not (says_what or clause.goods.kind)


def _accepted(clause: Clause, context: Context) -> Order | None:
    """What "I accept" takes up: the offer that was just spoken of, unless that is an order already."""
    offer = context.focus.remark
    if offer.theirs and offer.mood is not Mood.DENIED and (king := context.focus.player):
        context.guesses.append(f"took you to accept what {king} offers")
        if act := next((act for act in (PEACE, COOPERATE) if act in offer.acts), None):
            return _STANCES[act](king)
        if offer.gold and offer.acts & {GIVE, PAY, TRIBUTE}:
            return Receive(king, offer.gold)
    if not clause.verbs or any(isinstance(order, Receive | MakePeace | Cooperate) for order in context.before[-1:]):
        return None
    raise Unclear("It does not say what you accept.", _SAY_SO)


def _title(clause: Clause, context: Context) -> Order | None:
    if clause.player and clause.player.head.role is Role.PLAYER:
        return None  # it is another king's
    if clause.text:
        name, found, epithet = clause.text.partition(" the ")
        title = (
            f"the {epithet}" if found and name.casefold().endswith(context.situation.player.casefold()) else clause.text
        )
        shouted = any(phrase.head.role is Role.TEXT and phrase.head.text.isupper() for phrase in clause.phrases)
        return Title(re.sub(r"\b(?!the\b|of\b)\w", lambda first: first[0].upper(), title) if shouted else title)
    chooses = Role.WE in clause.marks and MOVE in clause.acts  # "I'll take that as my title"
    chooses |= bool(clause.acts & LOOSE_ACTS) and bool(clause.marks & {Role.NEW, Role.ME}) and not clause.theirs
    if chooses or (
        clause.unknown and not clause.theirs and (WANT in clause.acts or clause.phrases[0].head.value == TITLE)
    ):
        raise Unclear("It is not clear what the title is to be.", "Write it like this: “title: the Just”.")
    return None


def _accusation(clause: Clause, context: Context) -> Order:
    if clause.text.casefold() in ("", "it", "that", "this", "the same"):
        raise Unclear("It does not say what the charge is.", "Write it like this: “accuse Lot of spying”.")
    return Accuse(_king(clause, context), clause.text)


def _stance(clause: Clause, context: Context, act: str) -> Order | None:
    """The nouns are the common stuff of talk, so they order something only in a clause that holds little else."""
    is_noun = all(verb.sense.tense is Tense.NOUN for verb in clause.verbs if verb.value == act)
    if Role.EXCEPT in clause.marks and not is_noun:
        raise Unclear("It does not name the kings who are meant.", "Write one order for each.")
    if _may_be_news(clause, context, act) or (act == WAR and _is_a_war_cry(clause, context)):
        raise Unclear("It is not clear whether this is an order or news.", _SAY_SO)
    if _grants_peace(clause, act):
        return MakePeace(_king(clause, context))
    is_with_me = any(phrase.head.role is Role.ME and phrase.led_by is not Role.ON for phrase in clause.phrases)
    if clause.theirs and not (is_with_me and act == COOPERATE and not clause.unknown):
        return None
    if (is_noun and act == WAR and _goes_on(clause)) or (
        clause.verbs and clause.verbs[-1].text.casefold().startswith("at ")
    ):
        return _as_things_stand(clause, context, act)
    if is_noun and _is_joint(clause, context) and act != WAR:
        return _STANCES[act](_king(clause, context, act))
    spoken_of = clause.marks & {Role.IS, Role.HIS} or (_is_definite(clause, act) and WANT not in clause.acts)
    if is_noun and (not clause.player or spoken_of or MOVE in clause.acts):
        return _noun_in_passing(clause, context, act, spoken_of=bool(spoken_of))
    if not clause.player and not context.focus.player and clause.unknown and act == WAR and not _declares(clause):
        return None
    if clause.unknown > (1 if is_noun else 3) or (is_noun and clause.phrases[0].head.role is Role.UNKNOWN):
        raise Unclear("It is not clear whether this is an order.", _SAY_SO)
    return _STANCES[act](_king(clause, context, act))


def _is_a_war_cry(clause: Clause, context: Context) -> bool:
    """As "Tell Lot it's war" is, of a king who is no enemy yet."""
    last, situation = clause.phrases[-1], context.situation
    king = clause.player.head.value if clause.player else context.focus.player
    is_the_last_word = last.head.value == WAR and last.head.sense.tense is Tense.NOUN and not last.led_by
    is_addressed = not clause.theirs or clause.goods.pronoun
    is_bare = len(clause.verbs) == 1 and not _is_definite(clause, WAR) and Role.A not in clause.marks
    is_news = bool(king) and king not in situation.view.own.enemies_of(situation.player)
    is_a_remark = Role.IS in clause.marks and not clause.player
    return is_the_last_word and is_addressed and is_bare and is_news and not is_a_remark


def _grants_peace(clause: Clause, act: str) -> bool:
    """As "Lot can have peace" and "the war with Lot ends here" do."""
    if clause.theirs:
        return act == PEACE and Role.CAN in clause.marks and not clause.unknown
    ends = any(phrase.head.text.casefold() in _ENDING for phrase in clause.phrases)
    return act == WAR and ends and clause.player is not None and clause.unknown == 1


def _declares(clause: Clause) -> bool:
    return any(verb.text.casefold() == "declare war" for verb in clause.verbs)


def _is_definite(clause: Clause, act: str) -> bool:
    """As "the war" and "my long alliance" are."""
    at = next((at for at, phrase in enumerate(clause.phrases) if phrase.head.value == act), 0)
    return any(phrase.head.role is Role.THE for phrase in clause.phrases[max(at - 2, 0) : at])


def _noun_in_passing(clause: Clause, context: Context, act: str, *, spoken_of: bool) -> Order | None:
    if not clause.player and any(p.led_by is Role.WITH and p.head.role is Role.UNKNOWN for p in clause.phrases[1:2]):
        raise Unclear("It does not name a king in this game.", "Give the king's name.")
    leads = clause.phrases[0].head.value == act and Role.PLAYER in clause.marks
    if clause.player and (leads or not spoken_of) and Role.WILL not in clause.marks:
        raise Unclear("It is not clear whether this is an order.", _SAY_SO)
    if act == PEACE and not clause.unknown and clause.marks <= {Role.PLEASE, Role.WE, Role.WILL} and clause.verbs:
        return MakePeace(_king(clause, context, act))
    return None


def _may_be_news(clause: Clause, context: Context, act: str) -> bool:
    """As "Lot and Marsil make peace" may be, from either of them."""
    if Role.AND not in clause.joints or clause.unknown or context.focus.act:
        return False
    if clause.theirs:
        return act != WAR and not context.focus.player
    return not clause.player and Role.RULER in clause.marks


def _goes_on(clause: Clause) -> bool:
    return bool(clause.wording & {"continue", "continues"})


def _as_things_stand(clause: Clause, context: Context, act: str) -> Order | None:
    """ "I am at war with Lot" is a remark if it is so, and may be an order if it is not."""
    enemies = context.situation.view.own.enemies_of(context.situation.player)
    king = clause.player.head.value if clause.player else ""
    if king and (Role.WE in clause.marks or _goes_on(clause)) and (king in enemies) != (act == WAR):
        raise Unclear("It is not clear whether this is an order.", _SAY_SO)
    return None


def _is_joint(clause: Clause, context: Context) -> bool:
    """As in "Lot and I have agreed a truce"."""
    is_bare = not (clause.unknown or clause.player or Role.THE in clause.marks)
    return is_bare and Role.AND in clause.joints and Role.WE in clause.marks and context.focus.near


def _yielding(clause: Clause, context: Context, acts: frozenset[str]) -> Order | None:
    token = clause.source or clause.destination
    if YIELD in acts and not clause.theirs:
        place = context.name(token) if token else context.focus.destination
        if not place:
            raise Unclear("It does not say which realm to yield.", "Write it like this: “yield Kent to Lot”.")
        return Yield(_king(clause, context), place)
    if (
        token
        and clause.phrases[-1].head.role is Role.HIS
        and not clause.unknown
        and context.situation.view.owners.get(token.value) != context.focus.player != ""
    ):
        return Yield(_king(clause, context), token.value)
    if not clause.player or clause.destination or clause.goods.count or clause.gold or clause.unknown > 1:
        return None
    if token and (clause.at or context.situation.view.owners.get(token.value) == clause.player.head.value):
        return None  # "good luck to Lot in Essex", or it is his already
    if Role.HAS in clause.marks and not clause.verbs:  # "I lost Kent to Lot, and Essex to Marsil"
        return None
    if not token and context.focus.remark.gold and Role.CAN in clause.marks:  # "Lot wants 3 gold. He can have it."
        raise Unclear(*_HOW_MUCH, firm=True)
    place = token.value if token else context.focus.destination or context.focus.place
    if clause.theirs:  # "Lot gets Essex", "let him have it"
        handed = acts <= {WANT, HOLD} and not any(v.text.casefold().startswith("want") for v in clause.verbs)
        handed &= not clause.marks & {Role.IS, Role.HAS} and not clause.at and not clause.unknown
        return (
            Yield(_king(clause, context), place)
            if handed and place and (Role.CAN in clause.marks or (_claims(clause) and _is_entered(place, context)))
            else None
        )
    is_left_to_him = clause.player.led_by in (Role.TO, Role.FOR) and (acts <= {MOVE} or "leave" in clause.wording)
    if place and (GIVE in acts or is_left_to_him):
        return Yield(_king(clause, context), place) if token or _is_entered(place, context) else None
    return None


def _claims(clause: Clause) -> bool:
    """Not so "he has agreed to it"."""
    return not any(phrase.goods and phrase.led_by for phrase in clause.phrases)


def _is_entered(place: str, context: Context) -> bool:
    orders = (*context.earlier, *context.others())
    return any(isinstance(order, Move) and order.destination == place for order in orders)


def _tribute(clause: Clause, context: Context, acts: frozenset[str]) -> Order | None:
    named = bool(acts & {PAY, RECEIVE, TRIBUTE})
    led_by = clause.player.led_by if clause.player else None
    is_haggled = _meets_a_demand(clause, acts, context.focus.remark)
    counts_gold = named or GIVE in acts or is_haggled
    amount = clause.gold if clause.gold is not None else clause.goods.count if counts_gold else None
    sends = any(verb.value == MOVE and not verb.sense.aimed for verb in clause.verbs)
    is_put_by = clause.marks & {Role.TREASURY, Role.LEFT} and not (named or clause.player)
    if is_put_by or not (named or clause.player or clause.gold) or (GIVE in acts and Role.WONDER in clause.marks):
        return None
    if amount is None or (clause.goods.stranger and clause.gold is None):
        if not (clause.goods.pronoun and any(isinstance(order, Pay | Receive) for order in context.before)):
            _ask_for_the_sum(clause, acts, is_anyone_meant=bool(context.focus.player) or context.focus.act != BUY)
        return None
    if (not clause.player and not named and not (GIVE in acts or sends)) or (
        clause.goods.stranger and not clause.player
    ):
        return None
    if clause.theirs:
        offers = any(verb.text.casefold().startswith(("offer", "want", "demand", "need")) for verb in clause.verbs)
        gets = Role.ME not in clause.marks and (
            acts == {WANT} or _receives(clause) or (not acts and _is_granted(clause))
        )
        if offers or not (gets or (clause.verbs and (Role.ME in clause.marks or TRIBUTE in acts))):
            return None
        incoming = not gets and not acts & {RECEIVE, WANT}
    elif (
        _is_his_to_give(clause)
        or led_by in (Role.FROM, Role.BY)
        or ((RECEIVE in acts or Role.POSSESSIVE in clause.marks) and led_by is not Role.TO)
    ):
        incoming = True
    elif led_by in (Role.TO, Role.FOR) or (acts & {PAY, GIVE, MOVE} and (clause.player or Role.ME not in clause.marks)):
        incoming = False
    else:
        raise Unclear("It does not say who pays whom.", "Write “pay 2 gold to Lot” or “receive 2 gold from Lot”.")
    if clause.unknown > 3 or (clause.unknown > 1 and not clause.verbs):
        raise Unclear("It is not clear whether this is an order.", _SAY_SO)
    return (Receive if incoming else Pay)(_king(clause, context), amount)


def _meets_a_demand(clause: Clause, acts: frozenset[str], remark: Clause) -> bool:
    """As the second sentence of "Lot wants 6 gold. He gets 2." does."""
    return clause.theirs and acts == {WANT} and bool(remark.gold) and Role.HAS not in remark.marks


def _is_granted(clause: Clause) -> bool:
    """As in "Lot can have 3 gold", and not "Lot can whistle for it"."""
    return (Role.CAN in clause.marks or clause.first_word == "let") and (not clause.unknown or "have" in clause.wording)


def _receives(clause: Clause) -> bool:
    is_paid = "be" in clause.wording and bool(clause.wording & {"paid", "given", "sent"})  # "Lot is to be paid"
    is_paid &= "by" not in clause.wording
    return is_paid or any(verb.text.casefold() in ("receive", "receives") for verb in clause.verbs)


def _is_his_to_give(clause: Clause) -> bool:
    """As in "I'll take the 4 gold Lot is offering", where the king is the subject of the last verb."""
    king = clause.player
    if not clause.verbs or (clause.verbs[0].value not in (WANT, RECEIVE) and clause.verbs[0].text.casefold() != "take"):
        return False
    return (
        king is not None
        and not king.led_by
        and any(v.value in (GIVE, PAY, MOVE) and v.start > king.start for v in clause.verbs[1:])
    )


def _ask_for_the_sum(clause: Clause, acts: frozenset[str], *, is_anyone_meant: bool) -> None:
    verb = clause.verbs[-1].text.casefold() if clause.verbs else ""
    if _speaks_of_paying(clause, acts):
        raise Unclear(*_HOW_MUCH)
    is_an_idiom = (clause.goods.stranger and verb.startswith("owe")) or (clause.first_word, verb) == ("it", "pays")
    if clause.theirs or is_an_idiom:
        return
    pays = acts & {PAY, RECEIVE, TRIBUTE} or (GIVE in acts and clause.player and clause.player.head.role is Role.PLAYER)
    pays = pays or (acts & {GIVE, MOVE} and any(phrase.head.role is Role.GOLD for phrase in clause.phrases))
    if (
        pays
        and (clause.player or (clause.goods.pronoun and is_anyone_meant))
        and clause.unknown < (1 if acts == {GIVE} else 3)
        and (Role.IS not in clause.marks or _is_his_to_give(clause))
    ):
        raise Unclear(*_HOW_MUCH)


def _speaks_of_paying(clause: Clause, acts: frozenset[str]) -> bool:
    """As "collect my tribute" and "Lot is sending me some gold" do, in a verb of paying and a word for what is paid."""
    verbs = [verb for verb in clause.verbs if verb.sense.tense in (Tense.BARE, Tense.PRESENT)]
    is_of_gold = TRIBUTE in acts or any(phrase.head.role is Role.GOLD for phrase in clause.phrases)
    if not (verbs and is_of_gold) or clause.unknown > 1:
        return False
    if clause.theirs:
        return Role.ME in clause.marks and verbs[0].value in (PAY, GIVE, MOVE) and not verbs[0].text.startswith("offer")
    takes = verbs[0].value in (WANT, MOVE) and clause.player is not None and clause.player.led_by is Role.FROM
    return takes or (TRIBUTE in acts and verbs[0].value in (PAY, RECEIVE))


def _king(clause: Clause, context: Context, act: str = "") -> str:
    named = clause.player or context.heading.player
    if named and named.head.role is Role.PLAYER:
        return context.name(named.head)
    situation, focus = context.situation, context.focus
    # A word that we do not know, where the name should be, is somebody else's name.
    misnamed = any(p.head.role in (Role.UNKNOWN, Role.PLACE) and p.led_by for p in clause.phrases) or (
        not clause.player and clause.unknown
    )
    enemies = situation.view.own.enemies_of(situation.player) if act == PEACE else []
    is_fresh = (
        clause.player or focus.near or focus.remark.player or Role.HIS in clause.marks or clause.first_word == "we"
    )
    king = focus.player if is_fresh else ""
    king = king or (enemies[0] if len(enemies) == 1 else "")
    if not king or ((misnamed or clause.goods.amount) and not clause.player):
        raise Unclear("It does not name a king in this game.", "Give the king's name.")
    context.guesses.append(f"took the king to be {king}")
    return king
