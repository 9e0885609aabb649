"""The words that players use. `resolvers/reader/vocabulary.py` explains the notation."""

import re
from collections import Counter
from functools import lru_cache

from events.wording import plural
from resolvers.reader.idioms import ADDED_TO, ALLIANCE_ENDINGS, ANOTHER_ALLIANCE
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, UNKNOWN_ACT, WANT, Role, Vocabulary
from resolvers.tabletop import headings
from resolvers.tabletop.roster import Roster
from resolvers.tabletop.settings import LADDER, RAM, TOWER

UPGRADE, SPLIT, MERGE, RENAME = "upgrade", "split", "merge", "rename"
ALLY, BREAK, SHIFT, PREFER = "ally", "break", "shift", "prefer"
# Kinds that stand for whichever unit fits. The brackets keep them apart from any name in a roster.
ARMY, CAPTAIN, HERO, CAVALRY, INFANTRY, TROOPS = "(army)", "(captain)", "(hero)", "(cavalry)", "(infantry)", "(troops)"
WOUNDED = "(wounded)"

# All are verbs of motion to the reader. How each begins tells what the army does when it gets there.
INTENTS = {
    "raid": ("raid", "plund", "pillag", "harr", "loot", "ravag", "burn and"),
    "besiege": (
        *("besieg", "sieg", "seig", "beseig", "lay siege", "lays siege", "laying siege", "blockad", "surround"),
        *("encircl", "starv"),
    ),
    "attack": (
        *(
            "attac",
            "atack",
            "attak",
            "atk",
            "assault",
            "storm",
            "take",
            "taking",
            "seiz",
            "captur",
            "conquer",
            "invad",
            "hit",
        ),
        *("strik", "charg", "retak", "overr", "liberat", "grab", "annex", "sack", "fall upon", "falls upon", "rush"),
        *("wip", "destroy", "crush", "fight", "have a ", "has a "),
    ),
}
BUILDING_VERBS = ("buil", "construct", "mak", "erect", "knock", "start", "begin")

# How those of its verbs begin that are as common in talk.
IDIOMS = re.compile(r"(?:want|pull|back)\w* out of|withdraw\w* from", re.IGNORECASE)

