"""Moves, which may come in pieces. What the words leave out is filled in where only one thing fits."""

from collections.abc import Sequence

from msgspec.structs import replace

from resolvers.conquest.campaign import armies_of
from resolvers.conquest.orders import Move, Stay
from resolvers.conquest.phrasing.pieces import adds_to_a_move
from resolvers.conquest.phrasing.saying import HOME_WORDS, Saying
from resolvers.conquest.phrasing.teams import HALF_A_TEAM, HALF_OF_THE_LAST, names_another, partner_in, team
from resolvers.conquest.wordings import ALLY, KEEP, START
from resolvers.orders import Order
from resolvers.reader.clauses import Mood
from resolvers.reader.english import ALL, BOTH
from resolvers.reader.idioms import goes_home
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Unclear, either
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import MOVE, REINFORCE, Role
from resolvers.reports.topics import mentions


def moves(saying: Saying) -> Sequence[Move] | None:
    """None if the clause is no part of a move."""
    given = [order for order in saying.context.before if isinstance(order, Move)]
    standing = given or [order for order in saying.context.earlier if isinstance(order, Move)]
    # Too little to change the move of an earlier letter: "I come from Japan".
    is_slight = not given and (not saying.clause.text or bool(saying.clause.slips()))
    is_given_away = KEEP in saying.clause.acts and mentions(saying.clause.text, "goes")
    if is_given_away and saying.places_in(saying.clause.text) and not (standing or saying.opening.clause.phrases):
        raise Unclear("It gives a territory away, but has no move or new army.", "Give the whole order.")
    if adds_to_a_move(saying.clause) and not is_slight and (standing or KEEP in saying.clause.acts):
        return [move for latest in standing[-1:] if (move := _filled_out(saying, latest)) != latest]
    target, origins = _ends(saying)
    if target is None:
        if saying.clause.acts & {ALLY, REINFORCE} and partner_in(saying):
            is_a_label = any(phrase.slot is Slot.TEXT for phrase in saying.clause.phrases)  # "Partner: Ann"
            raise HALF_OF_THE_LAST if is_a_label else HALF_A_TEAM
        return None
    if Role.OR in saying.clause.joints and saying.opening.named:
        raise Unclear("It names more than one territory to go to.", "Choose one.", firm=True)
    if len(saying.clause.phrases) == 1 and target.value in [saying.world.find(move.destination) for move in given]:
        return []  # It gives the code, after the name.
    move = _move(saying, target, origins)
    if not (given or origins or move.partner) and any(earlier.partner for earlier in standing):
        _query_unless_alone(saying)
    later = saying.context.others()[len(saying.context.before) :]
    if saying.context.after is not None and Stay() in saying.context.others():
        raise Unclear("The letter both stays and moves, and a turn has one action.", "Send the one that you want.")
    is_said_again = (move in saying.context.before and saying.context.after is not None) or any(
        _fills_out(order, move, knows_origin=bool(origins)) for order in later
    )
    return [] if is_said_again else [move]


def _query_unless_alone(saying: Saying) -> None:
    """Less than a whole move may be meant to change a joint attack, and must not lose the partner."""
    if not saying.clause.wording & {"alone", "solo", "myself", "own"}:
        raise Unclear("It is not clear whether the attack is still a joint one.", "Give the whole order.", firm=True)


def _filled_out(saying: Saying, move: Move) -> Move:
    kept = saying.places_in(saying.clause.text) if KEEP in saying.clause.acts else []
    if kept and saying.code(kept[0]) != move.destination:  # "Ann owns Korea" is only news
        return move
    origins = _origins(saying, saying.named)
    if saying.clause.acts & {KEEP} and not (move.partner or partner_in(saying)) and names_another(saying):
        raise HALF_OF_THE_LAST
    partner, keeper = team(saying, move.partner or "") or (move.partner, move.keeper)
    return replace(move, origin=saying.code(origins[0]) if origins else move.origin, partner=partner, keeper=keeper)


def _fills_out(later: Order, move: Move, *, knows_origin: bool) -> bool:
    if not isinstance(later, Move) or later == move or later.destination != move.destination:
        return False
    return (later.origin == move.origin or not knows_origin) and move.partner in (None, later.partner)


def _ends(saying: Saying) -> tuple[Token | None, list[str]]:
    """Where the clause sends an army, if anywhere, and the places that it names as the start."""
    clause = saying.clause
    target = clause.destination or _unmarked_target(saying)
    named = [token for token in saying.named if token is not target]
    if (
        target is None
        or clause.goods.stranger
        or clause.unknown > (2 if clause.verbs else len(_armies_described(saying)))
    ):
        return None, []
    helps_another = REINFORCE in saying.acts and saying.view.owners.get(target.value) != saying.player
    if helps_another and not (MOVE in saying.acts and clause.player):
        return None, []
    return target, _origins(saying, named)


