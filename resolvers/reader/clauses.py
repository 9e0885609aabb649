"""The third layer: from a sentence to clauses, each holding what the words say of one possible order."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from msgspec import Struct, field

from resolvers.reader.affairs import BEARINGS
from resolvers.reader.english import ALL, MOST, ORDINALS
from resolvers.reader.goods import Goods
from resolvers.reader.markers import PREFERRING
from resolvers.reader.phrases import Phrase, PhraseReader, Slot
from resolvers.reader.sentences import Sentence
from resolvers.reader.tokens import Token, wording_of
from resolvers.reader.vocabulary import BUY, HOLD, LOOSE_ACTS, MOVE, Role, Tense, Vocabulary

_SOURCES = frozenset({Slot.ORIGIN, Slot.AT, Slot.PLACE})
_PLACES = _SOURCES | {Slot.DESTINATION}
_OBJECTS = _PLACES | {Slot.GOODS, Slot.VIA, Slot.PLAYER, Slot.GOLD, Slot.MEANS, Slot.TEXT, Slot.ARMY, Slot.NEW_NAME}
_PREDICATES = frozenset({Role.VERB, Role.IS, Role.HAS, Role.WILL, Role.CAN, Role.MAYBE})
_LONGEST_GROUP = 30  # phrases

_ALTERING = frozenset({"change", "changes", "amend", "replace", "alter", "touch", "reduce"})
_FURTHER = frozenset(word for word, number in ORDINALS.items() if number > 1)  # "a third guard"


class Mood(Enum):
    ORDER = auto()
    DENIED = auto()  # "do not"
    CANCELLED = auto()
    CONDITIONAL = auto()
    DOUBTFUL = auto()  # it may be an order, so the player is asked
    OVERHEARD = auto()
    MISDATED = auto()  # it names some other turn
    QUESTION = auto()
    STATEMENT = auto()  # it orders nothing, but later clauses may refer to it
    PLAN = auto()  # for a later turn
    TALK = auto()  # memories, reasons and hearsay


class Clause(Struct):
    start: int = 0
    end: int = 0
    joints: frozenset[Role] = frozenset()  # what joins it to the clause before
    phrases: list[Phrase] = field(default_factory=list)
    first_word: str = ""  # if it begins a run of words
    wording: frozenset[str] = frozenset()  # all the words of its run, even those that change nothing
    trails: bool = False  # it hangs on the clause before, with no "and" between
    is_last: bool = False  # in its sentence
    runs_on: bool = False  # into a verb that begins the next, with no word between
    verbs: list[Token] = field(default_factory=list)
    goods: Goods = field(default_factory=Goods)
    origin: Token | None = None
    destination: Token | None = None
    via: Token | None = None
    at: Token | None = None
    places: list[Token] = field(default_factory=list)  # those with no preposition
    player: Phrase | None = None  # another player
    armies: list[Phrase] = field(default_factory=list)  # the player's own, each with its preposition
    new_name: str = ""  # that it gives an army
    gold: int | None = None
    means: bool = False
    text: str = ""
    marks: set[Role] = field(default_factory=set)  # the roles of its other words
    unknown: int = 0  # how many of its words mean nothing to the reader
    theirs: bool = False  # its subject is another player
    mood: Mood = Mood.ORDER
    is_hedged: bool = False  # it denies something, but on a condition
    muses: bool = False  # it is doubtful, and far more likely to be talk than an order
    implied: frozenset[str] = frozenset()  # acts that a heading or an earlier verb supplies
    lent_verbs: list[Token] = field(default_factory=list)  # those of the clause before, if it goes on from that
    instead_of: "Clause | None" = None  # the "not Kent" of "Essex, not Kent"
    unclear: str = ""  # why its shape allows more than one reading
    qualifier: str = ""  # words that bear on it in a way that the reader cannot work out
    guess: str = ""  # what was assumed in giving it this shape

    @property
    def acts(self) -> frozenset[str]:
        return frozenset(verb.value for verb in self.verbs)

    @property
    def firm_acts(self) -> frozenset[str]:
        return self.acts - LOOSE_ACTS

    @property
    def main_acts(self) -> frozenset[str]:
        """Without those that only give its purpose: "…to keep him sweet"."""
        start = next((phrase.start for phrase in self.phrases if phrase.slot in _OBJECTS), self.end)
        purposes = [p.head for p in self.phrases if p.slot is Slot.VERB and p.led_by is Role.TO and p.start > start]
        return frozenset(verb.value for verb in self.verbs if verb not in purposes) or self.acts

    @property
    def has_goods(self) -> bool:
        return bool(self.goods.kind or self.goods.counted or self.goods.pronoun)

    @property
    def qualities(self) -> list[str]:
        """All that it names, before the units or apart from them."""
        apart = (phrase.head.value for phrase in self.phrases if phrase.head.role is Role.QUALITY)
        before = (quality for phrase in self.phrases if phrase.goods for quality in phrase.goods.qualities)
        return sorted({*apart, *before})

    @property
    def source(self) -> Token | None:
        """Where the units are, or are to be."""
        return self.origin or self.goods.place or self.at or (self.places[0] if self.places else None)

    @property
    def has_objects(self) -> bool:
        named = self.player or self.armies or self.new_name or Role.QUALITY in self.marks
        return bool(self.has_goods or self.source or self.destination or named or self.text or self.via)

    @property
    def adds(self) -> bool:
        """Whether it asks for more than was ordered before, and not for something in its place."""
        says_add = any(verb.text.casefold().startswith("add") for verb in self.verbs)
        is_the_next = self.goods.count == 1 and "a" in self.wording and self.wording & _FURTHER
        is_idiom = self.wording & {"the", "of", "on"}  # "a third of", "on second thoughts"
        return self.goods.more or Role.MORE in self.marks or says_add or bool(is_the_next and not is_idiom)

    @property
    def names(self) -> set[str]:
        """The places, player and armies that it speaks of."""
        tokens = (self.source, self.destination, self.via, *self.places, self.player and self.player.head)
        return {token.value for token in tokens if token} | {*self.armies_after()}

    @property
    def last_named_player(self) -> Token | None:
        """Even one who has no part in its order, as far as the grammar shows: "Cat's the one I want to ally with"."""
        return next((p.head for p in reversed(self.phrases) if p.slot is Slot.PLAYER), self.goods.owner)

    @property
    def forbids_a_change(self) -> bool:
        """As "don't change the move" does, which calls nothing off."""
        heads = [phrase.head for phrase in self.phrases]
        denials = (f"{a.text} {b.text}" for a, b in pairwise([*heads, *heads[-1:]]) if a.role is Role.NOT)
        return any(_ALTERING.intersection(words.casefold().split()) for words in denials)

    @property
    def is_imperative(self) -> bool:
        first = self.phrases[0]
        return first.slot is Slot.VERB and first.head.sense.tense is Tense.BARE and not first.led_by

    @property
    def is_a_bare_verb(self) -> bool:
        """As the label "Pay:" is, and "Paid so far:" and "Pay attention:" are not."""
        is_past = any(verb.sense.tense is Tense.PAST for verb in self.verbs)
        return bool(self.verbs) and not (self.has_objects or self.unknown or is_past)

    @property
    def keeps_gold(self) -> bool:
        """Whether its gold is to be put by, and not spent."""
        saves = any(phrase.head.text.casefold().startswith("sav") for phrase in self.phrases)
        keeps_units = self.has_goods and not self.goods.stranger and Role.LATER not in self.marks
        return (HOLD in self.acts or saves) and not (self.player or keeps_units)

    @property
    def says_it_is(self) -> bool:
        """As a choice may: "Guards it is.\""""
        return self.wording >= {"it", "is"}

    @property
    def is_only_a_condition(self) -> bool:
        """Whether it is an "if" that does not run on, for want of a comma, into the order that it governs."""
        acts = (self.goods.kind or self.armies) and self.firm_acts
        is_a_dealing = self.firm_acts and self.player and self.player.led_by and Role.WE in self.marks
        runs_on = self.text or acts or is_a_dealing or (len(self.verbs) > 1 and not self.theirs)
        return self.leads_with(Role.IF) and not runs_on

    @property
    def leaves_the_map(self) -> bool:
        """Whether it has a place that we could not read: "to Camelot"."""
        names = (phrase for phrase in self.phrases if phrase.head.role is Role.UNKNOWN and phrase.head.text.istitle())
        last = self.phrases[-1] if self.phrases and self.goods.count and self.source and not self.destination else None
        ends_nowhere = last is not None and last.head.role is Role.UNKNOWN and last.led_by is Role.TO
        return ends_nowhere or any(name.led_by in (Role.TO, Role.IN, Role.FROM) for name in names)

    def armies_after(self, *prepositions: Role | None) -> list[str]:
        """The armies that follow any of these, None being no preposition at all. With none given, all of them."""
        return [army.head.value for army in self.armies if not prepositions or army.led_by in prepositions]

    def leads_with(self, role: Role) -> bool:
        """Whether a word of this role comes before any verb or object."""
        first = next((p for p in self.phrases if p.slot is not Slot.WORD or p.head.role is role), None)
        return first is not None and first.slot is Slot.WORD

    def slips(self) -> list[Token]:
        named = (self.goods.noun, self.source, self.via, self.destination, *self.places[1:])
        player = self.player.head if self.player else None
        armies = (army.head for army in self.armies)
        return [token for token in (*self.verbs, *named, player, *armies) if token and token.guessed]


