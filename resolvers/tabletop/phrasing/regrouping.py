"""Orders to split, merge and rename armies."""

from collections.abc import Sequence

from resolvers.names import fresh_army_name
from resolvers.orders import Order
from resolvers.reader.phrasing import Unclear
from resolvers.reader.vocabulary import GIVE, HOLD, MOVE, Role
from resolvers.tabletop.armies import models_in
from resolvers.tabletop.orders import Detach, March, Merge, Rename
from resolvers.tabletop.phrasing.speech import Speech
from resolvers.tabletop.phrasing.vocabulary import MERGE, WOUNDED


def detachments(speech: Speech) -> Sequence[Order]:
    clause, context = speech.clause, speech.context
    if clause.destination:
        raise Unclear("This reads as a split and a move in one.", "Name the new army, and then order it to move.")
    speech.query_strange_army()
    latest = next(reversed(context.before), None)
    listed = latest if isinstance(latest, Detach) and context.focus.near and not clause.verbs else None
    receivers = clause.armies_after(Role.TO, Role.FOR, *([Role.WITH] if HOLD in speech.acts else []))
    to = clause.new_name or next(iter(receivers), "") or context.heading.new_name
    if not to and (clause.armies_after(Role.FROM, Role.OF) or speech.acts & {GIVE, MERGE}):
        to = next(reversed(clause.armies_after(None)), "")  # "the Host takes 2 Archers from the Guard"
    to = to or (listed.to if listed else "")
    sources = [name for name in clause.armies_after() or context.heading.armies_after() if name != to]
    army = sources[0] if sources else listed.army if listed else _holder(speech, to)
    if not to:
        to = fresh_army_name(army.name for army in speech.armies)
        context.guesses.append(f"they form a new army, {to}")
    models, troops = speech.models_in(army)
    wounded = WOUNDED in clause.qualities
    fitting = models_in(t for t in troops if {*speech.upgrades} <= {*t.upgrades} and t.wounded >= wounded)
    is_new = all(other.name != to for other in speech.armies)
    is_new |= any(isinstance(o, Detach) and o.is_new and o.to == to for o in (*context.earlier, *context.before))
    return [Detach(speech.count(models, fitting or 1), models, army, to, is_new, speech.upgrades, wounded)]


def merges(speech: Speech) -> Sequence[Order]:
    """The army that is joined keeps its name. Of "A and B", that is the first."""
    clause = speech.clause
    names = list(dict.fromkeys((*speech.context.heading.armies_after(), *clause.armies_after())))
    if len(names) == 1 and speech.context.focus.near and speech.context.focus.army not in ("", *names):
        names.insert(0, speech.context.focus.army)
    places = {army.name: army.place for army in speech.armies}
    if len(names) < 2 and speech.goods.kind and clause.source:  # "merge my armies at Eelby"
        names += [name for name, place in places.items() if place == clause.source.value and name not in names]
    if len(names) < 2:
        raise Unclear("It does not name two armies.", "Write it as “merge ARMY into ARMY”.")
    joins = speech.says(("join",)) and any(army.start > clause.verbs[0].start > clause.start for army in clause.armies)
    if joins and len(names) == 2 and MOVE in clause.acts and len({*map(places.get, names)} - {None}) == 2:
        speech.context.guesses.append("they can merge once they stand together")
        return [March(names[0], places[names[1]])]
    receivers = [clause.new_name] if clause.new_name in names else clause.armies_after(Role.TO, Role.WITH)
    into = receivers[-1] if receivers else names[-1] if joins or len(clause.armies) == 1 else names[0]
    orders: list[Order] = [Merge(name, into) for name in names if name != into]
    return [*orders, Rename(into, clause.new_name)] if clause.new_name not in ("", into) else orders


def renaming(speech: Speech) -> Sequence[Order]:
    if not speech.clause.new_name:
        raise Unclear("It gives no new name.", "Write it as “rename ARMY to NAME”.")
    return [Rename(speech.subject(), speech.clause.new_name)]


def _holder(speech: Speech, other_than: str) -> str:
    holders = [army.name for army in speech.armies if speech.has_them(army) and army.name != other_than]
    if speech.context.focus.near and speech.context.focus.army in holders:
        return speech.context.focus.army
    if len(holders) != 1:
        raise Unclear("It does not say which army they are to leave.", "Add “from” and its name.")
    return holders[0]
