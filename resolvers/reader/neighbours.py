"""A token's neighbours, by which its sense is settled."""

from collections.abc import Sequence

from resolvers.reader.lexicon import Sense
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role

EDGE = Token("", 0, 0, Sense(Role.STOP))


class Around:
    """A token's neighbours: those before it are already settled."""

    def __init__(self, settled: Sequence[Token], tokens: Sequence[Token], at: int) -> None:
        self.token, self.settled = tokens[at], settled
        self.earlier, self.before = (EDGE, EDGE, *settled[-2:])[-2:]
        self.after, self.later, self.last = (*tokens[at + 1 : at + 4], EDGE, EDGE, EDGE)[:3]

    def leads_to_place(self) -> bool:
        for token in (self.after, self.later, self.last):
            if token.role is Role.PLACE:
                return True
            if token.role not in (Role.FROM, Role.TO, Role.IN, Role.OPEN, Role.THE) and not self._is_hyphen(token):
                break
        return False

    def _is_hyphen(self, token: Token) -> bool:
        return token.text == "-" and token.start == self.token.end