def clauses_of(sentence: Sentence, vocabulary: Vocabulary, player: str) -> list[Clause]:
    clauses = []
    for run in sentence.runs:
        phrases = PhraseReader(run.tokens, vocabulary, player).read()
        wording = wording_of(run.tokens)
        for number, group in enumerate(_groups(phrases)):
            joints = run.joints if number == 0 else frozenset()
            clause = Clause(
                group[0].start, group[-1].end, joints, group, "" if number else run.tokens[0].text.casefold()
            )
            clause.wording = wording
            for phrase in group:
                _fill(clause, phrase, player)
            # A name alone is a label, a correction, or one of a list.
            clause.theirs &= sum(phrase.head.role not in (Role.INSTEAD, Role.ACTUALLY) for phrase in group) > 1
            clause.theirs &= not _is_done_to_him(clause)
            clauses.append(clause)
        if phrases and run.tokens[-1].text.casefold() in BEARINGS:  # so that a query quotes all of "push north"
            clauses[-1].end = run.tokens[-1].end
    for name, deed in pairwise(clauses):
        deed.theirs |= _is_his_deed(name, deed)
        is_a_predicate = deed.phrases[0].slot is Slot.VERB and bool(deed.destination or not deed.phrases[0].led_by)
        name.runs_on = is_a_predicate and not deed.first_word
    return clauses


