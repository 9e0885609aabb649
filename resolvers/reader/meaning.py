"""The last layer: what each clause comes to, given its mood, the clauses before it and the position."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from resolvers.orders import Order
from resolvers.reader.additions import mark_additions
from resolvers.reader.afterthoughts import (
    alters_the_journey,
    finds_fewer_enough,
    gives_another_number,
    gives_him_a_sum,
    is_a_bare_cancel,
    is_a_bare_rider,
    is_curt_refusal,
    leaves_it_open,
    passes_a_verdict,
    reverses_a_payment,
    speaks_of_a_carrier,
    speaks_of_a_dealing,
    starts_something_else,
    trims_the_number,
)
from resolvers.reader.amendments import Draft
from resolvers.reader.asides import Asides
from resolvers.reader.borrowing import agreed_to, last_turns, query_if_left_to_us
from resolvers.reader.cancelling import cancel, deny, is_an_exception
from resolvers.reader.census import COUNT_OR_PURCHASE
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import HELD_BACK, Doubts
from resolvers.reader.drafting import (
    drafts_of,
    drop_passes_in_passing,
    is_forbidden,
    legal_orders,
    read_open_ends_again,
)
from resolvers.reader.english import ALL, REST
from resolvers.reader.limits import excerpt
from resolvers.reader.misgivings import Misgivings, repudiates, wavers
from resolvers.reader.parser import Parser
from resolvers.reader.phrasing import Context, Focus, Unclear
from resolvers.reader.pieces import Pieces
from resolvers.reader.referents import Referents
from resolvers.reader.rethinking import Rethinking
from resolvers.reader.revisions import Revision
from resolvers.reader.scenery import is_pointed, is_scenery
from resolvers.reader.sheet import Entry, Sheet
from resolvers.reader.strays import is_held_in_suspense, is_stray
from resolvers.reader.tales import GUESS, Tales
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, PASS, SWEEPING, Role
from resolvers.reader.wishes import query_if_a_wish, thing_asked_for

_CONSEQUENCES = ("otherwise", "or else", "failing that", "failing which", "in which case")
_ORDINAL = re.compile(r"\bthe (?:first|second|third|former|latter)(?: one| of| order|\W*$)", re.IGNORECASE)
_ASIDE = ({Role.COMMA}, {Role.DASH}, {Role.COMMA, Role.OPEN})  # the joints of "3 guards, same as last turn"
_ACTED_ON = frozenset({Mood.ORDER, Mood.DENIED, Mood.CANCELLED})
_NOT_MEANT = frozenset({Mood.TALK, Mood.PLAN, Mood.QUESTION, Mood.DENIED})


class Interpreter:
    """Takes the clauses of one message in turn."""

    def __init__(self, parser: Parser, *, keeps_accounts: bool) -> None:
        self.situation, self.vocabulary = parser.situation, parser.vocabulary
        self.sheet = Sheet(parser)
        self.doubts = Doubts()
        self.misgivings = Misgivings(self.sheet, self.doubts)
        self.rethinking = Rethinking(self.sheet, self.doubts, self.misgivings)
        self.tales = Tales(self.sheet)
        self.asides = Asides(self.doubts)
        self.pieces = Pieces(self.doubts)
        self.referents = Referents(self.situation)
        self._recapping = False  # the player has said "in other words"
        self._reserve, self._keeps_accounts = 0, keeps_accounts
        self._forsworn: set[str] = set()  # the acts of which the player wants none at all
        self._pass = parser.plain(PASS)
        self.census: list[str] = []  # the words that counted each group of units

    @property
    def focus(self) -> Focus:
        return self.referents.focus

    def take_plain(self, order: Order, words: str) -> None:
        drafts = [Draft(order, excerpt(words))]
        if self.rethinking.signs:
            drafts = self.rethinking.superseding(drafts)
        else:
            self.rethinking.revise(drafts)
        in_prose = self.sheet.orders(
            entry for entry in self.sheet.entries if entry.clause and not _alike(entry.words, words)
        )
        if order in (self.sheet.orders() if self._recapping else in_prose):
            self.tales.confirm(order)
        else:
            self._add(Entry(words, drafts))
        self.rethinking.settle()

    def take_revision(self, revision: Revision, words: str) -> None:
        sheet = self.sheet
        if revision.unclear:
            self.doubts.add(words, revision.unclear)
        if revision.afresh:
            sheet.start_afresh()
        for order in revision.dropped:
            sheet.strike([order])
            sheet.withdraw(order)
            sheet.latest = None
            self.referents.follow_talk(sheet.gist(order))
        if revision.changed:
            old, new = revision.changed
            guess = f"read as a change to “{old.plain()}”" if revision.guessed else ""
            draft = Draft(new, excerpt(words), guess, replaces=sheet.first_thought(old))
            self._add(Entry(words, [draft], corrects=True))
            sheet.strike([old])
        self.rethinking.settle()
        self.rethinking.made_room = bool(revision.dropped)

    def whole_orders(self, clause: Clause, heading: Clause) -> list[Order]:
        """The legal orders that a clause would give by itself. One to do nothing is too easily come by to count."""
        orders = legal_orders(clause, self._context(heading)) if clause.mood is Mood.ORDER else []
        return [order for order in orders if not self.sheet.gist(order).acts & {HOLD, PASS}]

    def take_heading(self, clauses: Sequence[Clause], words: str) -> None:
        """A heading gives no order, but it may say "start over:" or "in short:"."""
        for clause in clauses:
            if clause.player and clause.player.led_by and not (clause.has_goods or clause.source):  # "Deal with Lot:"
                self.referents.follow_talk(clause)
            try:
                self._obey_marks(clause, words)
            except Unclear as unclear:
                self.doubts.add(words, unclear)

    def take(self, clause: Clause, words: str, heading: Clause, agreed: bool) -> bool:
        """Acts on a clause, and says whether it was more than talk. `agreed`: its "if" only asks for consent."""
        entries, given, before = len(self.sheet.entries), len(self.sheet.orders()), self._progress()
        if self.misgivings.disowns(clause, adjoins=self.referents.just_ordered):
            self.misgivings.note(self.misgivings.latest(), words)
        self.misgivings.excuse(clause)
        self.referents.settle(clause)
        clause = self.referents.chosen(clause)
        if self.pieces.held:
            clause, words = self.pieces.completed(clause, words, self._context(heading))
        if clause.gold and (clause.mood is Mood.ORDER or clause.is_imperative) and clause.keeps_gold:
            self._reserve, clause.gold = clause.gold, None
        try:
            self._obey_marks(clause, words)
            cancels = Role.CANCEL in clause.marks and len(clause.phrases) > 1
            if clause.has_objects or clause.verbs or clause.gold is not None or cancels:
                self._act(clause, words, heading, agreed)
            elif clause.mood is Mood.ORDER:
                query_if_a_wish(clause, self.focus, self.situation)
        except Unclear as unclear:
            if unclear.firm or not is_scenery(clause):
                self._query(clause, words, unclear)
        if any(entry.drafts or entry.context for entry in self.sheet.entries[entries:]):
            self.rethinking.settle()
        else:
            self.pieces.hold(clause, words)
            self._pass_over(clause, words, struck=len(self.sheet.orders()) < given)
        self.tales.hear(clause)
        self.referents.note_if_recalled(clause)
        return before != self._progress()

    def take_census(self, clauses: Sequence[Clause], words: str, groups: int) -> None:
        """Takes a sentence that counts what is on the board."""
        self.census += [words] * groups
        for clause in clauses:
            self.referents.follow_talk(clause)
        self.end_sentence()

    def take_label_of_orders(self, *, disowns: bool) -> None:
        """If a label such as "Orders:" goes on to give some, what came before it in the manner of a story was one.

        `disowns`: it calls them the real ones, so that all before it was.
        """
        in_prose = [entry for entry in self.sheet.entries if entry.clause and entry.drafts]
        self.tales.preamble = in_prose if disowns else self.tales.told_of_the_ruler()
        self.doubts.preamble = list(self.doubts.raised)

    def take_condition(self, words: str, agreed: bool) -> None:
        """A sentence that only sets a condition holds back the order before it, unless that waits on events anyway."""
        latest = self.misgivings.latest()
        acts = {act for order in self.sheet.orders(latest) for act in self.sheet.gist(order).acts}
        if not acts <= self._unhindered(agreed):
            self.misgivings.note(latest, words)

    def end_sentence(self) -> None:
        self.referents.end_sentence()
        self.rethinking.lingers = self.rethinking.made_room = False

    def end_passage(self) -> None:
        self.rethinking.signs &= {Role.INSTEAD}
        self.referents.end_passage()

    def end_paragraph(self) -> None:
        self.referents.end_paragraph()
        self.tales.end_paragraph()
        self.pieces.clear()

    def finish(self) -> None:
        for entry in self.tales.only_story():
            self._withhold(entry, muses=False)
        if len(self.census) == 1 or (self.census and not self.sheet.entries):  # they may be right by chance
            self.doubts.add(self.census[0], COUNT_OR_PURCHASE)
        self.misgivings.hold_back()
        mark_additions(self.sheet)
        read_open_ends_again(self.sheet, self.doubts, self._reserve)
        self.misgivings.hold_back_the_amended()
        drop_passes_in_passing(self.sheet, self.doubts)
        if not (self.sheet.entries or self.sheet.standing):
            self.asides.query()
            if self._forsworn >= {BUY, MOVE} and not self.doubts.raised and self._pass:
                self.take_plain(self._pass, "no moves, no purchases")

    def _query(self, clause: Clause, words: str, unclear: Unclear) -> None:
        """Unclear words may also leave an earlier order in doubt."""
        self.doubts.add(words, unclear, clause)
        self.rethinking.falter(clause, words)
        if unclear.amends:
            self.misgivings.note_amendment(words)
        reroutes = self.referents.follows_an_order and alters_the_journey(clause, self.focus)
        if reroutes or trims_the_number(clause, words, self.sheet):
            self.misgivings.note(self.misgivings.latest(), words)

    def _withhold(self, entry: Entry, *, muses: bool) -> None:
        """Takes back orders that have turned out to be story."""
        clause = entry.clause or Clause()
        doubted = replace(clause, mood=Mood.DOUBTFUL, muses=muses or clause.muses)
        self.doubts.add(entry.words, HELD_BACK[Mood.DOUBTFUL], doubted)
        entry.drafts, entry.context = [], None

    def _pass_over(self, clause: Clause, words: str, *, struck: bool) -> None:
        """A clause that gave no order may still cast doubt on one, and it moves the talk on."""
        self._heed_doubts_in(clause, words, struck=struck)
        is_spent = clause.mood is Mood.CANCELLED and (struck or not clause.source)
        if (clause.has_objects or clause.gold) and not is_spent:
            self.referents.follow_talk(clause)
            aside = clause.theirs or (clause.mood is Mood.DENIED and not clause.has_goods)
            aside |= clause.mood is Mood.CONDITIONAL and not clause.goods.kind
            is_order_like = clause.verbs or (clause.goods.kind and clause.destination)
            if is_order_like and clause.mood not in (Mood.ORDER, Mood.STATEMENT) and not aside:
                self.sheet.latest = None
        aimed = clause.leads_with(Role.INSTEAD) and self.rethinking.target
        is_a_reason = Role.IS in clause.marks and not clause.goods.kind  # "that is most of my money"
        if clause.mood in _ACTED_ON and clause.has_goods and not (clause.unknown or aimed or is_a_reason):
            self.rethinking.settle()

    def _heed_doubts_in(self, clause: Clause, words: str, *, struck: bool) -> None:
        """`struck`: the clause has already taken an order back, so we know what it meant."""
        misgivings, referents, signs = self.misgivings, self.referents, self.rethinking.signs
        if signs - {Role.UNDO} and not struck:
            misgivings.note(misgivings.concerned(clause), words)
        if signs or clause.via or (Role.LATER in clause.marks and clause.goods.definite):
            misgivings.note_standing(clause, words)
        if referents.lately_ordered and not self.focus.near and repudiates(clause):
            misgivings.note([entry for entry in self.sheet.entries[-2:] if entry.clause], words)
        if not struck:
            misgivings.note(misgivings.brought_up(clause) or misgivings.meddled_with(clause), words)
        if not (struck or referents.just_ordered or (self.focus.near and self.focus.count)):
            misgivings.note(misgivings.contradicted(clause), words)
            if referents.lately_ordered and not self._keeps_accounts:
                misgivings.note(misgivings.recounted(clause), words)
        if not struck and self._may_be_a_change(clause):
            misgivings.suspect(words)
        is_an_afterthought = referents.follows_an_order and self._is_an_afterthought(clause)
        is_an_afterthought |= self.focus.near and bool(self.focus.act) and is_a_bare_cancel(clause)
        if not struck and (is_an_afterthought or (referents.lately_ordered and finds_fewer_enough(clause, self.sheet))):
            misgivings.note(misgivings.latest(), words)
        follows = referents.just_ordered or (referents.lately_ordered and not self.focus.near)
        if follows and (wavers(clause, opens_sentence=not self.focus.near) or misgivings.is_another_place(clause)):
            misgivings.note(misgivings.latest(), words)

    def _may_be_a_change(self, clause: Clause) -> bool:
        """As "No, Essex is safer" and "PS it had better be 2" may, though they name nothing that was ordered."""
        if clause.theirs or clause.mood is Mood.QUESTION:
            return False
        is_of_the_game = clause.names or clause.wording & {"they", "them", "they'd", "gold", "money", "nerve"}
        is_opened = all(phrase.head.role is not Role.ACTUALLY for phrase in clause.phrases[1:])
        if self.rethinking.lingers and Role.ACTUALLY in self.rethinking.signs and is_opened and is_of_the_game:
            return self.referents.lately_ordered
        is_led_up_to = clause.joints - {Role.BUT} or len(clause.phrases) > 1 or len(clause.wording) > 1
        is_bare = clause.is_last and is_led_up_to and clause.goods.count != 1
        return bool(is_bare) and not self._keeps_accounts and gives_another_number(clause, self.sheet)

    def _is_an_afterthought(self, clause: Clause) -> bool:
        is_remark = any(phrase.head.text.startswith("too ") for phrase in clause.phrases)  # "he knows too much"
        rethinks = self.rethinking.signs - {Role.UNDO} and not is_remark
        if rethinks and self.misgivings.is_another_word(clause):
            return True
        if rethinks and (Role.HE in clause.marks or gives_him_a_sum(clause)):
            return speaks_of_a_dealing(clause, self.sheet)
        answers_a_label = bool(clause.joints & {Role.DASH, Role.COLON}) and not self.referents.just_ordered
        return (
            (is_curt_refusal(clause) and not answers_a_label)
            or leaves_it_open(clause)
            or (self.referents.lately_ordered and not self.focus.near and is_a_bare_rider(clause))
            or (self.referents.just_ordered and passes_a_verdict(clause, self.sheet))
            or (self.referents.just_ordered and reverses_a_payment(clause, self.sheet))
            or (self.referents.just_ordered and speaks_of_a_carrier(clause, self.sheet, self.vocabulary.carriers))
            or (not self._keeps_accounts and gives_another_number(clause, self.sheet))
        )

    def _progress(self) -> tuple[int, ...]:
        queries = sum(not doubt.clause.muses for doubt in self.doubts.raised)  # a musing is story all the same
        return len(self.sheet.entries), queries, len(self.sheet.withdrawn)

    def _obey_marks(self, clause: Clause, words: str) -> None:
        marks = clause.marks
        self.rethinking.notice(clause, words)
        if Role.ASSENT in marks and (entry := agreed_to(clause, words, self._context(Clause()), self.doubts)):
            self._add(entry)
        self._recapping |= Role.RECAP in marks
        self.asides.hear(clause, words, self.focus, self.situation)
        query_if_left_to_us(clause, words, self.focus)
        if not marks & SWEEPING or clause.mood in _NOT_MEANT:
            return
        if clause.mood in HELD_BACK:
            raise HELD_BACK[clause.mood]
        if Role.AFRESH in marks:
            if starts_something_else(clause):
                raise HELD_BACK[Mood.DOUBTFUL]
            self.sheet.start_afresh()
            if any(word in words.casefold() for word in ("above", "that", "start")):  # and not just an earlier letter
                self.sheet.entries.clear()
        elif Role.UNDO in marks:
            self._undo(clause, words)
        elif not (self.referents.just_ordered and len(clause.phrases) == 1 and clause.joints in _ASIDE):
            self.sheet.entries.append(last_turns(clause, words, self.sheet, self.focus))

    def _undo(self, clause: Clause, words: str) -> None:
        if self.sheet.latest and self.referents.recalled and Role.SO not in clause.joints:
            self.rethinking.undo_the_recalled(self.referents.recalled, words)
        elif self.referents.just_ordered or not (self.focus.near and self.focus.remark.player):  # or it is about him
            self.rethinking.undo()

    def _act(self, clause: Clause, words: str, heading: Clause, agreed: bool) -> None:
        if self.rethinking.withdraws(clause, self.focus.remark):
            return
        if clause.mood is Mood.CANCELLED:
            self._cancel(clause, words)
        elif self.rethinking.made_room and is_an_exception(clause):
            return
        elif clause.mood is Mood.DENIED or (clause.mood is Mood.ORDER and 0 in (clause.goods.count, clause.gold)):
            self._forsworn |= set() if clause.source or clause.destination or clause.goods.kind else clause.acts
            deny(self.sheet, clause, self.focus, on_reflection=bool(self.rethinking.signs - {Role.SORRY}))
        elif clause.mood is Mood.ORDER and not self.rethinking.aims(clause):
            self._order(clause, words, heading)
        elif clause.mood in HELD_BACK:
            self._hold_back(clause, words, heading, agreed)
        elif clause.mood in (Mood.TALK, Mood.PLAN) and clause.has_objects:
            self.asides.take(clause, self._context(heading), words)
        elif clause.mood is Mood.QUESTION and clause.goods.kind and (clause.source or clause.destination):
            self.asides.moot(clause, words)

    def _cancel(self, clause: Clause, words: str) -> None:
        goods, is_wordy = clause.goods, clause.unknown > 1 or Role.HAS in clause.marks
        if is_wordy and clause.joints and Role.CANCEL not in clause.marks:  # a reason: "scrap it, it's only worth 1"
            self.misgivings.note(self.misgivings.concerned(clause) if goods.kind else [], words)
            return
        by_position = goods.count or _ORDINAL.search(words)
        if by_position and not (self.sheet.standing or goods.kind or goods.stranger or clause.verbs):
            if item := self.sheet.items.get(goods.count or 0):  # with no receipt, it is a number in this message
                self.sheet.strike(self.sheet.orders(item))
                self.rethinking.settle()
                return
            self.misgivings.note(self.sheet.entries, words)
        if goods.pronoun and not (goods.count or clause.names) and self.focus.remark.goods.kind:
            clause = Clause(goods=replace(self.focus.remark.goods, count=None))  # "I have gone off boats. Scrap them."
        for order in cancel(self.sheet, clause):
            self.referents.follow_talk(self.sheet.gist(order))
            self.rethinking.made_room, self.sheet.latest = True, None

    def _order(self, clause: Clause, words: str, heading: Clause) -> None:
        as_well = clause.adds or Role.TOO in clause.marks
        context = self._context(heading)
        if self._replaces_an_idea(clause):
            self.rethinking.settle()
        if corrects := self.rethinking.bears_on(clause):
            clause, drafts = self._second_thought(clause, context, words)
        else:
            drafts = drafts_of(clause, context, words)
            if not (drafts or context.open_ended):
                query_if_a_wish(clause, self.focus, self.situation)
                if is_stray(clause, context):
                    raise HELD_BACK[Mood.DOUBTFUL]
            self.rethinking.revise([] if as_well else drafts)
        self.rethinking.doubt_the_reversed([] if as_well else drafts, words)
        drafts = [draft for draft in drafts if as_well or not self._restates(draft, clause)]
        for draft in drafts if not (as_well or self.referents.just_ordered or clause.goods.amount) else ():
            self.misgivings.outnumbered = self.misgivings.rivals(draft.order, words)
            self.misgivings.note(self.misgivings.outnumbered, words)
        if drafts or context.open_ended:
            self._add(Entry(words, drafts, clause, context, corrects))

    def _replaces_an_idea(self, clause: Clause) -> bool:
        """As in "I was going to buy boats in Kent, but I'll have guards there instead"."""
        idea = self.asides.mooted
        is_dropped = idea is self.focus.remark and self.focus.near and Role.EARLIER in self.focus.remark.marks
        return (
            is_dropped and bool(clause.goods.kind) and not self.sheet.described(self.focus.remark, self.sheet.earlier())
        )

    def _second_thought(self, change: Clause, context: Context, words: str) -> tuple[Clause, list[Draft]]:
        """If it cannot be followed, the first thought is withheld as well."""
        clause = self.rethinking.completed(change, self.focus, self.asides.mooted)
        if recalled := self.rethinking.recalls(clause):
            context = replace(context, before=[order for order in context.before if order != recalled])
        try:
            drafts = drafts_of(clause, context, words)
        except Unclear:
            self.rethinking.give_up(clause, words)
            raise
        if not drafts and not context.open_ended:
            self.rethinking.give_up(clause, words)
            if self.rethinking.undone and is_stray(change, context):  # or nothing would be left of either
                raise HELD_BACK[Mood.DOUBTFUL]
        if drafts and change.goods.amount == ALL:  # "actually, all of them to Kent"
            self.sheet.strike([order for order in self.sheet.orders() if order.topic() == drafts[0].order.topic()])
        given = len(self.sheet.orders())
        drafts = self.rethinking.superseding(drafts) if drafts else []
        replaces = len(self.sheet.orders()) < given or any(draft.replaces for draft in drafts)
        if change.goods.pronoun and self.rethinking.outright and not replaces:
            self.rethinking.give_up(change, words)  # "put them there instead" must replace something
        return clause, drafts

    def _restates(self, draft: Draft, clause: Clause) -> bool:
        """Whether an order only says again what has been said. One for units or gold counts twice if written twice."""
        same = next((d for entry in self.sheet.entries for d in entry.drafts if d.order == draft.order), None)
        if same is None:
            return False
        self.tales.confirm(same.order)
        gist = self.sheet.gist(draft.order)
        if self._recapping or not (gist.has_goods or gist.gold is not None):
            return True
        if self.referents.just_ordered and same in self.sheet.entries[-1].drafts:  # "three guards yeah three guards"
            return (
                not clause.joints
                or Role.SO in clause.joints
                or self.sheet.entries[-1].corrects
                or (gist.destination is not None and same.guess != draft.guess)
            )
        return not _alike(same.words, draft.words) and clause.goods.amount != REST

    def _hold_back(self, clause: Clause, words: str, heading: Clause, agreed: bool) -> None:
        """Asks about a clause that is not plainly an order, if it would be one otherwise."""
        conditional = clause.mood is Mood.CONDITIONAL
        is_a_request = clause.gold and clause.player and Role.CAN in clause.marks and not clause.theirs
        if conditional and clause.is_only_a_condition and clause.first_word not in _CONSEQUENCES and not is_a_request:
            return
        if Role.CANCEL in clause.marks and self.sheet.standing:
            raise HELD_BACK[clause.mood]
        context = self._context(heading)
        if clause.mood is Mood.DOUBTFUL and self._is_of_another_time(clause, context):
            clause.muses = True
        try:
            drafts = drafts_of(clause, context, words)
        except Unclear as unclear:
            if clause.theirs and not clause.gold:
                return
            if conditional or is_pointed(clause, firmly=unclear.firm):
                raise HELD_BACK[clause.mood] from None
            return
        acts = {act for draft in drafts for act in self.sheet.gist(draft.order).acts} - {HOLD, PASS}
        is_his_wish = clause.theirs and Role.WILL in clause.marks  # "Lot would love it if…"
        if conditional and acts and acts <= self._unhindered(agreed) and not is_his_wish:
            self._add(Entry(words, drafts, clause, context))
        elif acts and heading.mood is Mood.ORDER and self.tales.tells(clause) and self._are_new(drafts):
            self._add(Entry(words, [replace(draft, guess=GUESS) for draft in drafts], clause, context))
            self.tales.told.append(self.sheet.entries[-1])
        elif acts or thing_asked_for(clause).islower() or (conditional and is_held_in_suspense(clause, context)):
            raise HELD_BACK[clause.mood]

    def _unhindered(self, agreed: bool) -> frozenset[str]:
        """The acts that an "if" does not hold back."""
        return self.vocabulary.contingent | (self.vocabulary.mutual if agreed else frozenset())

    def _is_of_another_time(self, clause: Clause, context: Context) -> bool:
        """Whether a doubtful clause is in a sentence about another turn, or is of no use on this one's board."""
        if Role.NOW in clause.marks or any(p.head.role is Role.LATER and p.led_by for p in clause.phrases):
            return False
        if clause.is_imperative and not clause.joints - {Role.OR}:
            return False
        is_whole = clause.goods.kind and clause.source and (clause.goods.count or clause.goods.single)
        return self.referents.elsewhen or (bool(is_whole) and is_forbidden(clause, context))

    def _are_new(self, drafts: Sequence[Draft]) -> bool:
        return not any(draft.order in (*self.situation.previous, *self.sheet.orders()) for draft in drafts)

    def _context(self, heading: Clause) -> Context:
        before, earlier = self.sheet.orders(), self.sheet.earlier()
        return Context(
            situation=self.situation,
            focus=self.focus,
            heading=heading,
            before=before,
            earlier=earlier,
            keeps_accounts=self._keeps_accounts,
        )

    def _add(self, entry: Entry) -> None:
        self.sheet.entries.append(entry)
        self.sheet.ever_given.update(self.sheet.orders([entry]))
        self.pieces.follow(entry)
        self.doubts.outdate_story()
        self.doubts.follow([self.sheet.gist(draft.order) for draft in entry.drafts])
        while self.tales.preamble:
            self._withhold(self.tales.preamble.pop(), muses=True)
        self.sheet.latest, self.asides.mooted = entry, None
        if entry.drafts:
            self.referents.follow_orders([self.sheet.gist(draft.order) for draft in entry.drafts])
        elif entry.clause and HOLD in entry.clause.acts and not self.focus.destination:  # or "there" would change
            self.referents.follow_talk(entry.clause)


def _alike(one: str, other: str) -> bool:
    """Whether they are the same words, but for capitals and the numbers of a list."""
    first, second = (re.sub(r"^\W*(\d+[.)])?\s*", "", words.casefold()) for words in (one, other))
    return first == second
