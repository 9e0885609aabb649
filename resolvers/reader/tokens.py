"""The second layer: from a passage to tokens, each a word or phrase with the role that it plays."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct
from msgspec.structs import replace

from resolvers.reader.english import IRREGULAR_PASTS, SOME
from resolvers.reader.lexicon import PIECE, Lexicon, Sense, folded, undoubled
from resolvers.reader.limits import LARGEST_NUMBER
from resolvers.reader.naming import namings
from resolvers.reader.vocabulary import Role, Tense

_SIGNS = {
    **dict.fromkeys(".!?;", Role.STOP),
    **dict.fromkeys("-–—=", Role.DASH),
    **dict.fromkeys("([{", Role.OPEN),
    **dict.fromkeys(")]}", Role.CLOSE),
    ",": Role.COMMA,
    ":": Role.COLON,
    '"': Role.QUOTE,
}
EMOJI = re.compile("[\u2600-\u27bf\U0001f000-\U0001faff]")
_THOUSANDS = re.compile(r"[1-9]\d?\.\d{3}")
_STRETCH = re.compile(r"(.)\1{2,}")
_MAY_END_A_WORDING = re.compile(r" and ", re.IGNORECASE)
_SIGNS_OF_AN_ORDER = (
    {Role.UNIT, Role.NUMBER},
    {Role.UNIT, Role.PLACE},
    {Role.PLACE, Role.TO},
    {Role.GOLD, Role.PLAYER},
)
UNKNOWN = Sense(Role.UNKNOWN)


class Token(Struct):
    text: str
    start: int
    end: int
    sense: Sense
    others: tuple[Sense, ...] = ()  # the other senses of the same words, until the neighbours decide
    guessed: bool = False  # it is a near miss for its sense
    jumbled: bool = False  # it has all the right letters, and so is hardly another word
    multiplies: bool = False  # it is a number that follows an "x"
    overheard: bool = False  # it is spoken, in a story, by someone other than the player

    @property
    def role(self) -> Role:
        return self.sense.role

    @property
    def value(self) -> str:
        return self.sense.value

    @property
    def narrates(self) -> bool:
        """Whether it is the past tense of a verb that we do not know."""
        word = self.text.casefold()
        return self.role is Role.UNKNOWN and (word.endswith("ed") or word in IRREGULAR_PASTS)

    @property
    def is_inflected(self) -> bool:
        """Whether a word that we do not know ends as no imperative does."""
        word = self.text.casefold()
        return self.narrates or (word.endswith(("ing", "s")) and not word.endswith("ss"))

    @property
    def is_gerund(self) -> bool:
        return self.text.casefold().partition(" ")[0].endswith("ing")

    def meaning(self, role: Role, value: str = "") -> "Token":
        return replace(self, sense=Sense(role, value), others=(), guessed=False)


def tokenise(text: str, lexicon: Lexicon) -> list[Token]:
    tokens: list[Token] = []
    done = 0
    for fixed in _free_text(text, lexicon):
        if fixed.start >= done:
            tokens += (*_look_up(text, done, fixed.start, lexicon), fixed)
            done = fixed.end
    return [*tokens, *_look_up(text, done, len(text), lexicon)]


def words_in(text: str, lexicon: Lexicon) -> list[Token]:
    """Its tokens by the dictionary alone. A word with a capital is a player's name, if it can be one."""
    return [_as_a_player(token) for token in _look_up(text, 0, len(text), lexicon)]


def _as_a_player(token: Token) -> Token:
    player = next((sense for sense in token.others if sense.role is Role.PLAYER), None)
    return replace(token, sense=player) if player and token.text.istitle() else token


def _free_text(text: str, lexicon: Lexicon) -> list[Token]:
    """Stretches that are the player's own wording, in which no word has a role."""
    found = [
        Token(text[naming.start : naming.end], naming.start, naming.end, Sense(Role.NEW_NAME, naming.name))
        for naming in (namings(text, lexicon.names_something) if lexicon.has_armies else ())
    ]
    for act, patterns in lexicon.vocabulary.free_text.items():
        for pattern in patterns:
            for match in pattern.finditer(text):
                if not _is_a_wording(match, lexicon):
                    continue
                if match.groupdict().get("verb") is not None:
                    found.append(Token(match["verb"], *match.span("verb"), Sense(Role.VERB, act)))
                text_start, typed = match.start("text"), _short_of_an_order(match["text"], lexicon)
                # Whoever types everything in capitals means nothing by them.
                wording = typed.lower() if text[match.start() : text_start + len(typed)].isupper() else typed
                sense = Sense(Role.TEXT, " ".join(EMOJI.sub("", wording).split()))
                found.append(Token(typed, text_start, text_start + len(typed), sense))
    return sorted(found, key=lambda token: token.start)


def _short_of_an_order(wording: str, lexicon: Lexicon) -> str:
    """A wording ends where an order begins: "spying and three guards go to Kent"."""
    for joint in _MAY_END_A_WORDING.finditer(wording):
        rest = list(_look_up(wording, joint.end(), len(wording), lexicon))
        roles = {token.role for token in rest if not token.guessed}
        is_an_order = any(roles >= signs for signs in _SIGNS_OF_AN_ORDER)
        if is_an_order and _opens_an_order(rest, wording[: joint.start()]):
            return wording[: joint.start()]
    return wording