def _is_done_to_him(clause: Clause) -> bool:
    """As in "I indict Lot" and "Credit Lot with 3", where he follows a verb that we lack and has none of his own."""
    if clause.player is None or clause.player.head.role is not Role.PLAYER or clause.player.head.guessed:
        return False
    at = clause.phrases.index(clause.player)
    lead = [phrase.head for phrase in clause.phrases[:at] if phrase.head.role not in (Role.PLEASE, Role.WILL)]
    roles = [word.role for word in lead]
    is_led = roles == [Role.WE, Role.UNKNOWN] or (roles == [Role.UNKNOWN] and not lead[0].is_inflected)
    following = [phrase.head for phrase in clause.phrases[at + 1 :] if not phrase.led_by]
    does = any(word.role in _PREDICATES or (word.role is Role.UNKNOWN and word.is_inflected) for word in following)
    return is_led and not (does or clause.goods.kind)


def _is_his_deed(name: Clause, deed: Clause) -> bool:
    """As in "Lot accuses Mark", which has two players and so makes two clauses."""
    is_a_subject = len(name.phrases) == 1 and name.player is not None and not (name.player.led_by or deed.first_word)
    return is_a_subject and deed.phrases[0].slot is Slot.VERB and deed.verbs[0].sense.tense is not Tense.BARE


