"""Decides which action a clause gives, if any."""

from collections.abc import Sequence

from resolvers.conquest.orders import Stay
from resolvers.conquest.phrasing.moves import moves
from resolvers.conquest.phrasing.pieces import adds_to_a_move, take_up_opening
from resolvers.conquest.phrasing.relinquishing import is_relinquishing, relinquishing
from resolvers.conquest.phrasing.saying import Saying
from resolvers.conquest.phrasing.teams import HALF_OF_THE_LAST
from resolvers.conquest.vocabulary import IDLE, RESULT
from resolvers.conquest.wordings import ALLY, GIVE_UP, START
from resolvers.orders import Order
from resolvers.reader.clauses import Clause
from resolvers.reader.english import REST
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, PASS, REINFORCE, UNKNOWN_ACT, WANT, Role

ACTIONS = "You can move one army, stay, or relinquish a territory."
_OF_THE_MOVE = (
    {"keep", "move"},
    {"keep", "attack"},
    {"keep", "myself"},
    {"leave", "alone"},
    {"stays", "me"},
    {"stays", "mine"},
)
_MAY_BE_A_STAY = "It is not clear whether this is your action.", "If it is, write “stay”."


def make_orders(clause: Clause, context: Context) -> Sequence[Order]:
    saying = Saying(clause, context)
    if is_relinquishing(saying):
        return [relinquishing(saying)]
    if clause.theirs or (clause.goods.foreign and Role.RULER not in clause.marks):
        _query_anothers_part(saying)
        return []
    if RESULT in saying.acts and clause.unknown < 2:
        raise Unclear("No battle is being fought.", "Report a result once its match sheet has come.")
    if saying.acts & {BUY, UNKNOWN_ACT} and clause.has_objects and clause.unknown < 2 and Role.IS not in clause.marks:
        raise Unclear("These rules have no such order.", ACTIONS)
    take_up_opening(saying)
    is_sent = clause.destination and (saying.named or MOVE in saying.acts)
    if saying.acts & {HOLD, PASS} and not (is_sent or adds_to_a_move(clause)):
        return _staying(saying)
    if IDLE in clause.acts and not is_sent:
        return _idling(saying)
    if (orders := moves(saying)) is not None:
        return orders
    if _is_order_like(saying):
        raise Unclear("It is not clear what action this is.", f"{ACTIONS} Write “move from A4 to A3”, or the like.")
    return []


def _query_anothers_part(saying: Saying) -> None:
    clause = saying.clause
    if clause.wording >= {"with", "me"} and MOVE in clause.acts and saying.context.before:  # "Ann is coming in with me"
        raise HALF_OF_THE_LAST
    if clause.destination and any(map(saying.has_army, saying.named)):
        raise Unclear("It is not clear whose army this is.", "If it is yours, write “move from A4 to A3”.")


def _staying(saying: Saying) -> Sequence[Order]:
    """Beside a move, it is said of the other armies."""
    clause, context = saying.clause, saying.context
    is_own = bool(clause.marks & {Role.WE, Role.RULER})
    if (clause.player and Role.WE not in clause.marks) or clause.goods.pronoun:
        return []
    if context.earlier and any(map(clause.wording.issuperset, _OF_THE_MOVE)):  # "keep the move" gives none up
        return []
    if not (clause.unknown or clause.player):
        is_a_remark = clause.has_objects or ("stay" not in clause.wording and context.after is not None)
        return [] if context.others() and is_a_remark else [Stay()]
    may_be_meant = (is_own or clause.is_imperative or clause.goods.kind) and clause.unknown <= 3
    if may_be_meant and context.stands_alone() and not context.earlier:
        raise Unclear(*_MAY_BE_A_STAY)
    return []


def _idling(saying: Saying) -> Sequence[Order]:
    """Only a sentence with nothing else in it is a stay: not "no movement in Korea", nor "hold the line, Ann"."""
    clause, context = saying.clause, saying.context
    is_alone = clause.is_last and not context.focus.near and len(clause.verbs) == 1
    is_of_the_player = bool(clause.wording & {"rest", "resting", "rests"}) and not clause.goods.kind
    is_bare = clause.marks <= {Role.WE, Role.WILL, Role.PLEASE, Role.NOW} and not (saying.named or clause.destination)
    if is_alone and is_bare and not is_of_the_player and clause.goods.amount != REST:
        return _staying(saying)
    if context.stands_alone():
        raise Unclear(*_MAY_BE_A_STAY)
    return []


def _is_order_like(saying: Saying) -> bool:
    clause, context = saying.clause, saying.context
    is_a_journey = clause.destination or (
        clause.origin and MOVE in clause.acts and not (Role.IS in clause.marks and "after" in clause.wording)
    )
    if is_a_journey and any(map(saying.has_army, saying.named)) and clause.wording & {"my", "our"}:
        return True
    if clause.marks & {Role.IS, Role.HAS}:
        return False
    acting = bool(saying.acts & {MOVE, REINFORCE, GIVE_UP, ALLY, WANT, START})
    if acting and (clause.destination or clause.goods.kind or clause.text or saying.named):
        return clause.unknown <= 4
    if len(clause.phrases) == len(clause.places) == 1 and not (clause.is_last or context.before):
        return True  # The next words may make a move of it: "Korea, from Japan".
    # Beside an action, "Attack Ann!" is only a war cry, and a place only part of a signature.
    is_aimless = len(clause.phrases) == 1 if clause.is_imperative else clause.acts >= {WANT, MOVE}
    is_a_cry = acting and (clause.player or is_aimless)
    faint = is_a_cry or clause.destination or clause.goods.kind or saying.named
    return bool(faint) and clause.unknown <= 1 and context.stands_alone()
