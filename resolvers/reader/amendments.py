"""Lays one message's orders over those that stand, and has the rulebook judge the result."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from msgspec import Struct

from events.wording import listed
from resolvers.orders import Order, Verdict
from resolvers.reader.reading import Change, Problem, Reading, ReadOrder, Situation

NOTHING_DONE = "Otherwise nothing is done about it."


class Draft(Struct, frozen=True):
    """An order as read, before the rulebook has seen it."""

    order: Order
    words: str = ""
    guess: str = ""
    adds: bool = False  # "two more": it joins the earlier orders on its topic, and replaces none
    replaces: Order | None = None  # an earlier order, on whatever topic, that it was given instead of


class Amendment(Struct, frozen=True):
    """All that one message asks for."""

    drafts: Sequence[Draft] = ()
    withdrawn: frozenset[int] = frozenset()  # indexes of the standing orders that it cancels


class _Entry(Struct, frozen=True):
    draft: Draft
    change: Change
    number: int | None = None  # among the message's drafts, if it is one of them


def amend(situation: Situation, amendment: Amendment) -> Reading:
    """The orders that stand after a message. A faulty order becomes a problem, and so replaces nothing."""
    earlier = [order for index, order in enumerate(situation.standing) if index not in amendment.withdrawn]
    drafts = dict(enumerate(amendment.drafts))
    faults: dict[int, Verdict] = {}
    # An order that comes back when its replacement fails may starve another, so judge again until none fails.
    while True:
        failed = {_target(amendment.drafts[number]) for number in faults}
        replaces_all = bool(drafts) and situation.rules.settings.amend == "replace"
        entries = _merge([order for order in earlier if not replaces_all or order.topic() in failed], drafts)
        verdicts = situation.verdicts([entry.draft.order for entry in entries])
        judged = list(zip(entries, verdicts, strict=True))
        found = {entry.number: verdict for entry, verdict in judged if verdict.fault and entry.number is not None}
        if not found:
            break
        faults |= found
        drafts = {number: draft for number, draft in drafts.items() if number not in found}

    kept = [entry.draft.order for entry in entries if entry.change == "kept"]
    return Reading(
        orders=tuple(_read_order(entry, verdict) for entry, verdict in judged),
        cancelled=tuple(_without(situation.standing, kept)),
        problems=tuple(_problem(amendment.drafts[number], faults[number], kept) for number in sorted(faults)),
    )


def _target(draft: Draft) -> Hashable:
    """The topic of the earlier orders that a draft would replace."""
    return (draft.replaces or draft.order).topic()


def _merge(earlier: Sequence[Order], drafts: dict[int, Draft]) -> list[_Entry]:
    """Replacements take the places of the orders that they replace, one for one; the rest go last, as written."""
    replaced = {draft.order.topic() for draft in drafts.values() if not draft.adds and not draft.replaces}
    named = {draft.replaces for draft in drafts.values()}
    places: dict[Hashable, list[int]] = defaultdict(list)
    for place, order in reversed(list(enumerate(earlier))):
        places[order.topic()].append(place)
    entries = {
        place: _Entry(Draft(order), "kept")
        for place, order in enumerate(earlier)
        if order.topic() not in replaced and order not in named
    }
    restated = Counter(order for order in earlier if order.topic() in replaced)
    for number, draft in drafts.items():
        vacant = places[draft.order.topic()] if draft.order.topic() in replaced else []
        vacant[:] = [place for place in vacant if place not in entries]
        if draft.replaces in earlier and earlier.index(draft.replaces) not in entries and not vacant:
            vacant = [earlier.index(draft.replaces)]
        change: Change = "kept" if restated[draft.order] > 0 else "changed" if vacant else "new"
        restated[draft.order] -= 1
        entries[vacant.pop() if vacant else len(earlier) + number] = _Entry(draft, change, number)
    return [entries[place] for place in sorted(entries)]


def _read_order(entry: _Entry, verdict: Verdict) -> ReadOrder:
    words = "" if entry.change == "kept" else entry.draft.words
    return ReadOrder(entry.draft.order, entry.change, words, entry.draft.guess, verdict)


def _without(orders: Sequence[Order], others: Sequence[Order]) -> list[Order]:
    unmatched = Counter(others)
    left = []
    for order in orders:
        unmatched[order] -= 1
        if unmatched[order] < 0:
            left.append(order)
    return left


def _problem(draft: Draft, verdict: Verdict, kept: Sequence[Order]) -> Problem:
    rule = f" (rule {verdict.rule})" if verdict.rule else ""
    earlier = [f"“{order.plain()}”" for order in kept if order.topic() == _target(draft)]
    return Problem(
        draft.words,
        f"“{draft.order.plain()}” cannot be done: {verdict.fault}{rule}.",
        verdict.fix or "Send a corrected order, if you still want one.",
        f"Otherwise what you ordered earlier still stands: {listed(earlier)}." if earlier else NOTHING_DONE,
    )
