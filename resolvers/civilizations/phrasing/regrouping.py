"""Orders that shape an army: splits, mergers, new names and targets."""

import re
from collections.abc import Sequence
from itertools import pairwise

from events.wording import plural
from resolvers.civilizations.orders import Aim, Merge, Rename, Split
from resolvers.civilizations.phrasing.marches import march
from resolvers.civilizations.phrasing.naming import Speech
from resolvers.civilizations.soldiers import ARMS, STANDARD_TARGETS
from resolvers.civilizations.survey import largest_first
from resolvers.civilizations.vocabulary import AIM, ARM_WORDS, MERGE, SPLIT
from resolvers.orders import Order
from resolvers.reader.english import ALL, HALF, REST
from resolvers.reader.idioms import MAY_BE_TALK
from resolvers.reader.phrases import Slot
from resolvers.reader.phrasing import Unclear
from resolvers.reader.vocabulary import GIVE, HOLD, MOVE, REINFORCE, Role, spelled_out

_ARM_OF = {
    form: arm for arm, words in ARM_WORDS.items() for word in spelled_out(words) for form in (word, plural(word))
}
_MOVING = frozenset({SPLIT, MERGE, MOVE, GIVE, REINFORCE, HOLD})


def splits(speech: Speech) -> Sequence[Order]:
    """Soldiers who are sent somewhere without the rest of their army become an army of their own."""
    clause, kind = speech.clause, speech.clause.goods.kind
    is_moved = (clause.acts | clause.implied | speech.context.heading.acts) & _MOVING
    if not (is_moved or clause.destination or speech.named(Role.FROM)) or clause.unknown > 2:
        return []
    if kind not in ARMS:
        raise Unclear("It does not say which arm those soldiers are.", "Give numbers of infantry, archers or cavalry.")
    if speech.named(None) and any(phrase.goods and phrase.led_by is Role.WITH for phrase in clause.phrases):
        raise Unclear("That could mean the whole army or a part.", "Leave the numbers out, or say “detach”.")
    last = speech.context.before[-1] if speech.context.before and speech.context.focus.near else None
    begun = last if isinstance(last, Split) and not clause.verbs else None
    speech.query_strange_army()
    receivers = speech.named(Role.TO, Role.FOR, *([Role.WITH] if HOLD in clause.acts else []))
    if MERGE in clause.acts and not receivers:  # "300 archers join the Guard"
        receivers = [
            army.head.value for army in clause.armies if army.start > clause.verbs[-1].start and not army.led_by
        ]
    if not receivers and speech.named(Role.FROM, Role.OF):  # "give the Guard 200 archers from the First Army"
        receivers = speech.named(None)
    source = _source(speech, receivers, begun)
    count = _count(speech, source, kind)
    army = speech.planned.world.armies.get((speech.player, source))
    place = speech.context.name(clause.destination) if clause.destination else ""
    if place and army and army.soldiers == {kind: count} and not (receivers or clause.new_name or begun):
        return [march(speech, source, place)]
    into = clause.new_name or next(iter(receivers), "") or (begun.into if begun else speech.fresh_name())
    split = Split(source, count, kind, into, new=(speech.player, into) not in speech.now.world.armies)
    return [split, march(speech, into, place)] if place else [split]


def _source(speech: Speech, receivers: Sequence[str], begun: Split | None) -> str:
    if givers := [name for name in speech.named() or speech.context.heading.armies_after() if name not in receivers]:
        return givers[0]
    if begun and not speech.clause.source:
        return begun.army
    if HOLD in speech.clause.acts and speech.context.focus.near and speech.last_army() not in ("", *receivers):
        return speech.last_army()  # "…, leaving 200 archers with the Guard"
    place = speech.context.name(speech.clause.source) if speech.clause.source else ""
    armies = speech.planned.armies_in(place, speech.player) if place else speech.planned.armies(speech.player)
    able = [army.name for army in armies if speech.clause.goods.kind in army.soldiers and army.name not in receivers]
    if len(able) != 1:
        raise Unclear("It does not say which army they are to leave.", "Add it, as in “from First Army”.")
    speech.guess(f"took them from {able[0]}")
    return able[0]


