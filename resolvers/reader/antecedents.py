"""The army that a clause means by "it", "them" or "the army", for rulebooks whose armies have names."""

from collections.abc import Collection

from msgspec.structs import replace

from resolvers.reader.clauses import Clause
from resolvers.reader.goods import Goods
from resolvers.reader.phrases import Phrase, Slot
from resolvers.reader.phrasing import Context, Focus
from resolvers.reader.vocabulary import BUY, LOOSE_ACTS, Role


def with_antecedent(clause: Clause, context: Context, own_armies: Collection[str]) -> Clause:
    """The clause as if it named the army that was last spoken of, if it points to that. It is marked as a guess."""
    army = context.focus.antecedent
    is_named = any(name in own_armies for name in clause.armies_after()) or clause.new_name or context.heading.armies
    if army not in own_armies or is_named or clause.theirs or not (pointer := _pointer_in(clause, context.focus)):
        return clause
    others = [phrase for phrase in clause.phrases if phrase is not pointer or _is_an_escort(pointer)]
    goods = next((phrase.goods for phrase in others if phrase.goods and phrase.head.role is Role.UNIT), Goods())
    token = pointer.head.meaning(Role.ARMY, army)
    named = Phrase(Slot.ARMY, token, pointer.start, pointer.end, Role.FOR if goods.kind else None)
    context.guesses.append(f"took the army to be {army}")
    phrases = sorted([*others, named], key=lambda phrase: phrase.start)
    return replace(clause, goods=goods, armies=[named, *clause.armies], phrases=phrases)


def _pointer_in(clause: Clause, focus: Focus) -> Phrase | None:
    """The phrase that stands for an army."""
    pronoun = next((phrase for phrase in clause.phrases if phrase.head.role is Role.THEM), None)
    units = next((phrase for phrase in clause.phrases if phrase.goods and phrase.head.role is Role.UNIT), None)
    if units is None:
        is_tied = focus.near or bool(clause.wording & {"it", "them"})
        return (pronoun or _stand_in(clause)) if is_tied and _goes_on_marching(clause) else None
    if clause.source or clause.first_word in ("which", "that") or _may_mean_another_thing(clause, focus):
        return None
    if _is_an_escort(units) or (_is_the_army(units) and clause.destination and not focus.remark.phrases):
        return units
    if not _are_gained(units, clause):
        return None
    if pronoun:
        follows_the_verb = all(verb.start < pronoun.start for verb in clause.verbs[:1])
        return pronoun if follows_the_verb and pronoun.led_by in (None, Role.FOR, Role.TO) else None
    return _stand_in(clause) if clause.adds and focus.near else None  # "…and gets 300 more archers"


def _may_mean_another_thing(clause: Clause, focus: Focus) -> bool:
    """As "it" does in "the capital is bare, so give it 300 archers"."""
    remark = focus.remark
    if Role.COMMA in clause.joints and not focus.near:  # The words before it named nothing that we know.
        return True
    return not remark.armies and bool(remark.goods.kind or (focus.near and remark.unknown))


def _are_gained(units: Phrase, clause: Clause) -> bool:
    are_new = units.goods is not None and bool(units.goods.count) and not units.goods.definite
    is_asked = (clause.acts or clause.implied) <= {BUY, *LOOSE_ACTS} and not clause.destination
    return are_new and is_asked and units.led_by is not Role.WITH


def _is_the_army(phrase: Phrase) -> bool:
    """Not "the main army", which may be another."""
    is_bare = phrase.head.text.casefold() == "army" and phrase.end - phrase.start == len("the army")
    return is_bare and phrase.goods is not None and phrase.goods.definite


def _is_an_escort(phrase: Phrase) -> bool:
    """As in "…, with 300 extra archers"."""
    return phrase.goods is not None and phrase.led_by is Role.WITH and (phrase.goods.more or phrase.goods.new)


def _goes_on_marching(clause: Clause) -> bool:
    """As "then off to Rome" does."""
    is_bare = not (clause.verbs or clause.unknown or clause.source or clause.goods.counted)
    return Role.THEN in clause.joints and clause.destination is not None and is_bare


def _stand_in(clause: Clause) -> Phrase:
    """For an army that no word stands for."""
    return Phrase(Slot.WORD, clause.phrases[0].head, clause.start, clause.start)
