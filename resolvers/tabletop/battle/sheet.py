"""The battle sheet (T17), to print and take to the table."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from events.passages import Passage, bullets, prose, table, terms
from events.questions import BY_THE_DICE, Answer, Question
from events.wording import listed, tallied
from resolvers.stored import as_stored
from resolvers.tabletop import headings
from resolvers.tabletop.armies import described, with_upgrades
from resolvers.tabletop.battle.fixture import Fixture
from resolvers.tabletop.battle.terms import ATTACKER, DEFENDER, GARRISON, Aids, Row
from resolvers.tabletop.charter import Charter
from resolvers.tabletop.roster import CHARACTERISTICS
from resolvers.tabletop.settings import LEAST_ROLL_TO_RETREAT

_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ")
_BLANK = "____"


class Attempt(Struct, frozen=True):
    """To retreat."""

    side: int
    roll: int

    @property
    def succeeds(self) -> bool:
        return self.roll >= LEAST_ROLL_TO_RETREAT


def question_for(charter: Charter, fixture: Fixture, attempts: Sequence[Attempt]) -> Question:
    """The rolls are no part of its terms, so that a battle which was played out keeps its result under fresh dice."""
    retreated = next((attempt.side for attempt in attempts if attempt.succeeds), None)
    which = _ORDINALS[fixture.round - 1] if fixture.round <= len(_ORDINALS) else f"{fixture.round}th "
    return Question(
        label=fixture.label + (f", after {len(attempts)} to retreat" if attempts else ""),
        title=f"the {which}battle of {fixture.place}",
        place=fixture.place,
        sheet=(*_attempts(fixture, attempts), *_sheet(charter, fixture)),
        sides=fixture.sides,
        draw_goes_to=DEFENDER,
        terms=as_stored(fixture.terms),
        aids=as_stored(Aids(fixture.refuges, retreated)),
        default=BY_THE_DICE if retreated is None else Answer("the dice decide the casualties", 1 - retreated),
    )


def _attempts(fixture: Fixture, attempts: Sequence[Attempt]) -> Iterator[Passage]:
    """The latest first, since somebody is standing at the table waiting for it."""
    fates = ("and fights on", "and gets away. That ends the battle: report the casualties")
    lines = [f"{fixture.name(a.side)} rolls {a.roll}, {fates[a.succeeds]}." for a in reversed(attempts)]
    if lines:
        yield prose("The roll to retreat", lines[0], f"Before that: {' '.join(lines[1:])}" if lines[1:] else "")


def _sheet(charter: Charter, fixture: Fixture) -> Iterator[Passage]:
    space, defence = charter.map[fixture.place], fixture.sides[DEFENDER]
    facts = [
        ("Scenario", fixture.terms.scenario.capitalize()),
        ("Site", f"{space.name} ({space.site})"),
        ("Terrain", space.terrain.capitalize()),
        ("A draw", f"Counts as a win for {fixture.name(DEFENDER)}"),
    ]
    if defence.role == GARRISON:
        facts.append(("Garrison", f"Outlaws and wild folk, run by {listed(defence.players) or 'the moderator'}"))
    if fixture.is_siege:
        facts.append(("Siege gear", tallied(fixture.terms.sides[ATTACKER].gear) or "None"))
    yield terms("The field", *facts)
    for side in (ATTACKER, DEFENDER):
        yield from _list(fixture, side)
    yield prose(
        "At the table",
        "A broken army may try to retreat at the start of each later table turn. Reply “retreat roll”, and both sides "
        "are sent the die: 5 or 6 gets away.",
        "Afterwards say who won, each side's casualties by unit, which heroes fell or fled, and the Wounds, Might, "
        f"Will and Fate that the others used. For example: “{_example(fixture)}”",
    )


def _list(fixture: Fixture, side: int) -> Iterator[Passage]:
    lineup, armies = fixture.terms.sides[side], fixture.armies[side]
    is_shared = len(lineup.players) > 1
    role = "Attacker" if side == ATTACKER else "Defender"
    rows = ((_label(row, is_shared), row.troop.count, row.points * row.troop.count, _BLANK) for row in lineup.rows)
    yield table(f"{role}: {fixture.name(side)}, {lineup.points} points", headings.BATTLE_LIST, rows)
    if heroes := [row for row in lineup.rows if row.troop.number]:
        figures = (
            (_label(row, is_shared, brief=True), *map(row.profile.__getitem__, CHARACTERISTICS)) for row in heroes
        )
        yield table("", headings.HEROES, figures)
    wounded = described(troop for army in armies for troop in army.troops if troop.wounded)
    notes = [f"Armies: {listed(army.name for army in armies)}."] if armies else []
    notes += [f"Missing: {wounded}."] if wounded else []
    notes += (
        f"{player} may spend {listed(own.amounts())} as a player." for player, own in lineup.fortune.items() if own
    )
    notes += [f"Can retreat to: {listed(fixture.refuges[side], 'or') or 'nowhere, so fights on'}."] if armies else []
    yield from [bullets("", *notes)] if notes else ()


def _label(row: Row, is_shared: bool, *, brief: bool = False) -> str:
    name = row.troop.name + with_upgrades(() if brief else row.troop.upgrades)
    return f"{GARRISON} {name}" if not row.player else f"{name} ({row.player})" if is_shared else name


def _example(fixture: Fixture) -> str:
    said = [f"{fixture.sides[ATTACKER].players[0]} won."]
    for lineup in fixture.terms.sides:
        for row in [row for row in lineup.rows if row.player and not row.troop.number][:1]:
            said.append(f"{row.player} lost {row.in_words(min(row.troop.count, 2))}.")
        for row in [row for row in lineup.rows if row.player and row.profile.might][:1]:
            said.append(f"{row.player}'s {row.troop.name} spent 1 Might.")
    return " ".join(said)
