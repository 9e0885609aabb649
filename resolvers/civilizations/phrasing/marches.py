"""Orders to march, to chase, to camp and to halt."""

from collections.abc import Sequence

from resolvers.civilizations.orders import Chase, Halt, MarchTo, Merge, Movement, Raise, Split
from resolvers.civilizations.phrasing.naming import Speech, only
from resolvers.civilizations.state import CAMP, CASTLE, CITY, Army, Goal
from resolvers.civilizations.vocabulary import ARMY, CAMPING, CHASE, SOLDIER, SPLIT
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import ALL, BOTH, HALF, REST, SOME
from resolvers.reader.idioms import query_march_and_merger
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Unclear
from resolvers.reader.reading import Situation
from resolvers.reader.vocabulary import MOVE, REINFORCE, Role

_GOING = frozenset({MOVE, REINFORCE, CHASE, CAMPING})
_HOW_TO_MARCH = "Write it as “march First Army to Rome”."
_ARMY_WORDS = frozenset({"legion", "guard", "guards", "band", "horde", "company", "corps", "regiment", "division"})


def marches(speech: Speech) -> Sequence[Order]:
    clause = speech.clause
    if SPLIT in clause.acts:
        raise Unclear("It does not say who is to leave the army.", "Give numbers of infantry, archers or cavalry.")
    is_split = any(isinstance(order, Split) and order.army in speech.named() for order in speech.context.before)
    parts = (HALF, SOME) if is_split else (REST, HALF, SOME)
    if clause.goods.amount in parts and clause.destination and speech.named():
        raise Unclear("An army marches as a whole.", "Detach those who are to stay, and then send the army.")
    if clause.marks & {Role.IS, Role.HAS} and not (clause.verbs or clause.destination):
        return []
    if quarry := _quarry(speech):
        is_sent = clause.acts & _GOING or any(army.led_by in (Role.TO, Role.ON) for army in clause.armies)
        is_subject = clause.phrases[0] in clause.armies and not speech.is_own(clause.phrases[0])
        if not is_sent or is_subject:
            return []
        return [Chase(army, quarry.player, quarry.name) for army in speech.subjects()]
    if (joined := speech.named(Role.TO)) and len(speech.named()) > 1 and not clause.destination:
        return _join(speech, joined[0])
    place = _destination(speech)
    if not place:
        _query_aimless(speech)
    if not place or not _is_a_command(speech):
        return []
    query_march_and_merger(clause)
    _query_recruits(speech)
    if clause.new_name:
        raise Unclear("It names a new army, but not who is to be in it.", "Raise or detach them “as” that name.")
    orders = [march(speech, army, place) for army in speech.subjects()]
    return [order for order in orders if order.goal != CITY or not _is_refined(speech, order)]


def _query_aimless(speech: Speech) -> None:
    """ "March!" is a war cry only beside a march."""
    clause, context = speech.clause, speech.context
    is_bare = clause.acts == {MOVE} and clause.is_imperative and not (clause.unknown or clause.names)
    if is_bare and clause.goods.kind in (CITY, CASTLE):
        raise Unclear("It does not say which army is to go where.", _HOW_TO_MARCH)
    if is_bare and not any(isinstance(o, Movement) for o in context.others()) and context.after is not None:
        raise Unclear("It does not say which army is to go where.", _HOW_TO_MARCH)


def _query_recruits(speech: Speech) -> None:
    """In "raise 300 archers in Rome and send them to Naples", they have joined an army that may be meant to stay."""
    latest = next(reversed(speech.context.before), None)
    are_sent = "them" in speech.clause.wording and speech.clause.goods.pronoun and not speech.clause.armies
    if are_sent and isinstance(latest, Raise) and not latest.new:
        fix = f"Say “march {latest.army}”, or raise them “as” a new army and march that."
        raise Unclear(f"“Them” could be the recruits, or all of {latest.army}, which they join.", fix)


def _is_refined(speech: Speech, order: MarchTo) -> bool:
    """Whether another clause has the same march: "go to Sicily and make camp", "go to Sicily and take Palermo"."""
    others = speech.context.others()
    is_repeated = speech.context.focus.near and order in speech.context.before
    attacks = any(verb.sense.aimed for verb in speech.clause.verbs)  # A camp would leave that undone.
    goals: tuple[Goal, ...] = (CASTLE,) if attacks and speech.clause.goods.kind == CITY else (CAMP, CASTLE)
    return is_repeated or any(MarchTo(order.army, order.place, goal) in others for goal in goals)


def march(speech: Speech, army: str, place: str) -> MarchTo:
    clause = speech.clause
    if clause.via:
        raise Unclear("An army always takes the quickest route (V7).", "Send it to the first place, and on from there.")
    if clause.goods.count and clause.goods.kind in ("", SOLDIER):
        raise Unclear("It does not say which arm those soldiers are.", "Give numbers of infantry, archers or cavalry.")
    goal: Goal = CAMP if CAMPING in clause.acts or clause.means else CASTLE if clause.goods.kind == CASTLE else CITY
    return MarchTo(army, place, goal)


