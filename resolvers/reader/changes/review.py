"""Where the rules and the networks disagree on what a reply changes, the player is asked.

Each figure here is a chance, from 0 to 1.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from events.wording import listed
from resolvers.orders import Order
from resolvers.reader.cancelling import BY_NUMBER
from resolvers.reader.changes.alterations import ADDED, CANCELLED, QUERIED, TOUCHED
from resolvers.reader.changes.comparison import Comparison
from resolvers.reader.changes.fates import Fate
from resolvers.reader.changes.forecast import Outlook
from resolvers.reader.changes.settling import settle
from resolvers.reader.misgivings import WHOLE_ORDER
from resolvers.reader.opinion.comparison import overlap
from resolvers.reader.opinion.queries import doubted, held_back, passed_over
from resolvers.reader.parser import Parser
from resolvers.reader.reading import Problem, Reading
from resolvers.reader.sheet import Sheet, quoted
from resolvers.reader.text import Passage
from resolvers.reader.vocabulary import Role

_INCREDIBLE = 0.4  # of a change that was read: below this it is undone
_NO_ORDER = 0.4  # of a further order that was read: below this it is held back
_MISSED = 0.2  # of a change that was not read: above this it is asked about
_UNREAD = 0.3  # of a further order that was not read
_DOUBTFUL = 0.3  # that something calls for a query: above this one is raised
_LIKELY = 0.5  # of a change: above this it is named in the query

_AS_IT_WAS = "Otherwise what you ordered earlier still stands."


def review_reply(
    passages: Sequence[Passage], parser: Parser, sheet: Sheet, first: Reading, problems: list[Problem]
) -> tuple[list[Problem], list[str]]:
    """The problems that remain or arise, and the queried words that prove to be talk. It may alter the sheet.

    `first` is the rules' reading. Its problems are `problems`, and then one for each order that the rules refuse.
    """
    both = Comparison(passages, parser, sheet, first)
    overruled = [*_undo_changes(both), *_hold_back_additions(both)]
    may_be_settled = problems and both.is_familiar and not overruled and set(first.problems) <= set(problems)
    if may_be_settled and (excused := settle(both, problems)) is not None:
        return [], excused
    asked = [*first.problems, *overruled]
    oversights = _oversights(both) if both.is_familiar and not asked else _missed_changes(both)
    unasked = (each for each in oversights if not any(overlap(each.text, other.text) for other in asked))
    return [*problems, *overruled, *unasked], []


def _undo_changes(both: Comparison) -> Iterator[Problem]:
    for fate, outlook in both.fates:
        if not (fate.is_kept or both.is_beyond_doubt(fate)) and both.support(fate, outlook) < _INCREDIBLE:
            words = both.restore(fate) or both.transcript.quoted(outlook.head(TOUCHED))
            old, new = fate.before.order, fate.after and fate.after.order
            what = f"changes “{old.plain()}” to “{new.plain()}”" if new else f"cancels “{old.plain()}”"
            yield Problem(
                words, f"It is not clear that this {what}.", _offer(old, new) if new else BY_NUMBER, _AS_IT_WAS
            )


def _hold_back_additions(both: Comparison) -> Iterator[Problem]:
    for new in both.added:
        if both.forecast.support(new) < _NO_ORDER and both.may_be_held_back(new):
            yield held_back(both.hold_back(new), new.order)


def _oversights(both: Comparison) -> list[Problem]:
    forecast, words_at = both.forecast, both.transcript.quoted
    if missed := _missed_changes(both):
        return missed
    unread = [not named for named in forecast.naming(both.given())]
    if min(forecast.alone.expected(ADDED, unread), forecast.additions - len(both.added)) > _UNREAD:
        return [passed_over(words_at(forecast.alone.head(ADDED, unread)))]
    return [doubted(words_at(forecast.alone.head(QUERIED)))] if forecast.doubt > _DOUBTFUL else []


def _missed_changes(both: Comparison) -> list[Problem]:
    if both.sheet.is_afresh:
        return _missed_successors(both)
    by_sentence = defaultdict(list)
    for fate, outlook in both.fates:
        if fate.is_kept and outlook.chance(TOUCHED) > _MISSED and not _is_a_rival(both, fate, outlook):
            by_sentence[both.transcript.quoted(outlook.head(TOUCHED))].append((fate, outlook))
    return [_missed(both, words, missed) for words, missed in by_sentence.items()]


def _missed_successors(both: Comparison) -> list[Problem]:
    """After a fresh start, an order that the networks see as changed should have come back in some shape."""
    gone = (outlook for fate, outlook in both.fates if fate.after is None)
    changed = (outlook for outlook in gone if outlook.chance(TOUCHED) - outlook.chance(CANCELLED) > _LIKELY)
    return [passed_over(both.transcript.quoted(outlook.head(TOUCHED))) for outlook in changed][:1]


def _is_a_rival(both: Comparison, fate: Fate, outlook: Outlook) -> bool:
    """Whether it is only another use for the 3 of "make it 3", which the rules have placed."""
    sentence = both.transcript.sentence_of(outlook.head(TOUCHED))
    values = [value for (_, value), chance in outlook.fillings(fate.before).items() if chance > _MISSED]
    return any(map(both.has_used, values)) and not any(word.role in (Role.AMOUNT, Role.EACH) for word in sentence)


def _missed(both: Comparison, words: str, missed: Sequence[tuple[Fate, Outlook]]) -> Problem:
    old = [fate.before.order for fate, _ in missed]
    if all(outlook.chance(CANCELLED) > _LIKELY for _, outlook in missed):
        return Problem(words, f"This may be meant to cancel {listed(quoted(old))}.", BY_NUMBER, _AS_IT_WAS)
    new = missed[0][1].change_to(missed[0][0].before, at_least=_LIKELY) if len(missed) == 1 else None
    fix = _offer(old[0], new) if new and both.allows(old[0], new) else WHOLE_ORDER
    return Problem(words, f"This may be meant to change {listed(quoted(old))}.", fix, _AS_IT_WAS)


def _offer(old: Order, new: Order) -> str:
    offer = f"If you mean “{new.plain()}”, send just those words"
    return f"{offer}." if new.topic() == old.topic() else f"{offer}, and cancel the old order by its number."
