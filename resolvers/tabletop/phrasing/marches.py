"""Orders to move, attack, raid, besiege and hold."""

from collections.abc import Sequence
from itertools import takewhile
from typing import cast

from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL
from resolvers.reader.idioms import goes_home, query_march_and_merger
from resolvers.reader.phrasing import Unclear
from resolvers.reader.vocabulary import MOVE, REINFORCE, Role
from resolvers.tabletop.orders import Hold, Intent, March, Pass
from resolvers.tabletop.phrasing.speech import Speech
from resolvers.tabletop.phrasing.undoing import query_stopping
from resolvers.tabletop.phrasing.vocabulary import ARMY, INTENTS

_WHOLE_ARMIES = "Armies move and stay whole, and this names only some models."


def marches(speech: Speech) -> Sequence[Order]:
    clause, context = speech.clause, speech.context
    query_stopping(clause, context.situation)
    intent = cast(Intent, next((intent for intent, verbs in INTENTS.items() if speech.says(verbs)), "move"))
    intent = "move" if intent == "attack" and speech.says(("tak",)) and _is_led_there(speech) else intent
    intent = "attack" if intent == "move" and _is_hostile(clause) else intent
    place = _goal(speech, intent)
    _query_strange_subject(speech)
    is_pointed = bool(speech.named() or speech.goods.kind == ARMY)
    if (
        not place
        or clause.unknown > (3 if is_pointed else 1)
        or not (is_pointed or speech.acts & {MOVE, REINFORCE} or speech.names_models)
    ):
        return []
    if Role.IS in clause.marks and not clause.verbs:
        return []
    if any(phrase.head.text.casefold().startswith(("avoid", "bypass", "skirt")) for phrase in clause.phrases):
        raise Unclear("A move cannot name a space to keep out of.", "Name one to go through, with “via”.")
    if intent == "move" and (slips := [verb.text for verb in clause.verbs if verb.guessed and verb.sense.aimed]):
        raise Unclear(f"It is not clear what “{slips[0]}” is to mean.", "Say “move”, “attack”, “raid” or “besiege”.")
    query_march_and_merger(clause)
    via = context.name(clause.via) if clause.via else ""
    orders = [March(army, place, intent, via) for army in _marchers(speech)]
    if intent != "move":
        return orders
    # "March to Eelby and attack it" is one order.
    aims = {
        (order.army, order.place) for order in context.others() if isinstance(order, March) and order.intent != "move"
    }
    return [order for order in orders if (order.army, place) not in aims]


def holds(speech: Speech) -> Sequence[Order]:
    """An army with no order holds anyway, so a hold that is not clear is no problem."""
    clause, context = speech.clause, speech.context
    if speech.names_models and speech.goods.count:
        raise Unclear(_WHOLE_ARMIES, "To leave models behind, split them off first.")
    if clause.unknown > 2 or speech.names_models or clause.gold is not None or clause.wording >= {"its", "name"}:
        return []
    if not (clause.armies or speech.goods.kind or context.earlier) and speech.goods.amount == ALL:
        return [Pass()]
    if not (speech.named() or speech.goods.kind or speech.goods.pronoun or speech.goods.amount == ALL):
        return []
    try:
        armies = speech.subjects()
    except Unclear:
        return []
    places = {army.place for army in speech.armies if army.name in armies}
    if "on" in clause.wording and clause.at and clause.at.value not in places:
        raise Unclear("It is not clear whether the army is to go there or to stay.", "Say either “move” or “hold”.")
    marching = {order.army for order in context.others() if isinstance(order, March)}
    return [Hold(army) for army in armies if army not in marching or (clause.armies and not context.focus.near)]


def _query_strange_subject(speech: Speech) -> None:
    """As in "Blue Company to Eelby" and "the Blue Company attacks Eelby"."""
    clause = speech.clause
    words = [phrase.head for phrase in clause.phrases if phrase.head.role not in (Role.THE, Role.WILL)]
    subject = list(takewhile(lambda word: word.role in (Role.UNKNOWN, Role.QUALITY) and word.text.istitle(), words))
    goes = all(word is clause.destination or word.value == MOVE for word in words[len(subject) :])
    if len(subject) > 1 and clause.destination and goes:
        name = " ".join(word.text for word in subject)
        raise Unclear(f"You have no army called “{name}”.", "Your report lists your armies.", firm=True)


def _is_hostile(clause: Clause) -> bool:
    """As "march on Eelby to take it" and "send it against Eelby" are."""
    is_against = any(p.head is clause.destination and p.led_by is Role.ON for p in clause.phrases)
    return (is_against and "against" in clause.wording) or clause.phrases[-1].head.text.casefold() == "to take it"


def _is_led_there(speech: Speech) -> bool:
    """As in "take the army to Eelby"."""
    return any(p.head is speech.clause.destination and p.led_by is Role.TO for p in speech.clause.phrases)


def _goal(speech: Speech, intent: Intent) -> str:
    clause, context = speech.clause, speech.context
    is_going = MOVE in speech.acts or (clause.armies and not clause.verbs and not clause.unknown)
    token = clause.destination or (clause.places[-1] if clause.places and is_going else None)
    token = token or (context.heading.destination if clause.armies else None)
    if token or (intent != "move" and (token := clause.at)):
        return context.name(token)
    if intent == "move" and goes_home(clause, context):
        return speech.view.own.realms[speech.player].capital
    is_pointed = context.focus.near or bool(clause.verbs) or Role.TOO in clause.marks
    if Role.THERE in clause.marks and clause.armies and is_going and is_pointed and not clause.unknown:
        return context.focus.destination or context.focus.place
    if intent == "move" or clause.unknown or clause.player or speech.goods.stranger:
        return ""
    if context.focus.destination and (context.focus.near or Role.THEM in {p.head.role for p in clause.phrases}):
        return context.focus.destination
    if speech.goods.pronoun and context.focus.remark.source:
        return context.name(context.focus.remark.source)
    marches = (order for order in speech.with_earlier(context.before) if isinstance(order, March))
    places = [order.place for order in marches if order.army in speech.named()]
    places += [army.place for army in speech.armies if army.name in speech.named()]
    if places:
        context.guesses.append(f"took the place to be {places[0]}, where it stands or is bound")
    return next(iter(places), "")


def _marchers(speech: Speech) -> list[str]:
    """A hero stands for the army that the hero leads. Other models do not go alone."""
    if not speech.names_models:
        return speech.subjects(lambda army: army.is_led or not speech.goods.amount)
    army = speech.subject(speech.has_them)
    troops = speech.models_in(army)[1]
    if speech.goods.count or speech.clause.armies_after(Role.FROM) or not any(troop.number for troop in troops):
        raise Unclear(_WHOLE_ARMIES, "Name the army, or split them off first.")
    return [army]
