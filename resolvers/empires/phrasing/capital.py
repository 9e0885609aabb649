"""Takes "the capital" for the country where the king is (E3)."""

from itertools import zip_longest

from resolvers.empires.kinds import KING
from resolvers.empires.phrasing.vocabulary import CAPITAL
from resolvers.reader.clauses import Clause
from resolvers.reader.phrasing import Context
from resolvers.reader.vocabulary import Role

_ENDS = {Role.TO: "destination", Role.FROM: "origin", Role.IN: "at", Role.OF: "at", Role.FOR: "at"}


def name_the_capital(clause: Clause, context: Context) -> None:
    situation = context.situation
    seats = [place for place, kind, _ in situation.view.units_of(situation.player) if kind == KING]
    if clause.player or clause.unknown:  # "the capital of Clovis"
        return
    for phrase, following in zip_longest(clause.phrases, clause.phrases[1:]):
        words = phrase.head.text.casefold().split()
        is_anothers = (following and following.led_by is Role.OF) or ("the" in words and context.focus.player)
        is_named = phrase.head.value == CAPITAL and "capital" in words and not is_anothers
        end = _ENDS.get(phrase.led_by) if phrase.led_by and is_named else None
        if seats and end and not getattr(clause, end):
            setattr(clause, end, phrase.head.meaning(Role.PLACE, seats[0]))
