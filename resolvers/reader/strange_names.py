"""Finds unknown words that stand where the name of a place might."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from resolvers.reader.neighbours import Around
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

_LEAD_TO_A_PLACE = frozenset({Role.TO, Role.IN, Role.FROM, Role.VIA})
_MAY_LEAD_TO_ONE = frozenset(
    {Role.FOR, Role.ON, Role.VERB, Role.NUMBER, Role.UNIT, Role.EACH, Role.TOO, Role.ACTUALLY, Role.INSTEAD, Role.SORRY}
)
_LIST = frozenset({Role.AND, Role.COMMA})
_LABEL = frozenset({Role.DASH, Role.COLON, Role.OPEN})
_PAUSE = _LIST | _LABEL | {Role.STOP, Role.CLOSE, Role.THEN, Role.PLEASE, Role.FROM, Role.INSTEAD, Role.EACH}


class StrangeNames(Struct):
    stand_ins: Mapping[str, str]  # for some of the names, a real place to be read instead
    seen: dict[str, None] = field(default_factory=dict)  # all of them, in order

    def placed(self, tokens: Sequence[Token]) -> list[Token]:
        uses_capitals = any(token.text[:1].isupper() and token.text != "I" for token in tokens[1:])
        done: list[Token] = []
        for at, token in enumerate(tokens):
            if token.role is Role.UNKNOWN and len(token.text) > 2:
                around = Around(done, tokens, at)
                if _is_named_as_one(around) if token.text.istitle() else not uses_capitals and _is_led_to(around):
                    self.seen[token.text] = None
            place = self.stand_ins.get(token.text) if token.role is Role.UNKNOWN else None
            done.append(token.meaning(Role.PLACE, place) if place else token)
        return done


def _is_led_to(around: Around) -> bool:
    """With no capital to mark it, it needs a pause after it, and a preposition or another place before."""
    before, earlier = around.before.role, around.earlier.role
    is_led = (earlier if before is Role.THE else before) in _LEAD_TO_A_PLACE or (earlier, before) == (Role.PLACE, Role.AND)
    return is_led and around.after.role in _PAUSE


def _is_named_as_one(around: Around) -> bool:
    leader, after = around.earlier if around.before.role is Role.THE else around.before, around.after
    if leader.role in _LEAD_TO_A_PLACE:
        return True
    if after.role is Role.UNIT or (after.role is Role.UNKNOWN and after.text.istitle()):  # "2 Brave Guards"
        return False
    return leader.role in _MAY_LEAD_TO_ONE or _is_listed(around)


def _is_listed(around: Around) -> bool:
    """Beside other places, or as a row of a table."""
    before, after, later = around.before, around.after, around.later
    if later.role is Role.PLACE and (after.role is Role.AND or (after.role is Role.COMMA and before.text)):
        return True
    if not before.text:
        return later.role is Role.NUMBER and (after.text.startswith("..") or around.last.role is Role.STOP)
    follows_one = around.earlier.role in (Role.PLACE, Role.UNIT, Role.NUMBER, Role.CLOSE)
    if before.role is Role.COMMA and around.earlier.role is not Role.UNIT:  # and not "2 guards in Kent, Dave"
        return follows_one and after.role in (Role.NUMBER, Role.OPEN, Role.COLON, Role.AND)
    return (follows_one and before.role in _LIST | _LABEL) or (before.role is Role.COLON and after.role is Role.NUMBER)
