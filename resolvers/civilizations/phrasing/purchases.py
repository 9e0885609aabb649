"""Orders to build, and to raise soldiers."""

from collections.abc import Sequence

from events.wording import plural
from resolvers.civilizations.orders import BuildCastle, BuildWalls, Grow, MarchTo, Raise, Split
from resolvers.civilizations.phrasing.naming import Speech
from resolvers.civilizations.soldiers import ARMS
from resolvers.civilizations.state import CASTLE, CITY
from resolvers.civilizations.survey import largest_first, strength
from resolvers.civilizations.turn import rehearse
from resolvers.civilizations.vocabulary import ARMY, GROW, LEVEL_WORDS, SOLDIER, SPLIT, WALLS
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, MOST, ORDINALS, REST
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Unclear, either
from resolvers.reader.vocabulary import BUY, LOOSE_ACTS, MOVE, REINFORCE, WANT, Role, Tense

_EITHER = "It is not clear whether this is a purchase.", "Say “raise” or “build” if it is."
_LEAST_PRICE = 100  # A number so large is what the work costs, and no level.


def is_building(speech: Speech) -> bool:
    clause = speech.clause
    if clause.phrases[0].led_by in (Role.FOR, Role.ON, Role.OF) and clause.goods.definite and not clause.verbs:
        return False  # "archers for the walls"
    if clause.goods.kind == WALLS:
        return BUY in clause.acts or not any(army in clause.phrases for army in clause.armies)
    if clause.goods.kind in (CITY, CASTLE):
        if clause.goods.pronoun and clause.phrases[-1].led_by is Role.IN and clause.phrases[-1].goods:
            return False  # "put them in the castle"
        marching = MOVE in clause.acts or (bool(clause.armies) and not clause.acts & {BUY, GROW})
        return not marching and clause.acts <= {BUY, GROW, REINFORCE, *LOOSE_ACTS}
    if clause.has_goods and not clause.goods.pronoun and not (_grows(clause) and not clause.goods.kind):
        return False
    return not clause.armies and (_grows(clause) or _fortifies(speech) or bool(_level(speech) and clause.source))


def _grows(clause: Clause) -> bool:
    """The second clause of "grow Rome to 4 and Naples to 3" does."""
    is_bare = bool(clause.source) and not clause.marks and (clause.goods.count or 0) < _LEAST_PRICE
    return GROW in clause.acts or (GROW in clause.implied and is_bare)


def building(speech: Speech) -> Sequence[Order]:
    clause, survey = speech.clause, speech.now
    if not _is_asked_for(speech):
        return []
    kind = clause.goods.kind or (WALLS if _fortifies(speech) else CITY)
    if clause.goods.pronoun and speech.context.focus.kind in (WALLS, CASTLE):
        kind = speech.context.focus.kind
    if kind == WALLS and not clause.goods.kind:
        speech.guess("took that to mean walls")
    builders = [
        army.at.place for army in survey.armies(speech.player) if army.name in speech.named() and not army.at.km
    ]
    return [_work(speech, kind, place) for place in _places(speech, builders or survey.held_by(speech.player, CITY))]


def _work(speech: Speech, kind: str, place: str) -> Order:
    clause, survey = speech.clause, speech.now
    if kind == WALLS:
        return BuildWalls(place)
    if (
        any(phrase.goods and phrase.goods.kind and phrase.goods.plural for phrase in clause.phrases)
        and clause.goods.count
    ):
        raise Unclear(f"A region has room for one {kind}.", "Give the level that you want, as in “to level 3”.")
    if kind == CITY:
        return Grow(place, _level_wanted(speech, survey.city(place).level))
    castle = survey.world.castles.get(place)
    return BuildCastle(place, _level_wanted(speech, castle.level if castle else 0))


def _level_wanted(speech: Speech, present: int) -> int:
    """By "to level 4", "to 4" or "by two levels", and else the next."""
    for phrase in speech.clause.phrases:
        if phrase.goods and not phrase.goods.kind and 0 < (phrase.goods.count or 0) < _LEAST_PRICE:
            count, is_a_step = phrase.goods.count or 0, bool(speech.clause.wording & {"by", "levels", "up"})
            is_a_goal = phrase.led_by is Role.TO or (count > present > 0 and not is_a_step)
            return count if is_a_goal else present + count
    return _level(speech) or present + 1


