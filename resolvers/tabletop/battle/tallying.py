"""Follows a report from mention to mention: whose models are meant, and what became of them."""

import re

from msgspec import convert

from events.questions import Question
from events.refusal import Refusal
from resolvers.tabletop.battle.ledger import Ledger, Whose
from resolvers.tabletop.battle.mentions import Glossary, Kind, Mention
from resolvers.tabletop.battle.sentence import FIGURES, PARTIES, Sentence, amount_of
from resolvers.tabletop.battle.terms import DEFENDER, GARRISON, Aids, Row, Terms, Toll
from resolvers.tabletop.charter import Charter

_BY_UNIT = "Give casualties by unit, with a number for each, as the sheet names them."
_POSSESSIVES = ("my", "our", "his", "her", "their", "enemy")
_WHENCE = ("from", "at", "off")
_LOSING = (Kind.LOST, Kind.KILLED)
_GONE = (Kind.FELL, Kind.FLED)
_CORRECTION = re.compile(r"\b(?:sorry|i meant?|make (?:that|it)|correction|rather|actually|wait|oops)\b", re.IGNORECASE)


def tolls_in(words: str, charter: Charter, question: Question, writer: str | None) -> list[Toll]:
    """One for each side, or a refusal if they cannot be so."""
    terms, aids = convert(question.terms, Terms), convert(question.aids, Aids)
    rows = [row for side in terms.sides for row in side.rows]
    parties = _parties(question, writer)
    named = {word: Mention(Kind.OWNER if word in _POSSESSIVES else Kind.SUBJECT, value=word) for word in parties}
    reader = _Reader(Ledger(question, terms, aids), parties.get("i"), corrects=bool(_CORRECTION.search(words)))
    for mentions in Glossary(charter.roster, rows, named, charter.map.places).sentences(words):
        reader.read(Sentence(mentions, parties))
    return reader.ledger.tolls


def _parties(question: Question, writer: str | None) -> dict[str, Whose]:
    roles = {side.role: number for number, side in enumerate(question.sides)} | {"defender": DEFENDER}
    parties = {role + ending: Whose(side) for role, side in roles.items() for ending in ("", "s") if role != GARRISON}
    if writer and (own := question.side_of(writer)) is not None:
        parties |= dict.fromkeys(("i", "we", "me", "us", "my", "our", "mine"), Whose(own, writer))
        parties |= dict.fromkeys(("he", "she", "they", "his", "her", "their", "enemy", "my opponent"), Whose(1 - own))
    return parties | {p: Whose(number, p) for number, side in enumerate(question.sides) for p in side.players}


