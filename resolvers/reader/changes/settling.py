"""Answers the rules' queries about a reply, where the networks are sure of all that it does."""

from collections.abc import Sequence

from resolvers.orders import Order
from resolvers.reader.changes.alterations import TOUCHED
from resolvers.reader.changes.comparison import Comparison
from resolvers.reader.changes.fates import Fate
from resolvers.reader.changes.forecast import Outlook
from resolvers.reader.opinion.comparison import overlap
from resolvers.reader.reading import Problem
from resolvers.reader.vocabulary import Role

_SURE = 0.8  # the chance of a change, above which it may answer a query
_LEFT_ALONE = 0.15  # the greatest chance that any other order is touched
_AGREED = 0.6  # the least chance of each change that was read
_REMOTE = 0.2  # the chance of any further order or query, below which the queries are answered
_FAINT = 0.05  # the chance of anything at all, below which they are dropped with no change to answer them
_HEDGES = frozenset({Role.IF, Role.WHEN, Role.OR, Role.MAYBE, Role.HEARSAY, Role.LATER})


def settle(both: Comparison, problems: Sequence[Problem]) -> list[str] | None:
    """Makes the one missing change, if any, where that answers all the queries. Gives the words that are talk."""
    if any(both.support(fate, outlook) < _AGREED for fate, outlook in both.fates if not fate.is_kept):
        return None
    chances = [(outlook.chance(TOUCHED), fate, outlook) for fate, outlook in both.fates if fate.is_kept]
    match [(fate, outlook) for chance, fate, outlook in chances if chance > _LEFT_ALONE]:
        case [] if _chance_of_more(both) + max((each[0] for each in chances), default=0) < _FAINT:
            return None if any(_commands(both, each) for each in problems) else [each.text for each in problems]
        case [(fate, outlook)] if _chance_of_more(both) < _REMOTE and (new := _sure_change(both, fate, outlook)):
            words = both.transcript.quoted(outlook.head(TOUCHED))
            both.change(fate.before.order, new, words)
            return [problem.text for problem in problems if not overlap(problem.text, words)]
    return None


def _commands(both: Comparison, problem: Problem) -> bool:
    """Such words are never waved away: those that open with a verb, and those for which the rules can name an order."""
    start = both.transcript.text.find(problem.text)
    opening = (word.role for word in both.transcript.words if word.start == start)
    return "“" in problem.fix or any(role in (Role.VERB, Role.CANCEL) for role in opening)


def _chance_of_more(both: Comparison) -> float:
    forecast = both.forecast
    return forecast.doubt + max(0, forecast.additions - sum(min(1, forecast.support(new)) for new in both.added))


def _sure_change(both: Comparison, fate: Fate, outlook: Outlook) -> Order | None:
    """Never a cancellation, which the networks are too ready to see, and which leaves no guess to mark."""
    new = outlook.change_to(fate.before, at_least=_SURE)
    if new is None or any(word.role in _HEDGES for word in both.transcript.sentence_of(outlook.head(TOUCHED))):
        return None
    return new if new not in both.sheet.as_amended() and both.allows(fate.before.order, new) else None
