"""Finds unknown words that stand where the name of a place or a player might."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from resolvers.reader.lexicon import Sense
from resolvers.reader.neighbours import Around
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, PASS, REINFORCE, WANT, Role, Tense

_LEAD_TO_A_PLACE = frozenset({Role.TO, Role.IN, Role.FROM, Role.VIA})
_MAY_LEAD_TO_ONE = frozenset(
    {Role.FOR, Role.ON, Role.VERB, Role.NUMBER, Role.UNIT, Role.EACH, Role.TOO, Role.ACTUALLY, Role.INSTEAD, Role.SORRY}
)
_OF_UNITS = frozenset({BUY, MOVE, HOLD, PASS, REINFORCE, WANT})
_DATE = re.compile(r"(?i)[a-z]{3,6}day|january|february|april|june|july|august|(?:sept|nov|dec)ember|october")
_LIST = frozenset({Role.AND, Role.COMMA})
_LABEL = frozenset({Role.DASH, Role.COLON, Role.OPEN})
_PAUSE = _LIST | _LABEL | {Role.STOP, Role.CLOSE, Role.THEN, Role.PLEASE, Role.FROM, Role.INSTEAD, Role.EACH}


class StrangeNames(Struct):
    stand_ins: Mapping[str, Sense]  # for some of the names, a real place or player to be read instead
    seen: dict[tuple[Role, str], None] = field(default_factory=dict)  # in order, with what each might be

    def that_may_be(self, role: Role) -> list[str]:
        return [name for found, name in self.seen if found is role]

    def replaced(self, tokens: Sequence[Token]) -> list[Token]:
        """Notes the strange names in a passage, and gives their stand-ins to those that have one."""
        uses_capitals = any(token.text[:1].isupper() and token.text != "I" for token in tokens[1:])
        deals = any(t.role is Role.GOLD or (t.role is Role.VERB and t.value not in _OF_UNITS) for t in tokens)
        done: list[Token] = []
        for at, token in enumerate(tokens):
            if token.role is Role.UNKNOWN and len(token.text) > 2 and not _DATE.fullmatch(token.text):
                around = Around(done, tokens, at)
                is_led_to = not uses_capitals and _is_led_to(around)
                if is_led_to or (token.text.istitle() and _is_named_as_a_place(around)):
                    self.seen[Role.PLACE, token.text] = None
                if deals and (is_led_to or (token.text.istitle() and _is_named_as_a_player(around))):
                    self.seen[Role.PLAYER, token.text] = None
                token = replace(token, sense=self.stand_ins.get(token.text, token.sense))
            done.append(token)
        return done


def _is_led_to(around: Around) -> bool:
    """With no capital to mark it, it needs a pause after it, and a preposition or another place before."""
    before, earlier = around.before.role, around.earlier.role
    is_led = (earlier if before is Role.THE else before) in _LEAD_TO_A_PLACE
    is_listed = earlier is Role.PLACE and before is Role.AND
    return (is_led or is_listed) and around.after.role in _PAUSE


def _is_named_as_a_player(around: Around) -> bool:
    """The first word of a sentence has a capital anyway, so it must be a subject: "Uther pays", "Uther and I"."""
    after = around.after
    acts = after.sense.tense is Tense.PRESENT or after.role in (Role.IS, Role.HAS, Role.CAN, Role.WILL, Role.AND)
    return around.before.role is not Role.STOP or acts


def _is_named_as_a_place(around: Around) -> bool:
    leader, after = around.earlier if around.before.role is Role.THE else around.before, around.after
    if leader.role in _LEAD_TO_A_PLACE:
        return True
    if after.role is Role.UNIT or (after.role is Role.UNKNOWN and after.text.istitle()):  # "2 Brave Guards"
        return False
    if leader.role in (Role.ON, Role.FOR) and around.earlier.role is Role.PLACE:  # "in Kent on Tuesday"
        return False
    is_a_label = len(leader.text) == 1 and leader.text.isupper() and not around.earlier.text  # "B Squadron"
    return (leader.role in _MAY_LEAD_TO_ONE and not is_a_label) or _is_listed(around)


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
