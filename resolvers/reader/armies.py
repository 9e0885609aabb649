"""Named armies in a sentence: lists of them, and one that is named once and meant of several clauses."""

from collections.abc import Sequence

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.neighbours import Around
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, Role


def with_armies_listed(tokens: Sequence[Token]) -> list[Token]:
    """Drops the joints of "First Army, Second Army and the Guard", so that one clause has them all.

    The same goes for the qualities of their units: "with shields and bows".
    """
    bare = [token for at, token in enumerate(tokens) if not _is_article(token, tokens[at + 1 : at + 2])]
    listed: list[Token] = []
    for at, token in enumerate(bare):
        around = Around(listed, bare, at)
        if not (_joins_armies(around) or _joins_qualities(around)):
            listed.append(token)
    return listed


def _is_article(token: Token, following: Sequence[Token]) -> bool:
    """ "Army" is no more than one in "for army Iron Host"."""
    return (token.role is Role.THE or token.text == "army") and any(after.role is Role.ARMY for after in following)


def _joins_armies(around: Around) -> bool:
    before, after = around.before, around.after
    if around.token.role not in (Role.AND, Role.COMMA) or not before.role is after.role is Role.ARMY:
        return False
    starts_an_order = around.later.role in (Role.VERB, Role.TO, Role.WILL, Role.COLON)
    return before.value != after.value and not (around.earlier.role in PREPOSITIONS and starts_an_order)


def _joins_qualities(around: Around) -> bool:
    second, third = (around.later, around.last) if around.after.role is Role.A else (around.after, around.later)
    is_list = around.token.role in (Role.AND, Role.COMMA) and around.before.role is second.role is Role.QUALITY
    return is_list and third.role is not Role.UNIT


def lend_new_army_forward(before: Clause, clause: Clause) -> None:
    """As in "raise a new army in Kent: 3 guards and 2 archers", where the first words only open the list."""
    noun = before.goods.noun
    is_army = noun is not None and noun.sense.collective and bool(before.goods.new or before.new_name)
    is_ordered = BUY in before.acts and before.mood is clause.mood is Mood.ORDER
    if (
        is_army
        and is_ordered
        and (clause.goods.count or clause.goods.single)
        and clause.goods.kind
        and not clause.verbs
    ):
        clause.verbs, clause.at = before.verbs, clause.at or before.at
        clause.new_name = clause.new_name or before.new_name
        clause.marks.add(Role.NEW)
        clause.start, before.mood = before.start, Mood.STATEMENT


def lend_army_back(clause: Clause, after: Clause) -> None:
    """As in "3 guards and 2 archers for the First Army", where the end of a list says whose they all are."""
    is_list = clause.has_goods and after.has_goods and after.joints & {Role.AND, Role.COMMA} and not after.verbs
    if not is_list or clause.destination:
        return
    if not (clause.armies or clause.new_name):
        clause.armies = [
            army for army in after.armies if army.led_by or (army is after.phrases[-1] and not after.destination)
        ]
        clause.new_name = after.new_name
    elif not (after.armies or clause.new_name):
        clause.new_name = after.new_name
