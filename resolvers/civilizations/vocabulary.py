"""The words that rulers use. `resolvers/reader/vocabulary.py` explains the notation."""

import re

from resolvers.civilizations.soldiers import ARCHER, CAVALRY, INFANTRY
from resolvers.civilizations.state import CASTLE, CITY
from resolvers.reader.idioms import ADDED_TO, ALLIANCE_ENDINGS, ANOTHER_ALLIANCE
from resolvers.reader.lexicon import Lexicon, lexicon_for
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, UNKNOWN_ACT, Role, Vocabulary, spelled_out

WALLS, SOLDIER, ARMY = "walls", "soldier", "army"
GROW, SPLIT, MERGE, RENAME, CHASE, CAMPING, AIM = "grow", "split", "merge", "rename", "chase", "camping", "aim"
ALLY, RENOUNCE = "ally", "renounce"
OCCUPY, SACK, EXTERMINATE, DESTROY = "occupy", "sack", "exterminate", "destroy"
FATE_ACTS = frozenset({OCCUPY, SACK, EXTERMINATE, DESTROY})

ARM_WORDS = {
    INFANTRY: """infantry, infantryman, inf, foot, footman, foot soldier, footsoldier, spearman, swordsman, pikeman,
        legionary, hoplite""",
    ARCHER: "archer, arch, bowman, bow, longbowman, crossbowman",
    CAVALRY: "cavalry, cavalryman, cav, calvary, horse, horseman, rider, knight, lancer",
}
LEVEL_WORDS = ("one", "two", "three", "four", "five")

_ARM = "|".join(word.replace("man", "m[ae]n") for words in ARM_WORDS.values() for word in spelled_out(words))
_TARGET = rf"(?:(?:the|his|her|their|enemy) )*(?:{_ARM})s?\b(?: first| next| second| last)?"
_GOES_FOR = (
    r"target(?:ing)? order|(?:target )?priorit(?:y|ies)(?: is| are)?|target(?:s|ing)?|go(?:es)? (?:for|after)"
    r"|aims? (?:at|for)|(?:focus|concentrate)(?:e?s)? on|prioriti[sz]es?|shoots?(?: at)?"
)
_STRIKES = r"attacks?|charges?|hits?|strikes?(?: at)?|at|on|vs"  # said of one arm and another
# A list of targets stops short of an arm that is itself told what to go for.
_TARGETS = (
    rf"{_TARGET}(?:(?:, ?| ?> ?| )(?:and )?(?:then )?{_TARGET}(?! (?:to |should |will )?(?:{_GOES_FOR}|{_STRIKES})\b))*"
)
_RANKED_TARGETS = rf"(?={_TARGET}(?: ?>|,? then)){_TARGETS}"
_OPENING = r"(?:^|[.,;:!] |\b(?:and|then|please|will|also|I|we) )"
_ALLIANCE = "[an|the|that|my|our|his|her] (alliance|pact|treaty)"
_EVERYONE = "[it|them|everyone|them all|the city|the people|the population|the inhabitants]"
# How those of its verbs begin that are as common in talk.
IDIOMS = re.compile(r"fix|finish|repair|engag|confront|park|increas|knock|occupation|kill|leav.* alive", re.I)

