"""Which king a dealing is with, and the queries that all dealings share."""

from resolvers.arthurian.phrasing.vocabulary import PEACE
from resolvers.reader.clauses import Clause
from resolvers.reader.phrasing import Context, Unclear
from resolvers.reader.vocabulary import Role

HOW_MUCH = "It does not say how much gold.", "Give the sum, as in “pay 2 gold to Lot”."
SAY_SO = "If you mean it, say it by itself, as in “make peace with Lot” or “pay 2 gold to Lot”."


def king_meant(clause: Clause, context: Context, act: str = "") -> str:
    named = clause.player or context.heading.player
    if named and named.head.role is Role.PLAYER:
        return context.name(named.head)
    situation, focus = context.situation, context.focus
    # A word that we do not know, where the name should be, is somebody else's name.
    misnamed = any(p.head.role in (Role.UNKNOWN, Role.PLACE) and p.led_by for p in clause.phrases) or (
        not clause.player and clause.unknown
    )
    enemies = situation.view.own.enemies_of(situation.player) if act == PEACE else []
    is_fresh = (
        clause.player or focus.near or focus.remark.player or Role.HIS in clause.marks or clause.first_word == "we"
    )
    king = focus.player if is_fresh else ""
    king = king or (enemies[0] if len(enemies) == 1 else "")
    if not king or ((misnamed or clause.goods.amount) and not clause.player):
        raise Unclear("It does not name a king in this game.", "Give the king's name.")
    context.guesses.append(f"took the king to be {king}")
    return king
