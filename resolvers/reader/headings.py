"""Headings and labels, which lend a verb, a place, a kind of unit or a mood to what stands under them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import ALL
from resolvers.reader.goods import Goods
from resolvers.reader.phrases import Slot
from resolvers.reader.sentences import Sentence
from resolvers.reader.text import POSTSCRIPT, Passage
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, PASS, REINFORCE, Role, Tense
from resolvers.reader.wishes import is_aimed_vaguely, thing_asked_for

_LENT_MOODS = frozenset(
    {Mood.TALK, Mood.PLAN, Mood.CONDITIONAL, Mood.DOUBTFUL, Mood.MISDATED, Mood.CANCELLED, Mood.DENIED}
)
_SECOND_THOUGHTS = frozenset({Role.ACTUALLY, Role.INSTEAD, Role.SORRY, Role.OR, Role.CANCEL, Role.UNDO})
_COMMON_ACTS = frozenset({BUY, MOVE, HOLD, REINFORCE})
_REAL = re.compile("orders|real|actual", re.IGNORECASE)
_TRUE = re.compile(r"\b(?:real|actual|true)(?:ly)? (?:orders?|ordering|doing|plan|want|mean)\b", re.IGNORECASE)
_ITEM = re.compile(r"\S+(?: +\S+){0,5}(?<![.!?])")
_TITLE_LENGTH = 7  # tokens


class Headings:
    """Keeps what the headings so far supply, as a clause."""

    def __init__(self) -> None:
        self._section = Clause()
        self._used = False
        self._is_spaced_out = False  # a blank line has stood before each item of the section
        self.current = self._line = self._section

    def begin(self, passage: Passage) -> None:
        """A blank line ends a section, unless it follows the heading itself or only spaces out a list."""
        spaces_a_list = passage.bulleted and self._section.mood in (Mood.TALK, Mood.PLAN)
        is_an_item = passage.after_gap and not passage.leads and bool(_ITEM.fullmatch(passage.text))
        if self._is_spaced_out and is_an_item and not (spaces_a_list or passage.text.endswith(":")):
            spaces_a_list = True
            if self._section.mood is not Mood.ORDER:  # It may be the next item, or an order after the last.
                self._section = replace(self._section, mood=Mood.DOUBTFUL)
        if (passage.after_gap and self._used and not spaces_a_list) or POSTSCRIPT.match(passage.text):
            self._section = Clause()
        self._is_spaced_out = is_an_item and (self._is_spaced_out or not self._used)
        self._line, self._used = self._section, True
        self.current = self._line

    def take_heading(self, sentence: Sentence, clauses: Sequence[Clause], stands_alone: bool) -> bool:
        """Starts a section if the last sentence of a passage is a heading. Says whether that is all that it is."""
        if not (sentence.announces or (stands_alone and _is_title(sentence, clauses))):
            return False
        last = next((clause for clause in reversed(clauses) if _supplies(clause)), Clause())
        if Role.OPEN in last.joints:  # an aside does not undo the "later" of the words that it hangs on
            last = next((clause for clause in clauses if clause.mood is Mood.PLAN), last)
        if (last.has_goods or last.armies) and last.destination and (last.source or last.goods.amount != ALL):
            return False
        self._section, self._used = _under(self._section, last, clauses), False
        return len(clauses) < 2 and not (last.goods.counted and BUY in last.acts and "spend" not in last.wording)

    def take_place(self, clause: Clause) -> None:
        """Starts a section at a place with its units in brackets: "Kent (3 guards)"."""
        self._section, self._used = Clause(at=clause.source), False

    def take_announcement(self, sentence: Sentence, clauses: Sequence[Clause]) -> None:
        """ "Here is what I sent last turn." and "Just thinking aloud." govern what follows, with no colon."""
        if any(clause.goods.kind for clause in clauses):
            return
        words = {token.text.casefold() for token in sentence.tokens[:6]}
        points = words & {"here", "this", "these", "below"} and words & {"what", "plan", "plans"}
        if points and clauses and clauses[0].mood in (Mood.TALK, Mood.PLAN) and Role.NOW not in clauses[0].marks:
            self._section = Clause(mood=clauses[0].mood)
        elif any(Role.TENTATIVE in clause.marks for clause in clauses) and self.current.mood is Mood.ORDER:
            self._section = Clause(mood=Mood.PLAN if clauses[0].mood is Mood.PLAN else Mood.DOUBTFUL)
        else:
            return
        self._line, self._used = self._section, False

    def mood_over(self, sentence: Sentence, clauses: Sequence[Clause]) -> Mood:
        """A label such as "What I am doing:" ends the mood of a heading such as "What I was told:"."""
        if [token.text.casefold() for token in sentence.tokens[:1]] == ["dear"]:  # a letter to another player is talk
            is_to_a_player = bool(clauses) and clauses[0].player is not None and clauses[0].first_word == "dear"
            self.current = self._line = self._section = Clause(mood=Mood.TALK if is_to_a_player else Mood.ORDER)
        labels = sentence.announces or (len(clauses) > 1 and Role.COLON in clauses[1].joints)
        if labels and clauses and not (clauses[0].has_objects or clauses[0].firm_acts):
            first = clauses[0]
            if Role.WE in first.marks or first.first_word in ("my", "mine", "new", "decided", "decision"):
                return Mood.ORDER
        return self.current.mood

    def end_sentence(self) -> None:
        self.current = self._line

    def take_label(self, clauses: Sequence[Clause], *, opens_line: bool) -> None:
        """Words and a colon head the rest of their line. A place that opens a sentence heads that sentence."""
        if not clauses:
            return
        if len(clauses) > 2 and Role.AND in clauses[1].joints and not (clauses[0].has_objects or clauses[0].verbs):
            clauses = clauses[1:] if Role.COLON in clauses[2].joints else clauses  # "Considered and rejected:"
        first = clauses[0]
        if Role.ANYWAY in first.marks and self.current.mood is not Mood.ORDER:
            self.current = self._line = self._section = Clause()
        labelled = len(clauses) > 1 and bool(clauses[1].joints & {Role.COLON, Role.DASH})
        if labelled and not (_is_whole(first) or _is_only_remarked_on(first, clauses[1:]) or _is_listed(*clauses[:2])):
            self.current = _under(self.current, first, [first])
            lasts = not (first.theirs or self.current.theirs) and any(clause.has_objects for clause in clauses[1:])
            lasts &= clauses[1].first_word != "that"  # "…read out his terms: that I pay"
            if self.current.mood not in (Mood.STATEMENT, Mood.DENIED) and lasts:
                self._line = self.current
            first.mood = Mood.STATEMENT if first.mood is Mood.ORDER else first.mood
        elif first.source and first.phrases[0].slot in (Slot.AT, Slot.ORIGIN, Slot.PLACE) and not first.destination:
            self.current = replace(self.current, at=first.phrases[0].head)
            if opens_line and len(clauses) == len(first.phrases) == 1:  # "Kent. Buy 2 guards."
                self._line = self.current


def announces_orders(sentence: Sentence, clauses: Sequence[Clause]) -> bool:
    """As "Orders:" and "In plain words:" do."""
    labels = sentence.announces or (len(clauses) > 1 and Role.COLON in clauses[1].joints)
    is_bare = bool(clauses) and not (clauses[0].has_objects or clauses[0].verbs or clauses[0].unknown > 1)
    names = is_bare and (Role.RECAP in clauses[0].marks or any(_REAL.search(p.head.text) for p in clauses[0].phrases))
    return labels and names and not clauses[0].marks & {Role.MORE, Role.LATER, Role.EARLIER, Role.NOT}


def announces_the_truth(sentence: Sentence) -> bool:
    """As "My real orders:" and "What I am actually doing:" do."""
    opening = sentence.tokens[: _TITLE_LENGTH + 1]
    label = list(takewhile(lambda token: token.role is not Role.COLON, opening))
    return len(label) < len(opening) and bool(_TRUE.search(" ".join(token.text for token in label)))


def _is_whole(clause: Clause) -> bool:
    """Whether words before a colon or a dash could be an order by themselves, so that what follows is a remark."""
    if Role.EACH in clause.marks and not clause.names:  # "One guard each:"
        return False
    if clause.goods.counted or (clause.goods.kind and (clause.source or clause.destination)) or clause.text:
        return True
    if clause.armies and clause.destination:
        return True
    return bool(clause.player and (clause.firm_acts or clause.gold) and not clause.theirs)


def _is_only_remarked_on(deed: Clause, following: Sequence[Clause]) -> bool:
    """As in "Storm Kent - wish me luck", where nothing follows that a label could head."""
    acts_on_a_name = deed.firm_acts - {BUY} and (deed.names or deed.goods.owner)
    is_a_route = deed.source and deed.destination
    is_a_deed = (
        acts_on_a_name or is_a_route or deed.acts == {PASS} or (deed.armies and (deed.qualities or deed.new_name))
    )
    is_headed = any(c.names or c.goods.kind or c.gold or _is_a_bare_number(c) for c in following)
    return bool(is_a_deed) and Role.DASH in following[0].joints and not is_headed


def _is_listed(deed: Clause, following: Clause) -> bool:
    """As in "Storm Kent - buy 3 guards in Essex", where the dash only parts two orders."""
    buys_another_kind = deed.acts == {BUY} and deed.goods.kind and following.goods.kind not in ("", deed.goods.kind)
    is_a_deed = (deed.firm_acts - _COMMON_ACTS and len(deed.phrases) > 1) or (deed.gold and deed.verbs)
    has_own_verb = bool(following.firm_acts - deed.acts and following.has_objects)
    is_whole = has_own_verb or bool(following.goods.kind and following.goods.count and following.at)
    return (
        bool(is_a_deed or buys_another_kind) and is_whole and Role.DASH in following.joints and deed.mood is Mood.ORDER
    )


def _is_a_bare_number(clause: Clause) -> bool:
    is_a_remark = clause.unknown or clause.goods.stranger or clause.first_word == "which"
    return clause.goods.counted and clause.mood is Mood.ORDER and not is_a_remark


def _supplies(clause: Clause) -> bool:
    return clause.has_objects or bool(clause.verbs) or clause.means or clause.mood is not Mood.ORDER


def _is_title(sentence: Sentence, clauses: Sequence[Clause]) -> bool:
    """Whether a line with no colon names just one thing, and is no order by itself."""
    bracket = next((at for at, token in enumerate(sentence.tokens) if token.role is Role.OPEN), len(sentence.tokens))
    if bracket > _TITLE_LENGTH or sentence.tokens[-1].role in (Role.STOP, Role.TO) or not clauses:
        return False
    if clauses[0].mood in (Mood.TALK, Mood.PLAN) and len(clauses) == 1 and _only_dates(clauses[0]):
        return True
    named = [clause for clause in clauses if Role.OPEN not in clause.joints or clauses[0].mood is Mood.ORDER]
    if any(c.goods.counted or c.destination or c.player or c.gold is not None or c.text or c.new_name for c in named):
        return False
    first = clauses[0]
    if first.has_objects and (first.marks | first.joints) & _SECOND_THOUGHTS:  # "I mean Kent"
        return False
    if any(
        (c.verbs and c.goods.single) or (first.verbs and c.goods.kind and c.at) for c in clauses[1:]
    ):  # "Kent: build fort"
        return False
    is_a_denial = first.first_word in ("no", "nothing") or first.marks >= {Role.WE, Role.NOT}  # "I haven't accepted"
    if is_a_denial and first.first_word != "what" and not first.wording & {"orders", "order"}:
        return False
    if PASS in first.acts or any(c.mood is Mood.DENIED and Role.OPEN not in c.joints for c in clauses[1:]):
        return False  # "Kent - nothing"
    if first.phrases[-1].head.text.casefold() in ("soon", "later", "next time", "next week") and first.unknown:
        return False  # a farewell
    return _names_a_section(sentence, clauses)


def _only_dates(clause: Clause) -> bool:
    """As "Done last turn (904)" does."""
    is_timed = bool(clause.marks & {Role.EARLIER, Role.LATER})
    return is_timed and (clause.goods.count or 0) > 99 and not (clause.goods.kind or clause.names)


def _names_a_section(sentence: Sentence, clauses: Sequence[Clause]) -> bool:
    """By its time, its army, its act, its place or its kind of unit."""
    first = clauses[0]
    if first.marks & {Role.LATER, Role.EARLIER, Role.OTHER_TURN, Role.NOW, Role.HAS}:
        is_a_deed = Role.RULER in first.marks and bool(first.verbs)  # "Mark has entered the hall"
        is_a_deed |= first.acts == {HOLD} and first.verbs[0].is_gerund and sentence.tokens[0].text.islower()
        return (not first.has_objects or Role.HAS in first.marks) and not is_a_deed
    if all(clause.mood is Mood.PLAN and not clause.has_objects for clause in clauses):  # "Ideas for later"
        return True
    if first.origin and first.places:  # "Kent from Essex"
        return False
    if first.armies and not first.verbs:
        says_more = (
            first.unknown
            or first.has_goods
            or first.qualities
            or any(token.role is Role.COLON for token in sentence.tokens)
        )
        return len(clauses) == 1 and not says_more and first.mood is Mood.ORDER
    if is_aimed_vaguely(first) or thing_asked_for(first):
        return False
    if first.verbs:
        is_common = first.acts <= {BUY, MOVE, HOLD} or first.verbs[0].sense.tense is Tense.NOUN
        is_common &= not any(phrase.led_by and phrase.head.role is Role.UNKNOWN for phrase in first.phrases[1:2])
        is_common &= not (first.unknown and first.verbs[0].sense.aimed and first.verbs[0].sense.tense is Tense.BARE)
        return is_common and not first.has_objects and first.mood is Mood.ORDER
    return (
        not (first.unknown or (Role.PLEASE in first.marks and (first.source or first.goods.more)))
        and first.mood is Mood.ORDER
        and bool(first.source) != first.goods.plural
        and (first.goods.plural or not first.goods.kind)
    )


def _under(outer: Clause, heading: Clause, clauses: Sequence[Clause]) -> Clause:
    """A heading that names one thing keeps the others from the heading above: "Buy", then "Kent"."""
    narrows = bool(outer.at or outer.armies) if heading.verbs else heading.has_objects
    if not narrows:
        outer = Clause()
    is_clean = heading.unknown < 2 and not heading.goods.stranger
    verbs = [verb for verb in heading.verbs if is_clean and (verb.sense.tense is not Tense.PAST or not heading.theirs)]
    is_now = bool(clauses) and bool(clauses[-1].marks & {Role.NOW, Role.PLEASE}) and clauses[-1].mood is Mood.ORDER
    return Clause(
        verbs=verbs or outer.verbs,
        goods=Goods(
            kind=heading.goods.kind or outer.goods.kind,
            new=heading.goods.new,
            count=heading.goods.count if Role.EACH in heading.marks else None,
        ),
        means=heading.means,
        via=heading.via,
        at=heading.source or outer.at,
        origin=heading.origin if len(heading.phrases) == 1 else None,
        destination=heading.destination,
        player=heading.player,
        armies=heading.armies or outer.armies,
        new_name=heading.new_name,
        theirs=len(heading.phrases) == 1 and heading.player is not None and not heading.player.led_by,
        mood=Mood.ORDER if is_now else _lent_mood(heading),
    )


def _lent_mood(heading: Clause) -> Mood:
    named = any(phrase.head.role is Role.PLAYER for phrase in heading.phrases)
    if heading.theirs and named and (heading.verbs or heading.marks & {Role.POSSESSIVE, Role.HAS}):
        return Mood.TALK
    if heading.mood is Mood.STATEMENT:
        is_of_gold = heading.gold is not None or any(phrase.head.role is Role.GOLD for phrase in heading.phrases)
        return Mood.STATEMENT if Role.HAS in heading.marks and not is_of_gold else Mood.ORDER
    if heading.mood is Mood.CONDITIONAL and not heading.marks & {Role.IF, Role.WHEN}:
        return Mood.ORDER
    is_a_field = len(heading.phrases) == 1 and bool(heading.verbs)  # of a form: "Units bought:"
    if heading.muses and (heading.unknown or is_a_field):
        return Mood.ORDER
    is_a_reason = Role.BECAUSE in heading.marks and not heading.marks & {Role.OTHER_TURN, Role.LATER}
    is_a_reason |= heading.mood is Mood.DENIED and bool(heading.names) and not heading.verbs  # "Not Kent: Essex"
    if heading.mood is Mood.DENIED and heading.first_word == "no" and heading.unknown and not heading.verbs:
        return Mood.DOUBTFUL  # "No peeking:" denies nothing
    return heading.mood if heading.mood in _LENT_MOODS and not is_a_reason else Mood.ORDER