def _count(speech: Speech, source: str, kind: str) -> int:
    goods, army = speech.clause.goods, speech.planned.world.armies.get((speech.player, source))
    if goods.count is not None:
        return goods.count
    there = army.soldiers.get(kind, 0) if army else 0
    means_all = not goods.amount and (goods.definite or Role.POSSESSIVE in speech.clause.marks)
    if goods.amount not in (ALL, REST, HALF) and not means_all:
        raise Unclear(f"It does not say how many of the {there} {plural(kind)}.", "Give a number.")
    return there // 2 if goods.amount == HALF else max(0, there - goods.spare)


def merges(speech: Speech) -> Sequence[Order]:
    clause, names = speech.clause, speech.named()
    if len(names) < 2 and speech.context.heading.armies:
        names = [*speech.context.heading.armies_after(), *names]
    elif not names and clause.source:
        names = [army.name for army in speech.planned.armies_in(speech.context.name(clause.source), speech.player)]
    if len(names) < 2:
        if clause.armies or clause.goods.kind:
            raise Unclear("It does not name two armies to merge.", "Write it as “merge Second Army into First Army”.")
        return []
    if any(phrase.led_by is Role.TO and phrase not in clause.armies for phrase in clause.phrases[1:]):
        raise Unclear("It is not clear what they merge into.", "Name one of them, or add “and call it NAME”.")
    kept = [clause.new_name] if clause.new_name in names else speech.named(Role.TO)
    into = next(iter(kept), "") or _survivor(speech, names)
    orders: list[Order] = [Merge(name, into) for name in names if name != into]
    return [*orders, Rename(into, clause.new_name)] if clause.new_name not in ("", into) else orders


def _survivor(speech: Speech, names: Sequence[str]) -> str:
    verb = next(verb for verb in speech.clause.verbs if verb.value == MERGE).text.casefold()
    if verb.startswith(("join", "absorb")):
        return names[-1 if verb.startswith("join") else 0]
    armies = largest_first(army for army in speech.planned.armies(speech.player) if army.name in names)
    into = armies[0].name if armies else names[0]
    speech.guess(f"kept the name of {into}, which is the largest")
    return into


def renaming(speech: Speech) -> Sequence[Order]:
    if not speech.clause.new_name or len(names := speech.subjects()) > 1:
        raise Unclear("It does not give one army and its new name.", "Write it as “rename First Army to Old Guard”.")
    return [Rename(names[0], speech.clause.new_name)]


def targets_in(words: str) -> list[str]:
    return [_ARM_OF[word] for word in re.findall(r"\w+", words.casefold()) if word in _ARM_OF]


def aims(speech: Speech) -> Sequence[Order]:
    """Targets that are left out follow in their standard order."""
    clause = speech.clause
    named = targets_in(clause.text)
    if not named:
        if clause.armies or clause.goods.kind in ARMS:
            raise Unclear("It does not say which arm to go for.", "Write it as “cavalry to target infantry first”.")
        return []
    is_addressed = clause.armies or clause.goods.kind in ARMS or speech.context.heading.armies
    may_be_a_policy = speech.says("priority", "priorities", "concentrate") and not is_addressed  # of what to raise
    if may_be_a_policy or (speech.says(":", " -") and clause.unknown):
        raise Unclear(*MAY_BE_TALK)
    runs_on = any(one.slot is Slot.TEXT and two.goods for one, two in pairwise(clause.phrases))
    if runs_on or clause.destination or clause.firm_acts - {AIM}:
        raise Unclear("This reads as two orders run together.", "Put a full stop between them.")
    is_unnamed = not (speech.named() or speech.context.heading.armies) and speech.last_army()
    armies = [speech.last_army()] if is_unnamed else speech.subjects()
    if is_unnamed:
        speech.guess(f"took that to be for {armies[0]}")
    kind = clause.goods.kind or speech.context.heading.goods.kind
    arms = [kind] if kind in ARMS else ARMS
    return [Aim(army, arm, tuple(dict.fromkeys((*named, *STANDARD_TARGETS[arm])))) for army in armies for arm in arms]
