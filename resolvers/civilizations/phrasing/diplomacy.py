"""Orders to make and end alliances."""

from collections.abc import Sequence

from resolvers.civilizations.orders import Ally, Renounce
from resolvers.civilizations.phrasing.naming import Speech
from resolvers.civilizations.vocabulary import RENOUNCE
from resolvers.orders import Order
from resolvers.reader.idioms import describes_an_alliance, query_unless_announced, query_unless_bare, query_unless_named
from resolvers.reader.phrasing import Unclear
from resolvers.reader.vocabulary import GIVE, HOLD, MOVE, Role, Tense


def diplomacy(speech: Speech) -> Sequence[Order]:
    clause = speech.clause
    if RENOUNCE in clause.acts and clause.text:
        return _ending(speech)
    is_stated = describes_an_alliance(clause)
    if clause.theirs or clause.unknown > 2 or (is_stated and Role.WE not in clause.marks):
        return []
    if [verb.text.casefold() for verb in clause.verbs] == ["accept"] and (clause.unknown or clause.gold):
        return []  # "I accept Attila's challenge"
    if is_stated and not (clause.player or speech.context.focus.near):
        return []
    other = _other(speech)
    if RENOUNCE in clause.acts:
        if is_stated:
            query_unless_bare(clause, speech.context)
        return [Renounce(other)]
    is_mentioned = clause.leads_with(Role.THE) and (
        clause.verbs[0].text.casefold() == "ally" or clause.verbs[0].sense.tense is Tense.NOUN
    )
    if speech.now.friends(speech.player, other) and (is_stated or is_mentioned or HOLD in clause.acts):
        return []
    if is_mentioned:  # "my ally Zenobia"
        raise Unclear("It is not clear whether this offers an alliance.", f"If it does, say “ally with {other}”.")
    if is_stated:
        query_unless_announced(clause, other)
    return [Ally(other)]


def _ending(speech: Speech) -> Sequence[Order]:
    """ "Ann is no longer my ally" is news unless she still is."""
    other = _other(speech)
    if not speech.now.friends(speech.player, other):
        return []
    query_unless_named(speech.clause, speech.context)
    query_unless_bare(speech.clause, speech.context)
    return [Renounce(other)]


def query_gifts(speech: Speech) -> None:
    clause = speech.clause
    is_given = clause.acts & {GIVE, MOVE} or clause.first_word in ("pay", "lend")
    if is_given and clause.player and (clause.gold or "gold" in clause.wording) and clause.unknown < 3:
        raise Unclear("Gold cannot pass between players under these rules.", "Leave it out.")


def _other(speech: Speech) -> str:
    context = speech.context
    named = speech.clause.player or context.heading.player
    token = named.head if named and named.head.role is Role.PLAYER else speech.clause.last_named_player
    other = context.name(token) if token else context.focus.player
    if not other:
        raise Unclear("It does not say with whom.", "Name the player.")
    return other
