"""Clauses that the rulebook cannot make an order of, and that are too slight to be worth a query."""

import re
from collections.abc import Sequence

from resolvers.reader.clauses import Clause
from resolvers.reader.vocabulary import BUY, UNKNOWN_ACT, Role, Tense

_SMALL_PRINT = re.compile(
    r"""\bregistered\s(?:office|address|in\s(?:england|scotland|wales))\b | \bintended\s(?:recipient|addressee)
    | \breceived?\s(?:it|this(?:\s[\w-]+)?)\sin\serror | \bprint(?:ing)?\sthis\se-?mail
    | \w\s&\s(?:Partners|Sons|Co)\W*$""",
    re.IGNORECASE | re.VERBOSE,
)


def is_scenery(clause: Clause) -> bool:
    return _is_a_signature(clause) or _has_a_walk_on(clause)


def is_small_print(words: str, clauses: Sequence[Clause]) -> bool:
    """An employer adds this to every letter, so a query about it could never be answered."""
    is_of_the_game = any(clause.goods.kind or clause.gold or clause.armies or _deals(clause) for clause in clauses)
    return not is_of_the_game and bool(_SMALL_PRINT.search(words))


def _deals(clause: Clause) -> bool:
    return bool(clause.verbs) and bool(clause.destination or Role.PLAYER in clause.marks)


def is_pointed(clause: Clause, *, firmly: bool) -> bool:
    """Whether a doubtful clause is worth asking about. `firmly`: the rulebook thinks so."""
    is_for_gold = clause.gold and UNKNOWN_ACT in clause.acts and Role.WE in clause.marks  # "Can I borrow 10?"
    were_bought = any(v.value == BUY and v.text.endswith(("ed", "ought")) for v in clause.verbs)  # "and hired four"
    is_counted = were_bought and clause.goods.count and not (clause.unknown or clause.goods.stranger)
    return bool(
        clause.goods.kind or is_for_gold or is_counted or (clause.firm_acts and (firmly or _has_an_object(clause)))
    )


def _has_an_object(clause: Clause) -> bool:
    """Enough of one, with few enough strange words."""
    if clause.player or (clause.source and clause.destination):
        return clause.unknown <= 3
    strange = [phrase.head.text for phrase in clause.phrases if phrase.head.role is Role.UNKNOWN]
    if len(strange) > 1 and all(map(str.istitle, strange)):  # a name that we do not know: "the Ninth Legion"
        return clause.destination is not None
    return not clause.unknown and bool(clause.source or clause.destination or clause.gold or clause.goods.pronoun)


def _is_a_signature(clause: Clause) -> bool:
    """As "Kent Boats Rowing Club" is."""
    is_a_name = bool(clause.unknown) and all(phrase.head.text.istitle() for phrase in clause.phrases)
    is_a_name &= all(phrase.led_by in (None, Role.OF, Role.IN) for phrase in clause.phrases)
    return is_a_name and not (clause.goods.counted or clause.verbs or clause.destination)


def _has_a_walk_on(clause: Clause) -> bool:
    """As "a rider came in at dusk" has: a loose word for one unit, among other words, with no place or command."""
    noun = clause.goods.noun
    is_loose = noun is not None and noun.text[0].casefold() != clause.goods.kind[0] and (clause.goods.count or 1) == 1
    goes_on = clause.unknown or not (clause.is_last or clause.joints or clause.verbs)
    commands = any(verb.sense.tense is Tense.BARE for verb in clause.verbs)
    return is_loose and bool(goes_on) and not (clause.source or clause.destination or commands or clause.implied)
