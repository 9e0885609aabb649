"""Puts back the apostrophes that a hasty player leaves out, where the words around them leave little doubt."""

import re

from resolvers.reader.lexicon import Lexicon, folded
from resolvers.reader.neighbours import EDGE
from resolvers.reader.tokens import words_in
from resolvers.reader.vocabulary import Role

_OPENING = r"(?:^|\(|(?:[.,;:!?-]|\b(?:so|but|and|then|if))\ )"
# Each matches the part before the apostrophe. The later ones are also words, and count only where a clause opens.
_CONTRACTED = re.compile(
    rf"""\b(?:i(?=(?:m|ve)\b) | (?:s?he|that|t?here|what|who)(?=s\b) | (?:they|you)(?=(?:re|ve|ll|d)\b) | we(?=ve\b)
        | (?:it|that)(?=ll\b) | (?:last|next|this)\ (?:turn|year)(?=s\ )
        | (?:do|does|did|is|are|was|were|has|have|had|could|would|should|must|need|ca|wo|sha)n
            (?=t\b(?!(?-i:\ [A-Z][a-z])))
        | (?-i:I(?=(?:ll|d)\ [a-z])))
    | {_OPENING}(?:i(?=(?:ll|d)\ [a-z]) | we(?=re\ (?:not\ |both\ )?[a-z]+ing\b) | let(?=s\ [a-z]))""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDS_IN_S = re.compile(r"\b([^\W\d_]{2,30})s(?= \w)", re.IGNORECASE)
_OWNERS = frozenset({Role.PLACE, Role.PLAYER, Role.ARMY})
_OWNED = frozenset({Role.UNIT, Role.NUMBER, Role.AMOUNT, Role.GOLD, Role.NEW, Role.QUALITY})
_OWNED_BY_A_PLAYER = _OWNED | {Role.UNKNOWN, Role.VERB, Role.ARMY, Role.THE, Role.EARLIER}
_AFTER_IT_IS = frozenset({Role.PLACE, Role.PLAYER, Role.THE, Role.A, Role.FOR, Role.NOT})
_NEARBY = 30  # characters


def with_apostrophes(text: str, lexicon: Lexicon) -> str:
    text = _CONTRACTED.sub(r"\g<0>'", text)
    return _ENDS_IN_S.sub(lambda word: f"{word[1]}'{word[0][-1]}" if _lacks_one(word, lexicon) else word[0], text)


def _lacks_one(word: re.Match[str], lexicon: Lexicon) -> bool:
    """As "Kents guards" and "its Kent" do, but not "Guards hold", where the army's name is only misspelt."""
    stem, text = folded(word[1]), word.string
    if stem != "it" and not lexicon.is_in_a_name(stem):
        return False
    after, *_ = (*words_in(text[word.end() : word.end() + _NEARBY], lexicon), EDGE)
    if stem == "it":
        return after.role in _AFTER_IT_IS
    start = max(word.start() - _NEARBY, 0)
    typed, owner = (words_in(text[start:end], lexicon)[-1] for end in (word.end(), word.end(1)))
    is_a_word = typed.role is not Role.UNKNOWN and not typed.guessed and typed.start <= owner.start  # "lots", "Yorks"
    if owner.role not in _OWNERS or owner.guessed or is_a_word:
        return False
    goes_on_as_a_name = after.role is Role.UNKNOWN and after.text.istitle()  # "Bobs Bane"
    return after.role in (_OWNED_BY_A_PLAYER if owner.role is Role.PLAYER else _OWNED) and not goes_on_as_a_name
