"""Puts together an order that comes in pieces: "I need a fort. Put it in Kent."

The position is the evidence. Pieces are joined only where they give no order apart, and a legal one together.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import Doubts
from resolvers.reader.drafting import is_legal
from resolvers.reader.english import ALL, BOTH
from resolvers.reader.goods import Goods
from resolvers.reader.phrasing import Context
from resolvers.reader.sharing import has_another_subject
from resolvers.reader.sheet import Entry
from resolvers.reader.vocabulary import BUY, LOOSE_ACTS, MOVE, PASS, REINFORCE, Role
from resolvers.reader.wishes import thing_asked_for

_PIECED_ACTS = LOOSE_ACTS | {BUY, MOVE, REINFORCE}
_APART = frozenset({Role.EXCEPT, Role.UP_TO_YOU, Role.TOTAL, Role.LEFT, Role.INSTEAD, Role.ACTUALLY})
_MOST_PIECES = 4


class Pieces(Struct):
    doubts: Doubts
    held: list[Clause] = field(default_factory=list)  # they agree with each other, and have given no order
    words: list[str] = field(default_factory=list)
    uncounted: Entry | None = None  # the latest order, if it named no units: "Kent to Essex", before "Two guards."

    def completed(self, clause: Clause, words: str, context: Context) -> tuple[Clause, str]:
        """The whole order, if this clause is its last piece. Otherwise the clause as it is."""
        if self.uncounted:
            if clause.source or clause.destination or clause.verbs or clause.goods.new or not clause.goods.count:
                return clause, words
            context = replace(context, before=context.before[: -len(self.uncounted.drafts) or None])
        whole = self._with(clause)
        if whole is None or not is_legal(whole, context):
            return clause, words
        leans = (BUY in whole.acts and not clause.goods.kind) or (whole.goods.count and not clause.has_goods)
        if not leans and is_legal(clause, context):
            return clause, words
        self.doubts.withdraw(self.held)
        if self.uncounted:
            self.uncounted.drafts, self.uncounted.context = [], None
        words = " … ".join((*self.words, words))
        self.clear()
        return whole, words

    def hold(self, clause: Clause, words: str) -> None:
        """Takes a clause that gave no order."""
        if not clause.has_objects or clause.mood is Mood.DENIED:
            return
        if self.uncounted or self._with(clause) is None:
            self.clear()
        if _is_a_piece(clause):
            self.held.append(clause)
            self.words.append(words)

    def follow(self, entry: Entry) -> None:
        """Takes a clause that gave an order."""
        self.clear()
        if entry.clause and entry.clause.destination and not entry.clause.has_goods and _is_a_piece(entry.clause):
            self.held, self.words, self.uncounted = [entry.clause], [entry.words], entry

    def clear(self) -> None:
        self.held, self.words, self.uncounted = [], [], None

    def _with(self, clause: Clause) -> Clause | None:
        if not (0 < len(self.held) < _MOST_PIECES and _is_a_piece(clause) and clause.has_objects):
            return None
        whole: Clause | None = self.held[0]
        for piece in (*self.held[1:], clause):
            whole = whole and _joined(whole, piece)
        return whole


def _is_a_piece(clause: Clause) -> bool:
    """Not if it is about other things, or has a place that we could not read: "to Camelot"."""
    if clause.mood not in (Mood.ORDER, Mood.STATEMENT) or clause.theirs or clause.goods.foreign or clause.player:
        return False
    if clause.unclear or clause.goods.shares > 1 or clause.armies or thing_asked_for(clause):
        return False
    is_a_choice = Role.OR in clause.joints or (Role.OPEN in clause.joints and not clause.is_last)
    is_a_signature = Role.RULER in clause.marks and not (clause.verbs or clause.has_goods)  # "Mark, King of Kent"
    is_apart = is_a_choice or is_a_signature or clause.marks & _APART or clause.leaves_the_map
    return (clause.acts <= _PIECED_ACTS or clause.acts == {PASS}) and not is_apart


def _describes(clause: Clause) -> bool:
    """As "Kent looks weak" does."""
    states = Role.IS in clause.marks and not (clause.verbs or clause.destination or clause.goods.count)
    return states or Role.HAS in clause.marks or clause.mood is Mood.STATEMENT


def _points_back(clause: Clause) -> bool:
    return clause.goods.pronoun or clause.first_word in ("which", "who", "that")


def _may_go_on(first: Clause, second: Clause) -> bool:
    """The closer the words tie the second to the first, the more strange words it may have."""
    is_tied = _points_back(second) or bool(second.joints & {Role.AND, Role.SO}) or not second.first_word
    if has_another_subject(first, second):
        return False
    if _describes(second) or (_describes(first) and not (is_tied or Role.THERE in second.marks)):
        return False
    sends_others = second.destination and second.goods.count and not second.goods.pronoun and MOVE in second.acts
    if (first.origin and second.origin) or (BUY in first.acts and sends_others and not _goes_in(second)):
        return False
    strangers = second.unknown + bool(second.goods.stranger)
    return strangers <= (2 if is_tied else 0) and first.unknown <= (3 if first.goods.kind else 1)


def _goes_in(clause: Clause) -> bool:
    """As new units do in "3 go in Kent"."""
    return any(phrase.head is clause.destination and phrase.led_by is Role.IN for phrase in clause.phrases)


def _joined(first: Clause, second: Clause) -> Clause | None:
    if first.goods.stranger or (first.goods.place and second.goods.place) or not _may_go_on(first, second):
        return None
    is_fewer = not second.goods.kind and 0 < (second.goods.count or 0) < (first.goods.count or 0)
    is_a_share = is_fewer and BUY in first.acts and not (first.source or second.origin)  # "Buy 6. 3 go in Kent"
    if (goods := _goods_of_both(replace(first.goods, count=None) if is_a_share else first.goods, second.goods)) is None:
        return None
    whole = replace(
        first,
        end=second.end,
        is_last=second.is_last,
        phrases=first.phrases + second.phrases,
        verbs=[verb for verb in first.verbs + second.verbs if verb.value != PASS],
        mood=second.mood,
        goods=goods,
        via=first.via or second.via,
        means=first.means or second.means,
        marks=(first.marks | second.marks) - {Role.IS, Role.HAS},
        unknown=0,
        guess="read these words as one order",
    )
    return whole if whole.has_goods and _give_places(whole, first, second) else None


def _goods_of_both(first: Goods, second: Goods) -> Goods | None:
    """None unless they can be the same units."""
    if second.stranger:  # as in "and have a look at Kent"
        return None if second.count != 1 else replace(first)
    if first.kind and second.kind and (first.kind != second.kind or first.counted == second.counted):
        return None
    if first.amount and second.count:
        return None
    if (first.counted and second.amount not in ("", ALL, BOTH)) or len({first.count, second.count} - {None}) > 1:
        return None
    named, other = (first, second) if first.kind or not second.kind else (second, first)
    counted = first if first.counted else second
    return replace(
        named,
        count=counted.count,
        amount=counted.amount,
        more=named.more or other.more,
        pronoun=first.pronoun and not named.kind,
        place=None,
    )


def _give_places(whole: Clause, first: Clause, second: Clause) -> bool:
    """Gives each place its part, and says whether all had one. The units start where the words that name them say."""
    named, other = (first, second) if first.goods.kind or first.goods.counted else (second, first)
    named, other = (other, named) if other.origin else (named, other)
    start, end = named.source, named.destination or other.destination
    if other.source and (not start or start.value == other.source.value):
        start = other.source
    elif other.source and not end:
        end = other.source
    elif other.source or (named.destination and other.destination) or len(named.places) > 1:
        return False
    whole.origin, whole.at, whole.places, whole.destination = named.origin, start, [], end
    if Role.HAS in first.marks and BUY in whole.acts:
        return False
    exist = Role.HAS in first.marks or named.origin or whole.goods.definite
    travel = exist or MOVE in named.acts or (start and other.destination)
    if BUY in whole.acts or not travel:
        whole.at, whole.destination = start or end, None  # they are new, so wherever they "go" is where they are bought
        whole.verbs = [verb for verb in whole.verbs if verb.value != MOVE]
        return not (start and end) and (BUY in whole.acts or not other.destination or bool(first.verbs))
    if not end and not named.source and not other.origin:
        start, end = None, start
    whole.origin, whole.at = start, None
    return True
