"""Decides what sort of order a clause gives, from its verbs where it has any and else from its shape."""

from collections.abc import Sequence

from resolvers.civilizations.orders import BuildCastle, Grow, Pass
from resolvers.civilizations.phrasing.diplomacy import diplomacy, query_gifts
from resolvers.civilizations.phrasing.fates import fates
from resolvers.civilizations.phrasing.marches import halts, marches
from resolvers.civilizations.phrasing.naming import Speech
from resolvers.civilizations.phrasing.purchases import building, is_building, is_raising, raising
from resolvers.civilizations.phrasing.regrouping import aims, merges, renaming, splits, targets_in
from resolvers.civilizations.soldiers import ARMS
from resolvers.civilizations.vocabulary import (
    AIM,
    ALLY,
    FATE_ACTS,
    IDIOMS,
    MERGE,
    RENAME,
    RENOUNCE,
    SOLDIER,
)
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.idioms import MAY_BE_TALK, query_unless_meant
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, HOLD, PASS, UNKNOWN_ACT, Role

_WHAT_THERE_IS = "You can raise infantry, archers and cavalry, build cities, walls and castles, march armies, and ally."


def make_orders(clause: Clause, context: Context) -> Sequence[Order]:
    speech = Speech(clause, context)
    clause = speech.clause
    if clause.acts & {ALLY, RENOUNCE} and not clause.armies:
        return diplomacy(speech)
    clause.theirs |= speech.is_of_an_enemy()  # The reader cannot tell whose an army is, and its nets need to know.
    if clause.theirs or (clause.goods.foreign and not clause.armies and not clause.verbs):
        return []
    if PASS in clause.acts and not (clause.goods.kind or clause.destination or clause.armies):
        return [] if clause.unknown > 1 or clause.source or clause.player else [Pass()]
    query_gifts(speech)
    if UNKNOWN_ACT in clause.acts and clause.has_objects:
        raise Unclear("These rules have no such order.", _WHAT_THERE_IS)
    if clause.goods.stranger:
        if BUY in clause.acts | clause.implied | context.heading.acts or ((clause.goods.count or 0) > 1 and clause.at):
            raise Unclear(f"These rules have no unit called “{clause.goods.stranger}”.", _WHAT_THERE_IS)
        if not clause.armies:
            return []
    orders = _of_armies_and_places(speech)
    if orders:
        query_unless_meant(clause, context, IDIOMS)
    else:
        _query_if_order_like(speech)
    return orders


def _query_if_order_like(speech: Speech) -> None:
    clause = speech.clause
    if clause.is_imperative and clause.text.isdecimal() and (clause.source or clause.destination):
        raise Unclear(*MAY_BE_TALK)  # It names a level.
    is_built = isinstance(next(reversed(speech.context.before), None), BuildCastle | Grow) and speech.context.focus.near
    if is_built and clause.text.isdecimal() and len(clause.phrases) == 1:
        raise Unclear("It is not clear what this is the level of.", "Write it as “to level 3”.", amends=True)
    if speech.named() and _may_command_an_army(clause):
        raise Unclear("It is not clear what this army is to do.", "The welcome lists the forms of orders.", firm=True)


def _may_command_an_army(clause: Clause) -> bool:
    """In words that we lack: "Recall the First Army", "First Army regroups", "First Army becomes the Lions"."""
    first, *rest = clause.phrases
    strange = [phrase.head for phrase in rest if phrase.head.role is Role.UNKNOWN]
    if not rest and Role.SORRY in clause.joints:  # "…sorry, for the Guard"
        return True
    if clause.unknown > 3 or clause.marks & {Role.IS, Role.HAS} or any(word.narrates for word in strange):
        return False
    if first.head.role in (Role.UNKNOWN, Role.INSTEAD):
        return bool(rest) and rest[0] in clause.armies and not rest[0].led_by
    is_pointed = len(rest) == len(strange) == 1 or any(word.text.istitle() for word in strange)
    return first in clause.armies and not first.led_by and is_pointed


def _of_armies_and_places(speech: Speech) -> Sequence[Order]:
    clause = speech.clause
    if AIM in clause.acts or (clause.goods.kind in ARMS and targets_in(clause.text)):
        return aims(speech)
    if RENAME in clause.acts or (clause.new_name and clause.armies and not (clause.verbs or clause.goods.kind)):
        return renaming(speech)
    if clause.acts & FATE_ACTS:
        return fates(speech)
    if is_building(speech):
        return building(speech)
    if is_raising(speech) and not speech.foreign():
        return raising(speech)
    is_left_with_another = clause.goods.kind in ARMS and speech.named(Role.WITH)
    if HOLD in clause.acts and is_left_with_another and not speech.says("leav"):  # They may be with it already.
        raise Unclear(*MAY_BE_TALK)
    if HOLD in clause.acts and not is_left_with_another:
        return halts(speech)
    if clause.goods.kind in (*ARMS, SOLDIER) and (clause.goods.counted or clause.goods.kind != SOLDIER):
        return splits(speech)
    return merges(speech) if MERGE in clause.acts else marches(speech)
