"""A reply as the networks see it: by itself, and then beside each standing order, with the words that point to it.

They also see what the rules made of it, and have learnt when that is to be trusted.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from resolvers.reader.changes.fates import Fate, fates_of
from resolvers.reader.changes.slots import NUMBER, Slotted, Thing, slotted, things_in
from resolvers.reader.english import ORDINALS
from resolvers.reader.opinion.transcript import Board, Transcript, Word, grammar_of, layout_of, wording_features
from resolvers.reader.parser import Parser
from resolvers.reader.reading import Reading
from resolvers.reader.text import Passage
from resolvers.reader.tokens import Token, words_in
from resolvers.reader.vocabulary import Role

Features = list[list[str]]  # of each word
FIRST = "first:"  # begins each feature that comes of the rules' reading
_LAST = frozenset({"last", "final", "latter", "bottom"})
_MANY = 3  # orders, or things in common


class View(Struct, frozen=True):
    """What is added to the words' own features."""

    common: list[str]  # to every word
    own: Features


class Mention(Struct, frozen=True):
    """What a word could point to an order by."""

    token: Token | None  # None for a break between passages
    things: set[Thing]
    item: int | None  # its place in a list
    sentence: int


class Likeness:
    def __init__(self, passages: Iterable[Passage], parser: Parser, first: Reading) -> None:
        situation = parser.situation
        self.standing = slotted(situation.standing, parser)
        self.numbered = situation.standing if situation.numbered is None else situation.numbered
        self.fates, self.added = fates_of(self.standing, [read.order for read in first.orders], parser)
        self.mentions: list[Mention] = []
        self.transcript = self._transcribed(passages, parser)
        self._first = first

    def views(self) -> list[View]:
        links = [[self._links(mention, order) for mention in self.mentions] for order in self.standing]
        scores = [self._in_common(own) for own in links]
        views = [self._alone(links, scores), *(self._beside(at, links, scores) for at in range(len(links)))]
        common = [f"standing:{min(len(links), _MANY)}", f"{FIRST}problems {min(len(self._first.problems), 2)}"]
        handling = self._handling()
        return [
            View(common + view.common, [own + more for own, more in zip(view.own, handling, strict=True)])
            for view in views
        ]

    def _transcribed(self, passages: Iterable[Passage], parser: Parser) -> Transcript:
        """The words are as the dictionary gives them, since the later layers pass over some that matter here."""
        text, words, board, sentence = "", [], Board(parser.situation), 0
        for passage in passages:
            line, sentence = parser.punctuated(passage.text), sentence + 1
            words.append(Word(layout_of(passage), len(text), len(text)))
            self.mentions.append(Mention(None, set(), passage.number, sentence))
            for token in words_in(line, parser.lexicon):
                features = [*wording_features(token), *grammar_of(token), *board.standing_of(token)]
                words.append(Word(features, len(text) + token.start, len(text) + token.end, token.role))
                self.mentions.append(Mention(token, things_in(token), self._item(token), sentence))
                sentence += token.role is Role.STOP
            text += f"{line}\n"
        self.mentions.append(Mention(None, set(), None, sentence + 1))
        return Transcript(text, [*words, Word(["end"], len(text), len(text))])

    def _item(self, token: Token) -> int | None:
        words = token.text.casefold().split()
        if _LAST.intersection(words):
            return len(self.numbered)
        return next((ORDINALS[word] for word in words if word in ORDINALS), token.sense.number or None)

    def _links(self, mention: Mention, order: Slotted) -> list[str]:
        token, item = mention.token, mention.item
        links = [f"is {slot}" for slot, thing in order.contents.items() if thing in mention.things]
        if (
            token
            and token.role is not Role.NUMBER
            and any(w.startswith(order.stems) for w in token.text.casefold().split())
        ):
            links.append("echoes")
        return [*links, "cites"] if item and order.order in self.numbered[item - 1 : item] else links

    def _in_common(self, links: Features) -> list[int]:
        """For each word, how many of an order's parts its sentence names."""
        named: dict[int, set[str]] = {}
        for mention, own in zip(self.mentions, links, strict=True):
            named.setdefault(mention.sentence, set()).update(own[:1])
        return [len(named[mention.sentence] - {"cites", f"is {NUMBER}"}) for mention in self.mentions]

    def _alone(self, links: Sequence[Features], scores: Sequence[Sequence[int]]) -> View:
        added = set().union(*(new.things for new in self.added))
        own = [
            [
                *sorted({f"some {link}" for each in links for link in each[at]}),
                f"likest:{min(max((each[at] for each in scores), default=0), _MANY)}",
                *[f"{FIRST}in an addition"] * bool(added & mention.things),
            ]
            for at, mention in enumerate(self.mentions)
        ]
        touched = any(not fate.is_kept for fate in self.fates)
        return View(["alone", f"{FIRST}adds {min(len(self.added), _MANY)}", f"{FIRST}touches {touched}"], own)

    def _beside(self, index: int, links: Sequence[Features], scores: Sequence[Sequence[int]]) -> View:
        fate, others = self.fates[index], [at for at in range(len(links)) if at != index]
        new, own = fate.put_in, []
        for at, mention in enumerate(self.mentions):
            lead = scores[index][at] - max((scores[other][at] for other in others), default=0)
            own.append(
                [
                    *links[index][at],
                    *["is another's"] * any(links[other][at] for other in others),
                    f"like:{min(scores[index][at], _MANY)}",
                    f"lead:{max(-2, min(lead, 2))}",
                    *[f"{FIRST}put in"] * bool(new & mention.things),
                ]
            )
        return View([*self._character(fate.before), *self._verdict(fate)], own)

    def _character(self, order: Slotted) -> Iterator[str]:
        others = [other for other in self.standing if other is not order]
        yield f"verb:{order.verb}"
        yield from (f"has {slot}" for slot in order.slots)
        if order.count is not None:
            yield f"its count:{min(order.count, _MANY)}"
            yield f"others counted:{any(other.count for other in others)}"
        yield f"others alike:{any(other.verb == order.verb for other in others)}"
        yield f"named:{min(len(order.things & set().union(*(each.things for each in self.mentions))), _MANY)}"

    def _verdict(self, fate: Fate) -> Iterator[str]:
        yield FIRST + ("keeps" if fate.is_kept else "changes" if fate.after else "cancels")
        yield f"{FIRST}touches another {any(not other.is_kept for other in self.fates if other is not fate)}"
        if any(new.things & fate.before.things and new.verb == fate.before.verb for new in self.added):
            yield f"{FIRST}adds its like"
        if any(
            read.change != "kept" and read.order.topic() == fate.before.order.topic() for read in self._first.orders
        ):
            yield f"{FIRST}gives another on its topic"
        if any(f"“{fate.before.order.plain()}”" in problem.why for problem in self._first.problems):
            yield f"{FIRST}asks about it"

    def _handling(self) -> Features:
        """What the rules did with each word."""
        first, text = self._first, self.transcript.text
        quotations = [
            *((f"queried {' '.join(problem.fix.split()[:3])}", problem.text) for problem in first.problems),
            *(("guessed" if read.guess else "read", read.words) for read in first.orders),
            *(("story", story.text) for story in first.story),
            *(("question", question) for question in first.questions),
        ]
        spans = [(name, start, start + len(words)) for name, words in quotations if (start := text.find(words)) >= 0]
        return [
            sorted({FIRST + name for name, start, end in spans if start <= word.start < word.end <= end})
            for word in self.transcript.words
        ]
