"""Decides what sort of order a clause gives, from its verbs where it has any and else from its shape."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.idioms import MAY_BE_TALK
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, GIVE, HOLD, MOVE, PASS, REINFORCE, UNKNOWN_ACT, WANT, Role
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.orders import Pass
from resolvers.tabletop.phrasing.marches import holds, marches
from resolvers.tabletop.phrasing.purchases import gear, recruits, upgrades, upgrades_for_whoever_fits
from resolvers.tabletop.phrasing.regrouping import detachments, merges, renaming
from resolvers.tabletop.phrasing.speech import Speech
from resolvers.tabletop.phrasing.statecraft import statecraft
from resolvers.tabletop.phrasing.vocabulary import CAPTAIN, MERGE, RENAME, SPLIT, UPGRADE
from resolvers.tabletop.settings import GEAR

_WHAT_THERE_IS = "Your welcome lists the orders, and each report the units that you can recruit."
_GETTING = ("get", "receiv", "gain")


def make_orders(charter: Charter, clause: Clause, context: Context) -> Sequence[Order]:
    speech = Speech(charter, clause, context)
    clause, goods = speech.clause, speech.clause.goods
    if not speech.view.in_play(speech.player):
        return []
    if order := statecraft(speech):
        return [order]
    if clause.theirs or goods.foreign:
        return []
    if PASS in clause.acts and not (goods.kind or clause.destination or clause.armies):
        return _passing(clause, context)
    if UNKNOWN_ACT in clause.acts and clause.has_objects:
        raise Unclear("These rules have no such order.", _WHAT_THERE_IS)
    if goods.stranger and (BUY in speech.acts or (_are_counted(clause) and (clause.armies or clause.destination))):
        raise Unclear(f"The roster has no unit called “{goods.stranger}”.", _WHAT_THERE_IS)
    orders = _about_models(speech) if speech.names_models else _about_armies(speech)
    if orders and context.heading.theirs and not clause.marks & {Role.WE, Role.PLEASE}:
        raise Unclear("It stands under another player's name.", "If the order is yours, send it by itself.")
    if not orders:
        _query_if_order_like(speech)
    return orders


def _are_counted(clause: Clause) -> bool:
    """Not so the noun of "as a sign of goodwill"."""
    return bool(clause.goods.count) and not (clause.goods.count == 1 and clause.wording >= {"as", "a"})


def _query_if_order_like(speech: Speech) -> None:
    clause, context = speech.clause, speech.context
    if (_may_command_an_army(clause) or _may_misspell_a_goal(speech)) and not context.open_ended:
        raise Unclear("It is not clear what this army is to do.", "Your welcome lists the orders.", firm=True)
    if clause.places and len(clause.phrases) == 2 and Role.PLEASE in clause.marks:  # "Eelby please"
        raise Unclear(*MAY_BE_TALK)


def _passing(clause: Clause, context: Context) -> Sequence[Order]:
    if clause.source or clause.player:
        return []
    if clause.unknown <= 1:
        return [Pass()]
    # Among other words, "nothing to do" is worth a query only if it is said of this turn and nothing else is ordered.
    is_of_this_turn = any(phrase.head.text.casefold().endswith(("turn", "round")) for phrase in clause.phrases[1:])
    if is_of_this_turn and context.stands_alone():
        raise Unclear("It is not clear whether you pass.", "If you do, write “pass”.")
    return []


def _may_command_an_army(clause: Clause) -> bool:
    """In words that we lack: "Iron Host regroups", "call the Iron Host the Lions"."""
    strange = [phrase.head for phrase in clause.phrases if phrase.head.role is Role.UNKNOWN]
    is_told = clause.marks & {Role.IS, Role.HAS} or any(word.narrates for word in strange)
    if len(clause.phrases) == len(clause.armies) == 1 and Role.SORRY in clause.joints:  # "…sorry, for the Guard"
        return True
    if clause.armies_after(None) and clause.armies_after(Role.TO) and not (strange or is_told):  # "Host to Guard"
        return True
    if not clause.armies_after(None) or not 0 < len(strange) <= 3 or is_told:
        return False
    return len(clause.phrases) == 2 or any(word.text.istitle() and word.start > clause.start for word in strange)


def _may_misspell_a_goal(speech: Speech) -> bool:
    """After a verb that we lack, the reader takes no near miss for a place: "Iron Host clobbers Belmarket"."""
    clause = speech.clause
    if not clause.armies_after(None) or clause.unknown > 3 or clause.marks & {Role.IS, Role.HAS}:
        return False
    strange = (phrase.head.text.casefold() for phrase in clause.phrases if phrase.head.role is Role.UNKNOWN)
    places = [place.casefold() for place in speech.charter.map.places]
    return any(OSA.distance(word, place) == 1 for word in strange for place in places)


def _about_models(speech: Speech) -> Sequence[Order]:
    clause, goods, acts = speech.clause, speech.goods, speech.acts
    is_bare = not acts and not clause.unknown and not clause.marks & {Role.IS, Role.HAS, Role.TOTAL, Role.LEFT}
    if goods.kind in GEAR:
        return gear(speech) if acts & {BUY, WANT, GIVE} or (is_bare and goods.counted) else _talk(speech)
    if _change_hands(speech):
        return detachments(speech)
    receives = any(phrase.goods and phrase.led_by in (Role.FOR, Role.TO, Role.ON) for phrase in clause.phrases)
    receives |= Role.POSSESSIVE in clause.marks and bool(clause.armies_after(Role.FOR)) and speech.are_definite
    receives &= not clause.wording >= {"take", "on"}
    receives |= speech.says(_GETTING) and not clause.is_imperative and not clause.leads_with(Role.WE)
    receives |= (BUY in acts or speech.says(_GETTING)) and speech.are_definite
    if UPGRADE in acts or (speech.upgrades and MOVE not in acts and (GIVE in acts or goods.definite or receives)):
        return upgrades(speech)
    if BUY not in acts and (clause.destination or MOVE in acts) and not (WANT in acts and clause.adds):
        return marches(speech)
    if acts & {BUY, WANT, GIVE, REINFORCE} and (BUY in acts or clause.unknown < 2) and _are_to_be_had(speech):
        return recruits(speech)
    heading = speech.context.heading
    is_listed = goods.single and (goods.new or (not clause.armies and (heading.at or heading.new_name)))
    if is_bare and (goods.counted or is_listed) and not speech.are_definite:
        return recruits(speech)
    return holds(speech) if HOLD in acts else _talk(speech)


def _change_hands(speech: Speech) -> bool:
    clause, acts = speech.clause, speech.acts
    has_both_ends = len(clause.armies) > 1 or (clause.new_name and clause.armies)
    # In "give the Host and the Guard 4 archers", neither is the giver.
    givers = [army for army in clause.armies if clause.verbs and army.end <= clause.verbs[0].start]
    is_handed = acts & {GIVE, MERGE} and (len(givers) == 1 or clause.new_name or clause.armies_after(Role.TO))
    if SPLIT in acts or (has_both_ends and (clause.armies_after(Role.FROM, Role.OF) or is_handed)):
        return True
    if HOLD in acts:  # "leaving 4 archers with the Guard"
        return speech.says(("leav", "drop")) and bool(clause.armies_after(Role.WITH))
    return bool(acts & {MOVE, MERGE} and clause.armies_after(Role.TO) and not clause.destination)


def _are_to_be_had(speech: Speech) -> bool:
    """Not so in "the Marshal raised his sword"."""
    clause = speech.clause
    is_subject = bool(clause.verbs and speech.goods.noun and speech.goods.noun.start < clause.verbs[0].start)
    is_a_source = any(phrase.goods and phrase.led_by is Role.FROM for phrase in clause.phrases)
    is_a_lack = speech.says(("needs",)) and speech.goods.kind == CAPTAIN and not clause.is_last  # "…, so hire a Boss"
    are_there = speech.says(("receiv",)) or (
        speech.goods.definite and "lead" in clause.wording and BUY not in clause.acts
    )
    return not (is_a_lack or are_there or ((is_subject or is_a_source) and speech.goods.definite))


def _about_armies(speech: Speech) -> Sequence[Order]:
    clause, acts = speech.clause, speech.acts
    if RENAME in acts or (clause.new_name and clause.armies and not (clause.verbs or clause.destination)):
        return renaming(speech)
    if clause.armies and clause.wording & {"name", "renamed"} and clause.marks & {Role.INSTEAD, Role.NEW}:
        return renaming(speech)
    is_added = speech.says(("add",)) and clause.armies_after(None) and clause.armies_after(Role.TO)
    is_plain = not clause.unknown and (MERGE in acts if clause.has_goods else is_added)
    if is_plain or (MERGE in acts and clause.armies):
        return merges(speech)
    is_pointed = bool(clause.armies or clause.new_name)
    is_bare = acts <= {BUY, GIVE, WANT, UPGRADE} and not clause.marks & {Role.IS, Role.HAS, Role.UNKNOWN}
    is_for_them = any(phrase.led_by in (Role.FOR, Role.TO) for phrase in clause.phrases) or "put" in clause.wording
    is_given = is_bare and (acts - {WANT} or speech.says(_GETTING) or is_for_them)
    if speech.upgrades and is_given and (orders := upgrades_for_whoever_fits(speech)):
        return orders
    is_named = is_bare and bool(clause.armies or speech.context.heading.armies)  # "Home Guard: shields"
    if (acts & {SPLIT, UPGRADE} and is_pointed) or (speech.upgrades and (acts & {BUY, GIVE, WANT} or is_named)):
        raise Unclear("It does not say which models.", "Give a number and a unit, one order for each.")
    if BUY in acts and speech.goods.counted and not clause.new_name:
        raise Unclear("It does not say what to buy.", "Name the unit.")
    if HOLD in acts and MOVE not in acts and not clause.destination:
        return holds(speech)
    return marches(speech) if BUY not in acts else []


def _talk(speech: Speech) -> Sequence[Order]:
    """A number of one's own models is too like an order to pass in silence."""
    clause = speech.clause
    if (speech.goods.count or speech.upgrades) and clause.unknown <= 2 and not clause.marks & {Role.IS, Role.HAS}:
        raise Unclear("It is not clear whether this is an order.", "If it is, start it with “recruit” or “upgrade”.")
    return []
