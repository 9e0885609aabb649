"""A route that is said once for several journeys: "via Kent, 2 to Essex and 3 to Sussex", "…, both by sea"."""

from collections.abc import Sequence
from itertools import takewhile

from resolvers.reader.clauses import Clause
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

_PARTICULARS = frozenset({Role.NUMBER, Role.UNIT, Role.PLACE, Role.ARMY})
_OF_ALL = frozenset({"all", "both", "each"})


def share_route(tokens: Sequence[Token], clauses: Sequence[Clause]) -> None:
    """One that opens a sentence holds for the journeys from the same place, and with "all" or a colon for every one."""
    routes = [at for at, token in enumerate(tokens) if token.role in (Role.VIA, Role.MEANS)]
    owner = next((clause for clause in clauses if clause.via or clause.means), None)
    journeys = [clause for clause in clauses if clause.destination]
    if len(routes) != 1 or owner is None or len(journeys) < 2:
        return
    lead = list(takewhile(lambda token: token.role not in _PARTICULARS, reversed(tokens[: routes[0]])))
    opens = len(lead) == routes[0]
    is_for_all = any(_OF_ALL.intersection(token.text.casefold().split()) for token in lead)
    if opens:
        is_for_all |= any(token.role is Role.COLON and token.end <= journeys[0].start for token in tokens[routes[0] :])
    else:
        is_for_all &= any(token.role in (Role.COMMA, Role.DASH) for token in lead) and owner is clauses[-1]
    for journey in journeys:
        if is_for_all or (opens and _sets_out_with(journeys[0], journey)):
            journey.via, journey.means = owner.via, owner.means


def _sets_out_with(first: Clause, other: Clause) -> bool:
    is_from_there = other.source is None or (first.source is not None and first.source.value == other.source.value)
    return is_from_there and (other is first or Role.THEN not in other.joints)
