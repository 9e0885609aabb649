"""Named armies in a sentence: lists of them, and one that is named once and meant of several clauses."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.lexicon import Lexicon
from resolvers.reader.neighbours import Around
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, WANT, Role

_RELATIVES = ("who", "which")
_LONGEST_LIST = 10  # clauses


def with_armies_settled(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    settled: list[Token] = []
    for at in range(len(tokens)):
        around = Around(settled, tokens, at)
        rewritten = _named_by_last_word(around, lexicon) or _subject_repeated(around) or _addition(around)
        settled += rewritten or [around.token]
    return _with_armies_listed(settled)


def _named_by_last_word(around: Around, lexicon: Lexicon) -> list[Token]:
    """As "the Host" is the Iron Host."""
    token = around.token
    is_a_name = token.text.istitle() and around.before.role is Role.THE and not around.after.text.istitle()
    sense = lexicon.last_words.get(token.text.casefold())
    return [replace(token, sense=sense, guessed=True)] if sense and is_a_name else []


def _subject_repeated(around: Around) -> list[Token]:
    """Reads "…for the Guard, which then attacks" as "…for the Guard, then the Guard attacks"."""
    token, army = around.token, around.earlier
    if token.text == "then" and around.before.text in _RELATIVES and around.before.role is Role.ARMY:
        return [token.meaning(Role.FILLER)]
    verb = around.later if around.after.role in (Role.THEN, Role.WILL) else around.after
    if (
        token.text in _RELATIVES
        and (army.role, around.before.role) == (Role.ARMY, Role.COMMA)
        and verb.value in (MOVE, HOLD)
    ):
        return [token.meaning(Role.THEN), token.meaning(Role.ARMY, army.value)]
    return []


def _addition(around: Around) -> list[Token]:
    """As in "Guard: +300 foot +200 horse" and "attack Kent after adding 300 foot"."""
    token, before, after = around.token, around.before, around.after
    if token.text == "+" and after.role is Role.NUMBER and before.end < token.start and token.end == after.start:
        return [token, token.meaning(Role.MORE)] if before.role is Role.UNIT else [token.meaning(Role.MORE)]
    adds = after.role is Role.VERB and after.is_gerund and around.later.role is Role.NUMBER
    return (
        [token.meaning(Role.AND)] if token.text == "after" and before.role in (Role.ARMY, Role.PLACE) and adds else []
    )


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
    is_ordered = bool(before.acts & {BUY, WANT}) and not before.theirs and before.mood is clause.mood is Mood.ORDER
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
    is_bare = [phrase.head.role for phrase in clause.phrases] == [Role.NUMBER, Role.ARMY]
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
