"""Calling orders off, whether this message gave them or an earlier one: "cancel 3", "don't attack Kent"."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.wording import listed
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH, ORDINALS, REST
from resolvers.reader.goods import Goods
from resolvers.reader.phrasing import Focus, Unclear, either
from resolvers.reader.sheet import Sheet, by_their_verb, quoted
from resolvers.reader.vocabulary import BUY, Role

_REPORTS = ({"ca"}, {"cannot"}, {"did"}, {"i", "buy", "it"})
BY_NUMBER = "Give its number in your receipt, as in “cancel 2”."


def cancel(sheet: Sheet, clause: Clause) -> list[Order]:
    """Returns the orders that it describes."""
    goods = clause.goods
    if Role.EXCEPT in clause.marks:
        raise Unclear("Turnpost cannot cancel all but some orders.", "Give their numbers, as in “cancel 2 and 4”.")
    if goods.stranger and clause.unknown:
        return []
    specific = goods.kind or clause.source or clause.destination or clause.player or clause.armies
    if goods.count is not None and not specific and not goods.stranger:
        if (
            goods.definite or goods.spare or clause.firm_acts or (clause.unknown and "one" in clause.wording)
        ) or clause.wording & {*ORDINALS, "last"}:  # "the fifth", "one of the moves"
            raise Unclear("It is not clear which order that would cancel.", BY_NUMBER)
        sheet.withdraw(sheet.numbered(goods.count))
        return []
    wholesale = goods.amount in (ALL, BOTH) or any(verb.text.casefold().endswith("s") for verb in clause.verbs)
    named = specific or clause.firm_acts or wholesale
    meant = (sheet.described(clause, sheet.orders()) or sheet.described(clause, sheet.earlier())) if named else []
    if not meant:
        sheet.situation.rules.phrasing.query_lasting(clause, sheet.situation)
    if not meant and clause.armies:  # It may be obeying an order of an earlier turn, which the reader cannot see.
        raise Unclear(
            "No such order has been given to that army this turn.", "To change what it does, give it another."
        )
    if not meant and sheet.standing and not clause.unknown and not goods.stranger:
        raise Unclear("It is not clear which order that would cancel.", BY_NUMBER)
    is_narrowed = (goods.amount == BOTH and len(meant) > 2) or (Role.HE in clause.marks and not specific)
    if (not wholesale or is_narrowed) and _is_ambiguous(sheet, clause, meant):
        raise Unclear(f"That could mean {either(quoted(meant))}.", BY_NUMBER)
    sheet.strike(meant)
    for order in meant:
        sheet.withdraw(order)
    return meant


def _is_ambiguous(sheet: Sheet, clause: Clause, meant: Sequence[Order]) -> bool:
    if len({sheet.gist(order).acts for order in meant}) > 1:
        return True
    return len(set(meant)) > 1 and not (clause.goods.plural or clause.source or clause.destination)


def is_an_exception(clause: Clause) -> bool:
    """Whether, after a cancellation, it says what is spared: "scrap the fort, not the guards"."""
    return clause.first_word == "not" and bool(clause.joints & {Role.COMMA, Role.BUT}) and "the" in clause.wording


def deny(sheet: Sheet, clause: Clause, focus: Focus, on_reflection: bool) -> None:
    """A "don't" calls off an order from an earlier message. Said of one in the same message, it is a contradiction."""
    clause = _with_the_dealing_named(clause, sheet, focus)
    if focus.near and focus.act and clause.source and not clause.verbs and not clause.has_goods:
        clause = replace(clause, goods=Goods(kind=focus.kind), implied=frozenset({focus.act}))  # "instead of Kent"
        on_reflection |= clause.source is not None and clause.source.value not in (focus.place, focus.destination)
    elif clause.goods.count == 0:
        clause = replace(clause, goods=replace(clause.goods, count=None))
    if not sheet.described(clause, (*sheet.orders(), *sheet.earlier())):
        sheet.situation.rules.phrasing.query_lasting(clause, sheet.situation)
    if not _denies_an_order(clause):
        return
    for order in _called_off(sheet, clause, on_reflection):
        sheet.withdraw(order)
    if clause.first_word in ("instead of", "in place of") and clause.goods.definite:
        sheet.strike(sheet.described(clause, sheet.orders(sheet.entries[:-1])))
    sheet.strike(sheet.described(clause, sheet.orders()), repeated_only=not on_reflection)
    contradicts = clause.verbs and not clause.unknown and (clause.goods.kind or clause.destination)
    if contradicts and (own := sheet.described(clause, sheet.orders())):
        sheet.strike(own)
        why = f"The message both gives and forbids {listed(quoted(own))}, so that is left out."
        raise Unclear(why, "Send the order again if you want it.")


def _called_off(sheet: Sheet, clause: Clause, on_reflection: bool) -> list[Order]:
    """The earlier orders that a denial is about."""
    earlier = by_their_verb(sheet.described(clause, sheet.earlier()), clause.verbs)
    if not (clause.verbs or clause.goods.definite):  # "no boats" are none bought
        earlier = [order for order in earlier if BUY in sheet.gist(order).acts] or earlier
    is_of_two_sorts = len({sheet.gist(order).acts for order in earlier}) > 1 and not clause.verbs
    is_loose = clause.goods.pronoun and not (clause.names or clause.goods.kind)  # "don't send them"
    names_just_one = is_loose or (clause.first_word in ("instead of", "rather than") and not clause.has_objects)
    is_of_a_part = bool(clause.qualities) and clause.first_word == "no"  # "no shields on those recruits"
    may_be_talk = clause.is_hedged or is_of_a_part or (is_loose and Role.WILL in clause.marks)
    may_be_talk |= bool(clause.unknown or _only_reports(clause)) and not on_reflection
    if is_of_two_sorts or (names_just_one and len(set(earlier)) > 1) or (earlier and may_be_talk):
        raise Unclear(f"It is not clear whether this calls off {listed(quoted(earlier))}.", BY_NUMBER)
    return earlier


def _with_the_dealing_named(clause: Clause, sheet: Sheet, focus: Focus) -> Clause:
    """Reads the last words of "pay Lot 3 gold, not Mark" as "do not pay Mark"."""
    is_a_name = clause.first_word == "not" and clause.player and len(clause.phrases) == 2 and clause.is_last
    if not (is_a_name and focus.near) or focus.remark.phrases or clause.wording & {"just", "only"}:
        return clause
    dealing = next((gist for gist in map(sheet.gist, sheet.latest_orders()) if gist.player), None)
    return replace(clause, verbs=dealing.verbs, theirs=False) if dealing else clause


def _only_reports(clause: Clause) -> bool:
    """As "I can't go" and "I didn't send that" may, which name nothing in the game."""
    return not (clause.names or clause.goods.kind) and any(map(clause.wording.issuperset, _REPORTS))


def _denies_an_order(clause: Clause) -> bool:
    """Not so "no more guards" or "don't move anything else", which only say that the list is complete."""
    goods = clause.goods
    if goods.more or goods.amount == REST or clause.marks & {Role.HAS, Role.MORE, Role.EXCEPT, Role.IS}:
        return False
    if clause.theirs or goods.foreign or clause.forbids_a_change:
        return False
    is_a_payment = clause.player and Role.GOLD in clause.marks and not (clause.unknown or clause.verbs)
    return bool(goods.kind or is_a_payment or (clause.firm_acts and (clause.has_objects or not clause.unknown)))
