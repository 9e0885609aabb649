"""The questions that a battle asks: field or walls (E16), each side's plan (E19), and the moderator's word (E20)."""

from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.outcomes import Combatant, UnitsByPlayer
from events.passages import bullets, prose, quotation
from events.questions import Answer, Question
from events.refusal import Refusal
from events.wording import listed, plural
from resolvers.empires.battle.aftermath import Outcome
from resolvers.empires.battle.plan_reading import read_plan
from resolvers.empires.battle.plans import Plan
from resolvers.empires.battle.terrain import Field
from resolvers.empires.kinds import WALL_NAMES, sort_of
from resolvers.empires.settings import NamedSettings
from resolvers.stored import as_stored

FIELD, WALLS, ACCEPT = "field", "walls", "accept"
ROLES: Final = ("attackers", "defenders")
LONGEST_WORDS: Final = 1000
_TACTICS = (
    "Say whether to attack, hold or flank. "
    "Holding has the edge over attacking, attacking over flanking, and flanking over holding."
)
_HOW_TO_PLAN = (
    "Say which units stand in front, on the flanks, behind and in reserve.",
    "Archers can use fire arrows, and heavy cavalry can dismount.",
    "For example: “Spearmen in front, archers behind, cavalry on the flanks. Hold, and use fire arrows.”",
    "Whatever you leave out is as in the standard plan, and “standard” takes the whole of it.",
)


class Meeting(Struct, frozen=True):
    """All that both sides know as a battle begins, and so all that a plan can depend on."""

    place: str
    label: str
    ground: Field
    sides: tuple[UnitsByPlayer, UnitsByPlayer]

    @property
    def names(self) -> list[str]:
        return [listed(side) for side in self.sides]

    @property
    def title(self) -> str:
        number = self.label.rpartition(" ")[2]
        return f"the {'battle' if self.ground.ground else 'storming'} of {self.place}" + f" ({number})" * (
            number != "1"
        )

    @property
    def combatants(self) -> tuple[Combatant, ...]:
        return tuple(Combatant(role, side) for role, side in zip(ROLES, self.sides, strict=True))


class PlanTerms(Struct, frozen=True):
    meeting: Meeting
    side: int


def stance_question(
    settings: NamedSettings, place: str, owner: str, walls: int, threat: str, *, bold: bool
) -> Question:
    choice = (
        "If you fight in the field and are beaten, the city falls. If you withdraw behind your "
        f"{WALL_NAMES[walls]}, each unit has a chance of {settings.harassment:.0%} of being lost, and a siege begins."
    )
    return Question(
        label=f"{place}: field or walls",
        title=f"the defence of {place}",
        place=place,
        sheet=(prose("You are attacked", f"{place} is attacked by {threat}.", choice),),
        answerers=(owner,),
        choices=(FIELD, WALLS),
        terms={"threat": threat},
        default=Answer(FIELD if bold else WALLS),
        hours=settings.answer_hours,
    )


def plan_question(settings: NamedSettings, meeting: Meeting, side: int, commander: str) -> Question:
    ground, sides = meeting.ground, meeting.combatants
    scene = f"You are the {ROLES[side]}. The armies meet {ground.terrain.where}, where {ground.terrain.effect}."
    walls = f"The walls count as level {ground.walls:g}. Ladders: {ground.ladders}. Towers: {ground.towers}."
    return Question(
        label=f"{meeting.label}, plan of the {ROLES[side]}",
        title=f"the plan of {commander} for {meeting.title}",
        place=meeting.place,
        sheet=(
            prose("The field", scene, "" if ground.ground else walls),
            bullets("The armies", f"Yours: {sides[side].sentence()}.", f"Theirs: {sides[1 - side].sentence()}."),
            bullets("Your plan", *[_TACTICS] * bool(ground.ground), *_HOW_TO_PLAN),
        ),
        answerers=(commander,),
        terms=as_stored(PlanTerms(meeting, side)),
        default=answer_of(Plan()),
        hours=settings.answer_hours,
    )


def judgement_question(settings: NamedSettings, meeting: Meeting, plans: list[Answer], outcome: Outcome) -> Question:
    winner, loser = meeting.names[outcome.winner], meeting.names[1 - outcome.winner]
    own_words = zip(meeting.names, (plan.data.get("words", "") for plan in plans), strict=True)
    return Question(
        label=f"{meeting.label}, judgement",
        title=f"the result of {meeting.title}",
        place=meeting.place,
        sheet=(
            bullets(
                "The plans", *(f"{s.sentence()}: {p.text}." for s, p in zip(meeting.combatants, plans, strict=True))
            ),
            *(quotation(f"In the words of {name}", words) for name, words in own_words if words),
            prose("The proposal", outcome.account, f"Answer “{ACCEPT}” to give it to {winner}, or else “{loser}”."),
        ),
        choices=(ACCEPT, *meeting.names),
        terms={"account": outcome.account},
        default=Answer(ACCEPT),
        hours=settings.answer_hours,
    )


def plan_terms(question: Question) -> PlanTerms | None:
    return msgspec.convert(question.terms, PlanTerms) if "meeting" in question.terms else None


def answer_of(plan: Plan, words: str = "") -> Answer:
    text = "the standard plan" if plan == Plan() else plan.words()
    return Answer(text, data={"plan": plan.words(), "words": words[:LONGEST_WORDS]})


def plan_in(answer: Answer) -> Plan:
    return read_plan(answer.data["plan"]) or Plan()


def hear_plan(terms: PlanTerms, words: str) -> Answer | None:
    plan = read_plan(words)
    if plan is None:
        return None
    present = {sort_of(kind) for units in terms.meeting.sides[terms.side].values() for kind in units}
    placings = tuple(placing for placing in plan.placings if placing.kind in present)
    if plan.placings and not placings:
        raise Refusal(f"You have no {plural(plan.placings[0].kind)} in this battle. The sheet lists your army.")
    return answer_of(replace(plan, placings=placings), words.strip())
