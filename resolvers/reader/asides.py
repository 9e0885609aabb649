"""The net under talk: words that were set aside, but would be a legal order, are queried if the grounds are thin."""

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.doubts import HELD_BACK, Doubts
from resolvers.reader.drafting import is_legal
from resolvers.reader.limits import MOST_ORDERS
from resolvers.reader.phrasing import Context, Focus
from resolvers.reader.reading import Situation
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, PASS, Role, Tense

_NO_GROUNDS = frozenset({Role.PLEASE, Role.WE, Role.THE, Role.ME, Role.WILL, Role.UNKNOWN, Role.THERE})
_NOT_NOW = frozenset({Role.NOT, Role.LATER, Role.EARLIER, Role.MAYBE, Role.REFUSAL, Role.IF, Role.BECAUSE})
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
        is_named = any(phrase.head.role is Role.PLAYER for phrase in clause.phrases)
        if clause.text and clause.marks & _FIRM_GROUNDS == {Role.HEARSAY} and not is_named:  # "he asks to be called…"
            self.doubts.add(words, HELD_BACK[Mood.DOUBTFUL])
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
            and (clause.goods.count or _comes_next(clause))
            and not marks & _FIRM_GROUNDS
            and is_legal(clause, context)
        ):
            self.doubts.add(words, HELD_BACK[Mood.DOUBTFUL], replace(clause, mood=Mood.DOUBTFUL))

    def moot(self, clause: Clause, words: str) -> None:
        self.mooted, self.mooted_in = clause, words

    def hear(self, clause: Clause, words: str, focus: Focus, situation: Situation) -> None:
        """Heeds an answer to what was just mooted: "Never.", "Do it.\""""
        marks = clause.marks
        if Role.REFUSAL in marks or (marks == {Role.NOT} and len(clause.phrases) == 1 and clause.mood is Mood.DENIED):
            self.doubts.dismiss(Mood.OVERHEARD, Mood.DOUBTFUL)
            self.mooted, self.overshadowed = None, []
        elif Role.ASSENT in marks and Role.NOT not in marks:
            self.doubts.heed()
            self._take_up(self.mooted or focus.remark, words, situation)
        elif _affirms(clause) and (focus.near or clause.goods.pronoun):
            self._take_up(focus.remark, words, situation)
        elif marks & {Role.NOW, Role.ACTUALLY} and clause.mood in (Mood.ORDER, Mood.STATEMENT):
            self.doubts.dismiss(Mood.OVERHEARD)  # "No", or "My orders are…"

    def _take_up(self, idea: Clause, answer: str, situation: Situation) -> None:
        """Queries what the player has said yes to, unless that is only another player's business."""
        is_at_home = idea.source is not None and situation.view.owners.get(idea.source.value) == situation.player
        is_his_own = idea.theirs and not (is_at_home or idea.gold or idea.marks & {Role.WE, Role.ME})
        is_set_aside = idea.mood in (Mood.TALK, Mood.PLAN, Mood.QUESTION, Mood.DENIED) or idea.theirs or idea.gold
        is_an_order = idea is self.mooted or idea.gold or (idea.verbs and idea.player) or idea.goods.kind
        if is_set_aside and is_an_order and not is_his_own:
            words = self.mooted_in if idea is self.mooted else answer
            self.doubts.add(words, HELD_BACK[Mood.DOUBTFUL], _as_if_ones_own(idea))
        self.mooted = None

    def query(self) -> None:
        """For a message that has turned out to order nothing else."""
        for words in self.overshadowed:
            self.doubts.add(words, HELD_BACK[Mood.DOUBTFUL])


def _comes_next(clause: Clause) -> bool:
    """As the last words of "recruit 5 for the Guard before attacking Kent" may."""
    are_ours = clause.verbs[0].is_gerund or (clause.goods.pronoun and "they" in clause.wording)
    return clause.first_word == "before" and clause.destination is not None and are_ours


def _affirms(clause: Clause) -> bool:
    """As "and I will" and "so that is what I am doing" do, which leave the deed to the words before."""
    if clause.names or clause.gold or clause.goods.kind or clause.goods.counted or clause.unknown or not clause.joints:
        return False
    is_ones_own = bool(clause.wording & {"i", "i'll", "i've", "we"}) and not clause.marks & _NOT_NOW
    says_yes = Role.WILL in clause.marks or bool(clause.wording & {"do", "doing", "yes", "agreed", "must"})
    takes_it = clause.goods.pronoun and bool(clause.wording & {"take", "paying", "pay", "receiving", "accepting"})
    return is_ones_own and (takes_it or (says_yes and not clause.acts & {HOLD, PASS, MOVE, BUY}))


def _as_if_ones_own(clause: Clause) -> Clause:
    """So that the doubt is settled if the player goes on to give that very order."""
    return replace(clause, mood=Mood.DOUBTFUL, player=None if clause.theirs else clause.player)
