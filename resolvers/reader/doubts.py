"""The problems that a message raises. Some are settled by what it goes on to say."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.reader.amendments import NOTHING_DONE
from resolvers.reader.clauses import Clause, Mood
from resolvers.reader.english import ALL, MOST, REST
from resolvers.reader.limits import excerpt
from resolvers.reader.phrasing import Unclear
from resolvers.reader.reading import Problem
from resolvers.reader.sheet import describes
from resolvers.reader.vocabulary import BUY, MOVE, REINFORCE, Role

_SAY_SO = "If you mean it, send it again as a plain order."
_MOOTED_TOGETHER = 3  # clauses
_BINDING = (Mood.CONDITIONAL, Mood.MISDATED)
_A_JOINT = 12  # characters
HELD_BACK = {
    Mood.CONDITIONAL: Unclear(
        "This order has a condition, and Turnpost cannot act on conditions, since all orders are carried out together.",
        "Send it again without the condition, or leave it out.",
    ),
    Mood.DOUBTFUL: Unclear("It is not clear whether this is an order or only a thought.", _SAY_SO),
    Mood.OVERHEARD: Unclear("Someone in your story says this, and it is not clear that you agree.", _SAY_SO),
    Mood.MISDATED: Unclear("This seems to be meant for another turn than the one that is open.", _SAY_SO),
}


class _Doubt(Struct, frozen=True):
    problem: Problem
    clause: Clause
    firm: bool


class Doubts(Struct):
    raised: list[_Doubt] = field(default_factory=list)
    preamble: list[_Doubt] = field(default_factory=list)  # those raised before a label such as "Orders:"
    heeded: bool = False  # the player has agreed with something that was mooted
    agreed: int = 0  # how many had been raised by then, which no later "no" is about

    def heed(self) -> None:
        """What was just mooted is no idle talk: "Do it.\""""
        self.heeded, self.agreed = True, len(self.raised)
        for doubt in self.raised[-_MOOTED_TOGETHER:]:
            doubt.clause.muses = False

    def add(self, words: str, unclear: Unclear, clause: Clause | None = None) -> None:
        problem = Problem(excerpt(words), unclear.why, unclear.fix, NOTHING_DONE)
        self.raised.append(_Doubt(problem, clause or Clause(), unclear.firm))

    def withdraw(self, clauses: Sequence[Clause]) -> None:
        """What these lacked has been supplied."""
        self.raised = [doubt for doubt in self.raised if not any(doubt.clause is clause for clause in clauses)]

    def reword(self, name: str, unclear: Unclear) -> list[Clause]:
        """Gives this reason for every doubt that speaks of a place or a player, and returns their clauses."""
        clauses = []
        for at, doubt in enumerate(self.raised):
            if name in doubt.clause.names or name in doubt.problem.why + doubt.problem.fix:
                self.raised[at] = _Doubt(replace(doubt.problem, why=unclear.why, fix=unclear.fix), doubt.clause, True)
                clauses.append(doubt.clause)
        return clauses

    def explained(self) -> set[str]:
        """The words that a firm doubt quotes, and so has given a reason for."""
        quoted = (name for doubt in self.raised if doubt.firm for name in re.findall("“(.+?)”", doubt.problem.why))
        return {word for name in quoted for word in name.split()}

    def dismiss(self, *moods: Mood) -> None:
        """The player has turned down what was just mooted: "The king refused them both.\""""
        while len(self.raised) > self.agreed and self.raised[-1].clause.mood in moods:
            self.raised.pop()

    def follow(self, gists: Sequence[Clause]) -> None:
        """These orders may be what a vague command led up to: "Push north! 3 guards from Kent to Essex.\""""
        self.raised = [doubt for doubt in self.raised if not (_is_a_cry(doubt) and _is_made_good(doubt.clause, gists))]

    def take_for_talk(self) -> None:
        for doubt in self.raised:
            doubt.clause.muses |= doubt.clause.mood is Mood.DOUBTFUL or bool(doubt.clause.unknown and not doubt.firm)

    def check_remainder(self, clause: Clause) -> None:
        """What "the rest of the gold" comes to cannot be known while another purchase is in doubt."""
        unread = (doubt.clause for doubt in self.raised if doubt.clause is not clause)
        purchases = (other for other in unread if _may_cost_gold(other))
        spends_it = clause.goods.amount == MOST or bool(
            clause.goods.amount == REST and clause.goods.kind and not clause.names and not clause.verbs
        )
        if spends_it and any(other.mood is not Mood.OVERHEARD and not other.muses for other in purchases):
            raise Unclear("How much is left depends on a purchase that is not clear.", "Send both orders again.")
        if clause.goods.amount == REST and any(_takes_a_share(doubt, clause) for doubt in self.raised):
            raise Unclear("How many are left depends on a move that is not clear.", "Send both orders again.")

    def unsettled(self, gists: Sequence[Clause]) -> Iterator[Problem]:
        """The problems that remain, given the gists of the orders that the message did give."""
        for doubt in self.raised:
            clause = doubt.clause
            is_beside_the_point = bool(gists) and (clause.mood is Mood.MISDATED or clause.muses)
            if _is_a_whole(clause, gists):
                clause = replace(clause, goods=replace(clause.goods, count=None, amount=""))
            may_announce = not (doubt.firm or _is_a_cry(doubt)) and _may_announce(clause)
            announces = may_announce and any(describes(clause, gist) for gist in gists)
            if not (is_beside_the_point or announces):
                yield doubt.problem

    def slight(self) -> set[Problem]:
        """Those that come only of words that were not followed, and not of a condition, a musing or a wrong name."""
        return {
            each.problem for each in self.raised if not (each.firm or each.clause.muses or each.clause.mood in _BINDING)
        }

    def musings(self, gists: Sequence[Clause]) -> list[str]:
        """The words that were taken for talk, unless the message gave their order anyway."""
        mused = (doubt for doubt in self.raised if doubt.clause.muses)
        return [doubt.problem.text for doubt in mused if not any(describes(doubt.clause, gist) for gist in gists)]

    def outdate_story(self) -> None:
        """An order of the player's own shows the speeches of others, and a wordy preamble, to have been story."""
        if not self.heeded:
            for clause in (doubt.clause for doubt in self.raised):
                clause.muses |= clause.mood is Mood.OVERHEARD
            for clause in (doubt.clause for doubt in self.preamble):
                clause.muses |= clause.mood is Mood.DOUBTFUL or (clause.mood is Mood.ORDER and clause.unknown > 1)
        self.preamble = []


