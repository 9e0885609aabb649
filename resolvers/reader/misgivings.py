"""The net under second thoughts: words that may take an order back, and were not followed, hold that order back."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from msgspec import Struct, field

from resolvers.orders import Order
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import Doubts
from resolvers.reader.limits import excerpt
from resolvers.reader.phrasing import Unclear
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, Role

WHOLE_ORDER = "Send the whole order again, as you want it."
_OVERDUE = ({"should", "done"}, {"which", "meant", "do"})  # "which I should have done last turn"
_PUTS_RIGHT = frozenset({Role.ACTUALLY, Role.INSTEAD})
_COMPLAINT = re.compile(
    r"""\b(?:(?<!nothing\s)wrong|incorrect|(?<!\bI\s)mis(?:read|understood)|mistaken|(?:not|isn't)\s(?:right|correct|quite|what|sure\sabout)
    |(?:take|leave)\sout\sthe\s(?:bit|part|line)|can\sgo(?=\W*$)|gets\snothing
    |keep\s(?:only|just)|(?:is|are)\soff\b|(?:fine|correct|right),?\s(?:but|except)
    |undo|revert|back\sto\swhat|swap|fewer|trim|withdraw|and\smeant|forget\sI|\d,?\snot\s\d+
    |(?:should|ought\sto)\sbe\s(?:\d+|two|three|four|five|six|seven|eight|nine|ten)|instead(?=\W*$)|meant\sfor(?!\sa)|use\sthat
    |(?:cut|put)\sthe\s\w+\s(?:up|down)|take\s(?:that|the)\s\w+\sout|(?:bin|drop|scrap)\sthe\srest|(?:in|it)\salone
    |easier\son|be\sa\smistake|the\sopposite|(?:this|that)\sshould\sbe|(?:bit|little)\s(?:more|less)\sthan\sthat
    |cut\s(?:something|back|down)|tone\s\w+\sdown|leave\s\w+\salone)\b""",
    re.IGNORECASE | re.VERBOSE,
)


class Misgivings(Struct):
    """They are kept to the end of the message, since "Hmm, Kent is poor" may lead up to a change that is clear."""

    sheet: Sheet
    doubts: Doubts
    about: dict[Entry, str] = field(default_factory=dict)  # with the words that cast the doubt
    outnumbered: list[Entry] = field(default_factory=list)  # by the latest order
    suspected: list[tuple[Entry, str]] = field(default_factory=list)
    amended: dict[Entry, str] = field(default_factory=dict)  # see `Unclear.amends`
    unheeded: str = ""  # words that may change an order from an earlier message

    def note(self, entries: Sequence[Entry], words: str) -> None:
        for entry in entries:
            self.about.setdefault(entry, words)

    def note_amendment(self, words: str) -> None:
        given = (entry for entry in reversed(self.sheet.entries) if entry.drafts)
        self.amended |= dict.fromkeys(islice(given, 1), words)

    def note_standing(self, clause: Clause, words: str) -> None:
        names = any(self._names(clause, order) for order in self.sheet.earlier())
        changes = clause.via or clause.means or clause.marks & {Role.ACTUALLY, Role.INSTEAD}
        is_bare = bool(changes) and not clause.unknown
        is_for_later = clause.mood is Mood.PLAN and bool(clause.verbs or Role.CANCEL in clause.marks)
        if (
            (names or is_bare)
            and not (clause.theirs or is_for_later or clause.forbids_a_change)
            and clause.mood is not Mood.QUESTION
        ):
            self.unheeded = self.unheeded or words

    def note_complaint(self, clauses: Sequence[Clause], words: str) -> None:
        """A reply that finds fault with the receipt, and changes nothing, must not pass for thanks."""
        if not self.sheet.standing:
            return
        roles = [phrase.head.role for clause in clauses for phrase in clause.phrases]
        is_of_now = not {Role.LATER, Role.EARLIER}.intersection(roles)
        if roles == [Role.PLACE, Role.PLEASE] or (is_of_now and _COMPLAINT.search(words)):
            self.unheeded = self.unheeded or words

    def excuse(self, clause: Clause) -> None:
        """After a new number for the same thing, "not 2" or "typo" shows that it was meant to replace the old."""
        for entry in [entry for entry in self.outnumbered if entry in self.about]:
            counts = {self.sheet.gist(order).goods.count for order in self.sheet.orders([entry])}
            if (clause.first_word == "not" and clause.goods.count in counts) or clause.marks & _PUTS_RIGHT:
                entry.drafts, entry.context = [], None
        self.outnumbered = []

    def suspect(self, words: str) -> None:
        """These words are about the latest order, unless the message goes on to make a change that is clear."""
        self.suspected = self.suspected or [(entry, words) for entry in self.latest()]

    def hold_back(self) -> None:
        is_changed = self.sheet.withdrawn or any(
            not e.drafts or (e.corrects and self._is_akin(e)) for e in self.sheet.entries
        )
        self.about = self.about if is_changed else dict(self.suspected) | self.about
        had_effect = self.sheet.entries or self.sheet.withdrawn or self.doubts.raised
        if self.unheeded and self.sheet.standing and not had_effect:
            self.doubts.add(self.unheeded, Unclear("It is not clear which order this changes, or how.", WHOLE_ORDER))
        self._withhold(self.about)

    def _is_akin(self, entry: Entry) -> bool:
        """Whether it is the same sort of order as one that is suspected, and so may be the change."""
        suspects = self.sheet.orders(suspect for suspect, _ in self.suspected)
        acts = {self.sheet.gist(order).acts for order in suspects}
        return any(self.sheet.gist(order).acts in acts for order in self.sheet.orders([entry]))

    def hold_back_the_amended(self) -> None:
        """Comes after open ends are read again, when those that a later order completes have given way to it."""
        self._withhold(self.amended)

    def _withhold(self, entries: Mapping[Entry, str]) -> None:
        for entry, words in entries.items():
            if any(HOLD not in self.sheet.gist(draft.order).acts for draft in entry.drafts):
                why = f"“{excerpt(words)}” seems to change this order or to set a condition on it, so it is left out."
                self.doubts.add(entry.words, Unclear(why, WHOLE_ORDER))
                entry.drafts, entry.context = [], None

    def concerned(self, clause: Clause) -> list[Entry]:
        """The orders so far that a clause names, or else the latest if it points to that: "them", "3", "not really"."""
        if clause.theirs or clause.gold or clause.mood is Mood.QUESTION or (clause.unknown and clause.slips()):
            return []
        if clause.wording & {"first", "top"} and "line" in clause.wording:  # "the first line should say Kent"
            return self.sheet.entries[:1]
        if clause.goods.kind or clause.source or clause.destination or clause.player or clause.armies:
            named = [e for e in self.sheet.entries if any(self._names(clause, draft.order) for draft in e.drafts)]
            is_a_word = len(clause.phrases) == 1 and clause.goods.kind and not clause.goods.counted  # "Sorry, boats."
            is_an_army = clause.armies and all(  # "…sorry, I meant for the Guard"
                phrase.head.role in (Role.ARMY, Role.INSTEAD) for phrase in clause.phrases
            )
            return named or (self.latest() if is_an_army or (is_a_word and not clause.goods.definite) else [])
        wordings = (self.sheet.gist(order).text for order in self.sheet.latest_orders())
        names_an_army = any(self.sheet.gist(order).new_name for order in self.sheet.latest_orders())
        if names_an_army and clause.unknown and clause.phrases[-1].head.text.istitle():
            return self.latest()  # "Rename it Old Guard. No, make that New Guard."
        if clause.first_word == "the" and any(wordings):
            return self.latest()  # "Call me the Good. No wait, the Great."
        if clause.first_word == "not" and clause.goods.count and (counted := self._counting(clause.goods.count)):
            return counted
        goods, marks = clause.goods, clause.marks
        counts = goods.count is not None and not (goods.stranger or goods.more or clause.unknown or Role.HAS in marks)
        points = clause.unknown < 2 if goods.pronoun else not (clause.has_goods or clause.unknown)
        refers = points and bool(clause.firm_acts or marks & {Role.NOT, Role.LATER})
        return self.latest() if counts or refers or Role.REFUSAL in marks else []

    def disowns(self, clause: Clause, *, adjoins: bool) -> bool:
        """Whether a remark puts the last order off or down: "(next turn)", "but no", "that is what I told him"."""
        words, marks = [phrase.head.text.casefold() for phrase in clause.phrases], clause.marks
        if clause.goods.kind or clause.goods.counted or clause.source or clause.destination or clause.firm_acts:
            return words == ["leave", "it"]
        points = bool({clause.first_word, words[-1]} & {"that", "this", "which", "it"})
        is_tag = adjoins and bool(clause.joints & {Role.OPEN, Role.DASH, Role.BUT}) and Role.SO not in clause.joints
        is_overdue = any(map(clause.wording.issuperset, _OVERDUE))
        if marks & {Role.LATER, Role.EARLIER, Role.OTHER_TURN, Role.HEARSAY, Role.CANCEL} and not is_overdue:
            return (points or is_tag) and clause.unknown <= is_tag and (points or not clause.theirs)
        says_more = clause.unknown or clause.verbs or clause.player or clause.via or clause.means
        says_no = bool({"no", "not", "never"} & set(words)) and not (says_more or marks & {Role.MORE, Role.CAN})
        return says_no and adjoins and (is_tag or points) and not (clause.goods.pronoun and Role.IS in marks)

    def recounted(self, clause: Clause) -> list[Entry]:
        """The latest order, if a bare number that is no price ends the sentence after it: "Oh, blow it, 5.\""""
        is_bare = len(clause.phrases) == 1 and clause.phrases[0].head.role is Role.NUMBER and not clause.goods.definite
        if not (is_bare and clause.is_last and clause.joints == {Role.COMMA} and clause.mood is Mood.ORDER):
            return []
        counts = [self.sheet.gist(order).goods.count or 0 for order in self.sheet.latest_orders()]
        is_alike = bool(counts) and 0 < (clause.goods.count or 0) < 20 * counts[-1]  # and so no date
        return self.latest() if is_alike and counts[-1] != clause.goods.count else []

    def brought_up(self, clause: Clause) -> list[Entry]:
        """The purchases that a clause comes back to, with no order of its own: "Lose the forts", "one fewer guard"."""
        goods, words = clause.goods, [phrase.head for phrase in clause.phrases]
        if not goods.kind or clause.destination or clause.origin or goods.place or goods.amount or HOLD in clause.acts:
            return []
        commands = words[0].role in (Role.UNKNOWN, Role.VERB) and clause.unknown < 3 and not clause.source
        alters = goods.definite and (commands or BUY in clause.acts or clause.mood is Mood.DENIED)
        alters &= MOVE not in clause.acts or clause.first_word == "take"
        alters &= not goods.foreign
        if clause.mood not in (Mood.ORDER, Mood.DENIED) or not (alters or goods.fewer) or Role.IS in clause.marks:
            return []
        gists = ((entry, self.sheet.gist(draft.order)) for entry in self.sheet.entries for draft in entry.drafts)
        return [entry for entry, gist in gists if gist.goods.kind == goods.kind and BUY in gist.acts]

    def meddled_with(self, clause: Clause) -> list[Entry]:
        """The orders to which a clause does something that we do not follow: "sink the payment"."""
        if clause.mood is not Mood.ORDER or clause.theirs:
            return []
        ending = [phrase.head.role for phrase in clause.phrases[-3:]]
        if ending != [Role.UNKNOWN, Role.THE, Role.VERB] or clause.unknown > 1:
            return []
        return [entry for entry in self.sheet.entries if self.sheet.described(clause, self.sheet.orders([entry]))]

    def rivals(self, order: Order, words: str) -> list[Entry]:
        """Earlier orders for the same purchase, journey or title, which this one may be meant to replace."""
        gist = self.sheet.gist(order)
        is_plain = words.casefold().rstrip(".").endswith(order.plain().casefold())
        is_a_wording = gist.text and not gist.player
        if not is_a_wording and (is_plain or not (BUY in gist.acts or gist.destination)):
            return []
        own = (entry for entry in self.sheet.entries if not entry.repeated)
        return [entry for entry in own if any(self._differ_in_number(order, draft.order) for draft in entry.drafts)]

    def _differ_in_number(self, one: Order, other: Order) -> bool:
        first, second = self.sheet.gist(one), self.sheet.gist(other)
        return one.topic() == other.topic() and first.names == second.names and first.means == second.means

    def contradicted(self, clause: Clause) -> list[Entry]:
        """The orders that a loose "not Kent" or "rather than boats" names, when no order stands beside it."""
        is_loose = clause.mood is Mood.DENIED and clause.first_word in ("not", "rather than", "instead of")
        if (
            not is_loose
            or clause.verbs
            or clause.unknown
            or len(clause.phrases) != 2
            or not clause.joints <= {Role.COMMA}
        ):
            return []
        return self.concerned(clause) if clause.start else []

    def is_another_place(self, clause: Clause) -> bool:
        """Whether a place stands alone after an order that has no use for it: "Or Essex?", "Kent, I mean"."""
        place = clause.source or clause.destination
        if place is None or clause.has_goods or clause.verbs or clause.player or clause.mood is Mood.STATEMENT:
            return False
        is_alone = clause.mood in (Mood.ORDER, Mood.DOUBTFUL) and clause.marks <= {Role.MAYBE, Role.THE, Role.PLEASE}
        named = {name for order in self.sheet.orders() for name in self.sheet.gist(order).names}
        is_alone &= clause.is_last or Role.OR in clause.joints
        return is_alone and not (place.value in named or HOLD in clause.implied or clause.unclear)

    def is_another_kind(self, clause: Clause) -> bool:
        """Whether units are named alone after a purchase: "A fort in Kent. No, a boat.\""""
        goods, is_added = clause.goods, clause.adds or Role.AND in clause.joints or Role.TOO in clause.marks
        is_alone = bool(goods.kind) and not (clause.verbs or clause.unknown or goods.definite)
        is_alone &= not clause.names or (Role.INSTEAD in clause.marks and not goods.counted)
        return is_alone and not is_added and any(BUY in self.sheet.gist(o).acts for o in self.sheet.latest_orders())

    def is_another_word(self, clause: Clause) -> bool:
        """Whether one word may be meant for the latest order's wording, or for its player: "Sorry, for me.\""""
        words = [phrase.head for phrase in clause.phrases if phrase.head.role not in _PUTS_RIGHT]
        gists = [self.sheet.gist(order) for order in self.sheet.latest_orders() or self.sheet.earlier()]
        if len(words) != 1 or not any(gist.text for gist in gists):
            return False
        is_a_name = words[0].text.istitle() and words[0].role in (Role.UNKNOWN, Role.WILL, Role.MAYBE)
        return words[0].role is Role.ME or (is_a_name and words[0].start > 0 and self.sheet.latest is not None)

    def latest_alike(self) -> list[Entry]:
        """The latest order, and the one before if it is of the same sort."""
        gists = [(entry, self.sheet.gist(entry.drafts[-1].order)) for entry in self.sheet.entries[-2:] if entry.drafts]
        return [entry for entry, gist in gists if gist.acts == gists[-1][1].acts]

    def latest(self) -> list[Entry]:
        return [self.sheet.latest] if self.sheet.latest else []

    def _counting(self, count: int) -> list[Entry]:
        gist = self.sheet.gist
        return [e for e in self.sheet.entries if any(gist(draft.order).goods.count == count for draft in e.drafts)][-1:]

    def _names(self, clause: Clause, order: Order) -> bool:
        gist = self.sheet.gist(order)
        if clause.goods.kind:
            return clause.goods.kind == gist.goods.kind and (not clause.names or _share_a_name(clause, gist))
        return _share_a_name(clause, gist)


def repudiates(clause: Clause) -> bool:
    """As "I am doing neither" does, of what the sentence before seemed to order."""
    refusals = (phrase.head.text.casefold() for phrase in clause.phrases if phrase.head.role is Role.REFUSAL)
    return any(words.endswith(("neither", "the sort", "the kind", "such thing", "lie", "bluff")) for words in refusals)


def wavers(clause: Clause, *, opens_sentence: bool) -> bool:
    """As "Or perhaps two." and "but pull them back if he attacks" do, after an order."""
    if clause.mood is Mood.CONDITIONAL and (Role.BUT in clause.joints or Role.INSTEAD in clause.marks):
        return clause.goods.pronoun and not clause.player
    is_about_else = clause.unknown or clause.mood is Mood.DENIED or (clause.verbs and not clause.has_objects)
    return Role.OR in clause.joints and opens_sentence and not is_about_else


def _share_a_name(one: Clause, other: Clause) -> bool:
    return bool(one.names & other.names)
