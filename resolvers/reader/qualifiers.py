"""The net under words that qualify an order: "anywhere but Kent", "near Kent", "fewer than 3 guards", "delay".

Without them the clause is still a legal order, but not the one that was meant, and may be its very opposite.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from resolvers.reader.clauses import Clause
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import HOLD, Role

# In a pattern, the name of one of these roles stands for any word that plays it, and BODY for a noun such as "army".
_BLANKS = frozenset({Role.PLACE, Role.PLAYER, Role.NUMBER, Role.UNIT, Role.GOLD, Role.EVERYWHERE})
_ASKING = frozenset({Role.WE, Role.WILL, Role.PLEASE})
_A_JOINT = len(", but ")
_REACH = 50  # clauses: more than any list has, and it keeps the time linear in a sentence that never ends


def _is_among_them(clause: Clause, words: Sequence[Token]) -> bool:
    return clause.start < words[-1].end and words[0].start < clause.end


def _is_followed_by_them(clause: Clause, words: Sequence[Token]) -> bool:
    return clause.start < words[-1].end and words[0].start - clause.end <= _A_JOINT


def _ends_there(clause: Clause, words: Sequence[Token]) -> bool:
    """A route may well lead past a place. And what is near a town that stands for its region is in that region."""
    place = words[-1]
    is_the_end = place == clause.destination if clause.destination else place in (clause.source, *clause.places)
    return is_the_end and not clause.armies and place.text.casefold() == place.value.casefold()


def _goes_there(clause: Clause, words: Sequence[Token]) -> bool:
    return clause.destination == words[0]


def _takes_their_number(clause: Clause, words: Sequence[Token]) -> bool:
    return _is_among_them(clause, words) and clause.goods.count == words[-1].sense.number


def _sends_them_all(clause: Clause, words: Sequence[Token]) -> bool:
    is_counted = clause.goods.count or clause.goods.spare or clause.goods.single or clause.armies
    return clause.destination is not None and not is_counted and _is_followed_by_them(clause, words)


def _opens_with_them(clause: Clause, words: Sequence[Token]) -> bool:
    """Later on, such a verb only gives a purpose: "3 guards in Kent to prevent a raid"."""
    lead = (phrase.head for phrase in clause.phrases if phrase.start < words[0].start)
    return _is_among_them(clause, words) and all(word.role in _ASKING for word in lead) and not clause.phrases[0].led_by


_ALL = r"(?:EVERYWHERE|(?:every|any)(?:one|body|where))(?: else)?"
_EXCEPT = r"(?: ,)? (?:except|apart from|other than|excluding|besides|bar|save)(?: for)?"
_NAME = r"(?:(?:the|king) )?(?:PLACE|PLAYER)"
_NAMES = rf"(?: in| on| with| to)? {_NAME}(?: (?:,|and|or) {_NAME})*"
_NEAR = r"near|(?:next|close|adjacent) to|beside|outside|past|beyond|opposite|(?:north|south|east|west) of"
_PAUSE = r"(?= [.,;!]| $)"
_STOP = r"(?= [.!]| $)"

# Each test of whether the words that matched bear on a clause, with its patterns.
_QUALIFIERS: dict[Callable[[Clause, Sequence[Token]], bool], tuple[str, ...]] = {
    _is_among_them: (
        # Only some of the places or players
        rf"(?:{_ALL}|(?:every|any|all|each)(?: [a-z]+){{1,3}}?){_EXCEPT}{_NAMES}(?! (?:'s )?UNIT)",
        rf"{_ALL} but(?: not)?{_NAMES}{_PAUSE}",
        r"EVERYWHERE (?:that|which|where|with (?:a|no|UNIT)|bordering|touching|next|near|adjacent)(?! (?:i|we) )",
        r"NUMBER UNIT across PLACE (?:and|,) PLACE",
        # Parts and multiples
        r"almost all(?: of)?(?: the| my)?(?: PLACE)? (?:UNIT|BODY)",
        r"NUMBER (?:%|percent|per cent) of",
        r"every other(?: PLACE)? UNIT",
        r"(?:GOLD|UNIT(?: in PLACE)?) over NUMBER (?:turns|years)",
        r"NUMBER (?:pairs|lots|sets) of (?:NUMBER|UNIT)",
        rf"NUMBER UNIT(?: in PLACE)?(?: ,)? (?:twice|times NUMBER){_PAUSE}",
        r"UNIT(?: in PLACE)? for (?:each|every)(?: NUMBER)? UNIT",
        r"NUMBER GOLD(?: ,)? (?:less|minus) (?:the|what)",
        rf"NUMBER UNIT(?: in PLACE)? , NUMBER of them (?:in|for) PLACE{_STOP}",
        rf"NUMBER UNIT from PLACE(?: to PLACE)? , NUMBER of them (?:via|to) PLACE{_STOP}",
        r"UNIT(?: in PLACE)?(?: ,)? (?:including|counting) the NUMBER",
        # Bounds and comparisons
        r"(?:(?:more|fewer|less) than|(?:buy|hire|build) (?:over|under|~)) (?:NUMBER UNIT|half)",
        r"a (?:max|maximum|min|minimum) of NUMBER UNIT",
        r"PLAYER up to NUMBER GOLD",
        r"NUMBER (?:(?:more|fewer|less) (?:UNIT|GOLD)|(?:UNIT|GOLD) (?:more|fewer|less)) than",
        rf"and as many(?: again| UNIT)?(?: in PLACE)?{_STOP}",
        r"as many(?: \S+){1,4} as PLAYER",
        r"as many(?: \S+){1,4} as (?:i have|we have|there are) (?:UNIT|BODY|realms|regions|provinces|territories)",
        # Names and units that are not those of the order
        r"(?:on|with|against|to|pay|accuse) PLAYER 's (?:ally|allies|friends?|enemy|enemies|rivals?|neighbours?)",
        r"(?:cooperate|co-operate|ally|team up) against PLAYER",
        r"declare war (?:(?:alongside|for) PLAYER|with PLAYER (?:on|against) PLAYER)",
        r"(?:charge|relieve) PLAYER(?: of)? NUMBER GOLD",
        rf"UNIT (?:joins?|attacks?) the(?: NUMBER)? (?:PLACE UNIT|UNIT in PLACE){_STOP}",
        r"PLACE < -> PLACE",
        r"(?:lend|loan|buy|sell) PLAYER (?:a|NUMBER) UNIT",
    ),
    _is_followed_by_them: (
        r"PLAYER (?:permitting|willing(?= [.,;!]| $))",
        r"(?:with|on|at) PLAYER 's (?:permission|consent|approval|signal)",
        r"only with PLAYER 's",
    ),
    _ends_there: (rf"(?:{_NEAR})(?: to| of)?(?: the)? PLACE",),
    _goes_there: (rf"PLACE and(?: then)? back(?: again)?{_PAUSE}",),
    _takes_their_number: (  # which is another's, or one to be reached
        r"to (?:meet|face|fight) PLAYER 's NUMBER",
        r"enough UNIT to (?:make|reach|get to) NUMBER",
        r"(?:make sure there (?:is|are)|end (?:the|this) (?:turn|year) with|to a total of|happiness(?: up)? to) NUMBER",
    ),
    _sends_them_all: (
        r"(?:spare|surplus)(?: PLACE)? UNIT",
        r"UNIT(?: \S+){0,3} can (?:spare|be spared)",
        r"(?:leave|leaving|keep|keeping) (?:some|enough|a few|a (?:\w+ )?(?:BODY|guard))(?! GOLD)",
    ),
    _opens_with_them: (
        r"(?:prevent|forbid)(?: the| my)?(?: PLACE| NUMBER)? UNIT",
        r"delay|defer|consider \w+ing",
        r"(?:withhold|waive|steal)(?: the)? NUMBER GOLD",
        r"(?:reserve|set aside|put aside) NUMBER GOLD for",
        r"(?:return|refund|give back) (?:PLAYER 's|the NUMBER GOLD from)",
    ),
}
_PATTERNS = {bears: re.compile(rf"(?<= )(?:{'|'.join(patterns)})(?= )") for bears, patterns in _QUALIFIERS.items()}


def note_qualifiers(tokens: Sequence[Token], clauses: Sequence[Clause], text: str) -> None:
    """Gives each clause of a sentence the words, if any, that qualify it. Units hold anyway, so a hold needs none."""
    spelt = [_spelt(token) for token in tokens]
    line = f" {' '.join(spelt)} "
    starts = list(accumulate((len(word) + 1 for word in spelt), initial=1))
    for bears, pattern in _PATTERNS.items():
        for found in pattern.finditer(line):
            words = tokens[bisect_right(starts, found.start()) - 1 : bisect_left(starts, found.end())]
            last = bisect_left(clauses, words[-1].end, key=lambda clause: clause.start)
            for clause in clauses[max(last - _REACH, 0) : last]:
                if bears(clause, words) and clause.acts != {HOLD}:
                    clause.qualifier = text[words[0].start : words[-1].end]


def _spelt(token: Token) -> str:
    if token.sense.collective:
        return "BODY"
    return token.role.name if token.role in _BLANKS else token.text.casefold()
