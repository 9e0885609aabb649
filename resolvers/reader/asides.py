"""The net under talk: words that were set aside, but would be a legal order, are queried if the grounds are thin."""

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import HELD_BACK, Doubts
from resolvers.reader.drafting import is_legal
from resolvers.reader.limits import MOST_ORDERS
from resolvers.reader.phrasing import Context
from resolvers.reader.vocabulary import Role, Tense

_NO_GROUNDS = frozenset({Role.PLEASE, Role.WE, Role.THE, Role.ME, Role.WILL, Role.UNKNOWN, Role.THERE})
_FIRM_GROUNDS = frozenset({Role.LATER, Role.EARLIER, Role.HEARSAY, Role.SAYS, Role.NOT, Role.CAN})


class Asides(Struct):
    doubts: Doubts
    mooted: Clause | None = None  # the latest, in case the player goes on to say "do it"
    mooted_in: str = ""  # its words
    is_timed: bool = False  # the message has spoken of another turn
    overshadowed: list[str] = field(default_factory=list)  # only the words before them made them talk

    def take(self, clause: Clause, context: Context, words: str) -> None:
        if (clause.verbs or clause.goods.kind) and not (clause.theirs and clause.origin):
            self.moot(clause, words)
        self.is_timed |= bool(clause.marks & {Role.LATER, Role.EARLIER})
        if clause.theirs or not (clause.goods.kind or clause.firm_acts) or len(self.overshadowed) > MOST_ORDERS:
            return
        marks = clause.marks - _NO_GROUNDS
        is_past = self.is_timed and any(verb.sense.tense is Tense.PAST for verb in clause.verbs)
        if not (marks or is_past) and is_legal(clause, context):
            self.overshadowed.append(words)
            if clause.verbs and not self.is_timed and context.heading.mood is Mood.ORDER and clause.mood is Mood.TALK:
                self.doubts.add(words, HELD_BACK[Mood.DOUBTFUL], replace(clause, mood=Mood.DOUBTFUL, muses=True))
        elif (
            Role.BECAUSE in marks
            and clause.first_word != "whether"
            and clause.verbs
            and clause.goods.count
            and not marks & _FIRM_GROUNDS
            and is_legal(clause, context)
        ):
            self.doubts.add(words, HELD_BACK[Mood.DOUBTFUL], replace(clause, mood=Mood.DOUBTFUL))

    def moot(self, clause: Clause, words: str) -> None:
        self.mooted, self.mooted_in = clause, words

    def hear(self, clause: Clause) -> None:
        """Heeds an answer to what was just mooted: "Never.", "Do it.\""""
        marks = clause.marks
        if Role.REFUSAL in marks or (marks == {Role.NOT} and len(clause.phrases) == 1 and clause.mood is Mood.DENIED):
            self.doubts.dismiss(Mood.OVERHEARD, Mood.DOUBTFUL)
            self.mooted, self.overshadowed = None, []
        elif Role.ASSENT in marks and Role.NOT not in marks:
            self.doubts.heed()
            is_his_own = self.mooted and self.mooted.theirs and not self.mooted.marks & {Role.WE, Role.ME}
            if self.mooted and self.mooted.mood in (Mood.TALK, Mood.QUESTION) and not is_his_own:
                self.doubts.add(self.mooted_in, HELD_BACK[Mood.DOUBTFUL], _as_if_ones_own(self.mooted))
            self.mooted = None
        elif marks & {Role.NOW, Role.ACTUALLY} and clause.mood in (Mood.ORDER, Mood.STATEMENT):
            self.doubts.dismiss(Mood.OVERHEARD)  # "No", or "My orders are…"

    def query(self) -> None:
        """For a message that has turned out to order nothing else."""
        for words in self.overshadowed:
            self.doubts.add(words, HELD_BACK[Mood.DOUBTFUL])


def _as_if_ones_own(clause: Clause) -> Clause:
    """So that the doubt is settled if the player goes on to give that very order."""
    return replace(clause, mood=Mood.DOUBTFUL, player=None if clause.theirs else clause.player)
