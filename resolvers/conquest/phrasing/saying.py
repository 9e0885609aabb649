"""The territories and players that a clause speaks of."""

import re
from functools import cached_property
from itertools import groupby

from resolvers.conquest.campaign import armies_of
from resolvers.conquest.wordings import START
from resolvers.conquest.world import World
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.phrasing import Context
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role
from resolvers.reports.topics import mentions

HOME_WORDS = ("home", "capital", "homeland")


class Saying:
    def __init__(self, clause: Clause, context: Context) -> None:
        self.clause, self.context, situation = clause, context, context.situation
        self.world: World = situation.rules.map
        self.view, self.player = situation.view, situation.player
        self.home: str = self.view.own.homes.get(self.player, "")
        self.acts = clause.acts or clause.implied or context.heading.acts

    @property
    def named(self) -> list[Token]:
        """Its places, but for one that it leads to."""
        clause = self.clause
        return [token for token in (clause.origin, clause.goods.place, clause.at, *clause.places) if token]

    @cached_property
    def opening(self) -> "Saying":
        """The words before, if they gave no action. With one action to a letter, these may well complete them."""
        remark = self.context.focus.remark
        is_open = remark.mood in (Mood.ORDER, Mood.STATEMENT) and not (remark.theirs or remark.goods.foreign)
        return Saying(remark if is_open else Clause(), self.context)

    def start(self) -> Token | None:
        """The place, if it only says where an army starts: "From: Korea", "Army: Korea"."""
        clause = self.clause
        if START in clause.acts:
            return clause.verbs[0].meaning(Role.PLACE, self.places_in(clause.text)[0])
        is_bare = (clause.goods.kind or clause.origin) and not (clause.verbs or clause.unknown or clause.marks)
        return clause.source if is_bare and clause.source and self.has_army(clause.source) else None

    def code(self, place: str) -> str:
        return self.world[place].code

    def has_army(self, token: Token) -> bool:
        return token.value in armies_of(self.view, self.player)

    def places_in(self, words: str) -> list[str]:
        """In the order in which they are named."""
        spellings = sorted((name for place in self.world.regions for name in place.spellings), key=len, reverse=True)
        named = re.findall(rf"\b(?:{'|'.join(map(re.escape, spellings))})\b", words, re.IGNORECASE) if words else []
        return [place for place, _ in groupby(map(self.world.find, named))]  # "Poland (D11)" is one

    def players_in(self, words: str) -> set[str]:
        named = {player for player in self.view.gold if mentions(words, player)}
        return named | ({self.player} if mentions(words, "me", "myself", "I", "mine") else set())
