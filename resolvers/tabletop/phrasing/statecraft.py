"""Orders about alliances and the event die."""

import re

from resolvers.orders import Order
from resolvers.reader.english import NUMBERS
from resolvers.reader.idioms import (
    MAY_BE_TALK,
    describes_an_alliance,
    query_idioms,
    query_unless_announced,
    query_unless_bare,
    query_unless_named,
)
from resolvers.reader.phrasing import Unclear, either
from resolvers.reader.vocabulary import HOLD, Role, Tense
from resolvers.tabletop.orders import Ally, EndAlliance, Prefer, Shift
from resolvers.tabletop.phrasing.speech import Speech
from resolvers.tabletop.phrasing.vocabulary import ALLY, BREAK, IDIOMS, MERGE, PREFER, SHIFT

_THE_DIE = frozenset({"event", "die", "dice", "roll"})
_FACES = {word: face for face in range(1, 7) for word in (str(face), NUMBERS[face].split(",")[0])}


def statecraft(speech: Speech) -> Order | None:
    clause = speech.clause
    if BREAK in clause.acts and clause.text:  # "Bob is no longer my ally" is news unless he still is
        other = _other(speech, ending=True)
        if not speech.view.own.are_friends(speech.player, other):
            return None
        query_unless_named(clause, speech.context)
        query_unless_bare(clause, speech.context)
        return EndAlliance(other)
    if clause.theirs and not clause.goods.foreign:
        return None
    if PREFER in clause.acts and not clause.text:
        raise Unclear("It does not name Might, Will or Fate.", "Write it as “prefer Fate”.")
    if PREFER in clause.acts:
        if clause.wording & {"point", "points", "future"} and speech.says(("like", "take", "want")):
            _query_taste(speech)
        return Prefer(re.split(r"\W", clause.text)[0].capitalize())
    if SHIFT in clause.acts:
        if speech.says(("event",)):  # With no verb, it may be one at the club: "Event 2 to 5 on Saturday".
            query_unless_bare(clause, speech.context)
        is_for_a_battle = not clause.text and (clause.unknown or clause.source) and not clause.wording & _THE_DIE
        return None if is_for_a_battle else Shift(_face(speech))
    if BREAK in clause.acts:
        return _breach(speech)
    joins_forces = MERGE in clause.acts and clause.player is not None and not clause.armies
    return _alliance(speech) if (ALLY in clause.acts or joins_forces) and clause.unknown <= 2 else None


def _breach(speech: Speech) -> EndAlliance:
    clause = speech.clause
    query_idioms(clause, speech.context, IDIOMS)
    if any(IDIOMS.match(verb.text) for verb in clause.verbs) and not (clause.player or Role.WE in clause.marks):
        raise Unclear(*MAY_BE_TALK)  # "People pull out of the alliance"
    return EndAlliance(_other(speech, ending=True))


def _query_taste(speech: Speech) -> None:
    """Neither "I like Fate points" nor "I take Fate points seriously" asks for any."""
    if speech.says(("like",)) and not speech.clause.wording & {"'d", "i'd", "would"}:
        raise Unclear(*MAY_BE_TALK)
    query_unless_bare(speech.clause, speech.context)


def _alliance(speech: Speech) -> Ally | None:
    clause = speech.clause
    is_stated = describes_an_alliance(clause)
    is_a_noun = all(verb.sense.tense is Tense.NOUN for verb in clause.verbs)
    if is_stated and not (Role.WE in clause.marks and (clause.player or speech.context.focus.near)):
        return None
    if is_a_noun and not clause.player:
        return None
    other = _other(speech, ending=False)
    only_mentions = is_stated or HOLD in clause.acts or clause.leads_with(Role.THE)  # "my alliance with Bob stands"
    if only_mentions and speech.view.own.are_friends(speech.player, other):
        return None
    is_a_role = Role.POSSESSIVE in clause.marks and [verb.text.casefold() for verb in clause.verbs] == ["ally"]
    if is_stated or is_a_role:  # "It must be hard to be Bob's ally"
        query_unless_announced(clause, other)
    return Ally(other)


def _other(speech: Speech, *, ending: bool) -> str:
    clause, campaign, player = speech.clause, speech.view.own, speech.player
    if clause.player and clause.player.head.role is Role.PLAYER:
        return speech.context.name(clause.player.head)
    if clause.last_named_player:
        return speech.context.name(clause.last_named_player)
    if speech.context.focus.player:
        return speech.context.focus.player
    others = [other for other in speech.view.players if other != player]
    likely = [o for o in others if (campaign.are_friends(player, o) if ending else (o, player) in campaign.offers)]
    if len(likely) != 1:
        raise Unclear("It does not say with whom.", f"Name the player: {either(likely or others)}.")
    speech.context.guesses.append(f"took the player to be {likely[0]}")
    return likely[0]


def _face(speech: Speech) -> int:
    words = " ".join(verb.text for verb in speech.clause.verbs).lower() + " | " + speech.clause.text.lower()
    goal = re.search(r"\| (?:.*(?:\b(?:in)?to |> ?|\b(?:get|make it|have) |\ba ))?(?:a )?(\w+)$", words)
    if goal and (goal[1] in _FACES or goal[1].isdecimal()):
        return _FACES.get(goal[1]) or int(goal[1])
    ways = {
        way
        for way, signs in ((1, r"\bup\b|\+|rais|increas|bump"), (-1, r"down|-|lower|drop|reduc"))
        if re.search(signs, words)
    }
    if len(ways) != 1:
        raise Unclear("It does not say what the die is to show.", "Write it as “shift event to 4”.", firm=True)
    steps = [_FACES[word] for word in re.findall(r"\w+", words) if word in _FACES]
    return speech.view.own.realms[speech.player].event + ways.pop() * (
        steps[-1] if steps and "from" not in words else 1
    )
