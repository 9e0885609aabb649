"""Answers the first reading's slight queries, where the networks are sure of the whole message."""

from collections.abc import Sequence
from itertools import pairwise

from resolvers.orders import Order
from resolvers.reader.amendments import Draft
from resolvers.reader.opinion.comparison import Comparison
from resolvers.reader.opinion.opinion import Suggestion
from resolvers.reader.opinion.outlines import DESTINATION, NUMBER, UNIT
from resolvers.reader.opinion.transcript import Transcript
from resolvers.reader.reading import Problem
from resolvers.reader.sheet import Entry
from resolvers.reader.vocabulary import Role

GUESS = "pieced together from words that were not plain"
_SURE = 0.75  # the chance of an order, above which it may answer a query
_AGREED = 0.5  # the least chance of each order that was read
_REMOTE = 0.25  # the chance of any further order or query, below which the queries are answered
_FAINT = 0.07  # and below which they are dropped with no order to answer them, or an order is replaced
_TURNS_THE_SENSE = frozenset(
    {Role.NOT, Role.EXCEPT, Role.IF, Role.WHEN, Role.OR, Role.CANCEL, Role.ACTUALLY, Role.UNDO}
    | {Role.LATER, Role.EARLIER, Role.MAYBE, Role.HEARSAY}
)


def settle(both: Comparison, problems: Sequence[Problem], *, needs_an_order: bool) -> bool:
    """Puts the missing orders on the sheet, if that answers all the queries, and says whether it does.

    `needs_an_order`: one that the rules read was held back, so the words cannot be passed off as talk.
    """
    given = both.sheet.orders()
    found = {order: each for each in both.missed() if each.chance > _SURE and (order := each.outline.order())}
    is_settled = (
        (bool(found) or not needs_an_order)
        and not _queries_a_second_thought(both, problems)
        and _is_all_that_is_said(both, [*given, *found], within=_REMOTE if found and not needs_an_order else _FAINT)
        and all(_is_an_answer(both, each, problems) for each in found.values())
        and (not found or _uses_every_name(both, [*given, *found], problems))
        and both.allows(*found)
    )
    for order, suggestion in found.items() if is_settled else ():
        _insert(both, order, suggestion)
    return is_settled


def _queries_a_second_thought(both: Comparison, problems: Sequence[Problem]) -> bool:
    markers = (word for word in both.transcript.words if word.role is Role.ACTUALLY)
    return any(both.is_among(word, (problem.text for problem in problems)) for word in markers)


def _is_all_that_is_said(both: Comparison, orders: Sequence[Order], *, within: float) -> bool:
    supports = [min(support, 1) for order in orders if (support := both.opinion.support(order)) is not None]
    otherwise = both.opinion.doubt + max(0, both.opinion.expected - sum(supports))
    return min(supports, default=0) > _AGREED and otherwise < within


def _is_an_answer(both: Comparison, suggestion: Suggestion, problems: Sequence[Problem]) -> bool:
    """The networks alone give no order: the first reading must have thought that its sentence might hold one."""
    return _is_plain(both.transcript, suggestion) and any(both.answers(suggestion, problem) for problem in problems)


def _is_plain(transcript: Transcript, suggestion: Suggestion) -> bool:
    """Whether it is free of the wordings on which the networks are known to be too sure."""
    values, sentence = suggestion.outline.values, transcript.sentence_of(suggestion.head)
    roles = [word.role for word in sentence]
    definite = [word for before, word in pairwise(sentence) if before.role is Role.THE]
    is_spoken_of = any(word.value in values.values() or word.role is Role.VERB for word in definite)
    is_a_purpose = any(word.role is Role.BECAUSE and word.start < suggestion.head.start for word in sentence)
    is_a_tale = any("ending:ed" in word.features and before.role is not Role.IS for before, word in pairwise(sentence))
    pitfalls = (
        any(word.role in _TURNS_THE_SENSE for word in (*transcript.headings_over(suggestion.head), *sentence)),
        transcript.quoted(suggestion.head).endswith("?"),
        is_a_purpose,  # "so that I can move…"
        is_a_tale,  # "Kent pinched 2 guards"
        (Role.A, Role.UNKNOWN) in pairwise(roles[:3]),  # "A rash king marches…"
        DESTINATION not in values and is_spoken_of,  # "Shelve the fort"
        Role.AMOUNT in roles and NUMBER not in values,  # "Cooperate with both"
        values.get(NUMBER) == 1 and any("amount:both" in word.features for word in sentence),  # with one just bought
        UNIT in values and all(word.value != values[UNIT] for word in transcript.words),  # "Buy 3 in Kent"
    )
    return not any(pitfalls)


def _uses_every_name(both: Comparison, orders: Sequence[Order], problems: Sequence[Problem]) -> bool:
    used = {value for outline in both.outlines(orders) for value in outline.values.values()}
    transcript = both.transcript
    return all(problem.text in transcript.text and transcript.names_in(problem.text) <= used for problem in problems)


def _insert(both: Comparison, order: Order, suggestion: Suggestion) -> None:
    """In its place among the others, since the first purchases are the first to be paid for."""
    entries, words = both.sheet.entries, both.transcript.quoted(suggestion.head)
    starts = (both.transcript.text.find(entry.words) for entry in entries)
    at = next((at for at, start in enumerate(starts) if start > suggestion.head.start), len(entries))
    entries.insert(at, Entry(words, [Draft(order, words, GUESS)]))
