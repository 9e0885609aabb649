"""The net under wishes that no rule can grant as they stand: "and a cathedral", "double the taxes", "push north".

With no unit and often no place, they would pass for talk. What gives them away is a word of such games in the shape of
a request.
"""

from resolvers.reader.affairs import BEARINGS, THINGS
from resolvers.reader.clauses import Clause
from resolvers.reader.phrases import Phrase, Slot
from resolvers.reader.phrasing import Focus, Unclear
from resolvers.reader.reading import Situation
from resolvers.reader.vocabulary import BUY, MOVE, REINFORCE, UNKNOWN_ACT, Role, Tense

_TELLING = frozenset({Role.IS, Role.HAS, Role.HE, Role.HIS, Role.RULER, Role.WONDER})
_ASKING = frozenset({Role.WE, Role.WILL, Role.CAN, Role.PLEASE, Role.ME, Role.NOW, Role.TOO})
_COUNTING = frozenset({Role.A, Role.NUMBER, Role.AMOUNT, Role.MORE, Role.NEW})


def query_if_a_wish(clause: Clause, focus: Focus, situation: Situation) -> None:
    """Is given a clause that gave no order."""
    if thing := thing_asked_for(clause):
        raise Unclear(f"These rules have no “{thing}”.", situation.rules.phrasing.repertoire, firm=True)
    goes_on_with_a_move = focus.near and focus.act == MOVE and clause.joints == {Role.AND}
    if is_aimed_vaguely(clause) and not goes_on_with_a_move:
        raise Unclear("Turnpost chooses no units and no places for you.", "Say how many, of what, and where.")


def thing_asked_for(clause: Clause) -> str:
    """The word for something that other games have, if the clause does little but ask for it."""
    is_decreed = "be" in clause.wording and bool(clause.wording & {"to", "shall", "let"})  # "taxes to be doubled"
    things = [at for at, phrase in enumerate(clause.phrases) if _thing_in(phrase)]
    if not things or clause.theirs or any(phrase.head.role in _TELLING for phrase in clause.phrases[: things[-1] + 3]):
        return ""
    if is_decreed or any(phrase.head.narrates for phrase in clause.phrases):
        return _thing_in(clause.phrases[things[0]]) if is_decreed and things[0] < 2 else ""
    lead, (thing, *trail) = clause.phrases[: things[-1]], clause.phrases[things[-1] :]
    ends_there = (
        not trail or bool(trail[0].led_by) or trail[0].slot is not Slot.WORD or trail[0].head.role is not Role.UNKNOWN
    )
    is_a_subject = bool(trail) and trail[0].slot is Slot.VERB and not trail[0].led_by
    return _thing_in(thing) if ends_there and not is_a_subject and _asks_for(clause, lead, thing) else ""


def is_aimed_vaguely(clause: Clause) -> bool:
    """As "head for the coast" and "buy whatever makes sense" are."""
    verb = next((phrase for phrase in clause.phrases if phrase.head.role is not Role.PLEASE), clause.phrases[0])
    commands = verb.slot is Slot.VERB and verb.head.sense.tense is Tense.BARE and not verb.led_by
    is_free = not (clause.theirs or clause.source or clause.destination or Role.COLON in clause.joints)
    return commands and is_free and verb.head.value in (MOVE, REINFORCE, BUY) and bool(BEARINGS & clause.wording)


def _thing_in(phrase: Phrase) -> str:
    word = phrase.head
    if word.role is not Role.UNKNOWN and word.value != UNKNOWN_ACT:
        return ""
    words = phrase.goods.stranger.split() if phrase.goods and word.text in ("round", "around", "near") else [word.text]
    return next((word for word in reversed(words) if word.casefold() in THINGS), "")


def _asks_for(clause: Clause, lead: list[Phrase], thing: Phrase) -> bool:
    if any(verb.sense.tense is Tense.PAST for verb in clause.verbs) or not clause.first_word:
        return False
    opening = next((phrase for phrase in (*lead, thing) if phrase.head.role not in _ASKING), thing)
    is_a_setting = any(phrase.led_by in (Role.TO, Role.IN, Role.FROM, Role.BY) and not phrase.goods for phrase in lead)
    if (is_a_setting and opening.slot is not Slot.VERB) or thing.led_by in (Role.TO, Role.IN, Role.FROM, Role.BY):
        return False  # "I am off to the market"
    strangers = [phrase.head for phrase in lead if phrase.head.role is Role.UNKNOWN]
    if len(strangers) > 2 or (opening.led_by and not clause.verbs):
        return False
    if opening.slot is Slot.VERB:
        return not is_a_setting or Role.WE in clause.marks
    if opening.head.role in _COUNTING or (opening.goods and not opening.goods.definite):
        return Role.WE not in clause.marks or bool(clause.marks & {Role.CAN, Role.WILL})
    if opening is thing:  # "archers in Kent"
        is_placed = any(phrase.slot is Slot.AT and phrase.led_by is not Role.OF for phrase in clause.phrases)
        return is_placed or Role.PLEASE in clause.marks
    commands = (
        opening.head.role is Role.UNKNOWN
        and len(opening.head.text) > 1
        and not opening.head.is_inflected
        and Role.WE not in clause.marks
    )
    commands &= not any(phrase.slot is Slot.VERB for phrase in lead)  # "Snow lay on the wall"
    return commands and (clause.at is not None or thing.head.text.islower())