def _unmarked_target(saying: Saying) -> Token | None:
    """A place with no "to" before it: "move A4 A3", "I'll take Korea", "attack Ann in Korea", "bring it home"."""
    clause, named = saying.clause, saying.named
    takes = any(verb.text.casefold().endswith(("take", "for")) for verb in clause.verbs)
    is_resolved = Role.WILL in clause.marks or bool(clause.wording & {"i'll", "let", "let's"})  # not "I get Korea now"
    takes |= is_resolved and bool(clause.wording & {"have", "get"}) and not clause.unknown
    takes |= Role.PLEASE in clause.marks and len(clause.phrases) == 2 and not saying.context.before
    takes |= not clause.verbs and clause.marks - {Role.NOW, Role.PLEASE} == {Role.ME} and "for" in clause.wording
    if clause.places and len(named) > 1:
        return named[-1]
    if clause.places and (MOVE in saying.acts or takes) and not saying.has_army(named[0]):
        return named[0]
    if MOVE not in clause.acts:
        return None
    is_aimed = (any(verb.sense.aimed for verb in clause.verbs) or "against" in clause.wording) and not clause.unknown
    if is_aimed and clause.at and clause.player and saying.view.owners.get(clause.at.value) == clause.player.head.value:
        return clause.at
    remark = saying.context.focus.remark
    points = (
        (is_aimed and clause.goods.pronoun)
        or Role.THERE in clause.marks
        or bool(clause.origin and "in" in clause.wording)
    )
    if points and Role.WE in clause.marks and (target := remark.destination or remark.source) and not clause.unknown:
        saying.context.guesses.append(f"took the place to be {target.value}")
        return target
    is_an_army = clause.goods.kind or clause.is_imperative  # not "I am going home from Korea"
    if is_an_army and named and named[0].value != saying.home and goes_home(clause, saying.context):
        return clause.verbs[0].meaning(Role.PLACE, saying.home)
    return None


def _origins(saying: Saying, named: Sequence[Token]) -> list[str]:
    clause = saying.clause
    places = [saying.context.name(token) for token in named]
    places += saying.places_in(clause.text)[:1] if START in clause.acts else []
    says_whence = (clause.goods.kind or "from" in clause.wording) and not clause.wording & {"for", "of"}
    starts_at_home = says_whence and clause.wording & {*HOME_WORDS} and clause.wording & {"my", "our", "home"}
    ends_at_home = clause.destination is not None and clause.destination.value == saying.home
    return list(dict.fromkeys(places)) or ([saying.home] if starts_at_home and saying.home and not ends_at_home else [])


def _move(saying: Saying, target: Token, origins: Sequence[str]) -> Move:
    clause, context = saying.clause, saying.context
    if (clause.goods.count or 1) > 1 or (
        clause.goods.amount in (ALL, BOTH) and len(armies_of(saying.view, saying.player)) > 1
    ):
        raise Unclear("Only one army moves in a turn.", "Name the one, as in “move from A4 to A3”.")
    if len(origins) > 1:
        raise Unclear("It is not clear which way the army is to go.", "Write “move from A4 to A3 via A5, A6”.")
    if REINFORCE in saying.acts and not origins and saying.has_army(target):
        raise Unclear("It could mean staying, or bringing up another army.", "Write “stay”, or give the move.")
    together = team(saying)
    names_a_way = not (together or clause.acts & {START, KEEP})
    via = [context.name(clause.via)] if clause.via else saying.places_in(clause.text) if names_a_way else []
    move = Move("", saying.code(context.name(target)), tuple(map(saying.code, via)), *together or ())
    heading = context.heading.at if context.heading.at and saying.has_army(context.heading.at) else None
    origin = origins[0] if origins else context.name(heading) if heading else _likeliest_origin(saying, move)
    return replace(move, origin=saying.code(origin))


def _likeliest_origin(saying: Saying, move: Move) -> str:
    """That of the only army that can get there, or else of the only one next to it."""
    situation, armies = saying.context.situation, list(armies_of(saying.view, saying.player))
    if len(armies) == 1:
        return armies[0]
    trials = {place: replace(move, origin=saying.code(place)) for place in armies}
    able = [place for place, trial in trials.items() if not situation.verdicts([trial])[0].fault]
    if not able:
        raise Unclear("No army of yours can get there this turn.", "Say where it starts.")
    goal = saying.world.find(move.destination)
    clause = saying.clause
    if len(described := _armies_described(saying)) == 1:
        saying.context.guesses.append(f"took it to start in {described[0]}")
        return described[0]
    is_described = clause.unknown and clause.goods.kind  # "my northern army" may be any of them
    # "Fireworks set off in Korea". A doubtful clause is asked about anyway, but only if it would give a move.
    may_be_talk = clause.mood is Mood.ORDER and (clause.unknown or clause.first_word == "that")
    is_in_doubt = is_described or may_be_talk
    near = [place for place in able if goal in saying.world[place].neighbours and not is_in_doubt] or able
    if len(near) > 1 or (Role.EXCEPT in saying.clause.marks and len(able) > 1):
        raise Unclear(f"The army could come from {either(able)}.", "Say where it starts.")
    saying.context.guesses.append(f"took it to start in {near[0]}")
    return near[0]


def _armies_described(saying: Saying) -> list[str]:
    """The places of those that "my Polish army" may mean."""
    stems = {word[:3] for word in saying.clause.wording if word.endswith(("ish", "an", "ese"))}
    armies = armies_of(saying.view, saying.player) if saying.clause.goods.kind else ()
    return [place for place in armies if place[:3].casefold() in stems]
