"""The match sheet (C19), and a defender's giving up the field in place of playing (C11)."""

import re
from collections.abc import Mapping

from msgspec import Struct

from events.passages import bullets, prose
from events.questions import Answer, Question, Side
from events.refusal import Refusal
from events.wording import listed
from resolvers.conquest.campaign import Globe
from resolvers.conquest.matches import Match
from resolvers.conquest.settings import AGES, ConquestSettings
from resolvers.conquest.world import World, is_lane
from resolvers.reports.topics import mentions
from resolvers.reports.verdicts import plain_clauses

_GIVING_UP = re.compile(
    r"\b(?:relinquish(?:ing)?|abandon(?:ing)?|evacuat(?:e|ing))\b"
    # With no word of an army in return, "I give up" could as well concede the match.
    r"|\bgiv(?:e|ing) (?:\w+ ){0,3}up\b.{0,60}\b(?:for an|new|(?:want|put|place) the) army\b",
    re.IGNORECASE,
)
_CAMP = re.compile(r"\barmy\b.{0,30}?\b(?:in|at|to|into)\b(.+)", re.IGNORECASE)


class Steward(Struct, frozen=True):
    world: World
    settings: ConquestSettings
    board: Globe  # as the turn began
    defences: Mapping[str, int]  # each territory's strength, less any army that has left it

    def question(self, match: Match, *, may_relinquish: bool) -> Question:
        field = self.world[match.field]
        may_relinquish &= match.defender is not None and not field.capital_of
        particulars = self.particulars(match)
        offer = (
            f"In place of playing, {match.defender} may reply “relinquish {field.code} for an army in …”, naming "
            "another territory. That can be done once a turn."
        )
        return Question(
            label=f"{field.name}: match",
            title=f"the match for {listed(self.world[stake].title for stake in match.stakes)}",
            place=field.name,
            sheet=(
                bullets("", *(f"{name}: {value}" for name, value in particulars.items())),
                prose("", "Agree on all else among yourselves.", offer if may_relinquish else ""),
            ),
            public=True,
            sides=tuple(
                Side("defender" if match.defender in p.players else "attacker", p.players) for p in match.parties
            ),
            terms={"match": particulars, "may_relinquish": match.defender if may_relinquish else None},
            aids={"camps": self.board.places_of(match.defender)} if match.defender and may_relinquish else {},
            hours=self.settings.match_hours,
        )

    def handicap(self, match: Match) -> int:
        """C6. Where two armies attack each other, each counts where it started."""
        return self.defences[match.field] + (len(match.stakes) > 1) if match.defender else 0

    def particulars(self, match: Match) -> dict[str, str]:
        field, age = self.world[match.field], self.settings.age(self.board.turn)
        players = [player for party in match.parties for player in party.players]
        attackers = [
            player for party in match.parties if match.defender not in party.players for player in party.players
        ]
        marches = (march for party in match.parties for march in party.marches if march.target == field.name)
        by_sea = any(is_lane(self.world, *march.route[-2:]) for march in marches)
        teams = " against ".join(listed(party.players) for party in match.parties)
        return {
            "Teams": f"{teams}{', in a free-for-all' if len(match.parties) > 2 else ''}",
            "Host": match.defender or next(player for player in self.board.gold if player in players),
            "Map type": (by_sea and field.map_type_by_sea) or field.map_type[0],
            "Map size": field.map_size,
            "Handicap": f"Skill +{self.handicap(match)} for {listed(attackers)}" if match.defender else "none",
            "Game rules": f"custom, start age {AGES[age - 1]}{f', end age {AGES[age]}' if age < len(AGES) else ''}",
            **{f"Nations for {player}": listed(self._nations_of(player), "or") for player in players},
        }

    def _nations_of(self, player: str) -> list[str]:
        return sorted(filter(None, (self.world[place].capital_of for place in self.board.places_of(player))))


def relinquishing_in(world: World, question: Question, writer: str | None, words: str) -> Answer | None:
    clause = next((clause for clause in plain_clauses(words, question.parties) if _GIVING_UP.search(clause)), None)
    if clause is None:
        return None
    defender = question.terms["may_relinquish"]
    if defender is None or writer not in (None, defender):
        raise Refusal("Only a defender can relinquish a territory, once a turn, and never a capital (C11).")
    named = camp[1] if (camp := _CAMP.search(words)) else ""
    camps = [t.name for t in world.regions if t.name != question.place and mentions(named, *t.spellings)]
    if len(camps) > 1:
        raise Refusal("Name just one territory for the new army.")
    if camps and camps[0] not in question.aids.get("camps", camps):  # A sheet of version 1 lists none.
        raise Refusal(f"{camps[0]} does not belong to {defender}, so the new army cannot go there (C11).")
    where = f"in {camps[0]}" if camps else "at home"
    text = f"{defender} relinquishes {question.place}, for an army {where}"
    return Answer(text, data={"relinquished": True, "army_in": camps[0] if camps else None}, binding=True)
