"""Named armies in a sentence: lists of them, and one that is named once and meant of several clauses."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.lexicon import Lexicon
from resolvers.reader.neighbours import Around
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, MOVE, WANT, Role

_LONGEST_LIST = 10  # clauses


def with_armies_settled(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    settled: list[Token] = []
    for at in range(len(tokens)):
        settled += _spelt_out(Around(settled, tokens, at), lexicon)
    return _with_armies_listed(settled)


def _spelt_out(around: Around, lexicon: Lexicon) -> list[Token]:
    """A token, or those that it stands for in talk of armies."""
    token, before, after = around.token, around.before, around.after
    word = token.text.casefold()
    is_a_title = token.text.istitle() and before.role is Role.THE and not after.text.istitle()
    if is_a_title and word in lexicon.last_words:  # "the Host"
        return [replace(token, sense=lexicon.last_words[word], guessed=True)]
    if word in ("who", "which") and (around.earlier.role, before.role) == (Role.ARMY, Role.COMMA):
        does = Role.VERB in (after.role, around.later.role) and after.role in (Role.VERB, Role.THEN, Role.WILL)
        return [token.meaning(Role.THEN), token.meaning(Role.ARMY, around.earlier.value)] if does else [token]
    if word == "then" and before.text.casefold() in ("who", "which") and before.role is Role.ARMY:
        return []
    if word == "+" and after.role is Role.NUMBER and token.end == after.start and before.end < token.start:
        return [token] * (before.role is Role.UNIT) + [token.meaning(Role.MORE)]  # "Guard: +300 foot +200 horse"
    if word == "after" and before.role in (Role.ARMY, Role.PLACE) and after.role is Role.VERB and after.is_gerund:
        return [token.meaning(Role.AND)] if around.later.role is Role.NUMBER else [token]  # "…after adding 300"
    return [token]


def _with_armies_listed(tokens: Sequence[Token]) -> list[Token]:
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
    ends_an_order = around.earlier.role in (*PREPOSITIONS, Role.UNIT, Role.QUALITY, Role.CLOSE)
    return before.value != after.value and not (ends_an_order and starts_an_order)


def _joins_qualities(around: Around) -> bool:
    second, third = (around.later, around.last) if around.after.role is Role.A else (around.after, around.later)
    is_list = around.token.role in (Role.AND, Role.COMMA) and around.before.role is second.role is Role.QUALITY
    return is_list and third.role is not Role.UNIT


def lend_new_army_forward(before: Clause, clause: Clause) -> None:
    """As in "raise a new army in Kent: 3 guards and 2 archers", where the first words only open the list."""
    noun = before.goods.noun
    is_army = noun is not None and noun.sense.collective and bool(before.goods.new or before.new_name)
    is_ordered = bool(before.acts & {BUY, WANT}) and before.mood is clause.mood is Mood.ORDER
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


def lend_units_to_another_army(before: Clause, clause: Clause) -> None:
    """As in "2 guards for the First Army and 3 for the Second"."""
    count, are_alike = clause.goods.count or clause.gold, bool(before.armies and clause.armies and before.goods.count)
    is_bare = len(clause.phrases) == 2 and not (clause.goods.kind or clause.goods.stranger or "gold" in clause.wording)
    if count and are_alike and is_bare and before.goods.kind and clause.armies[0].led_by is before.armies[-1].led_by:
        lent = [phrase for phrase in before.phrases if phrase.head.role is Role.QUALITY or phrase.goods]
        clause.goods, clause.gold, clause.verbs = replace(before.goods, count=count), None, before.verbs
        clause.phrases = [*lent, *clause.armies]


def form_an_army_to_send(clauses: Sequence[Clause]) -> None:
    """In "raise 3 guards in Kent and send them to Essex", they are not to join an army that is staying."""
    for at, clause in enumerate(clauses):
        is_sent = clause.acts == {MOVE} and clause.destination and "them" in clause.wording and not clause.armies
        if not (is_sent and clause.goods.pronoun and not clause.goods.count and clause.mood is Mood.ORDER):
            continue
        recruits = list(takewhile(_are_unassigned, reversed(clauses[max(at - _LONGEST_LIST, 0) : at])))
        if recruits and BUY in recruits[-1].acts and len({name for each in recruits for name in each.names}) == 1:
            recruits[-1].marks.add(Role.NEW)
            recruits[-1].new_name, clause.new_name = clause.new_name, ""


def _are_unassigned(clause: Clause) -> bool:
    return bool(clause.goods.count and clause.goods.kind) and not (
        clause.armies or clause.new_name or clause.destination
    )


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