def _fortifies(speech: Speech) -> bool:
    return speech.says("fortif")


def _level(speech: Speech) -> int:
    text = speech.clause.text.casefold()
    if text in LEVEL_WORDS:
        return LEVEL_WORDS.index(text) + 1
    return int(text) if text.isdecimal() else ORDINALS.get(text.removeprefix("the "), 0)


def is_raising(speech: Speech) -> bool:
    clause, heading = speech.clause, speech.context.heading
    if _change_hands(speech):
        return False
    if BUY in clause.acts:
        return True
    if (clause.goods.kind or heading.goods.kind) not in (*ARMS, SOLDIER) or not clause.has_goods:
        return _goes_on_raising(speech)
    if _tops_up(speech):
        return True
    if clause.origin or speech.named(Role.FROM) or clause.firm_acts - {REINFORCE}:
        return False
    follows_a_split = isinstance(next(reversed(speech.context.before), None), Split)
    is_new = (clause.adds or speech.named(Role.FOR)) and not follows_a_split
    is_moved = (clause.implied | heading.acts) & {MOVE, SPLIT} and not is_new
    if is_moved or (clause.goods.definite and clause.goods.amount != MOST):
        return False
    return not clause.destination or BUY in clause.implied | heading.acts or (WANT in clause.acts and clause.adds)


def _change_hands(speech: Speech) -> bool:
    """As the soldiers of "give the Guard 300 of the First Army's infantry" do."""
    clause = speech.clause
    are_owned = Role.POSSESSIVE in clause.marks or bool(speech.named(Role.OF, Role.FROM))
    return are_owned and len({*speech.named(), clause.new_name} - {""}) > 1


def _goes_on_topping_up(speech: Speech) -> bool:
    clause, context = speech.clause, speech.context
    is_lent = any(verb.text.casefold() in ("bring", "top") for verb in clause.lent_verbs)
    return is_lent and len(clause.phrases) == 1 and not clause.adds and context.focus.near and context.focus.act == BUY


def _tops_up(speech: Speech) -> bool:
    """As "bring the Guard up to 1000 infantry" does."""
    if _goes_on_topping_up(speech):
        return True
    is_a_goal = any(
        phrase.goods and phrase.goods.count and phrase.led_by is Role.TO for phrase in speech.clause.phrases
    )
    grows = BUY in speech.clause.acts or bool(speech.clause.verbs and "up" in speech.clause.wording)
    return is_a_goal and grows and len(speech.named()) == 1 and not speech.clause.destination


def _goes_on_raising(speech: Speech) -> bool:
    """As "and 300 in Naples" does."""
    clause = speech.clause
    is_bare = not (clause.goods.kind or clause.verbs or clause.unknown or clause.destination)
    return bool(is_bare and clause.goods.count and clause.at and speech.context.focus.act == BUY)


def raising(speech: Speech) -> Sequence[Order]:
    clause, context = speech.clause, speech.context
    kind = clause.goods.kind or context.heading.goods.kind or (context.focus.kind if _goes_on_raising(speech) else "")
    if not _is_asked_for(speech) or not (kind or clause.source or clause.goods.counted):
        return []
    speech.query_strange_army()
    _take_up_army(speech)
    if _may_be_a_roll_call(speech):
        raise Unclear(*_EITHER)
    if kind not in ARMS:
        what = "which soldiers it is to have" if kind == ARMY else "which arm to raise"
        raise Unclear(f"It does not say {what}.", "Give numbers of infantry, archers or cavalry.")
    if clause.source and clause.destination:
        raise Unclear("This reads as a purchase and a march in one.", "Write them as two orders.")
    is_shared = len(set(speech.named(Role.FOR))) != 1 or not (
        clause.unknown or clause.marks & {Role.IS, Role.REPLACING}
    )
    if len(set(speech.named())) > 1 and is_shared:
        if not (Role.EACH in clause.marks and clause.goods.count):
            raise Unclear("It names more than one army, and not how many are for each.", "Write one order for each.")
        return [order for army in speech.named() for order in _raised_for(speech, kind, army)]
    return _raised_for(speech, kind, clause.new_name or next(iter(speech.named()), "") or _army_of_heading(speech))


