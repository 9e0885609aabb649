"""The words that players use. `resolvers/reader/vocabulary.py` explains the notation."""

import re

from resolvers.conquest.settings import ARMY
from resolvers.conquest.wordings import ALLY, GIVE_UP, KEEP, START, wordings_for
from resolvers.conquest.world import World
from resolvers.reader.vocabulary import HOLD, MOVE, PASS, Role, Vocabulary

RESULT = "result"
IDLE = "idle"  # said of staying, but as often of the player or of the turn

_REPORTED = r"""\(\d+\sarm(?:y|ies)\)|\(no\sunits\)|\sby\s(?:conquest|occupation|inheritance|relinquishing)\.|★
    | \son\sa\sdie\sof\s | ^You\s(?:gained|lost)\s | \s(?:falls|opens\sits\sgates)\sto\s
    | \sholds\sfor\s.{1,200}\sagainst\s
    | \swon(?:\sthe\smatch)?,\sand\s | :\s(?:beaten|disbanded) | \sleft\sto\sitself\sby\s | \sgained\s1\sin\s"""


def vocabulary_for(world: World) -> Vocabulary:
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
        aimed_verbs={MOVE: "atk, go/went after, (have|has) a (go|crack) at, pick up, make/made a (play|grab) for"},
        nouns={
            ALLY: "joint, jointly, joint attack, team attack, together",
            RESULT: "result, winner",
            PASS: """(stay|staying) [put|home], hold, no (move|action), not moving,
                (will|wo) not be moving anything, take the (bonus|strength),
                take the (stay|strength) bonus, (stay|staying) for the bonus,
                strength bonus""",
            IDLE: """no movement, (nobody|no one) moves, no (attack|attacks|moves) this (turn|time|week|round),
                (hold|holding|stand|standing) [all] [my|our|the|their] (position|positions|ground|line),
                (choose|decided|prefer) not to (move|attack), (rest|resting|rests) this (turn|time|week|round)""",
        },
        words={
            Role.RULER: "[the] (tsar|emperor|empress|king|queen|khan|sultan|pharaoh|president|kaiser|shah)",
            Role.FROM: "forward from",
            Role.WITH: """together with, along with, with [the] (help|support|aid) (of|from), supported by,
                (teamed|teamed up|allied|in alliance) with""",
            Role.FILLER: """territory, territories, capital, homeland, action, by (sea|boat|ship|lane) [if need be],
                over the (sea|lane|sea lane), (within|inside|behind) (my|our|their) [own] borders,
                stay (tuned|safe|well|warm|cool|in touch|up late), onward[s], (am|is|'s) free, winner takes all,
                (1|2|3|one|two|three) (step|steps)""",
        },
        free_text=wordings_for(world),
        families={ALLY: frozenset({MOVE}), START: frozenset({MOVE}), KEEP: frozenset({MOVE})},
        reported=re.compile(f"{_REPORTED} | {_citation(world)}", re.VERBOSE),
    )


def _citation(world: World) -> str:
    """A rule's number in brackets. After the name of the territory that has it for a code, it is none: Urals (C8)."""
    titles = (f"{name} ({land.code})" for land in world.regions if land.code[0] == "C" for name in land.spellings)
    return r"\(C\d+\)" + "".join(f"(?<!(?i:{re.escape(title)}))" for title in titles)