_FLAGS = re.IGNORECASE | re.VERBOSE
_ALLIANCE = "[my|our|the|this|that] (alliance|pact)"
_SHIFT = re.compile(
    r"""(?P<verb>(?:\b(?:spend|use|burn)\w*\s(?:\w+\s){0,4}?might,?\s(?:points?\s)?(?:to|and|on)\s)?
        \b(?:shift|change|raise|lower|drop|bump|nudge|move|turn|push|knock|increase|reduce|make|modify)\w*
        \s(?:my\s|the\s|our\s)?(?:event(?:\s(?:die|dice|roll))?|die|roll)\b)
    \s?(?P<text>(?:\s?\b(?:up|down|from|to|into|by|a|one|two|three|four|five|six)\b|\s?[+-]?\d\b)*)
    (?:\s(?:with|using|for)\s(?:\w+\s){0,4}?might\b)?""",
    _FLAGS,
)
_MIGHT_FOR_A_FACE = re.compile(
    r"""(?P<verb>\b(?:spend|use|burn)\w*\s(?:\w+\s){0,4}?might,?\s(?:points?\s)?(?:(?:to|for|and)\s|(?=make)))
    (?P<text>(?:(?:get|have|make|turn|change|set|it|an?|the|my|event|die|roll|to|into)\s){0,5}?
    (?:[1-6]\s(?:in)?to\s(?:an?\s)?)?[1-6]\b(?!\s(?!please|instead|and|then|this|on\s(?:the|my)\sevent)[a-z]))""",
    _FLAGS,
)
_EVENT_AND_FACE = re.compile(
    r"""(?P<verb>(?:\bset\s(?:my\s|the\s)?|^|(?<=[.,:;]\s))event(?:\s(?:die|dice|roll))?(?::\s?shift)?):?\s?
    (?P<text>(?:[1-6]\s?)?(?:-*>|to)\s?[1-6]\b | [+-][1-5]\b
    | (?:up|down)(?:\s(?:by\s)?(?:[1-5]|one|two|three)\b|(?!\s(?!please)\w)))""",
    _FLAGS,
)
_MIGHT_ON_THE_EVENT = re.compile(
    r"""(?:^|(?<=[.,:;]\s)|(?<=and\s))(?P<verb>(?:[1-5]|one|two|three)\smight\son\s(?:the|my)\sevent(?:\splease)?,?)\s
    (?P<text>(?:up\s|down\s)?to\s[1-6]\b)""",
    _FLAGS,
)
_TO_BE_AN_ALLY = re.compile(
    r"""\b(?:(?:happy|glad|pleased|like|want|wish|agree)\sto|I'll|I\swill|let\sme)\s
    (?P<verb>be|become)\s(?P<name>\w+)(?P<text>'s\sally)\b""",
    _FLAGS,
)
# "I prefer Fate to Will", "future points should be Will", "set me to Fate for bonus points"
_PREFER = re.compile(
    r"""(?P<verb>\b(?:(?:future\s)?points?\s(?:\w+\s){0,3}?(?:(?:should|to)\sbe|as)
        |next\stime\sI\s\w+\sa\spoint,?\smake\sit|prefer(?:ence)?|take|choose|pick|rather\s(?:have|get|gain)|like|want
        |(?:set|switch)\sme)\b:?
        \s(?:(?:a|the|my|any|1|one|event|points?|of|as|in|it|player|is|for|to|have)\s){0,5})
    (?P<text>(?:might|will|fate)\b
        (?!\s(?!points?|in\s(?:the\s)?future|please|instead|as|for|from|rather|over|this|and|thanks|if|when|not|to\s(?:might|will|fate))[a-z])
        (?:,?\s(?:to|over|rather\sthan|instead\sof|(?:and\s)?not)\s(?:might|will|fate)\b)?
        (?:\spoints?\b)?(?:\sin\s(?:the\s)?future|\sfor\s(?:\w+\s){0,2}points\b)?)""",
    _FLAGS,
)
_KIND_OF_POINT = re.compile(
    r"(?:^|(?<=[.!]\s))(?P<verb>(?:(?:future|next|hero|bonus|my|event|preferred)\s){0,3}points?\s?[:-])"
    r"\s?(?P<text>might|will|fate)(?=\W*$)",
    _FLAGS,
)
_FOR_MY_POINTS = re.compile(
    r"(?P<verb>)\b(?P<text>(?:might|will|fate)(?:\spls|\splease)?\sfor\s(?:(?:my|future|bonus|hero)\s){1,2}points)",
    _FLAGS,
)
_MAKE_IT = re.compile(r"\b(?P<verb>make\sit)\s(?P<text>(?:might|will|fate)\s(?:that\s)?I\s(?:gain|get))\b", _FLAGS)
_RATHER_THAN = re.compile(
    r"(?:^|(?<=[.!]\s))(?P<verb>)(?P<text>(?:might|will|fate)\s(?:rather\sthan|instead\sof)\s(?:might|will|fate))\b",
    _FLAGS,
)
_PREFER_ANOTHER_THING = re.compile(
    r"(?:^|(?<=[.!]\s)|(?<=I\s)(?=prefer (?:Might|Will|Fate)\b))"
    r"(?P<verb>[Pp]refer)(?P<text>)\s(?:[A-Z]|will|might|fate)"
)
_SHIFT_TO = re.compile(
    r"(?:^|\bevent\b.{1,80}?\b)(?P<verb>shift(?:\sit)?)\s(?P<text>to\s(?:an?\s)?[1-6]\b)(?=$|[.,;!]|\sand\b)", _FLAGS
)
_REPORTED = re.compile(
    r"""\(T\d+\) | \sagainst\s.{1,80}\(\d+\spoints\) | \son\sa\sdie\sof\s | ^You\s(?:gained|lost)\s
    | \sby\s(?:conquest|claim|battle|collapse)\. | \sare\sallies\. | ^An\soffer\sof\salliance\sfrom\s
    | \swho\sfell\sat\s | :\s(?:fell\sin\sbattle|beaten,\swith|disbanded\swith) | \swithdrew\sto\s
    | \shas\sfinished\sa\s | ^For\shire\sfrom\s | :\s\d+\s(?:points,\sat|POINTS,\sAT)\s
    | ^Siege\sgear\sready: | ^Unfinished: | \sended\sthe\sturn\sin\s | \srolled\s\d\safter\s | ^Scenario:\s
    | ^The\s(?:banner|last\sstronghold)\sof\s | \s(?:swear\sfriendship|fall\sout)$""",
    re.VERBOSE,
)


def spellings_of(name: str) -> list[str]:
    """A club may list a unit in the singular or the plural."""
    return list(dict.fromkeys((name, plural(name), re.sub("men$", "man", re.sub("(?<=[^s])s$", "", name)))))


