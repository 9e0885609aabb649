"""A sentence of a reply as statements: which parts of an order each names, and whether it asks for anything."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from resolvers.reader import cues
from resolvers.reader.english import BOTH
from resolvers.reader.mentions import OBJECTS, parts_said, strange_among
from resolvers.reader.neighbours import EDGE
from resolvers.reader.parser import Parser
from resolvers.reader.parts import Part
from resolvers.reader.remarks import denies_a_verb, is_a_remark
from resolvers.reader.senses import PREPOSITIONS
from resolvers.reader.sentences import Run, Sentence
from resolvers.reader.tokens import Token, wording_of
from resolvers.reader.vocabulary import Role, Tense

_CAUSES = re.compile(r"(?:have|let|point) (?:them|him|the)\b", re.IGNORECASE)
_HEDGES = frozenset({Role.IF, Role.WHEN, Role.OR, Role.MAYBE, Role.TENTATIVE, Role.RETRACTION, Role.UP_TO_YOU})
_GOVERNS = frozenset({Role.HEARSAY, Role.SAYS, Role.LATER, Role.EARLIER, Role.OTHER_TURN, Role.MUSING, Role.WONDER})
_CALLS_OFF = frozenset({Role.CANCEL, Role.UNDO, Role.AFRESH, Role.AS_BEFORE, Role.REFUSAL, Role.EXCEPT})
_OPENS = frozenset({Role.FILLER, Role.PLEASE, Role.ACTUALLY, Role.SORRY, Role.NOW, Role.ANYWAY})
_PREDICATION = frozenset({Role.WE, Role.HE, Role.VERB, Role.IS, Role.WILL})
_BARE = OBJECTS | _OPENS | PREPOSITIONS | {Role.THE, Role.A, Role.QUALITY, Role.GOLD, Role.TEXT, Role.INSTEAD}
_DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})


class Statement(Struct, kw_only=True):
    words: str
    start: int
    end: int
    parts: list[Part]
    item: int | None  # the number of the order that it cites
    unknown: int  # how many of its words mean nothing to the reader
    is_talk: bool
    is_reported: bool = False  # it is hearsay, or of another time
    is_a_command: bool  # it opens with a verb or a request
    is_a_fragment: bool  # it has no subject and no verb
    is_bare: bool  # it has nothing but parts, their prepositions and a "please"
    is_a_predicate: bool  # of the words before it: "Mark, not Lot, is the threat"
    is_of_both: bool
    refers_back: bool  # with "it", "him" or "that army"
    points_away: bool  # with "him" or "there", to a name in the words before
    goes_on: bool  # it opens with "and"
    calls_off: bool
    disowns: bool  # what came before it: "he says", "but I can't"
    adds: bool  # it has a word for something other than a change: "too", "some"

    @property
    def lead(self) -> str:
        """Its words, less the polite ones."""
        return " ".join(cues.POLITENESS.removed_from(self.words).split())

    @property
    def puts_right(self) -> bool:
        narrows = cues.NARROWS.search(self.words) and any(part.sort is Role.NUMBER for part in self.parts)
        return bool(narrows or cues.PUTS_RIGHT.search(self.words)) or self.contrasts

    @property
    def prescribes(self) -> bool:
        return bool(cues.PRESCRIBES.search(self.words))

    @property
    def contrasts(self) -> bool:
        return any(part.rejected or part.step for part in self.parts)

    @property
    def only_faults_an_order(self) -> bool:
        return bool(self.item and cues.FINDS_FAULT.search(self.words)) and not (self.parts or self.is_a_command)

    @property
    def is_a_rejection(self) -> bool:
        return bool(cues.REJECTS.match(self.words))

    @property
    def is_an_order(self) -> bool:
        """Whether it reads like one, though it may lack a part."""
        names_units = any(part.sort in (Role.UNIT, Role.GOLD) for part in self.parts)
        return not self.is_talk and bool(self.parts) and (self.is_a_command or names_units)


def is_hedged(sentence: Sentence, words: str) -> bool:
    """Whether it supposes, doubts or wonders. A request in the shape of a question does not."""
    request = cues.REQUESTS.search(words) if sentence.asks else None
    opening = sentence.tokens[0].start + request.start() if request else -1
    hedges = (token for token in sentence.tokens if token.role in _HEDGES and token.start != opening)
    return (sentence.asks and not request) or any(hedges) or any(token.overheard for token in sentence.tokens)


def statements_in(sentence: Sentence, text: str, parser: Parser) -> Iterator[Statement]:
    """Hearsay and talk of other times run on to the end of a sentence, or to a "so" or a "but"."""
    is_governed = False
    for run in sorted(sentence.runs, key=lambda run: run.tokens[0].start):
        is_governed &= not (run.joints & {Role.SO, Role.BUT} or wording_of(run.tokens[:1]) & {"meant", "mean"})
        is_governed |= any(_governs(before, token) for before, token in pairwise([EDGE, *run.tokens]))
        statement = _statement(run, text, parser)
        yield replace(statement, is_talk=True, is_reported=True) if is_governed else statement


def _governs(before: Token, token: Token) -> bool:
    return token.role in _GOVERNS and (before.role is Role.WE or not cues.WAS_MEANT.fullmatch(token.text))


def _statement(run: Run, text: str, parser: Parser) -> Statement:
    start, end = run.tokens[0].start, run.tokens[-1].end
    item = cues.ITEM.search(text, start, end + 4)  # The number of "line 2" is in no token.
    item = item if item and item.start() < end else None
    tokens = [token for token in run.tokens if not (item and token.start < item.end() and item.start() < token.end)]
    words, strange, roles = text[start:end], strange_among(tokens, text), {token.role for token in tokens}
    parts = parts_said(tokens, strange, text, (start, end), parser)
    meant = [token for token in tokens if token.role not in _OPENS] or [EDGE]
    is_talk = is_a_remark(meant, strange, words) or denies_a_verb(tokens, words)
    objects = is_talk and Role.NOT in roles and run.joints & {Role.BUT, Role.SO} == {Role.BUT}
    is_of_both = any(token.value == BOTH for token in tokens)
    return Statement(
        words=words,
        start=start,
        end=end,
        parts=parts,
        item=int(item[1]) if item and _is_a_citation(text[start : item.start()], text[item.end() : end]) else None,
        unknown=len(strange),
        is_talk=is_talk,
        is_a_command=_is_a_command(meant[0], words),
        is_a_fragment=not roles & _PREDICATION,
        is_bare=all(token.role in _BARE or cues.EXPLAINED.fullmatch(token.text) for token in tokens),
        is_a_predicate=is_a_predicate(run.tokens[0]) and not wording_of(run.tokens[:1]) & {"i", "we"},
        is_of_both=is_of_both,
        refers_back=is_of_both or any(_refers_back(*pair) for pair in pairwise([*tokens, EDGE])),
        points_away=bool(roles & {Role.HE, Role.HIS, Role.THERE}),
        goes_on=Role.AND in run.joints,
        calls_off=bool(roles & _CALLS_OFF),
        disowns=objects or bool(cues.JESTS.search(words)) or (Role.SAYS in roles and len(tokens) < 3),
        adds=_adds(tokens, parts, text),
    )


def _is_a_citation(before: str, after: str) -> bool:
    """Not so "besides order 2" and "order 2 is fine", after which the talk is of something else."""
    return not (cues.LABELS.removed_from(before).strip() or cues.REAFFIRMS.search(after))


def _adds(tokens: Sequence[Token], parts: Sequence[Part], text: str) -> bool:
    is_counted = any(part.sort is Role.NUMBER for part in parts) or any(token.value == BOTH for token in tokens)
    amounts = {token.value for token in tokens if token.role is Role.AMOUNT}
    is_vague = bool(amounts) and not (is_counted or any(cues.REAFFIRMS.fullmatch(token.text) for token in tokens))
    return is_vague or any(token.role is not Role.NEW_NAME and cues.ADDS.match(text, token.start) for token in tokens)


def is_a_predicate(word: Token) -> bool:
    is_inflected = word.is_inflected or (word.role is Role.VERB and word.sense.tense in (Tense.PRESENT, Tense.PAST))
    return word.role in (Role.IS, Role.HAS, Role.WILL) or (is_inflected and word.role in (Role.VERB, Role.UNKNOWN))


def _is_a_command(first: Token, words: str) -> bool:
    is_imperative = first.role is Role.VERB and first.sense.tense is Tense.BARE
    opens_so = any(cue.match(words) for cue in (_CAUSES, cues.COMMANDS, cues.REQUESTS))
    return is_imperative or opens_so or first.role in (Role.CAN, Role.INSTEAD, Role.NEW_NAME)


def _refers_back(token: Token, following: Token) -> bool:
    if token.role in (Role.THE, Role.NEW):
        is_a_pronoun = token.text.casefold() in _DEMONSTRATIVES and following.role not in OBJECTS | {Role.UNKNOWN}
        return is_a_pronoun or bool(cues.ANY_UNITS.fullmatch(following.text))
    return token.role in (Role.THEM, Role.HE, Role.HIS) or bool(wording_of([token]) & {"that", "it"})
