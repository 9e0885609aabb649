"""Where the two readings of a message disagree, the player is asked. Each figure here is a chance, from 0 to 1."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from events.wording import listed
from resolvers.reader import tales
from resolvers.reader.opinion.comparison import Comparison, overlap
from resolvers.reader.opinion.opinion import Suggestion
from resolvers.reader.opinion.queries import doubted, held_back, passed_over
from resolvers.reader.opinion.settling import GUESS, settle
from resolvers.reader.reading import Problem
from resolvers.reader.sheet import Entry, quoted
from resolvers.reader.vocabulary import Role

_INCREDIBLE = 0.3  # of an order that was read: below this it is held back
_UNLIKELY = 0.5  # or below this, if the message is to be queried anyway
_MISSED = 0.33  # of an order that was not read: above this it is asked about
_NO_REMARK = 0.6  # or above this, if its sentence muses, or says that something "is" so
_DOUBTFUL = 0.65  # that something calls for a query: above this one is raised
_PRICE = re.compile(r"\bat \w+ (?:gold )?(?:each|apiece)\b", re.IGNORECASE)


def review(both: Comparison, problems: list[Problem]) -> tuple[list[Problem], list[str]]:
    """The problems that remain or arise, and the queried words that prove to be talk. It may alter the sheet."""
    unbelieved = list(_hold_back(both, _UNLIKELY if problems else _INCREDIBLE))
    if not (unbelieved or problems):
        return list(_oversights(both)), []
    slight, queries = both.doubts.slight(), [*problems, *unbelieved]
    if slight.issuperset(problems) and settle(both, queries, needs_an_order=bool(unbelieved)):
        guessed = [entry.words for entry in both.sheet.entries if any(draft.guess == GUESS for draft in entry.drafts)]
        return [], [each.text for each in queries if not any(overlap(each.text, words) for words in guessed)]
    return [*(_with_an_offer(both, each) if each in slight else each for each in problems), *unbelieved], []


def _hold_back(both: Comparison, least: float) -> Iterator[Problem]:
    """An order that the rules refuse is left for them to explain."""
    refused = both.refused()
    for entry in filter(_is_open_to_doubt, both.sheet.entries):
        for draft in entry.drafts:
            support = both.opinion.support(draft.order)
            if support is not None and support < least and draft.order not in refused:
                entry.drafts = [other for other in entry.drafts if other is not draft]
                yield held_back(draft.words, draft.order)


def _is_open_to_doubt(entry: Entry) -> bool:
    """Not so a plain form. Nor are the networks fair judges of a chronicle, or of an order with a price in it."""
    is_a_tale = any(draft.guess == tales.GUESS for draft in entry.drafts)
    return entry.clause is not None and not (is_a_tale or _PRICE.search(entry.words))


def _oversights(both: Comparison) -> Iterator[Problem]:
    missed = [both.transcript.quoted(each.head) for each in both.missed() if _is_worth_asking(both, each)]
    for words in dict.fromkeys(missed):
        yield _with_an_offer(both, passed_over(words))
    if both.opinion.doubt > _DOUBTFUL and not (missed or both.refused()):
        yield doubted(both.transcript.quoted(both.opinion.most_doubted))


def _is_worth_asking(both: Comparison, suggestion: Suggestion) -> bool:
    head, order = suggestion.head, suggestion.outline.order()
    describes = any(word.role is Role.IS for word in both.transcript.sentence_of(head))
    may_be_a_remark = describes or both.is_among(head, both.doubts.musings([]))
    return suggestion.chance > (_NO_REMARK if may_be_a_remark else _MISSED) and (order is None or both.allows(order))


def _with_an_offer(both: Comparison, problem: Problem) -> Problem:
    likely = (each for each in both.missed() if each.chance > _MISSED and both.answers(each, problem))
    orders = [order for each in likely if (order := each.outline.order()) and both.allows(order)]
    offer = f" If you mean {listed(quoted(orders))}, send just that." if orders else ""
    return replace(problem, fix=problem.fix + offer)