def _destination(speech: Speech) -> str:
    clause, context = speech.clause, speech.context
    if clause.destination:
        return context.name(clause.destination)
    if clause.acts & _GOING and not clause.origin and (home := speech.home_if_named()):
        return home
    is_named = bool(clause.armies or context.heading.armies)
    follows_its_verb = clause.acts == {MOVE} and not clause.unknown and clause.phrases[-1].slot is Slot.PLACE
    is_listed = is_named and (follows_its_verb or len(clause.phrases) == len(clause.armies) + 1)  # "First Army: Milan"
    is_site = clause.goods.kind in (CITY, CASTLE)
    if len(clause.places) == 2:
        clause.origin = clause.places[0]
        return context.name(clause.places[1])
    if (
        clause.source
        and not clause.origin
        and (is_site or CAMPING in clause.acts or clause.means or (is_listed and clause.places))
    ):
        return context.name(clause.source)
    if clause.at and REINFORCE in clause.acts and len(clause.armies) > 1 and not clause.is_imperative:
        # "…to reinforce the Guard at Rome"
        return context.name(clause.at)
    is_attacked = is_site and context.focus.near and any(verb.sense.aimed for verb in clause.verbs)
    points = is_attacked or Role.THERE in clause.marks or (clause.goods.pronoun and bool(clause.armies))
    points = points or CAMPING in clause.acts
    if points and clause.acts & _GOING:
        return context.focus.destination or context.focus.place
    if clause.armies and context.heading.destination and not clause.source:
        return context.name(context.heading.destination)
    return ""


def _is_a_command(speech: Speech) -> bool:
    clause = speech.clause
    if speech.named():
        return clause.unknown <= (4 if clause.acts & _GOING else 1)
    strange = [phrase.head.text for phrase in clause.phrases if phrase.head.role is Role.UNKNOWN]
    is_terse = not clause.verbs and len(clause.phrases) == len(strange) + 1 and bool(clause.wording & _ARMY_WORDS)
    if (clause.acts & _GOING or is_terse) and len(strange) <= 3 and any(word.istitle() for word in strange):
        raise Unclear("It does not name an army of yours.", "Your report lists them.", firm=True)
    if clause.goods.kind not in ("", ARMY, SOLDIER, CITY, CASTLE) or len(strange) > (clause.goods.kind == ARMY):
        return False
    return bool(clause.acts & _GOING or speech.context.heading.armies or clause.source or clause.goods.kind == ARMY)


def _quarry(speech: Speech) -> Army | None:
    clause = speech.clause
    if named := speech.foreign():
        return named
    enemy = clause.player.head.value if clause.player and clause.player.head.role is Role.PLAYER else ""
    if not (CHASE in clause.acts or (clause.goods.foreign and clause.goods.kind == ARMY and MOVE in clause.acts)):
        return None
    if not enemy and clause.goods.foreign:
        words = " ".join(phrase.head.text for phrase in clause.phrases)
        enemy = next((player for player in speech.now.board.players if player in words), speech.context.focus.player)
    where = clause.source or clause.destination
    armies = speech.now.armies_in(where.value, enemy or None) if where else speech.now.armies(enemy or None)
    quarry = only([army for army in armies if army.player != speech.player], "There is no such army to chase.")
    speech.guess(f"took the quarry to be {quarry}")
    return quarry


def _join(speech: Speech, other: str) -> Sequence[Order]:
    """ "Send the Guard to the First Army" is a merger only if they stand together."""
    speech.guess("took that to mean a merger")
    return [Merge(army, other) for army in speech.named() if army != other]


def halts(speech: Speech) -> Sequence[Order]:
    clause = speech.clause
    speaks_of_armies = clause.goods.kind == ARMY or (clause.goods.amount in (ALL, BOTH) and not clause.goods.kind)
    if clause.goods.count and clause.goods.kind:
        raise Unclear("An army marches or stays as a whole.", "Detach those who are to stay, under a new name.")
    if not (speech.named() or speech.context.heading.armies or speaks_of_armies) or clause.unknown > 2:
        return []
    if clause.destination:
        raise Unclear("It is not clear whether the army is to go there or to stop.", "Say either “march” or “halt”.")
    if speech.named() or not clause.source:
        names = speech.subjects()
    else:
        names = [army.name for army in speech.planned.armies_in(speech.context.name(clause.source), speech.player)]
    for name in names:
        army = speech.planned.world.armies.get((speech.player, name))
        if army and clause.source and (army.at.km or army.at.place != clause.source.value):
            raise Unclear(f"{name} is {army.at}.", "Say “march” if it is to go there, or “halt” if it is to stop.")
    return [Halt(name) for name in names]


def query_march(clause: Clause, situation: Situation) -> None:
    """A march that was ordered in an earlier turn goes on until the army is halted."""
    place = clause.destination or clause.source
    if place is None or clause.theirs or not clause.acts & _GOING:
        return
    for army in situation.view.own.armies.values():
        if army.player == situation.player and army.march and army.march.to == place.value:
            raise Unclear(f"{army.name} is marching there already.", f"To stop it, write “{Halt(army.name).plain()}”.")