def _opens_an_order(rest: Sequence[Token], wording: str) -> bool:
    """Not so "and stealing 3 gold", "and the theft of 3 gold" or "plotting to rob me and take Kent"."""
    first = next(token for token in rest if token.role not in (Role.THE, Role.A))
    if first.role is Role.VERB:
        return first is rest[0] and first.sense.tense is Tense.BARE and " to " not in wording
    return first.role in (Role.NUMBER, Role.AMOUNT, Role.PLACE, Role.UNIT, Role.IN, Role.FROM)


def _is_a_wording(match: re.Match[str], lexicon: Lexicon) -> bool:
    name = match.groupdict().get("name")
    return name is None or Role.PLAYER in lexicon.roles_of(name)


def _look_up(text: str, start: int, end: int, lexicon: Lexicon) -> Iterator[Token]:
    pieces = list(PIECE.finditer(text, start, end))
    typed = [_unstretched(folded(piece[0]), lexicon) for piece in pieces]
    # Much of Europe writes thousands so. At the start of a line, the first figure may number a list.
    typed = [
        w.replace(".", ",") if p.start() and _THOUSANDS.fullmatch(w) else w for p, w in zip(pieces, typed, strict=True)
    ]
    near = [lexicon.near(word) if word.isalpha() and word not in lexicon.known else [] for word in typed]
    mended = [found[0] if len(found) == 1 else word for word, found in zip(typed, near, strict=True)]
    for at, pair in enumerate(pairwise(typed)):
        mended[at : at + 2] = lexicon.near_pair(*pair) or mended[at : at + 2]
    at = 0
    while at < len(pieces):
        exact, loose = lexicon.longest(typed, at), lexicon.longest(mended, at)
        key = loose if len(loose) > len(exact) else exact
        senses = lexicon.senses[key] if key else (_rival_sense(near[at], lexicon) or _sign(typed[at]),)
        first, last = pieces[at].start(), pieces[at + max(len(key), 1) - 1].end()
        guessed = key != exact or (not key and len(near[at]) > 1)
        jumbled = guessed and _has_the_letters("".join(typed[at : at + len(key)]), "".join(key))
        yield Token(text[first:last], first, last, senses[0], senses[1:], guessed, jumbled and bool(key))
        at += max(len(key), 1)


def _unstretched(word: str, lexicon: Lexicon) -> str:
    """A word that is drawn out for feeling, as "pleeease" is, means what it always does."""
    if len(word) < 5 or word in lexicon.known or not word.isalpha():
        return word
    short = _STRETCH.sub(r"\1", word)
    return short if short in lexicon.known else word


def _has_the_letters(typed: str, meant: str) -> bool:
    """All of them, though they may be out of order, or one may be doubled."""
    return sorted(typed) == sorted(meant) or meant in undoubled(typed)


def _rival_sense(words: Sequence[str], lexicon: Lexicon) -> Sense | None:
    """What a word that is near to several comes to: their one sense, or a choice of names."""
    senses = [lexicon.senses[word,][-1] for word in words if (word,) in lexicon.senses]
    for role in (Role.PLACE, Role.PLAYER, Role.UNIT, Role.VERB):
        rivals = [sense for sense in senses if sense.role is role]
        names = sorted({name for sense in rivals for name in sense.choices or (sense.value,)})
        if len(names) == 1:
            return rivals[0]
        if names and role in (Role.PLACE, Role.PLAYER):
            return Sense(role, choices=tuple(names))
    return None


def _sign(piece: str) -> Sense:
    """The sense of a piece that no dictionary lists."""
    if (digits := piece.replace(",", "")).isdecimal():
        return Sense(Role.NUMBER, number=int(digits) if len(digits) < 10 else LARGEST_NUMBER + 1)
    if re.fullmatch(r"\d+\.00", piece):
        return Sense(Role.FIGURE)
    if re.fullmatch(r"\d[\d.:]+", piece):
        return Sense(Role.AMOUNT, SOME)
    if piece.endswith(">"):
        return Sense(Role.TO)
    if piece.startswith(".."):
        return Sense(Role.COMMA)
    if len(piece) > 5 and piece.endswith("ly"):  # the adverbs that matter, such as "possibly", are listed
        return Sense(Role.FILLER)
    return UNKNOWN if piece.isalpha() else Sense(_SIGNS.get(piece, Role.FILLER))


def wording_of(tokens: Iterable[Token]) -> frozenset[str]:
    """Their single words, with no capitals. A token may be a phrase of several."""
    return frozenset(word for token in tokens for word in token.text.casefold().split())


def since_last(role: Role, tokens: Sequence[Token]) -> list[Token]:
    """Those after the last token of that role, or all if there is none."""
    return list(takewhile(lambda token: token.role is not role, reversed(tokens)))[::-1]


def names_units(tokens: Iterable[Token]) -> bool:
    return any(token.role is Role.UNIT for token in tokens)