def _raised_for(speech: Speech, kind: str, named: str) -> Sequence[Order]:
    """`named` is the army, if the words give one."""
    clause, survey = speech.clause, speech.now
    standing = speech.planned.world.armies.get((speech.player, named))
    homes = sorted({*survey.held_by(speech.player, CITY), *survey.held_by(speech.player, CASTLE)})
    places = _places(speech, [standing.at.place] if standing else homes)
    if len(places) > 1 and (named or clause.goods.count is None or Role.NEW in clause.marks):
        raise Unclear("It is not clear how many are for each city.", "Write one order for each.")
    return [_recruits(speech, kind, place, named) for place in places]


def _take_up_army(speech: Speech) -> None:
    """As in "New army Lions in Rome - 500 foot" and "Guard +500 foot", where the first words give no order."""
    clause, opening = speech.clause, speech.context.focus.remark
    if opening.new_name and not (opening.armies or clause.armies or clause.new_name):
        clause.new_name, clause.at = opening.new_name, clause.source or opening.source
    is_a_plus = clause.joints == {Role.AND} and clause.start - opening.end <= len(" + ")  # no room for an "and"
    if len(opening.phrases) == len(opening.armies) == 1 and is_a_plus and not clause.armies:
        clause.armies, clause.goods.more = opening.armies, True


def _recruits(speech: Speech, kind: str, place: str, named: str) -> Raise:
    army = named or (speech.fresh_name() if Role.NEW in speech.clause.marks else _likeliest_army(speech, place))
    is_new = (speech.player, army) not in speech.now.world.armies
    return Raise(_count(speech, Raise(1, kind, place, army)), kind, place, army, is_new)


def _army_of_heading(speech: Speech) -> str:
    """Its heading does not reach an order to raise soldiers where it is not."""
    heading, place = speech.context.heading, speech.clause.source
    name = next(iter(heading.armies_after()), heading.new_name)
    army = speech.planned.world.armies.get((speech.player, name))
    return "" if army and place and army.at.place != place.value else name


def _may_be_a_roll_call(speech: Speech) -> bool:
    """As "First Army: 800 infantry, 300 archers" is, with no word of buying."""
    clause, context = speech.clause, speech.context
    goes_on_buying = context.focus.near and context.focus.act == BUY and Role.COLON not in clause.joints
    if clause.verbs or clause.adds or clause.goods.new or clause.new_name or goes_on_buying:
        return False
    if BUY in clause.implied | context.heading.acts or (Role.EACH in clause.marks and speech.named(Role.FOR)):
        return False
    is_placed = clause.source or context.heading.at or speech.named(Role.FOR, Role.TO)
    return bool(speech.named(None) or context.heading.armies or (context.focus.near and not is_placed))


def _is_asked_for(speech: Speech) -> bool:
    """False for a remark, and `Unclear` for what may be either."""
    clause = speech.clause
    is_ordered = any(verb.sense.tense is not Tense.NOUN for verb in clause.verbs) or Role.PLEASE in clause.marks
    is_a_sight = "everywhere" in clause.wording and not (is_ordered or clause.goods.count)  # "Walls everywhere!"
    if is_a_sight or (speech.says("fix", "finish", "repair") and WALLS not in (clause.goods.kind, _pointed_at(speech))):
        raise Unclear(*_EITHER)
    if clause.acts & {BUY, GROW} or _grows(clause) or _tops_up(speech):
        return True
    listed = BUY in clause.implied | speech.context.heading.acts
    is_stated = clause.marks & {Role.IS, Role.HAS, Role.TOTAL, Role.LEFT}
    if clause.firm_acts - {REINFORCE, MOVE}:  # "the walls will hold", but not "bring the walls up"
        return False
    if not is_stated and clause.unknown <= (2 if listed or clause.verbs else 0):
        is_terse = len(clause.phrases) == 1 and clause.goods.kind == WALLS and not clause.wording & {"the", "'s", "my"}
        return not clause.goods.definite or bool(listed or clause.verbs or clause.text or is_terse)  # "Rome walls"
    if WANT in clause.acts and Role.WE in clause.marks and clause.source:
        raise Unclear(*_EITHER)
    if clause.goods.count and clause.source and speech.now.board.owners.get(clause.source.value) == speech.player:
        raise Unclear(*_EITHER)
    return False


