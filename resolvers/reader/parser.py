"""The layers that need no position, put together for one player in one game."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from resolvers.orders import Order
from resolvers.reader.apostrophes import with_apostrophes
from resolvers.reader.armies import with_armies_settled
from resolvers.reader.breaks import are_two_orders, are_two_sentences, has_a_sentences_capital
from resolvers.reader.clauses import Clause, clauses_of
from resolvers.reader.forms import PlainForms
from resolvers.reader.lexicon import Sense, Spellings, lexicon_for
from resolvers.reader.limits import MOST_ORDERS
from resolvers.reader.naming import namings
from resolvers.reader.neighbours import EDGE
from resolvers.reader.numbers import Today
from resolvers.reader.options import choice_in, with_options_dated
from resolvers.reader.pauses import with_full_stops
from resolvers.reader.reading import Situation
from resolvers.reader.senses import settled
from resolvers.reader.sentences import Sentence, sentences
from resolvers.reader.strange_names import StrangeNames
from resolvers.reader.tables import without_tables
from resolvers.reader.text import Passage, cleaned, evenly_spaced, passages, with_speeches_joined
from resolvers.reader.tokens import Token, tokenise, words_in
from resolvers.reader.vocabulary import Role, spelled_out

_plain_forms = lru_cache(maxsize=32)(PlainForms)
# After these, a line is a sentence about some free text ("title should be…"), and not its plain form.
_STARTS_PROSE = frozenset(spelled_out("is, should, will, shall, to, me, please, pls, plz, if, for, -, =, –, ->, =>"))
_ENDS_A_SENTENCE = re.compile(r"[^.]+\w\.")  # the stop is no part of the text: "title the Wise."
_STARTS_ANOTHER_SENTENCE = re.compile(r"[a-z]{3}\. [A-Z]\w*\W+\w| [/|] \d+ (?!the)")  # but not "St. George"
_AMPERSAND = re.compile(r" & (?=[a-z\d])")
_LONGEST_OPENING, _LONGEST_NAMING, _SHORTEST_SHOUT = 30, 80, 30  # characters


def _opens_as_prose(text: str) -> bool:
    word = text.split()[0].rstrip(":,")
    return not word or word in _STARTS_PROSE


class Parser:
    def __init__(self, situation: Situation, text: str = "", stand_ins: Mapping[str, Sense] | None = None) -> None:
        """`text` is the message, in which an army may be named and then given orders."""
        self.strange_names = StrangeNames(stand_ins or {})
        rules, players = situation.rules, tuple(sorted(situation.view.gold))
        self.situation, self.vocabulary = situation, rules.phrasing.vocabulary
        places = tuple((alias, place.name) for place in rules.map.regions for alias in place.spellings)
        armies = self._armies(text, (*players, *(spelling for spelling, _ in places)))
        self.lexicon = lexicon_for(
            self.vocabulary,
            places + self._nicknames(tuple(rules.map.places)),
            tuple((player, player) for player in players) + self._nicknames(players),
            self._nicknames(tuple(self.vocabulary.units)) + tuple(rules.phrasing.own_names(situation)),
            armies,
        )
        self.forms = _plain_forms(tuple(rules.phrasing.forms), tuple(rules.unit_kinds), places, players, armies or ())
        year = re.search(r"\d{3,4}", rules.herald.date(situation.view.turn))
        self._today = Today(situation.view.turn, int(year[0]) if year else 0)
        self._choice = choice_in(text)
        self._printed = frozenset((*situation.standing, *situation.previous))
        self._gists: dict[Order, Clause] = {}
        self._tokens: dict[str, list[Token]] = {}
        self._punctuated: dict[str, str] = {}

    def plain(self, line: str) -> Order | None:
        """The order of a line in plain form. Free text may not run on into another order, unless we printed it so."""
        found = self.forms.read(line)
        if not found:
            return None
        order, text = found
        if not text or order in self._printed:
            return order
        if _opens_as_prose(text) or line.isupper() or self._runs_on(text):
            return None
        if _ENDS_A_SENTENCE.fullmatch(text):
            return self.plain(" ".join(line.split()).replace(text, text[:-1]))  # spaced as `text` is
        return order

    def is_plain(self, line: str) -> bool:
        return self.plain(line) is not None

    def opens_a_sentence(self, line: str) -> bool:
        return line[:1].isupper() and has_a_sentences_capital(tokenise(line[:_LONGEST_OPENING], self.lexicon)[0])

    def names_a_player(self, words: str) -> bool:
        return any(Role.PLAYER in self.lexicon.roles_of(word) for word in re.findall(r"\w+", words))

    def cuts_a_name(self, last: str, line: str) -> bool:
        """Whether the name of a place or an army, or one that is being given, runs from one line into the next."""
        end = last[-_LONGEST_NAMING:]
        tokens = tokenise(f"{end} {line[:_LONGEST_OPENING]}", self.lexicon)
        cut = next((token for token in tokens if token.start < len(end) < token.end and not token.guessed), EDGE)
        if cut.role is Role.NEW_NAME:  # Capitals alone show where it ends, and the next sentence has one too.
            return line[cut.end - len(end) - 1 :][:1] in (".", ",")
        return cut.role in (Role.PLACE, Role.ARMY)

    def parts_two_orders(self, last: str, line: str) -> bool:
        return are_two_orders(tokenise(cleaned(last), self.lexicon), tokenise(line[:_LONGEST_OPENING], self.lexicon))

    def parts_two_sentences(self, last: str, line: str) -> bool:
        return are_two_sentences(*(words_in(cleaned(words), self.lexicon) for words in (last, line[:_LONGEST_OPENING])))

    def passages(self, text: str) -> Iterator[Passage]:
        return without_tables(with_speeches_joined(passages(text, self), self), self.lexicon)

    def punctuated(self, text: str) -> str:
        """Prose as a careful typist would have set it, which is all that the later layers need to know."""
        if text not in self._punctuated:  # The second opinion asks again.
            self._punctuated[text] = self._punctuate(text)
        return self._punctuated[text]

    def _punctuate(self, text: str) -> str:
        text = with_apostrophes(evenly_spaced(text), self.lexicon)
        if " & " in text and not any("&" in token.text[1:] for token in tokenise(text, self.lexicon)):  # as a title may
            text = _AMPERSAND.sub(" and ", text)
        return with_full_stops(text, self.lexicon)

    def sentences(self, text: str) -> Iterator[tuple[Sentence, list[Clause]]]:
        player = self.situation.player
        for sentence in sentences(self._read(text), player):
            yield sentence, clauses_of(sentence, self.vocabulary, player)

    def as_written(self, text: str) -> list[Token]:
        """Every token, with no stand-in for a strange name."""
        return self._settled(self._tokenised(text)) if self.strange_names.stand_ins else self._read(text)

    def tokens(self, text: str) -> list[Token]:
        return [token for sentence in sentences(self._read(text), self.situation.player) for token in sentence.tokens]

    def gist(self, order: Order) -> Clause:
        """An order as a clause, so that the words which cancel or alter it can be matched to it under any rules."""
        if order not in self._gists:
            gist = next((clauses[0] for _, clauses in self.sentences(order.plain()) if clauses), Clause())
            gist.implied = frozenset(name for name, acts in self.vocabulary.families.items() if acts & gist.acts)
            self._gists[order] = gist
        return self._gists[order]

    def _read(self, text: str) -> list[Token]:
        if text not in self._tokens:  # A reply asks for those of each standing order again and again.
            self._tokens[text] = self._settled(self.strange_names.replaced(self._tokenised(text)))
        return self._tokens[text]

    def _tokenised(self, text: str) -> list[Token]:
        tokens = tokenise(text, self.lexicon)
        if text.isupper() and len(text) > _SHORTEST_SHOUT:  # Then no capital means anything.
            tokens = [token if token.role is Role.TEXT else replace(token, text=token.text.lower()) for token in tokens]
        return tokens

    def _settled(self, tokens: list[Token]) -> list[Token]:
        tokens = with_options_dated(tokens, self._choice) if self._choice else tokens
        tokens = settled(tokens, self.vocabulary, self._today)
        return with_armies_settled(tokens, self.lexicon) if self.lexicon.has_armies else tokens

    def _runs_on(self, text: str) -> bool:
        if _STARTS_ANOTHER_SENTENCE.search(text):
            return True
        clauses = [clause for _, clauses in self.sentences(text) for clause in clauses]
        return any(
            (clause.goods.kind and (clause.goods.count or clause.goods.amount or clause.destination or clause.at))
            or clause.leads_with(Role.IF)
            or clause.text
            or clause.wording in ({"thanks"}, {"please"}, {"cheers"}, {"thank", "you"})
            or (clause.is_imperative and clause.goods.count and clause.source)
            or (clause.verbs and (clause.player or clause.destination) and Role.HE not in clause.marks)
            for clause in clauses[1:]
        )

    def _armies(self, text: str, others: tuple[str, ...]) -> tuple[str, ...] | None:
        """Those that stand on the board, and those that this message or an earlier one has named."""
        situation, taken = self.situation, {name.casefold() for name in others}
        if (standing := situation.rules.phrasing.armies) is None:
            return None
        said = (*(order.plain() for order in situation.standing), *map(evenly_spaced, map(cleaned, text.split("\n"))))
        coined = [naming.name for line in said for naming in namings(line, lambda name: name.casefold() in taken)]
        return tuple(sorted({name.casefold(): name for name in (*coined[:MOST_ORDERS], *standing(situation))}.values()))

    def _nicknames(self, names: tuple[str, ...]) -> Spellings:
        return tuple(sorted((word, name) for word, name in self.situation.nicknames.items() if name in names))
