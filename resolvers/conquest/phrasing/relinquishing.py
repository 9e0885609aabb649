"""Giving up a territory for an army."""

from resolvers.conquest.orders import Relinquish
from resolvers.conquest.phrasing.saying import HOME_WORDS, Saying
from resolvers.conquest.wordings import GIVE_UP, START
from resolvers.reader.clauses import Clause
from resolvers.reader.phrasing import Unclear
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import HOLD, PASS, Role
from resolvers.reports.topics import mentions

_HALF_SAID = Unclear(
    "It has to name one territory, and where the new army goes.",
    "Write “relinquish A2 for an army in A4”, or “for an army to” a player.",
)


def is_relinquishing(saying: Saying) -> bool:
    clause = saying.clause
    is_own = not (clause.theirs or clause.goods.foreign)
    return _places_the_army(saying) or (is_own and GIVE_UP in saying.acts and bool(_territories(saying)))


def relinquishing(saying: Saying) -> Relinquish:
    clause, opening = saying.clause, saying.opening
    if _places_the_army(saying):
        given, (camps, words) = _territories(opening), _whither(saying)
    elif not clause.text and _asks_for_an_army(opening.clause):
        given, (camps, words) = _territories(saying), _whither(opening)  # "I want an army in Japan, so…"
    else:
        words = clause.text or (clause.player.head.value if clause.player and clause.goods.kind else "")
        given, camps = _territories(saying), saying.places_in(clause.text)
        army = next((phrase for phrase in clause.phrases if phrase.goods or phrase.head.role is Role.TEXT), None)
        if army and len(given) == 2 and not _describes(clause):  # "Korea for an army (Japan)"
            camps += [saying.context.name(token) for token in given if token.start > army.start]
            given = [token for token in given if token.start < army.start]
    takers = saying.players_in(words) - {saying.player}
    if mentions(words, "him", "her") and not (camps or takers) and (other := saying.context.focus.player):
        saying.context.guesses.append(f"took the player to be {other}")
        takers = {other}
    if mentions(words, *HOME_WORDS) and not (camps or takers):
        camps = [saying.home]
    if (clause.goods.count or 1) > 1 or len(given) != 1 or len(camps) + len(takers) != 1 or "" in camps:
        raise _HALF_SAID
    place = saying.code(saying.context.name(given[0]))
    return Relinquish(place, saying.code(camps[0])) if camps else Relinquish(place, army_to=min(takers))


def _places_the_army(saying: Saying) -> bool:
    """As the second sentence does in "I give up Korea. The army goes to Ann.\""""
    clause, opening = saying.clause, saying.opening
    is_awaited = GIVE_UP in opening.acts and bool(_territories(opening))
    is_a_move = clause.destination and saying.named
    if (clause.goods.count or 1) > 1 or any(
        phrase.goods and phrase.led_by is Role.FOR for phrase in clause.phrases[1:]
    ):
        return False  # "…and Japan for two armies" gives up another
    names_it = (bool(clause.goods.kind) and not _describes(clause)) or START in clause.acts
    return is_awaited and names_it and clause.unknown < 2 and not (is_a_move or GIVE_UP in clause.acts)


def _asks_for_an_army(clause: Clause) -> bool:
    return bool(clause.goods.kind and (clause.goods.more or clause.goods.count)) and not _describes(clause)


def _describes(clause: Clause) -> bool:
    """Whether its army may be one that exists: "my army in Korea is tired", "I have an army in Korea"."""
    is_owned = clause.goods.foreign or clause.goods.owner or (clause.wording & {"my", "our"} and clause.goods.definite)
    is_told = clause.marks & {Role.IS, Role.HAS, Role.CAN} or clause.acts & {HOLD, PASS} or clause.unknown > 1
    return bool(is_told or (is_owned and "new" not in clause.wording))


def _whither(saying: Saying) -> tuple[list[str], str]:
    """The places in a clause about the new army, and its words, which may name a player or home."""
    clause = saying.clause
    words = " ".join((*clause.wording, clause.player.head.value if clause.player else ""))
    return [*map(saying.context.name, _territories(saying)), *saying.places_in(clause.text)], words


def _territories(saying: Saying) -> list[Token]:
    return [*saying.named, *filter(None, [saying.clause.destination])]
