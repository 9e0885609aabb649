"""The words that players use. `resolvers/reader/vocabulary.py` explains the notation."""

import re

from resolvers.conquest.settings import ARMY
from resolvers.conquest.world import World
from resolvers.reader.vocabulary import HOLD, MOVE, PASS, Role, Vocabulary

GIVE_UP, ALLY, RESULT = "relinquish", "ally", "result"
START, KEEP = "start", "keep"  # They only add to a move: where it starts, and who is to own what it takes.

_END = r"(?=\s*(?:[.;!?()]|$|\s[-–—]\s|,?\s(?:please|thanks)\b))"
_GIVING_UP = r"\b(?:(?:relinq|abandon|releas|trad|swap|exchang|cash|sacrific|surrender)\w*|giv\w+\s(?:\w+\s){0,3}?up)\b"
_LETTING_GO = r"\b(?P<verb>drop(?:ping)?|ditch(?:ing)?|forfeit(?:ing)?|cede)\b"
_FOR_AN_ARMY = (
    r"[^.;!?]{1,60}?(?P<text>\b(?:for|and|to\s(?:get|give|gain|raise)|with|so)\s[^.;!?]{0,30}?\barmy\b[^.;!?]{0,60}?)"
)
_NEW_ARMY = tuple(re.compile(verb + _FOR_AN_ARMY + _END, re.IGNORECASE) for verb in (_GIVING_UP, _LETTING_GO))
_PARTNER = re.compile(r"\b(?P<verb>(?:ally|partner|with)\s?:)(?P<text>)", re.IGNORECASE)
_NAME = r"[\w'-]+(?:\s[\w'-]+)?"
_PRIZE = r"(?:it|the\s(?:territory|land|spoils|prize|province|place))"
_FOR_WHOM = re.compile(
    rf"\b(?:with|alongside|and\sI|together|joint)\b[^.;!?]{{1,100}}?(?P<text>\bfor\s{_NAME}){_END}", re.IGNORECASE
)
_SOMEONE = r"(?!(?:and|will|can|to)\b)[\w'-]+\s(?:(?:is\s)?to\s|will\s|can\s|should\s)?"
_ON_WINNING = r"(?:\b(?:if|when)\swe\s(?:win|take\sit),?\s)?"
_REPORTED = re.compile(
    r"""\(\d+\sarm(?:y|ies)\)|\(no\sunits\)|\(C\d+\)|\sby\s(?:conquest|occupation|inheritance|relinquishing)\.|★
    | \son\sa\sdie\sof\s | ^You\s(?:gained|lost)\s | \s(?:falls|opens\sits\sgates)\sto\s
    | \sholds\sfor\s.{1,200}\sagainst\s
    | \swon(?:\sthe\smatch)?,\sand\s | :\s(?:beaten|disbanded) | \sleft\sto\sitself\sby\s | \sgained\s1\sin\s""",
    re.VERBOSE,
)


def vocabulary_for(world: World) -> Vocabulary:
    spellings = sorted((name for territory in world.regions for name in territory.spellings), key=len, reverse=True)
    place = rf"(?:the\s)?(?:{'|'.join(map(re.escape, spellings))})\b"
    long_way = rf"\b(?P<text>(?:via|through)\s{place}(?:(?:,?\s(?:and\s|then\s)+|,\s?|\s?-?>\s?){place}){{1,8}})"
    keeper = rf"""(?P<verb>{_ON_WINNING})(?P<text>\b(?:
        {_SOMEONE}(?:gets?|keeps?|owns?|takes?|have)\s{_PRIZE} | \w+\sto\s(?:own|keep)
        | (?:{_PRIZE}|territory|land)\s(?:goes\s|(?:is\s)?to\sgo\s|will\sgo\s)to\s{_NAME}
        | (?:{_PRIZE}(?:'s|\sis)|(?:{_PRIZE}|{place})\s(?:will\sbe|to\sbe|becomes))\s(?:mine|his|hers|\w+'s)
        | (?:new\s)?(?:owner|keeper)(?::|\sis|\sto\sbe|\swill\sbe)?\s{_NAME}
    )){_END}"""
    keeper_of_place = rf"(?P<verb>)(?P<text>\b{_SOMEONE}(?:keeps|gets|owns)\s{place}){_END}"
    start = rf"^(?P<verb>from|army|origin|source|start(?:ing\s(?:point|from))?)\s?(?P<text>:\s?{place})"
    return Vocabulary(
        units={ARMY: "army, armies, stack"},
        collectives={ARMY: "troops, forces, men, legion, legions, horde, soldiers, lads, guys, host, force"},
        verbs={
            MOVE: "sail, ship, ferry",
            GIVE_UP: """relinquish, release, give/gave/given up, abandon, sacrifice, cash in, trade, trade in, swap,
                exchange, let go of, surrender""",
            ALLY: "team up, ally, cooperate, co-operate, join forces, gang up",
            RESULT: "concede, forfeit",
            HOLD: "fortify, consolidate, turtle, entrench, build/built up, bide (my|our) time",
        },
        aimed_verbs={MOVE: "atk, challenge, go/went after, have a go at, make/made a (play|grab) for"},
        nouns={
            ALLY: "joint, jointly, joint attack, team attack, together",
            RESULT: "result, winner",
            PASS: """(stay|staying) [put|home], hold, no (move|action), not moving, take the (bonus|strength),
                strength bonus, (hold|holding|stand|standing) [all] [my|our|the] (position|positions|ground|line),
                no (attack|attacks|moves) this (turn|time|week|round), (choose|decided|prefer) not to (move|attack),
                (rest|resting|rests) this (turn|time|week|round)""",
        },
        words={
            Role.RULER: "[the] (tsar|emperor|empress|king|queen|khan|sultan|pharaoh|president|kaiser|shah)",
            Role.WITH: """together with, along with, with [the] (help|support|aid) (of|from), supported by""",
            Role.FILLER: """territory, territories, capital, homeland, action, by (sea|boat|ship|lane),
                over the (sea|lane), (within|inside|behind) (my|our|their) [own] borders,
                stay (tuned|safe|well|warm|cool|in touch|up late)""",
        },
        free_text={
            GIVE_UP: _NEW_ARMY,
            ALLY: (_FOR_WHOM, _PARTNER),
            KEEP: (re.compile(keeper, re.IGNORECASE | re.VERBOSE), re.compile(keeper_of_place, re.IGNORECASE)),
            START: (re.compile(start, re.IGNORECASE),),
            MOVE: (re.compile(long_way, re.IGNORECASE),),
        },
        families={ALLY: frozenset({MOVE}), START: frozenset({MOVE}), KEEP: frozenset({MOVE})},
        reported=_REPORTED,
    )