def _may_cost_gold(clause: Clause) -> bool:
    """Not so a journey, or "a job for the fleet"."""
    goods = clause.goods
    is_a_body = goods.definite and goods.noun is not None and goods.noun.sense.collective and not clause.verbs
    return bool(goods.kind) and not (clause.destination or clause.origin or is_a_body)


def _is_a_cry(doubt: _Doubt) -> bool:
    """Whether it commands, but names no place and no number. An earlier order cannot be what it means."""
    clause = doubt.clause
    if doubt.firm or clause.mood is not Mood.ORDER or not (clause.phrases and clause.is_imperative):
        return False
    is_particular = clause.source or clause.destination or clause.goods.count or clause.goods.pronoun or clause.armies
    return not is_particular and clause.acts <= {MOVE, REINFORCE, BUY} and clause.goods.amount in ("", ALL)


def _is_made_good(cry: Clause, gists: Sequence[Clause]) -> bool:
    acts = {MOVE, BUY} if REINFORCE in cry.acts else cry.acts
    is_an_item = Role.AND in cry.joints or bool(cry.goods.more)
    return not is_an_item and any(acts & gist.acts and cry.goods.kind in ("", gist.goods.kind) for gist in gists)


def _takes_a_share(doubt: _Doubt, rest: Clause) -> bool:
    """As the first half does in "one Kent guard to Camelot and the other to Essex"."""
    unread = doubt.clause
    if doubt.firm and unread.origin and unread.destination and rest.destination:
        return rest.source is None or rest.source.value == unread.origin.value
    is_a_move = unread.mood is Mood.ORDER and unread.has_goods and (unread.destination or unread.leaves_the_map)
    return bool(is_a_move and rest.destination) and not rest.source and 0 <= rest.start - unread.end < _A_JOINT


def _is_a_whole(clause: Clause, gists: Sequence[Clause]) -> bool:
    """Whether it names a body of units that several orders make up: "a proper army", "7 guards to Kent in all"."""
    goods, end = clause.goods, clause.destination
    if end is None or clause.source:
        return goods.noun is not None and goods.noun.sense.collective and goods.amount != REST
    parts = [gist.goods.count or 0 for gist in gists if gist.destination and gist.destination.value == end.value]
    return len(parts) > 1 and (goods.count == sum(parts) or goods.amount == ALL)


def _may_announce(clause: Clause) -> bool:
    """Whether it could be no more than a word about an order that is given in full: "Time to take Kent!\""""
    goods = clause.goods
    is_a_choice = clause.says_it_is and not clause.names
    if is_a_choice or not (goods.kind or clause.destination or clause.source or clause.player):
        return False
    if clause.mood is not Mood.ORDER or Role.IS in clause.marks:
        return clause.mood in (Mood.ORDER, Mood.DOUBTFUL)
    other_units = goods.amount and (clause.source or goods.kind)  # "the rest", "some"
    is_vague = goods.count is None or (clause.destination and not (clause.source or clause.unknown or goods.more))
    return bool(is_vague) and not (goods.stranger or (clause.unclear and clause.has_goods) or other_units)