VOCABULARY = Vocabulary(
    units={
        **ARM_WORDS,
        SOLDIER: "soldier, troop, men, warrior, new recruit",
        CITY: "city, town, capital, inhabitant, citizen, population",
        CASTLE: "castle, fort, fortress, stronghold, citadel, a keep",
    },
    collectives={
        ARMY: "army, armies, host, force, forces, garrison, column",
        WALLS: "[city|stone] (wall|walls), ramparts, fortifications",
    },
    letters={"i": INFANTRY, "a": ARCHER, "c": CAVALRY},
    slips={"rase": "raise", "rais": "raise", "k": "thousand"},
    verbs={
        BUY: "fortify, repair, fix, finish, arm, draft, bring/brought up",
        MOVE: "sail, turn (back|round|around), continue, press on, carry on",
        HOLD: "halt, stand/stood down, (stop|cease) marching, stop (the|my), go/went inside, take/took shelter",
        GROW: "grow/grew, upgrade, enlarge, expand, develop, improve, level up, heighten",
        SPLIT: "split [off], detach, divide, peel off, hive off, separate",
        MERGE: "merge, combine, unite, join [up], fold, absorb, amalgamate, consolidate",
        RENAME: "rename",
        CHASE: """chase [down], pursue, hunt [down], intercept, go/went after, run/ran down, track down, catch/caught,
            head off, cut/cut off, follow, engage, confront, give/gave chase to""",
        AIM: "aim",
        UNKNOWN_ACT: "lend/lent, cede",
        ALLY: f"""ally, accept, team up, side with, join forces, make/made peace, make/made common cause,
            (form|make|enter|accept|renew|propose|offer|seek|sign) {_ALLIANCE}""",
        RENOUNCE: f"""(end|break/broke|dissolve|renounce|leave|quit|terminate|cancel|scrap) [off] {_ALLIANCE},
            declare war, betray, break/broke with, withdraw (my|the|our) offer [of alliance]""",
    },
    aimed_verbs={
        MOVE: "lay/laid siege, march (on|upon|against)",
        CAMPING: """(camp|encamp) [outside|near|before], (make/made|pitch|set up) camp [outside|near|before],
            park, bivouac,
            block the (road|way) [to],
            take/took up [a] position [outside|near|before],
            take/took [a] position (outside|near|before),
            wait outside, stand/stood outside""",
        OCCUPY: "occupy",
        SACK: "sack, loot, plunder, pillage",
        EXTERMINATE: f"exterminate, massacre, wipe out, slaughter, put {_EVERYONE} to the sword",
        DESTROY: "destroy, raze, demolish, burn [down], (tear/tore|pull|knock) [it] down, slight, flatten",
    },
    nouns={
        ALLY: "alliance, peace, offer of [an] alliance",
        OCCUPY: "occupation",
        SACK: "the sack",
        EXTERMINATE: "extermination, (leave|leaving|leaves) (no one|nobody|none) alive, kill everyone",
        GROW: "growth",
        CHASE: "pursuit",
    },
    words={
        Role.RULER: "[the] (emperor|empress|king|queen), (his|her|your) majesty, sire",
        Role.IN: "around, round",
        Role.FOR: ADDED_TO,
        Role.THE: "its",
        Role.NEW: "(as|into|for|to form) a (new|separate|fresh) (army|force)",
        Role.EVERYWHERE: """[in|at|for|around|round] (both|all|each) [of] [my|our] [two|three] cities,
            [in|at|for|around|round] (each|every) city, everywhere""",
        # How an army is to arrive.
        Role.MEANS: """[but|and] (do not|dont) (attack|assault) (it|the city|the castle), but (do not|dont) attack,
            without (attacking|assaulting) [it|the city|the castle], and (camp|make camp) [there|outside],
            and (wait|stay|stop|halt) outside, (but|and) (do not|dont) attack anything,
            (but|and) [they are|it is] not to (attack|assault) [it|anything|the city|the castle]
            [when they get there]""",
        Role.FILLER: """level, levels, size, lvl, lv, to match, heavy, light, to the ground, by sea,
            on (capture|arrival), into (one|a single) (army|force)""",
        Role.HAS: "income",
    },
    free_text={
        GROW: (
            re.compile(rf"\b(?:level|lvl|lv)\.? ?(?P<text>\d{{1,3}}|{'|'.join(LEVEL_WORDS)})\b", re.IGNORECASE),
            re.compile(r"\b(?P<text>the (?:first|second|third|fourth|fifth)) level\b", re.IGNORECASE),
            re.compile(
                r"(?:^|[.,;:] )\w+ (?P<verb>(?:goes )?up)(?P<text>) (?:(?:by )?(?:a|one|two|1|2)|to) level",
                re.IGNORECASE,
            ),
            re.compile(rf"{_OPENING}(?P<verb>make) \w+ (?P<text>bigger|larger)\b", re.IGNORECASE),
            re.compile(
                r"\b(?P<verb>take|bring|push|bump|put)(?P<text>)(?= \w+ (?:up \w+|(?:up |all the way )?to) level)",
                re.IGNORECASE,
            ),
            re.compile(
                r"\b(?P<verb>increase)(?P<text>)(?= (?:the (?:size|level) of|\w+(?:'s| to) (?:size|level)))", re.I
            ),
        ),
        BUY: (
            re.compile(r"\b(?P<verb>top)(?P<text>) (?:\w+ ){1,4}up\b", re.IGNORECASE),
            re.compile(rf"\b(?P<verb>increase)(?P<text>) (?:\w+ ){{1,4}}to \d+ (?:{_ARM})", re.IGNORECASE),
        ),
        ALLY: (ANOTHER_ALLIANCE,),
        RENOUNCE: ALLIANCE_ENDINGS,
        EXTERMINATE: (re.compile(rf"{_OPENING}(?P<verb>put) (?-i:[A-Z])\w+ (?P<text>to the sword)\b", re.IGNORECASE),),
        # Split is a city too.
        SPLIT: (
            re.compile(rf"{_OPENING}(?P<verb>split(?: off)?)(?P<text>) (?!(?:to|is|has|and|gets)\b)\w", re.IGNORECASE),
        ),
        AIM: (
            re.compile(
                rf"\b(?:{_ARM})s? (?:to |should |will )?(?P<verb>{_STRIKES}) (?P<text>{_TARGETS})", re.IGNORECASE
            ),
            re.compile(rf"\b(?P<verb>{_GOES_FOR}):? (?P<text>{_TARGETS})", re.IGNORECASE),
            re.compile(rf"\b(?:{_ARM})s?(?P<verb>:| -) (?P<text>{_RANKED_TARGETS})", re.IGNORECASE),
            re.compile(rf"\baim\b[^.;]{{1,70}}? at (?P<text>{_TARGETS})", re.IGNORECASE),
        ),
    },
    reported=re.compile(
        r"""\(V\d+\) | \son\sa\sdie\sof\s | \sby\s(?:conquest|extermination)\. | ^You\s(?:gained|lost)\s
        | \(\d+\s(?:infantry|archers?|cavalry)[^()]*\)\sagainst\s | ,\s(?:in\sbattle|captured)$ | \bIt\shas\s\d+\s
        | for\swant\sof\shousing | :\sguerrillas\sfrom\s | \bThe\stargets\sof\sits\s
        | \d\skm(?:\sout\b|\sby\sway\sof|,\sto\s|\sto\swhere|\sfrom\s\w+\stowards) | :\son\sthe\sspot""",
        re.VERBOSE,
    ),
    families={"march": frozenset({MOVE, CHASE, CAMPING})},
    mutual=frozenset({ALLY}),
    endings=frozenset({RENOUNCE}),
    contingent=FATE_ACTS,
)


def common_words() -> Lexicon:
    """What the reader knows before any game's names are added."""
    return lexicon_for(VOCABULARY, (), (), ())
