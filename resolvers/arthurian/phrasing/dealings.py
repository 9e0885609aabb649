"""Orders that concern other kings, and the choice of a title."""

import re

from msgspec.structs import replace

from resolvers.arthurian.orders import Accuse, Cooperate, MakePeace, Receive, Title
from resolvers.arthurian.phrasing.kings import SAY_SO, king_meant
from resolvers.arthurian.phrasing.stances import STANCES, stance
from resolvers.arthurian.phrasing.tributes import tribute
from resolvers.arthurian.phrasing.vocabulary import (
    ACCUSE,
    COOPERATE,
    EPITHET,
    PAY,
    PEACE,
    RECEIVE,
    TITLE,
    TRIBUTE,
    YIELD,
)
from resolvers.arthurian.phrasing.yields import yielding
from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import GIVE, LOOSE_ACTS, MOVE, WANT, Role, Tense

_A_TITLE = "Write it like this: “title: the Just”."


def dealing(clause: Clause, context: Context) -> Order | None:
    if (
        len(clause.phrases) == 1
        and clause.player
        and clause.joints == {Role.COMMA}
        and clause.player.head.value == context.focus.player
        and context.focus.act
    ):
        return None  # he is only addressed: "Our war ends today, Lot"
    clause = replace(clause, theirs=False) if _is_a_row_under_its_verb(clause, context) else clause
    acts = clause.acts or (
        clause.implied or context.heading.acts if clause.player and not clause.theirs else frozenset()
    )
    if clause.player and not (clause.verbs or clause.first_word or clause.gold or clause.has_goods or clause.source):
        return None  # he is only mentioned: "…with Lot against Marsil", "…on Lot as Marsil suggested"
    if _only_accepts(clause):
        return _accepted(clause, context)
    if acts & {TITLE, EPITHET}:
        return _title(clause, context)
    if ACCUSE in acts and (not clause.theirs or _stands_accused(clause)):
        return _accusation(clause, context)
    if clause.goods.kind:
        if not clause.theirs and any(v.value in STANCES and v.sense.tense is not Tense.NOUN for v in clause.verbs):
            raise Unclear("It is not clear which king this is about, or what the units are to do.", SAY_SO)
        return None
    if (act := next((act for act in STANCES if act in acts), None)) and (clause.verbs or not clause.gold):
        return stance(clause, context, act)
    if (
        clause.source
        or clause.destination
        or YIELD in acts
        or (clause.goods.pronoun and clause.gold is None and not acts & {PAY, RECEIVE})
    ):
        return yielding(clause, context, acts)
    return tribute(clause, context, acts)


def _is_a_row_under_its_verb(clause: Clause, context: Context) -> bool:
    """As "Lot 2" is under "Pay:", and "Lot (cooperate)" under "Ally:"."""
    heading = context.heading
    if not (clause.theirs and len(clause.phrases) == 2 and heading.is_a_bare_verb) or clause.goods.kind:
        return False
    if clause.verbs:
        return clause.acts == heading.acts and clause.verbs[0].sense.tense is Tense.BARE
    return bool(clause.gold or clause.goods.count) and bool(heading.acts & {PAY, RECEIVE, TRIBUTE})


def _only_accepts(clause: Clause) -> bool:
    says_what = clause.unknown or clause.gold is not None or clause.goods.count or clause.source or clause.theirs
    verbs = [verb.text.casefold() for verb in clause.verbs]
    says_what = says_what or Role.POSSESSIVE in clause.marks  # the next clause says what of his
    return (verbs == ["accept"] or (Role.ASSENT in clause.marks and not verbs)) and not (says_what or clause.goods.kind)


def _accepted(clause: Clause, context: Context) -> Order | None:
    """What "I accept" takes up: the offer that was just spoken of, unless that is an order already."""
    offer = context.focus.remark
    if offer.theirs and offer.mood is not Mood.DENIED and (king := context.focus.player):
        context.guesses.append(f"took you to accept what {king} offers")
        if act := next((act for act in (PEACE, COOPERATE) if act in offer.acts), None):
            return STANCES[act](king)
        is_a_demand = offer.wording >= {"me", "to", "him"}
        if offer.gold and offer.acts & {GIVE, PAY, TRIBUTE} and not is_a_demand:  # "he asks me to pay him"
            return Receive(king, offer.gold)
    if not clause.verbs or any(isinstance(order, Receive | MakePeace | Cooperate) for order in context.before[-1:]):
        return None
    raise Unclear("It does not say what you accept.", SAY_SO)


def _title(clause: Clause, context: Context) -> Order | None:
    if clause.player and clause.player.head.role is Role.PLAYER:
        return None  # it is another king's
    if EPITHET in clause.acts:
        raise Unclear("It is not clear whether this chooses a title.", _A_TITLE, firm=True)
    if clause.text.startswith("The ") and clause.phrases[0].slot is Slot.TEXT:  # the capital is the sentence's
        return Title("t" + clause.text[1:])
    if clause.text:
        own_name = rf"^.*?{re.escape(context.situation.player)}(?: (?=the )|, )"
        title = re.sub(own_name, "", clause.text, flags=re.IGNORECASE)
        shouted = any(phrase.head.role is Role.TEXT and phrase.head.text.isupper() for phrase in clause.phrases)
        return Title(re.sub(r"\b(?!the\b|of\b)\w", lambda first: first[0].upper(), title) if shouted else title)
    chooses = Role.WE in clause.marks and MOVE in clause.acts  # "I'll take that as my title"
    chooses |= bool(clause.acts & LOOSE_ACTS) and bool(clause.marks & {Role.NEW, Role.ME}) and not clause.theirs
    chooses |= clause.first_word == "make that" or (
        WANT in clause.acts and clause.marks >= {Role.WE, Role.WILL, Role.A}
    )
    if chooses or (
        clause.unknown and not clause.theirs and (WANT in clause.acts or clause.phrases[0].head.value == TITLE)
    ):
        raise Unclear("It is not clear what the title is to be.", _A_TITLE)
    return None


def _stands_accused(clause: Clause) -> bool:
    return "accused" in clause.wording and bool(clause.wording & {"stands", "hereby"}) and "by" not in clause.wording


def _accusation(clause: Clause, context: Context) -> Order:
    if clause.text.casefold() in ("", "it", "that", "this", "the same"):
        raise Unclear("It does not say what the charge is.", "Write it like this: “accuse Lot of spying”.")
    opens = clause.phrases[0].slot is Slot.TEXT and clause.text.istitle()  # the capital is the sentence's
    return Accuse(king_meant(clause, context), clause.text.lower() if opens else clause.text)
