"""War, peace and cooperation."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from resolvers.arthurian.orders import Cooperate, DeclareWar, MakePeace
from resolvers.arthurian.phrasing.kings import SAY_SO, king_meant
from resolvers.arthurian.phrasing.vocabulary import COOPERATE, PEACE, WAR
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import MOVE, WANT, Role, Tense

STANCES: Mapping[str, Callable[[str], Order]] = {COOPERATE: Cooperate, PEACE: MakePeace, WAR: DeclareWar}
_ENDING = frozenset({"end", "ends", "ending", "cease", "ceases", "finished"})  # as a war may


def stance(clause: Clause, context: Context, act: str) -> Order | None:
    """The nouns are the common stuff of talk, so they order something only in a clause that holds little else."""
    is_noun = all(verb.sense.tense is Tense.NOUN for verb in clause.verbs if verb.value == act)
    if Role.EXCEPT in clause.marks and not is_noun:
        raise Unclear("It does not name the kings who are meant.", "Write one order for each.")
    if _may_be_news(clause, context, act) or (act == WAR and _is_a_war_cry(clause, context)):
        raise Unclear("It is not clear whether this is an order or news.", SAY_SO)
    if _grants_peace(clause, act) or (act == WAR and _ends_a_war(clause, context)):
        return MakePeace(king_meant(replace(clause, unknown=0), context, PEACE))
    if (is_noun and _is_handed_to_him(clause)) or (act == COOPERATE and _is_called_an_ally(clause)):
        return STANCES[act](king_meant(clause, context))
    is_with_me = any(phrase.head.role is Role.ME and phrase.led_by is not Role.ON for phrase in clause.phrases)
    if clause.theirs and not (is_with_me and act == COOPERATE and not clause.unknown):
        return None
    return _own_stance(clause, context, act, is_noun=is_noun)


def _own_stance(clause: Clause, context: Context, act: str, *, is_noun: bool) -> Order | None:
    if (is_noun and act == WAR and _goes_on(clause)) or (
        clause.verbs and clause.verbs[-1].text.casefold().startswith("at ")
    ):
        return _as_things_stand(clause, context, act)
    if is_noun and _is_joint(clause, context) and act != WAR:
        return STANCES[act](king_meant(clause, context, act))
    spoken_of = clause.marks & {Role.IS, Role.HIS} or (_is_definite(clause, act) and WANT not in clause.acts)
    if is_noun and (not clause.player or spoken_of or MOVE in clause.acts):
        return _noun_in_passing(clause, context, act, spoken_of=bool(spoken_of))
    if not clause.player and not context.focus.player and clause.unknown and act == WAR and not _declares(clause):
        return None
    if clause.unknown > (1 if is_noun else 3) or (is_noun and clause.phrases[0].head.role is Role.UNKNOWN):
        raise Unclear("It is not clear whether this is an order.", SAY_SO)
    return STANCES[act](king_meant(clause, context, act))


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
    """As "Lot can have peace" does."""
    return clause.theirs and act == PEACE and Role.CAN in clause.marks and not clause.unknown


def _ends_a_war(clause: Clause, context: Context) -> bool:
    """As "the war with Lot ends here" and "I want out of the war" do, if there is one."""
    enemies = context.situation.view.own.enemies_of(context.situation.player)
    is_ours = clause.player.head.value in enemies if clause.player else len(enemies) == 1 and "our" in clause.wording
    is_wished = Role.WILL in clause.marks and WANT not in clause.acts
    is_over = clause.wording >= {"is", "over"} and clause.phrases[-1].head.role is Role.IS
    wants_out = clause.wording >= {"want", "out"}
    return (
        is_ours
        and bool(clause.wording & _ENDING or is_over or wants_out)
        and clause.unknown <= 1
        and not (clause.theirs or is_wished)
    )


def _is_handed_to_him(clause: Clause) -> bool:
    """As in "send Lot my declaration of war" and "ask Lot for peace"."""
    opening = next(
        (phrase.head for phrase in clause.phrases if phrase.head.role is not Role.WE), clause.phrases[0].head
    )
    is_asked = opening.text.casefold() == "ask"
    hands = is_asked or opening.text.casefold() in ("send", "give", "deliver")
    is_own = not clause.wording & {"his", "the", "terms"}
    return hands and is_own and clause.player is not None and clause.unknown == is_asked and not clause.gold


def _is_called_an_ally(clause: Clause) -> bool:
    """As in "Lot is my ally", "count me as Lot's ally" and "Lot has my support"."""
    is_mine = bool(clause.wording & {"my", "our"}) or (Role.POSSESSIVE in clause.marks and "me" in clause.wording)
    is_a_thing = all(verb.sense.tense is Tense.NOUN for verb in clause.verbs)  # "my alliance with Lot"
    return clause.player is not None and is_mine and not (clause.unknown or is_a_thing or WANT in clause.acts)


def _declares(clause: Clause) -> bool:
    return any(verb.text.casefold() == "declare war" for verb in clause.verbs)


def _is_definite(clause: Clause, act: str) -> bool:
    """As "the war" and "my long alliance" are."""
    at = next((at for at, phrase in enumerate(clause.phrases) if phrase.head.value == act), 0)
    return any(phrase.head.role is Role.THE for phrase in clause.phrases[max(at - 2, 0) : at])


def _noun_in_passing(clause: Clause, context: Context, act: str, *, spoken_of: bool) -> Order | None:
    if not clause.player and any(p.led_by is Role.WITH and p.head.role is Role.UNKNOWN for p in clause.phrases[1:2]):
        raise Unclear("It does not name a king in this game.", "Give the king's name.")
    if clause.player and act == COOPERATE and not clause.marks & {Role.IS, Role.HAS}:
        raise Unclear("It is not clear whether this is an order.", SAY_SO)  # it lasts a turn, so it is never old news
    if clause.player and act == WAR and clause.wording >= {"is", "over"}:
        raise Unclear("It is not clear whether this is an order or news.", SAY_SO)
    leads = clause.phrases[0].head.value == act and Role.PLAYER in clause.marks
    if clause.player and (leads or not spoken_of) and Role.WILL not in clause.marks:
        raise Unclear("It is not clear whether this is an order.", SAY_SO)
    if act == PEACE and not clause.unknown and clause.marks <= {Role.PLEASE, Role.WE, Role.WILL} and clause.verbs:
        return MakePeace(king_meant(clause, context, act))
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
    if (
        king
        and (clause.marks & {Role.WE, Role.ME, Role.RULER} or _goes_on(clause))
        and (king in enemies) != (act == WAR)
    ):
        if "now" in clause.wording or clause.marks & {Role.PLEASE, Role.NOW}:
            return STANCES[act](king)
        raise Unclear("It is not clear whether this is an order.", SAY_SO)
    return None


def _is_joint(clause: Clause, context: Context) -> bool:
    """As in "Lot and I have agreed a truce"."""
    is_bare = not (clause.unknown or clause.player or Role.THE in clause.marks)
    return is_bare and Role.AND in clause.joints and Role.WE in clause.marks and context.focus.near