def _groups(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """A phrase for which the clause has no room begins the next, and takes its own verb with it."""
    group: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if _clashes(group, phrase):
            cut = _cut(group, phrase, phrases[at + 1 : at + 2])
            yield group[:cut]
            group = group[cut:]
        if phrase.slot is not Slot.WORD or len(group) < _LONGEST_GROUP or phrase.head.role is not Role.UNKNOWN:
            group.append(phrase)
    if group:
        yield group


def _clashes(group: Sequence[Phrase], phrase: Phrase) -> bool:
    if phrase.slot is Slot.WORD:
        return _is_a_new_subject(group, phrase)
    slots = [other.slot for other in group]
    if len(slots) > 2 * _LONGEST_GROUP:
        return True
    match phrase.slot:
        case Slot.GOODS:
            return _goods_clash(group, phrase)
        case Slot.VERB:
            return _verb_clashes(group, phrase)
        case Slot.DESTINATION:  # but "Kent -> London -> Oxford" is one journey
            return Slot.DESTINATION in slots and (slots[-1] is not Slot.DESTINATION or slots.count(phrase.slot) > 1)
        case Slot.PLACE:
            return sum(slot in _PLACES for slot in slots) > 1
        case Slot.PLAYER:
            is_subject = not phrase.led_by and bool(_PLACES & set(slots)) and slots[-1] is not Slot.VERB
            return Slot.PLAYER in slots or is_subject
    if phrase.slot is Slot.ARMY:  # the second of "First Army to Kent Second Army to Essex"
        return not phrase.led_by and {Slot.ARMY, Slot.DESTINATION} <= set(slots) and slots[-1] is not Slot.ARMY
    return phrase.slot in (Slot.ORIGIN, Slot.AT, Slot.VIA) and phrase.slot in slots


def _is_a_new_subject(group: Sequence[Phrase], word: Phrase) -> bool:
    if word.head.role is Role.WE and group:  # after "to be safe", "since Lot is near" or "instead of that"
        is_a_purpose = group[0].slot is Slot.VERB and group[0].led_by is Role.TO and not any(p.goods for p in group)
        is_a_reason = (
            group[0].head.text.casefold() in ("since", "because", "before", "seeing as", "given that")
            and len(group) > 2
        )
        is_a_reason &= group[-1].head.role not in (Role.HEARSAY, Role.SAYS, Role.THE, Role.IF)
        is_a_reason |= _is_a_whole_condition(group)
        is_a_reason |= len(group) > 2 and group[-1].head.role is Role.PLEASE and group[-2].slot in _OBJECTS
        return is_a_purpose or is_a_reason or group[0].head.text.casefold() in PREFERRING
    return word.head.text.casefold() in ("he", "she") and any(p.slot in _PLACES or p.goods for p in group[-3:])


def _is_a_whole_condition(group: Sequence[Phrase]) -> bool:
    """Whether an "if" has had its say, so that an "I" begins what it governs: "if we both end up there I yield"."""
    goes_on = group[-1].head.role in (Role.HEARSAY, Role.SAYS, Role.THE, Role.IF, Role.WONDER, Role.PLAYER)
    is_unreal = any(p.head.role is Role.LATER or p.head.text in ("were", "was", "had") for p in group)
    return group[0].head.role is Role.IF and len(group) > 2 and not (goes_on or is_unreal)


def _goods_clash(group: Sequence[Phrase], phrase: Phrase) -> bool:
    if not any(other.goods for other in group):
        return False
    if group[-1].head.role in (Role.LEFT, Role.TOTAL):  # "a fort leaves me 33"
        return True
    are_sent = any(other.slot is Slot.DESTINATION for other in group) and any(p.head.text == "them" for p in group)
    if are_sent and phrase.led_by is Role.WITH and phrase.goods and not phrase.goods.definite:
        return True  # "send them to Kent with 2 from Essex"
    return any(other.goods and not _complete_each_other(other, phrase) for other in group)


def _complete_each_other(first: Phrase, second: Phrase) -> bool:
    """As a count and a kind do in "units x3" and in "the rest on units"."""
    one, other = first.goods or Goods(), second.goods or Goods()
    if one.stranger or other.stranger or (second.led_by is Role.IN and other.count):
        return False
    if one.kind:
        return not other.kind and (other.pronoun or not one.counted) and not (other.pronoun and other.count)
    return (bool(other.kind) and not other.counted) or (one.pronoun and not one.counted) or other.amount == MOST


def _verb_clashes(group: Sequence[Phrase], phrase: Phrase) -> bool:
    act = phrase.head.value
    verbs = [at for at, other in enumerate(group) if other.slot is Slot.VERB]
    slots = {other.slot for other in group}
    acts = {group[at].head.value for at in verbs} - LOOSE_ACTS
    if Slot.DESTINATION in slots and Slot.GOODS in slots:
        return True
    is_a_sum = group and (
        group[-1].slot is Slot.GOLD or (group[-1].head.role is Role.NUMBER and phrase.head.text.startswith("in "))
    )
    if is_a_sum and phrase.head.sense.tense is Tense.NOUN:  # "3 gold tribute"
        return False
    if group and group[-1].slot is Slot.GOLD and all(group[at].head.sense.tense is Tense.NOUN for at in verbs):
        return False  # "a tribute of 3 gold is to be paid"
    if act in LOOSE_ACTS or not acts or not any(other.slot in _OBJECTS for other in group[verbs[0] :]):
        return False
    return acts != {act} and not (acts == {MOVE} and Slot.DESTINATION not in slots)


def _cut(group: Sequence[Phrase], phrase: Phrase, following: Sequence[Phrase]) -> int:
    objects = [at for at, other in enumerate(group) if other.slot in _OBJECTS]
    if not objects or phrase.head.role is Role.WE:
        return len(group)
    is_a_setting = phrase.led_by is Role.IN and phrase.goods and phrase.goods.single and not following
    if is_a_setting and group[-1].head.value == HOLD:  # "they stay in the fort"
        return len(group)
    last = objects[-1]
    has_own_place = bool(following) and following[0].slot in _SOURCES
    placed_twice = sum(other.slot in _SOURCES for other in group) > 1
    if phrase.slot is not Slot.VERB and group[last].slot in _SOURCES and placed_twice and not has_own_place:
        return last
    openers = (Role.VERB, Role.WE, Role.NOT, Role.HE, Role.CANCEL, Role.MAYBE, Role.WILL, Role.CAN)
    return next((at for at in range(last + 1, len(group)) if group[at].head.role in openers), len(group))


def _fill(clause: Clause, phrase: Phrase, player: str) -> None:
    match phrase.slot:
        case Slot.GOODS if phrase.goods:
            _add_goods(clause, phrase, phrase.goods)
        case Slot.VERB:
            if clause.theirs and _commands(clause, phrase):
                clause.theirs, clause.player = False, None
            clause.theirs |= _is_asked_of_another(clause, phrase)
            clause.verbs.append(phrase.head)
        case Slot.DESTINATION:
            clause.via, clause.destination = clause.destination or clause.via, phrase.head
        case Slot.PLACE:
            clause.places.append(phrase.head)
        case Slot.ORIGIN | Slot.AT | Slot.VIA:
            setattr(clause, phrase.slot.name.lower(), phrase.head)
        case Slot.GOLD:
            clause.gold = phrase.number
        case Slot.MEANS:
            clause.means = True
        case Slot.TEXT | Slot.NEW_NAME:
            setattr(clause, phrase.slot.name.lower(), phrase.head.value)
        case _:
            _add_word(clause, phrase, player)


def _is_asked_of_another(clause: Clause, verb: Phrase) -> bool:
    """As in "I want Lot to attack"."""
    follows = clause.player is not None and clause.player.end + 1 == verb.start and not clause.player.led_by
    return (
        follows
        and verb.led_by is Role.TO
        and verb.head.value in (MOVE, BUY)
        and clause.acts <= LOOSE_ACTS
        and clause.gold is None
    )


def _commands(clause: Clause, verb: Phrase) -> bool:
    """Whether talk of another player runs on, with no comma, into an order: "Lot is near buy 3"."""
    governed = verb.led_by is Role.TO or clause.marks & {Role.WILL, Role.CAN, Role.MAYBE, Role.NOT}
    before = [phrase.head for phrase in clause.phrases if phrase.end <= verb.start][-1:]
    is_a_noun = verb.head.sense.tense is Tense.NOUN and verb.led_by is not None
    if is_a_noun or any(word.role is Role.THE or word.text == "wishes" for word in before):
        return False  # "Lot is my ally"
    interrupted = clause.verbs or clause.unknown or Role.IS in clause.marks
    return Role.WE in clause.marks or (verb.head.sense.tense is Tense.BARE and bool(interrupted) and not governed)


def _add_goods(clause: Clause, phrase: Phrase, goods: Goods) -> None:
    known = clause.goods
    if not clause.has_goods:
        clause.goods = goods
        clause.theirs |= goods.foreign and not clause.verbs and Role.RULER not in clause.marks
        return
    if known.pronoun and phrase.led_by is Role.WITH:  # "send them with the 2 that are there"
        if goods.definite and not any(p.head.text.casefold() == "it" for p in clause.phrases):
            known.amount = ALL
        else:  # "take it with 2 guards"
            clause.goods = goods
            clause.marks.add(Role.THERE)
        return
    if goods.kind:
        known.kind, known.plural, known.noun = goods.kind, goods.plural, goods.noun
        known.place, known.more = goods.place or known.place, goods.more or known.more
        if known.amount and phrase.led_by in (Role.ON, Role.TO, Role.FOR):  # "everything on", "the rest into"
            known.amount, known.definite = MOST if known.amount in ("all", "rest") else known.amount, False
    if not known.counted:
        known.count, known.amount, known.spare = goods.count, goods.amount, goods.spare


def _add_word(clause: Clause, phrase: Phrase, player: str) -> None:
    role = phrase.head.role
    if role is Role.ARMY:
        clause.armies.append(phrase)
        return
    if role is Role.PLAYER and phrase.head.value == player:
        role = Role.ME if phrase.led_by or clause.verbs else Role.RULER
    if role in (Role.PLAYER, Role.HE):
        is_subject = not phrase.led_by and not any(verb.sense.tense is not Tense.NOUN for verb in clause.verbs[:1])
        is_subject &= not ((clause.unknown or clause.player) and phrase.head.text.casefold() == "him")
        clause.theirs |= is_subject and not clause.verbs and not clause.has_goods
        clause.player = phrase if role is Role.PLAYER or not clause.player else clause.player
    if role in (Role.INSTEAD, Role.CANCEL, Role.ACTUALLY) and phrase.led_by is Role.TO and clause.has_objects:
        role = Role.FILLER  # "to replace them"
    if role is Role.HAS and phrase.head.text.casefold().startswith(("i ", "we ")) and not clause.theirs:
        clause.marks.add(Role.WE)
    clause.unknown += role is Role.UNKNOWN and not _is_giving_a_purpose(clause)
    clause.marks.add(role)


def _is_giving_a_purpose(clause: Clause) -> bool:
    """Whether it has got past a whole journey, to words that say what that is for: "to see the sights"."""
    end = clause.destination
    if end is None or not (clause.goods.kind and clause.source):
        return False
    first = next(phrase for phrase in clause.phrases if phrase.start > end.start)
    return first.led_by is Role.TO and first.head.role is Role.UNKNOWN and first.head.text.islower()
