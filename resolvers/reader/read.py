"""From typed text to the orders that stand: takes a message through the layers, a passage at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from resolvers.reader.afterthoughts import ends_in_rejection
from resolvers.reader.amendments import Amendment, amend
from resolvers.reader.census import groups_counted
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.headings import Headings, announces_orders, announces_the_truth
from resolvers.reader.lexicon import Sense
from resolvers.reader.limits import LONGEST_REVIEWED, MAX_TYPED_LENGTH, MOST_ORDERS, MOST_REVIEWED, excerpt
from resolvers.reader.links import linked
from resolvers.reader.meaning import Interpreter
from resolvers.reader.moods import set_moods, speaks_of_agreeing
from resolvers.reader.parser import Parser
from resolvers.reader.qualifiers import note_qualifiers
from resolvers.reader.reading import Problem, Reading, Situation, Story
from resolvers.reader.reviser import Reviser
from resolvers.reader.riders import looks_back
from resolvers.reader.routes import share_route
from resolvers.reader.scenery import is_small_print
from resolvers.reader.sentences import Sentence
from resolvers.reader.stand_ins import query_stand_ins, stand_ins_for
from resolvers.reader.stories import take_stories
from resolvers.reader.sums import Sum, keeps_accounts, sums_in, wrong_sums
from resolvers.reader.text import Passage, visible
from resolvers.reader.vocabulary import BUY, PASS, Role

_EVERY_TURN = re.compile(r"\b(?:every|each) (?:turn|year|round)\b", re.IGNORECASE)
_MOST_QUOTED = 1_000  # characters: each clause of a condition is given its whole sentence, which may never end


class _TooManyOrders(Exception):
    pass


def read_orders(text: str, situation: Situation) -> Reading:
    """What a message orders, asks and tells, and the orders that stand after it. Pure, and never raises."""
    if len(text) > MAX_TYPED_LENGTH:
        why = f"The message has {len(text):,} characters, and Turnpost reads up to {MAX_TYPED_LENGTH:,}."
        return _refused(text, why, situation)
    marked = take_stories(visible(text))
    try:
        reading = _with_strange_names_tried(marked.rest, situation).reading()
    except _TooManyOrders:
        return _refused(text, f"Turnpost takes up to {MOST_ORDERS} orders from a player in one turn.", situation)
    return replace(reading, warnings=marked.warnings + reading.warnings, story=marked.stories + reading.story)


def _with_strange_names_tried(text: str, situation: Situation) -> "_Message":
    """The message as read with a stand-in for each strange name that proves to be part of an order."""
    message, kept = _Message(text, situation, {}), dict[str, Sense]()
    strange_names, explained = message.parser.strange_names, message.interpreter.doubts.explained()
    for role in (Role.PLACE, Role.PLAYER):
        names = [name for name in strange_names.that_may_be(role) if name not in kept and name not in explained]
        if names and (on_trial := stand_ins_for(names, role, situation, text)):
            tried = _Message(text, situation, kept | on_trial)
            if used := {name: real for name, real in on_trial.items() if name in tried.misnamed}:
                kept |= used
                message = tried if used == on_trial else _Message(text, situation, kept)
    return message


def _refused(text: str, why: str, situation: Situation) -> Reading:
    otherwise = "Otherwise none of this message counts, and any earlier orders stand."
    problem = Problem(excerpt(visible(text)), why, "Send your orders again in a shorter message.", otherwise)
    return replace(amend(situation, Amendment()), problems=(problem,))


class _Message:
    def __init__(self, text: str, situation: Situation, stand_ins: Mapping[str, Sense]) -> None:
        self.parser = Parser(situation, text, stand_ins)
        self.interpreter = Interpreter(self.parser, keeps_accounts=keeps_accounts(text))
        self.headings = Headings()
        self.reviser = Reviser(self.parser, self.interpreter, self.headings, text)
        self.questions: list[str] = []
        self.story: list[Story] = []
        self.sums: list[Sum] = []
        self.warnings: set[str] = set()
        self.passages = list(self.parser.passages(text))
        self.has_prose = False
        self._read()
        self.misnamed = query_stand_ins(stand_ins, self.interpreter.sheet, self.interpreter.doubts)

    def _read(self) -> None:
        parser = self.parser
        for passage in self.passages:
            self.headings.begin(passage)
            self.reviser.corrections.in_mind.cite(passage.number if passage.typed.startswith("#") else None)
            if passage.after_gap:
                self.interpreter.end_paragraph()
            is_live = self.headings.current.mood is Mood.ORDER and not passage.spent
            order = parser.plain(passage.typed) if is_live and not passage.is_mid_line else None
            given = len(self.interpreter.sheet.entries)
            if passage.statistic:
                self.story.append(Story(passage.typed.strip(), publish=False))
            elif order:
                self.interpreter.take_plain(order, passage.typed)
            else:
                self.has_prose = True
                self._read_prose(replace(passage, text=parser.punctuated(passage.text)))
            if passage.number is not None:
                self.interpreter.sheet.take_item(passage.number, given)
            self.interpreter.end_sentence()
            self.interpreter.end_passage()
            self._check_size()

    def reading(self) -> Reading:
        interpreter, situation = self.interpreter, self.parser.situation
        interpreter.finish()
        doubts = self.reviser.corrections.loose_ends.settled(list(interpreter.doubts.unsettled(self._gists())))
        doubts, excused = self._reviewed(doubts)
        reading = self._amended(doubts)
        if len(reading.orders) > MOST_ORDERS:
            raise _TooManyOrders
        costs = [read.verdict.cost for read in reading.orders]
        budget = situation.rules.budget(situation.view, situation.player, [read.order for read in reading.orders])
        return replace(
            reading,
            budget=budget,
            warnings=(
                *self._idle_pass(reading),
                *self.warnings,
                *self._taken_for_talk(doubts, excused),
                *wrong_sums(self.sums, budget, costs),
            ),
            story=(*self.story, *(Story(words, publish=False) for words in excused)),
        )

    def _gists(self) -> list[Clause]:
        return [self.parser.gist(order) for order in self.interpreter.sheet.orders()]

    def _amended(self, doubts: Sequence[Problem]) -> Reading:
        reading = amend(self.parser.situation, self.interpreter.sheet.amendment())
        problems = tuple(dict.fromkeys((*doubts, *reading.problems)))
        return replace(reading, problems=problems, questions=tuple(self.questions), story=tuple(self.story))

    def _reviewed(self, problems: list[Problem]) -> tuple[list[Problem], list[str]]:
        """The problems after a second opinion, and the words that it shows to be talk. It may alter the sheet."""
        sheet, phrasing = self.interpreter.sheet, self.parser.situation.rules.phrasing
        if not self.has_prose or sum(len(passage.text) for passage in self.passages) > LONGEST_REVIEWED:
            return problems, []
        # Imported here, since only prose is worth the wait for NumPy.
        if phrasing.weights and not sheet.standing:
            from resolvers.reader.opinion.comparison import Comparison
            from resolvers.reader.opinion.review import review

            return review(Comparison(self.passages, self.parser, self.interpreter, phrasing.weights), problems)
        if phrasing.reviews_replies and 0 < len(sheet.standing) <= MOST_REVIEWED and sheet.can_be_edited:
            from resolvers.reader.changes.review import review_reply

            return review_reply(self.passages, self.parser, sheet, self._amended(problems), problems)
        return problems, []

    def _taken_for_talk(self, problems: Sequence[Problem], excused: list[str]) -> Iterator[str]:
        """A musing earns no query, but the player is told, in case it was meant."""
        queried = {problem.text for problem in problems}
        for words in dict.fromkeys((*self.interpreter.doubts.musings(self._gists()), *excused)):
            if words not in queried:
                yield f"“{words}” was taken for talk. If it is an order, send it again by itself."

    def _idle_pass(self, reading: Reading) -> Iterator[str]:
        passes = [read for read in reading.orders if PASS in self.parser.gist(read.order).acts]
        if passes and passes[0].change == "new" and any(read.change == "kept" for read in reading.orders):
            yield "A pass cancels nothing, so your earlier orders stand. To be rid of them, say “start over”."

    def _read_prose(self, passage: Passage) -> None:
        sentences = list(self.parser.sentences(passage.text))
        told, carried = [], Mood.ORDER
        for sentence, clauses in sentences:
            words = sentence.words_in(passage.text)
            if is_small_print(words, clauses) or (
                (reported := self.parser.vocabulary.reported) and reported.search(words)
            ):
                told.append(words)
                continue
            if (unrevised := self.reviser.after_edits(passage, sentence, clauses)) is None:
                continue
            clauses = unrevised
            carried = self._set_moods(passage, sentence, clauses, carried)
            clauses = linked(clauses, self.parser.lexicon)
            share_route(sentence.tokens, clauses)
            note_qualifiers(sentence.tokens, clauses, passage.text)
            if (uncorrected := self.reviser.after_corrections(passage, sentence, clauses)) is None:
                continue
            clauses = uncorrected
            may_be_a_title = len(sentences) == 1 and not (
                self._ends_a_list(passage, sentence) or self._sends_an_army(sentence)
            )
            if sentence is sentences[-1][0] and self.headings.take_heading(sentence, clauses, may_be_a_title):
                self._heed_label(sentence, clauses)
                self.interpreter.take_heading(clauses, passage.text)
                self.sums += sums_in(sentence.tokens)
                continue
            if self._takes_census(sentence, clauses, words, stands_alone=len(sentences) == 1):
                told.append(words)
                continue
            acted = self._read_sentence(passage, sentence, clauses)
            self.interpreter.misgivings.note_complaint(clauses, words)
            if any(clause.mood is Mood.QUESTION for clause in clauses) or (sentence.asks and not acted):
                self.questions.append(words)
            elif not acted:
                told.append(words)
        if told:
            whole = len(told) == len(sentences)
            self.story.append(Story(passage.typed.strip() if whole else " ".join(told), publish=False))

    def _ends_a_list(self, passage: Passage, sentence: Sentence) -> bool:
        """A place with nothing under it, or one that is listed under a kind of unit, heads no section."""
        is_listed = passage.trails or (passage.bulleted and bool(self.headings.current.goods.kind))
        return is_listed and [token.role for token in sentence.tokens] == [Role.PLACE]

    def _sends_an_army(self, sentence: Sentence) -> bool:
        """An army's name and a place are a heading only if the player has units there."""
        situation = self.parser.situation
        is_a_pair = [token.role for token in sentence.tokens] == [Role.ARMY, Role.PLACE]
        return is_a_pair and situation.player not in situation.view.units.get(sentence.tokens[1].value, {})

    def _set_moods(self, passage: Passage, sentence: Sentence, clauses: Sequence[Clause], carried: Mood) -> Mood:
        """Takes and returns the mood that passes to a sentence that begins "Then"."""
        opening = self.headings.mood_over(sentence, clauses)
        census = passage.census and BUY not in self.headings.current.acts
        is_a_heading = passage.disowned and not any(clause.has_objects for clause in clauses)  # "// turn 6"
        if is_a_heading:
            return set_moods(sentence, clauses, opening)
        if (passage.doubtful or census) and opening is Mood.ORDER:
            opening = Mood.DOUBTFUL
        goes_on = bool(clauses) and Role.THEN in clauses[0].joints and carried is not Mood.QUESTION
        carried = set_moods(sentence, clauses, carried if goes_on else opening)
        for clause in clauses if passage.doubtful else ():  # whatever its own words, it is not vouched for
            clause.mood = Mood.DOUBTFUL if clause.mood is Mood.ORDER else clause.mood
            clause.muses |= passage.disowned
        return carried

    def _takes_census(self, sentence: Sentence, clauses: Sequence[Clause], words: str, *, stands_alone: bool) -> bool:
        in_brackets = [token.role for token in sentence.tokens[:2]] == [Role.PLACE, Role.OPEN]
        groups = groups_counted(clauses, self.parser.situation, in_brackets=in_brackets)
        if not groups or self.headings.current.verbs:
            return False
        if in_brackets and stands_alone:
            self.headings.take_place(clauses[0])
        else:
            self.interpreter.take_census(clauses, words, groups)
        return True

    def _read_sentence(self, passage: Passage, sentence: Sentence, clauses: Sequence[Clause]) -> bool:
        self.headings.take_label(clauses, opens_line=sentence.tokens[0].start == 0)
        self._heed_label(sentence, clauses)
        heading, acted = self.headings.current, False
        misgivings, given = self.interpreter.misgivings, len(self.interpreter.sheet.entries)
        agreed = speaks_of_agreeing(clauses, self.parser.vocabulary.mutual)
        for clause in clauses:
            whole = clause.mood is Mood.CONDITIONAL or len(clauses) == 1
            start, end = (sentence.tokens[0].start, sentence.tokens[-1].end) if whole else (clause.start, clause.end)
            words = passage.text[start : min(end, start + _MOST_QUOTED)]
            acted |= self.interpreter.take(clause, words, heading, agreed)
            self._check_size()
        words = sentence.words_in(passage.text)
        if looks_back(clauses):
            self.interpreter.take_condition(words, agreed)
        if len(self.interpreter.sheet.entries) > given and ends_in_rejection(words, clauses, self.interpreter.sheet):
            misgivings.note(misgivings.latest(), words)
        if acted and _EVERY_TURN.search(words) and any(BUY in clause.acts for clause in clauses):
            self.warnings.add("A purchase is made once. Order it again each turn, or write “same as last turn”.")
        self.interpreter.end_sentence()
        self.headings.take_announcement(sentence, clauses)
        self.headings.end_sentence()
        sums = list(sums_in(sentence.tokens)) if heading.mood is Mood.ORDER else []
        self.sums += sums
        return acted or bool(sums)

    def _heed_label(self, sentence: Sentence, clauses: Sequence[Clause]) -> None:
        if (disowns := announces_the_truth(sentence)) or announces_orders(sentence, clauses):
            self.interpreter.take_label_of_orders(disowns=disowns)

    def _check_size(self) -> None:
        if max(len(self.interpreter.sheet.entries), len(self.interpreter.doubts.raised)) > MOST_ORDERS:
            raise _TooManyOrders
