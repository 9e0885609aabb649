"""Orders that a clause gives by pointing elsewhere: "same as last turn", "so let's do that", "I agree"."""

import re

from msgspec.structs import replace

from resolvers.reader.amendments import Draft
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import Doubts
from resolvers.reader.drafting import drafts_of, is_legal
from resolvers.reader.limits import excerpt
from resolvers.reader.phrasing import Context, Focus, Unclear
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.vocabulary import HOLD, PASS, Role

_DOES_SOMETHING = re.compile(r"\b(?:do|repeat|thing|else|attached|attachment)\b", re.IGNORECASE)


def last_turns(clause: Clause, words: str, sheet: Sheet, focus: Focus) -> Entry:
    """All of last turn's orders, or those of one sort: "same purchases as last turn"."""
    previous = sheet.situation.previous
    if clause.has_objects or (clause.unknown if clause.verbs else focus.near):
        raise Unclear("It is not clear which of last turn's orders to repeat.", "Write that order out.")
    if not (meant := sheet.described(clause, previous)):
        such = "such " if previous else ""
        raise Unclear(f"You gave no {such}orders last turn, so there are none to repeat.", "Write the orders out.")
    return Entry(words, [Draft(order, excerpt(words)) for order in meant], repeated=True)


def agreed_to(clause: Clause, words: str, context: Context, doubts: Doubts) -> Entry | None:
    """The idea that this sentence has just mooted, or another player's offer if the rulebook can make one of it."""
    if Role.NOT in clause.marks or clause.mood not in (Mood.ORDER, Mood.TALK):
        return None
    idea = context.focus.remark
    is_taken_up = (context.focus.near and Role.SO in clause.joints) or bool(clause.wording & {"do", "doing"})
    if (
        idea.goods.kind
        and is_taken_up
        and idea.mood in (Mood.TALK, Mood.DOUBTFUL, Mood.QUESTION)
        and Role.LATER not in idea.marks
    ):
        adopted = replace(idea, mood=Mood.ORDER, theirs=False, player=None, unknown=0, marks={Role.PLEASE})
        adopted.guess = "took you to agree with this"
        if not is_legal(adopted, context):
            return None
        doubts.withdraw([idea])
        return Entry(words, drafts_of(adopted, context, words), adopted, context)
    drafts = drafts_of(clause, context, words) if idea.player and not clause.has_objects else []
    return Entry(words, drafts) if drafts else None


def query_if_left_to_us(clause: Clause, words: str, focus: Focus) -> None:
    """As in "spend it as you see fit" and "do what we talked about", which point at nothing that we can know."""
    if Role.UP_TO_YOU not in clause.marks:
        return
    trails_a_wish = focus.near and focus.remark.mood is Mood.ORDER and bool(focus.remark.firm_acts - {HOLD, PASS})
    if not (clause.has_objects or clause.verbs or clause.gold or trails_a_wish or _DOES_SOMETHING.search(words)):
        return
    only_seems_talk = clause.mood is Mood.TALK and Role.SAYS in clause.marks and Role.EARLIER not in clause.marks
    only_seems_talk |= clause.mood is Mood.STATEMENT and bool(clause.goods.kind) and Role.HAS not in clause.marks
    if (
        clause.mood in (Mood.ORDER, Mood.DOUBTFUL, Mood.CONDITIONAL)
        or only_seems_talk
        or _only_ends_in_the_past(clause)
    ):
        raise Unclear(
            "Turnpost chooses nothing for you, and knows only what you write.", "Write the order out.", firm=True
        )


def _only_ends_in_the_past(clause: Clause) -> bool:
    """As in "the Kent guards can do the same as last year"."""
    looks_back = clause.mood is Mood.TALK and clause.phrases[-1].head.role is Role.EARLIER
    commands = clause.phrases[0].goods is not None or (
        clause.phrases[0].head.role is Role.UP_TO_YOU and bool(clause.verbs)
    )
    commands |= clause.first_word.startswith("repeat")
    commands |= Role.CAN in clause.marks and clause.source is not None
    return looks_back and commands and not (clause.theirs or Role.IS in clause.marks)
