"""Where the two readings of a message disagree, the player is asked. Each figure here is a chance, from 0 to 1."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.wording import listed
from resolvers.reader import tales
from resolvers.reader.limits import excerpt
from resolvers.reader.opinion.comparison import Comparison, overlap
from resolvers.reader.opinion.opinion import Suggestion
from resolvers.reader.opinion.outlines import UNIT
from resolvers.reader.opinion.queries import doubted, held_back, passed_over
from resolvers.reader.opinion.settling import GUESS, settle
from resolvers.reader.reading import Problem
from resolvers.reader.sheet import Entry, quoted
from resolvers.reader.vocabulary import Role

_INCREDIBLE = 0.08  # of an order that was read: below this it is held back
_UNLIKELY = 0.3  # or below this, if other words of the message were not followed
_MISSED = 0.45  # of an order that was not read: above this it is asked about
_NO_MUSING = 0.7  # or above this, if its words have already earned a warning
_DOUBTFUL = 0.65  # that something calls for a query: above this one is raised


def review(both: Comparison, problems: list[Problem]) -> tuple[list[Problem], list[str]]:
    """The problems that remain or arise, and the queried words that prove to be talk. It may alter the sheet."""
    slight = both.doubts.slight().intersection(problems)
    unbelieved = list(_hold_back(both, _UNLIKELY if slight else _INCREDIBLE))
    if not (unbelieved or problems):
        return list(_oversights(both)), []
    if not unbelieved and slight.issuperset(problems) and settle(both, problems):
        guessed = [entry.words for entry in both.sheet.entries if any(draft.guess == GUESS for draft in entry.drafts)]
        return [], [each.text for each in problems if not any(overlap(each.text, words) for words in guessed)]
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
    """Not so a plain form. Nor are the networks fair judges of a second thought, a chronicle or a shared route."""
    if (clause := entry.clause) is None or entry.corrects:
        return False
    is_lent = clause.via and not clause.start <= clause.via.start < clause.end
    has_a_shared_route = is_lent or (entry.context and entry.context.heading.via)
    return not has_a_shared_route and all(draft.guess != tales.GUESS for draft in entry.drafts)


def _oversights(both: Comparison) -> Iterator[Problem]:
    musings = both.doubts.musings([])
    missed = [both.transcript.quoted(each.head) for each in both.missed if _is_worth_asking(both, each, musings)]
    for words in dict.fromkeys(missed):
        yield _with_an_offer(both, passed_over(words))
    word = both.opinion.most_doubted
    if both.opinion.doubt > _DOUBTFUL and not (missed or both.refused() or both.is_among(word, musings)):
        yield doubted(both.transcript.quoted(word))


def _is_worth_asking(both: Comparison, suggestion: Suggestion, musings: list[str]) -> bool:
    is_likely = suggestion.chance > (_NO_MUSING if both.is_among(suggestion.head, musings) else _MISSED)
    order = suggestion.outline.order()
    return is_likely and not _is_a_rival(both, suggestion) and (order is None or both.allows(order))


def _is_a_rival(both: Comparison, suggestion: Suggestion) -> bool:
    """Whether it has another use for the only units of a sentence that gave an order. Sent as well, it would add."""
    units = sum(word.role is Role.UNIT for word in both.transcript.sentence_of(suggestion.head))
    entries = (entry for entry in both.sheet.entries if excerpt(entry.words) == both.transcript.quoted(suggestion.head))
    are_used = any(UNIT in outline.values for outline in both.outlines(both.sheet.orders(entries)))
    return units == 1 and are_used and UNIT in suggestion.outline.values


def _with_an_offer(both: Comparison, problem: Problem) -> Problem:
    likely = (each for each in both.missed if each.chance > _MISSED and both.answers(each, problem))
    orders = [order for each in likely if (order := each.outline.order()) and both.allows(order)]
    offer = f" If you mean {listed(quoted(orders))}, send just that." if orders else ""
    return replace(problem, fix=problem.fix + offer)
