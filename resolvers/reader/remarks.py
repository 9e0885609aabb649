"""Tells the remarks in a reply from the words that may ask for something."""

import re
from collections.abc import Sequence
from itertools import pairwise

from resolvers.reader import cues
from resolvers.reader.mentions import CONTRASTS
from resolvers.reader.neighbours import EDGE
from resolvers.reader.tokens import Token
from resolvers.reader.vocabulary import Role, Tense

_AUXILIARIES = frozenset({"do", "does", "did", "is", "are", "was", "were", "am", "'m", "'s", "will", "can", "should"})
_FORBIDS = re.compile(r"(?:please )?(?:do not|don't)\b", re.IGNORECASE)
_ASKS_TO_HAVE = re.compile(r"(?:can|could|may|might) (?:i|we) have", re.IGNORECASE)
_THANKS = re.compile(r"(?:thanks|thank you|cheers|ta)\b", re.IGNORECASE)
_OF_SUMS = frozenset({Role.TOTAL, Role.TREASURY, Role.LEFT})
_MOST_UNKNOWN = 2  # words


def is_a_remark(meant: Sequence[Token], strange: Sequence[Token], words: str) -> bool:
    """Whether it gives a reason, tells of the past or of somebody else, or says what something is like."""
    roles = [token.role for token in meant]
    if len(strange) > _MOST_UNKNOWN or Role.BECAUSE in roles or (Role.HAS in roles and not _ASKS_TO_HAVE.match(words)):
        return True
    if any(token.narrates or (token.text.istitle() and token is not meant[0]) for token in strange):
        return True
    if any(_tells_of_the_past(token, words) for token in meant):
        return True
    stated = next((t for t in meant if t.role in (Role.IS, Role.POSSESSIVE) or t.text == "'m"), None)
    if stated and any(token.start > stated.start for token in strange):
        return True
    if roles[0] is Role.WE and Role.VERB not in roles and not cues.PUTS_RIGHT.search(words):
        return True
    if _OF_SUMS.intersection(roles) or _THANKS.match(words):
        return True
    return roles[0] in (Role.PLAYER, Role.HE) and len(roles) > 1 and not cues.REACHES_THEM.search(words)


def denies_a_verb(tokens: Sequence[Token], words: str) -> bool:
    """As "1,000 won't do" does. "Don't buy it" rejects a part."""
    return not _FORBIDS.match(words) and any(
        token.text.casefold() not in CONTRASTS
        or (token.text.casefold() in ("not", "no") and before.text.casefold() in _AUXILIARIES)
        for before, token in pairwise([EDGE, *tokens])
        if token.role is Role.NOT
    )


def _tells_of_the_past(token: Token, words: str) -> bool:
    """Not so "switched" and "should be bought"."""
    if token.role is not Role.VERB or token.sense.tense is not Tense.PAST:
        return False
    return not (cues.PUTS_RIGHT.match(token.text) or re.search(rf"\bbe(?:en)? {re.escape(token.text)}", words))