@lru_cache(maxsize=16)
def vocabulary_for(roster: Roster) -> Vocabulary:
    return Vocabulary(
        units={
            CAPTAIN: "captain, leader, commander, general",
            HERO: "hero, heroes",
            CAVALRY: "cavalry, horseman, cav",
            INFANTRY: "infantry, footman",
            TROOPS: "troop, soldier, warrior, model, men",
            LADDER: "ladder, (siege|scaling) ladder",
            RAM: "[battering] ram",
            TOWER: "[siege] tower",
            **_unit_words(roster),
        },
        collectives={ARMY: "army, armies, force, forces, host, warband, lads, boys"},
        qualities={WOUNDED: "wounded, injured", **{upgrade: upgrade for upgrade in roster.upgrades}},
        verbs={
            BUY: "(start|begin) (building|work on|on), knock together",
            HOLD: """rest up, drop off, recover, camp, (keep|continue) (raiding|besieging),
                (keep up|continue) the (raid|siege)""",
            UPGRADE: "upgrade, equip, arm, outfit, kit out, mount, issue",
            SPLIT: """split [off|out|up], detach, (peel|hive|break) off, separate, transfer, reassign,
                leave/left behind""",
            MERGE: "merge, combine, unite, amalgamate, fold, absorb, join [up|forces], link up, consolidate",
            MOVE: "scout ahead",
            RENAME: "rename",
            SHIFT: "(spend|use|burn) [1|2|3|one|two|three|a|my|some] [point of|points of|player] might",
            UNKNOWN_ACT: "cede, chase, pursue, hunt [down], intercept, ambush",
            WANT: "accept, propose, receive",
            ALLY: """ally, team up, (am|are) allied, side with,
                (offer|propose|form|make|enter|accept|seek|request|want|sign) [an|the|his|her|their] (alliance|pact)""",
            BREAK: f"""(end|break|break off|dissolve|leave|quit|terminate|renounce|revoke) {_ALLIANCE}, betray, unally,
                break/broke with, (want|pull|back) out of {_ALLIANCE}, withdraw from {_ALLIANCE},
                declare war, withdraw (my|the) offer [of alliance]""",
        },
        aimed_verbs={
            MOVE: """plunder, pillage, harry, loot, ravage, siege, seige, beseige, lay/laid siege, blockade, sack,
                smash, wipe out, destroy, crush, fight/fought, surround, encircle, starve out,
                burn and (loot|pillage|plunder), (have|has) a (go|crack) at, atk"""
        },
        nouns={
            ALLY: "alliance, pact",
        },
        words={
            Role.GOLD: "point, points, pts, pt",
            Role.FILLER: f"""{", ".join(f"[from] [the] {faction}" for faction in roster.factions)},
                the (plains|village|town|fortress|stronghold|forest) (of|at),
                [as] (mercenary|mercenaries|merc|mercs), [a] new (army|force|host|warband),
                the (garrison|outlaws|defenders) [of|at|in], from now on, from here on,
                try to, ready made, ready-made, by storm,
                (to|for|in|at) (the|my|our) capital""",
            Role.FOR: f"{ADDED_TO}, to (lead|command|captain)",
            Role.TO: "(1|2|3|one|two|three) (space|spaces) to",
            Role.THE: "its",
            Role.HAS: "income, upkeep",
        },
        free_text={
            SHIFT: (_SHIFT, _MIGHT_FOR_A_FACE, _EVENT_AND_FACE, _MIGHT_ON_THE_EVENT, _SHIFT_TO),
            PREFER: (_PREFER, _KIND_OF_POINT, _FOR_MY_POINTS, _MAKE_IT, _RATHER_THAN, _PREFER_ANOTHER_THING),
            ALLY: (_TO_BE_AN_ALLY, ANOTHER_ALLIANCE),
            BREAK: ALLIANCE_ENDINGS,
        },
        reported=_REPORTED,
        printed_tables=headings.ALL,
        families={ALLY: frozenset({BREAK})},
        mutual=frozenset({ALLY}),
        endings=frozenset({BREAK}),
        contingent=frozenset({PREFER}),
    )


def _unit_words(roster: Roster) -> dict[str, str]:
    """The first word of "Warrior of the Gate" will do, and the last of "Stag Rider", if no other unit shares it."""
    heads = {unit.name: unit.listed_as.partition(" of ")[0].split()[-1].lower() for unit in roster.for_hire}
    uses = Counter(heads.values())
    words = {name: spellings_of(name) for name in heads}
    for name, head in heads.items():
        if uses[head] == 1 and head != "king":
            weapon = re.sub("m[ae]n$", "", head)  # "spears" are spearmen, unless a spear is an upgrade
            words[name] += (*spellings_of(head), *([plural(weapon)] if weapon not in ("", *roster.upgrades) else ()))
    return {name: ", ".join(spellings) for name, spellings in words.items()}