class _Reader:
    def __init__(self, ledger: Ledger, writer: Whose | None, *, corrects: bool) -> None:
        self.ledger, self.writer, self.subject = ledger, writer, writer
        self.corrects = corrects  # the report has a word of second thoughts
        self.counted: set[tuple[frozenset[str], frozenset[str], Whose | None]] = set()
        self.victim: Whose | None = None  # whose losses were last listed; a list may run over several lines
        self.is_listing = False  # in this sentence
        self.hero: tuple[int, Row] | None = None  # who is being spoken of, with the side

    def read(self, words: Sentence) -> None:
        self.subject, self.is_listing = self.writer, False
        if words[0].text not in ("he", "she"):
            self.hero = None
        steps = {
            **dict.fromkeys(PARTIES, self._party),
            **dict.fromkeys(_LOSING, self._verb),
            **dict.fromkeys(_GONE, self._downfall),
            Kind.NOBODY: self._nobody,
            Kind.ALL: self._everybody,
            Kind.WIPED_OUT: self._everybody,
            Kind.MODELS: self._models,
            Kind.STAT: self._stat,
            Kind.NUMBER: self._number,
            Kind.PLACE: self._place,
            Kind.UNKNOWN: self._other_word,
        }
        for at, mention in enumerate(words.mentions):
            if step := steps.get(mention.kind):
                step(words, at)

    def _party(self, words: Sentence, at: int) -> None:
        thing = words.kind(words.after(at, *FIGURES) if words.kind(at) is Kind.OWNER else at + 1)
        if thing in (Kind.MODELS, Kind.STAT, Kind.PLAYERS_OWN) or words.kind(at - 1) is Kind.BY:
            return
        deed = words.kind(words.after(at, Kind.LOST, Kind.SPENT, Kind.OWNER, *FIGURES))
        if self.hero and words[at].text in ("he", "she") and deed in (Kind.STAT, *_GONE):
            return
        self.subject, self.hero, self.is_listing = words.party(at), None, False
        if words.kind(at + 1) in (Kind.COLON, Kind.NUMBER) or words.kind(at - 1) is Kind.LOST:
            self.victim, self.is_listing = self.subject, True

    def _verb(self, words: Sentence, at: int) -> None:
        following = words.kind(at + 1)
        if words.kind(at) is Kind.LOST:
            self.victim, self.is_listing = self.subject, following not in (Kind.JOINT, Kind.BY, Kind.HARMLESS)
        elif following in (*FIGURES, Kind.OWNER, Kind.MODELS, Kind.NOBODY, Kind.GARRISON):
            side = self.hero[0] if self.hero else self.subject.side if self.subject else None
            self.victim, self.is_listing = None if side is None else Whose(1 - side), not words.is_denied(at)
        else:
            self._downfall(words, at)

    def _downfall(self, words: Sentence, at: int) -> None:
        if self.hero and not words.is_denied(at) and words.kind(at - 1) is not Kind.MODELS:
            self.ledger.hero_gone(*self.hero, fled=words.kind(at) is Kind.FLED)

    def _everybody(self, words: Sentence, at: int) -> None:
        if self.is_listing and words[at + 1].text in ("but", "except", "bar") and words.kind(at + 2) is Kind.NUMBER:
            raise Refusal(f"It gives survivors, where casualties are wanted. {_BY_UNIT}")
        if words.kind(at) is Kind.WIPED_OUT:
            if not words.is_denied(at):
                self.ledger.wipe_out(words.party(at + 1) or self.subject)
        elif words.kind(at - 1) in _LOSING and words.kind(words.after(at, *PARTIES)) is Kind.JOINT:
            self.ledger.wipe_out(words.party(at + 1) or self.victim)

    def _nobody(self, words: Sentence, at: int) -> None:
        if self.hero and words.kind(at - 1) is not Kind.JOINT:
            return
        if {"either", "both"} & {mention.text for mention in words.mentions[at:]}:
            self.ledger.count_none(Whose(0), Whose(1))
        elif words.kind(at - 1) in (*_LOSING, Kind.COLON):
            self.ledger.count_none(self.victim)
        elif words.kind(at + 1) is Kind.FELL or words[at].text not in ("nobody", "no one", "nothing", "none", "anyone"):
            self.ledger.count_none((words.kind(at + 1) is Kind.ON and words.party(at + 2)) or self.subject)

    def _models(self, words: Sentence, at: int) -> None:
        start = words.before(at, Kind.OWNER, Kind.GARRISON, Kind.UPGRADE)
        is_owned = words.kind(start - 1) is Kind.OWNER  # "my 3 Lancers"
        owners = [words.party(n) for n in range(at - 1, start, -1)]
        owner = next(filter(None, (*owners, words.party(start - 1) if is_owned else None)), None)
        if words.kind(start) is Kind.BY:  # "killed by the Marshal"
            return
        if self.ledger.are_heroes(words[at].names):
            self._hero(words, at, start, owner)
        else:
            self._rank_and_file(words, at, start, owner)

    def _rank_and_file(self, words: Sentence, at: int, start: int, owner: Whose | None) -> None:
        end, fate = words.after_upgrades(at), words.fate_of_list(at)
        figure, is_loss = words.figure(start, end), self.is_listing or fate in (*_GONE, Kind.LOST)
        is_bare = all(mention.kind is not Kind.UNKNOWN for mention in words.mentions)
        if not self.is_listing:
            self.hero = None
        if figure and Kind.SURVIVED in (words.kind(end), words.kind(start - 1)):
            raise Refusal(f"It gives survivors, where casualties are wanted. {_BY_UNIT}")
        if figure and (is_loss or is_bare):
            upgrades = {m.value for m in words.mentions[start + 1 : end] if m.kind is Kind.UPGRADE}
            is_firm = bool(owner) or words.kind(start - 1) is Kind.LOST
            self._count_once(words[at], upgrades, owner or self.victim)
            self.ledger.fall(words[at], upgrades, amount_of(figure), owner or self.victim, is_firm=is_firm)
        elif is_loss:
            raise Refusal(f"It does not say how many {words[at].text} fell. {_BY_UNIT}")

    def _count_once(self, models: Mention, upgrades: set[str], whose: Whose | None) -> None:
        """Two figures for one unit are added, but not if the second may correct the first."""
        key = models.names, frozenset(upgrades), whose
        if self.corrects and key in self.counted:
            raise Refusal(f"It counts the {models.text} twice. Give one total for each unit.")
        self.counted.add(key)

    def _other_word(self, words: Sentence, at: int) -> None:
        if self.hero and words[at].text == "wounded" and not words.is_denied(at):
            says_how_badly = any(mention.value == "Wounds" or mention.kind in _GONE for mention in words.mentions)
            if not says_how_badly and words.kind(words.before(at, Kind.UNKNOWN, Kind.HARMLESS)) is Kind.MODELS:
                raise Refusal(f"It does not say how many Wounds {self.hero[1].troop.name} lost. Give a number.")

    def _hero(self, words: Sentence, at: int, start: int, owner: Whose | None) -> None:
        """One who is simply named among the losses has fallen."""
        end, lead, fate = words.after_upgrades(at), words.kind(start), words.fate_of_list(at)
        is_item = lead in (Kind.JOINT, Kind.COLON, *FIGURES) and words.kind(end) in (Kind.JOINT, Kind.HARMLESS)
        is_own_line = self.victim is not None and len(words.mentions) == end and start < 1
        is_listed = (self.is_listing or is_own_line) and (lead in _LOSING or (is_item and words[end].text != "was"))
        whose = owner or (self.victim if is_listed or self.is_listing else None)
        heroes = self.ledger.heroes(words[at], whose, is_firm=bool(owner), several=lead is Kind.ALL)
        self.hero = heroes[0]
        for side, row in heroes if is_listed or fate in _GONE else ():
            self.ledger.hero_gone(side, row, fled=not is_listed and fate is Kind.FLED)

    def _stat(self, words: Sentence, at: int) -> None:
        stat, start = words[at].value, words.before(at, Kind.OWNER, Kind.PLAYERS_OWN)
        if not (figure := words.figure(start, at + 1)):
            is_chained = (words.kind(start - 1), words.kind(start)) == (Kind.STAT, Kind.JOINT)
            if is_chained or words.kind(start) is Kind.SPENT:
                raise Refusal(f"It does not say how much {stat} was used. Give a number for each.")
            return
        if Kind.SURVIVED in (words.kind(at + 1), words.kind(start - 1)):
            raise Refusal(f"It says how much {stat} is left. Say how much was lost or spent.")
        named = words.after(at + 1, Kind.OWNER)
        if words.kind(at + 1) in (Kind.ON, Kind.BY) and self.ledger.are_heroes(words[named].names):
            owner = words.party(named - 1)
            self.hero = self.ledger.heroes(words[named], owner or self.subject, is_firm=bool(owner))[0]
        if self.hero and Kind.PLAYERS_OWN not in (words.kind(at - 1), words.kind(at + 1)):
            self.ledger.spend(*self.hero, stat, amount_of(figure))
        else:
            self.ledger.spend_own(self.subject, stat, amount_of(figure))

    def _number(self, words: Sentence, at: int) -> None:
        """A number of something that is no unit must not pass in silence."""
        number, thing = words[at], words[words.after(at, Kind.OWNER, Kind.GARRISON)]
        trails = words.kind(words.before(at, Kind.COLON)) in (Kind.MODELS, Kind.STAT)
        if not self.is_listing or trails or number.text in ("a", "an", "no"):
            return
        if thing.kind is Kind.UNKNOWN:
            raise Refusal(f"This battle has no unit called “{thing.text}”. {_BY_UNIT}")
        if thing.kind is Kind.JOINT and words.kind(at - 1) in (*_LOSING, Kind.JOINT):
            if number.number:
                raise Refusal(f"It does not say what the {number.number} were. {_BY_UNIT}")
            self.ledger.count_none(self.victim)

    def _place(self, words: Sentence, at: int) -> None:
        if (
            self.subject
            and Kind.WITHDREW in (words.kind(at - 1), words.kind(at - 2))
            and words[at - 1].text not in _WHENCE
        ):
            self.ledger.withdraw(self.subject, words[at].value)