def _pointed_at(speech: Speech) -> str:
    return speech.context.focus.kind if speech.clause.goods.pronoun else ""


def _places(speech: Speech, fitting: Sequence[str]) -> Sequence[str]:
    if Role.EVERYWHERE in speech.clause.marks:
        return speech.now.held_by(speech.player, CITY)
    return [_place(speech, fitting)]


def _place(speech: Speech, fitting: Sequence[str]) -> str:
    clause, context = speech.clause, speech.context
    if token := clause.source or clause.destination or context.heading.at:
        return context.name(token)
    if (
        len(fitting) == 1
        and (speech.named() or context.heading.armies)
        and Role.THERE not in clause.marks
        and not clause.unknown
    ):
        return fitting[0]
    if any(phrase.led_by is Role.IN and phrase.slot is Slot.WORD for phrase in clause.phrases):
        raise Unclear("That place is not on the map.", f"You have {either(fitting) or 'no city'}.")
    if Role.EACH in clause.marks and len(fitting) > 1:
        raise Unclear("It does not say in each of which places.", "Name them, or say “in each city”.")
    refers = Role.THERE in clause.marks or clause.goods.pronoun or clause.goods.definite
    if refers and context.focus.destination in fitting and not context.focus.act:
        return context.focus.destination
    if context.focus.place and (refers or (context.focus.near and (len(fitting) != 1 or not clause.armies))):
        return context.focus.place
    if len(fitting) != 1:
        raise Unclear("It does not say where.", f"Add the place: {either(fitting) or 'you hold none'}.")
    speech.guess(f"took the place to be {fitting[0]}")
    return fitting[0]


def _likeliest_army(speech: Speech, place: str) -> str:
    """One that is being raised there, or else the largest there, or else a new one."""
    goes_on = speech.context.focus.near or not speech.clause.source
    raised = (order for order in speech.so_far if isinstance(order, Raise) and order.place == place)
    marching = {order.army for order in speech.so_far if isinstance(order, MarchTo)}
    sent_off = marching & {order.army for order in speech.so_far if isinstance(order, Raise) and order.new}
    if recruits := [order.army for order in raised if (order.new or goes_on) and order.army not in sent_off]:
        return recruits[-1]
    there = largest_first(army for army in speech.planned.armies_in(place, speech.player) if army.name not in sent_off)
    if len(there) > 1:
        speech.guess(f"put them in {there[0].name}, the largest army there")
    return there[0].name if there else speech.fresh_name()


def _shortfall(speech: Speech, sample: Raise, wanted: int) -> int:
    army = speech.planned.world.armies.get((speech.player, sample.army))
    there = army.soldiers.get(sample.kind, 0) if army else 0
    if there >= wanted:
        raise Unclear(f"{sample.army} has {there} {plural(sample.kind)} already.", "Say how many more to raise.")
    speech.guess(f"it has {there} already")
    return wanted - there


def _count(speech: Speech, sample: Raise) -> int:
    clause, context, price = speech.clause, speech.context, speech.now.settings.soldier_cost
    if clause.goods.count is not None:
        return _shortfall(speech, sample, clause.goods.count) if _tops_up(speech) else clause.goods.count
    if clause.gold is not None:
        return clause.gold // price
    if clause.goods.amount not in (MOST, REST, ALL):
        raise Unclear(
            f"It does not say how many {plural(sample.kind)}.", "Give a number, or “as many as I can afford”."
        )
    others = context.others()
    replaced = {order.topic() for order in (*others, sample)}
    standing = [*(order for order in context.earlier if order.topic() not in replaced), *others]
    _, after = rehearse(speech.now, speech.player, standing)
    room = after.housing(speech.player, sample.place) - strength(after.armies_in(sample.place, speech.player))
    if (count := min(room, (after.board.gold[speech.player] - context.reserve) // price)) < 1:
        raise Unclear(
            "Your other orders leave no gold for them, or no housing.", "Spend less, or raise them elsewhere."
        )
    speech.guess(f"the gold and the housing that are left allow {count}")
    return count
