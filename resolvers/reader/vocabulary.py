"""The roles that words can play, and the word lists that a rulebook brings.

A word list is one string of phrases parted by commas. In a phrase, `(a|b)` is either word and `[a|b]` is either or
neither. A verb is given in its bare form and inflected here; `buy/bought` adds an irregular past.
"""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import product

from msgspec import Struct

from events.wording import plural

# What a verb asks for is its act. These are the acts that all rulebooks share; a rulebook names its own.
BUY, MOVE, HOLD, PASS = "buy", "move", "hold", "pass"
WANT, GIVE, REINFORCE = "want", "give", "reinforce"
UNKNOWN_ACT = "unknown"  # plainly a command, but not one that the rules have
LOOSE_ACTS = frozenset({WANT, GIVE})  # only their objects tell what they ask for


class Role(Enum):
    """What a word does in a sentence. `english.py` has examples of each."""

    # Things
    NUMBER = auto()
    AMOUNT = auto()
    UNIT = auto()
    QUALITY = auto()
    PLACE = auto()
    PLAYER = auto()
    ARMY = auto()  # one of the player's own, by name
    NEW_NAME = auto()  # with the words that give it: "called the Guard"
    GOLD = auto()
    MEANS = auto()
    TEXT = auto()
    VERB = auto()
    # Prepositions
    FROM = auto()
    TO = auto()
    IN = auto()
    ON = auto()
    FOR = auto()
    VIA = auto()
    BY = auto()
    WITH = auto()
    OF = auto()
    # Pointers and qualifiers
    A = auto()
    THE = auto()
    POSSESSIVE = auto()
    HIS = auto()
    THEM = auto()
    THERE = auto()
    HE = auto()
    WE = auto()
    ME = auto()
    RULER = auto()
    EACH = auto()
    EVENLY = auto()
    RESPECTIVELY = auto()
    EVERYWHERE = auto()
    MORE = auto()
    NEW = auto()
    REPLACING = auto()
    TOO = auto()
    EXCEPT = auto()
    # Words that say whether an order is meant
    NOT = auto()
    IF = auto()
    WHEN = auto()
    LATER = auto()
    EARLIER = auto()
    OTHER_TURN = auto()
    NOW = auto()
    ANYWAY = auto()
    WILL = auto()
    SAYS = auto()
    HEARSAY = auto()
    MAYBE = auto()
    MUSING = auto()
    TENTATIVE = auto()
    BECAUSE = auto()
    HAS = auto()
    IS = auto()
    CAN = auto()
    WONDER = auto()
    PLEASE = auto()
    # Changes of mind
    SORRY = auto()
    ACTUALLY = auto()
    INSTEAD = auto()
    CANCEL = auto()
    RETRACTION = auto()
    UNDO = auto()
    AFRESH = auto()
    AS_BEFORE = auto()
    REFUSAL = auto()
    ASSENT = auto()
    RECAP = auto()
    UP_TO_YOU = auto()
    # Sums
    TREASURY = auto()
    TOTAL = auto()
    LEFT = auto()
    FIGURE = auto()
    # Joints
    AND = auto()
    OR = auto()
    THEN = auto()
    BUT = auto()
    SO = auto()
    COMMA = auto()
    COLON = auto()
    DASH = auto()
    STOP = auto()
    OPEN = auto()
    CLOSE = auto()
    QUOTE = auto()
    # The rest
    FILLER = auto()  # known to change nothing
    UNKNOWN = auto()


# Each of these speaks of whole orders without naming any.
SWEEPING = frozenset({Role.UNDO, Role.AFRESH, Role.AS_BEFORE})


class Tense(Enum):
    BARE = auto()
    PRESENT = auto()  # "buys", "buying"
    PAST = auto()
    NOUN = auto()  # "purchases"


class Vocabulary(Struct, frozen=True, kw_only=True, eq=False):
    """Word lists. A rulebook's are laid over those of plain English."""

    verbs: Mapping[str, str] = {}  # by act
    aimed_verbs: Mapping[str, str] = {}  # by act: those whose object is a destination, as in "attack Essex"
    nouns: Mapping[str, str] = {}  # by act: "purchase", "truce"
    units: Mapping[str, str] = {}  # by kind, in the singular
    collectives: Mapping[str, str] = {}  # by kind: nouns such as "army", which mean all that are there
    qualities: Mapping[str, str] = {}  # by name: what units can have or be, such as "shield" and "wounded"
    letters: Mapping[str, str] = {}  # a letter that stands for a kind, as in "3k"
    slips: Mapping[str, str] = {}  # a real word that is often typed or dictated for one of ours
    carriers: frozenset[str] = frozenset()  # kinds that others can travel by
    immobile: frozenset[str] = frozenset()  # kinds that never travel
    words: Mapping[Role, str] = {}
    only_verbs: str = ""  # those of its verbs that lose their plain English role, as "reject" would be a "not"
    # By act: patterns whose group `text` is the player's own wording. A group `verb` stands for the act itself,
    # and a group `name` must be a player's.
    free_text: Mapping[str, tuple[re.Pattern[str], ...]] = {}
    reported: re.Pattern[str] | None = None  # marks a sentence as pasted from a report or a post
    printed_tables: frozenset[tuple[str, ...]] = frozenset()  # the headings of tables that do the same for their rows
    families: Mapping[str, frozenset[str]] = {}  # acts that stand for several, as in "cancel the tribute"
    mutual: frozenset[str] = frozenset()  # acts that take effect only if another player agrees
    endings: frozenset[str] = frozenset()  # acts that make room, so that an "instead" after one does not replace it
    contingent: frozenset[str] = frozenset()  # acts that wait on events anyway, so that an "if" holds nothing back


_CHOICE = re.compile(r"(\([^()]*\)|\[[^\[\]]*\])")


def spelled_out(word_list: str) -> Iterator[str]:
    """Every phrase in a word list."""
    for entry in word_list.split(","):
        for parts in product(*map(_choices, _CHOICE.split(entry))):
            if phrase := " ".join("".join(parts).split()):
                yield phrase


def _choices(part: str) -> list[str]:
    if part.startswith("("):
        return part[1:-1].split("|")
    return [*part[1:-1].split("|"), ""] if part.startswith("[") else [part]


def inflected(phrase: str) -> Iterator[tuple[str, Tense]]:
    """A verb's forms. Some are not English ("moveing"), which does no harm and forgives those who write them."""
    first, *rest = phrase.split()
    verb, *irregular = first.split("/")
    stems = (verb, verb.removesuffix("e"), verb + verb[-1])
    pasts = irregular or [*(stem + "ed" for stem in stems), verb.removesuffix("y") + "ied"]
    for tense, forms in (
        (Tense.PAST, pasts),
        (Tense.PRESENT, [plural(verb), verb + "es", *(stem + "ing" for stem in stems)]),
        (Tense.BARE, [verb]),
    ):
        for form in forms:
            yield " ".join((form, *rest)), tense
