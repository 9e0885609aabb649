"""The words that players use. `resolvers/reader/vocabulary.py` explains the notation."""

import re

from resolvers.empires import kinds as k
from resolvers.empires.names import UNIT_NAMES
from resolvers.empires.phrasing import sayings
from resolvers.empires.state import ALLIANCE, BUILDING, CEASEFIRE, PACT, PASSAGE, PEACE, SIEGE, TRADE, TRAINING
from resolvers.empires.tables import BUILDINGS
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, REINFORCE, UNKNOWN_ACT, Role, Vocabulary

# Acts
CLEAR, DEFEND, PLAN, ASSAULT, SALLY = "clear", "defend", "plan", "assault", "sally"
INFILTRATE, KILL, BURN = "infiltrate", "kill", "burn"
PROPOSE, PAY, REQUEST, ACCEPT, DECLINE, BREAK, WAR = "propose", "pay", "request", "accept", "decline", "break", "war"
# Kinds of thing that only words have
ARMY, CAVALRY, CAMP, TERMS, QUEUE = "army", "cavalry", "camp", "terms", "queue"
CAPITAL = "capital"
QUEUES = {f"{lane} queue": lane for lane in (BUILDING, TRAINING, SIEGE)}
LEVELS = {
    **{f"{k.ECONOMY} {level}": (k.ECONOMY, level) for level in range(1, k.HIGHEST_ECONOMY + 1)},
    **{name: (k.WALLS, level) for level, name in enumerate(k.WALL_NAMES) if level},
}


def _at_level(noun: str, level: int) -> str:
    rank = f"(level|lvl|lv|l) {level}"
    return f"{rank} {noun}, {noun} [of|to|up to] {rank}, level-{level} {noun}"


_BUILDINGS = {name: name for name in BUILDINGS} | {
    "barracks": "barracks, barrack",
    "spear maker": "spear maker, spearmaker, spear-maker",
    "poleturner": "poleturner, pole turner",
    "smithery": "smithery, smithy, blacksmith, forge",
    "armory": "armory, armoury",
    "stables": "stables, stable",
    "royal stables": "royal (stables|stable)",
    "archery range": "archery [range]",
    "tavern": "tavern, inn",
    "intelligence agency": "[intelligence] agency",
}
_LEVELS = {
    kind: _at_level("(economy|econ)", level) + f", economy [to|up to] {level}"
    if item == k.ECONOMY
    else _at_level("(wall|walls)", level)
    + f", {kind}, {kind.removesuffix('s')}, walls to {kind.removesuffix(' walls')}"
    for kind, (item, level) in LEVELS.items()
}

# It runs to the end of its sentence, and on through any that can only be more of the plan.
_STANDING_PLAN = re.compile(
    r"""(?P<verb>\b(?P<own>(?:my|our)\s)?(?:new\s)?(?:(?:standing|default)\s)?(?:battle|standing|default)\splan
        (?:\s(?:is|please|from\snow\son))?\s?
        (?::|(?:-\s|(?(own)(?<=is\s)(?:to\s)?|(?!)))(?=(?:hold|attack|outflank|flank)(?:[,.;!]|$|\s(?:with|and)\b)))
        | \b(?:plan\sfor\s(?:all\s|my\s|future\s)*battles|tactics(?:\sfrom\snow\son)?):
            (?=\s?(?:hold|attack|outflank)(?:\sthe\sline)?[,.])
        | \b(?:set|change)\s(?:my|our|the)\s(?:standing\s)?battle\splan\sto\b)\s*
    (?P<text>none(?=[,)])|[^.;!?]+(?:[.;]\s(?:
        [^.;!?]*\b(?:in\sfront|flanks?|wings?|behind(?![^.;!?]*walls)|reserve|rear|fire\sarrows|dismount)\b[^.;!?]*
        | (?:hold|attack|outflank)(?=[.;!?]|$)
    ))*)""",
    re.IGNORECASE | re.VERBOSE,
)
# How those of its verbs begin that are as common in talk.
IDIOMS = re.compile(
    r"""grow|boost|strengthen|bolster|expand|eliminat|suggest|arson|declaration|scal|batter|ram|break\w*\sdown
    | (?:order|tell|instruct|use|get)\s(?:my|our|the)\s""",
    re.IGNORECASE | re.VERBOSE,
)

VOCABULARY = Vocabulary(
    units={
        **UNIT_NAMES,
        **{kind: "[one] " + _at_level(k.sort_of(kind), k.level_of(kind)) for kind in (*k.GENERALS, *k.MAYORS)},
        k.MAYOR: "mayor, governor",
        k.DIPLOMAT: "diplomat, envoy, ambassador, emissary",
        k.SPY: "spy",
        k.ASSASSIN: "assassin",
        k.KING: "(the|my|our) (king|queen|emperor)",
        CAVALRY: "cavalry, cav, horseman, rider",
        **_BUILDINGS,
        **_LEVELS,
        k.ECONOMY: "(economy|econ|eco) [level|upgrade], (level|levels) of economy",
        k.WALLS: "walls, wall [level|upgrade], (level|levels) of (wall|walls), fortification",
        k.RAM: "[battering] ram",
        k.LADDER: "[siege|scaling] ladder",
        k.TOWER: "[siege] tower",
        **{kind: kind for kind in QUEUES},
        "building queue": "(building|build|construction) queue",
        "training queue": "(training|unit|recruitment) queue",
        QUEUE: "queue",
        CAMP: "camp, encampment",
        TRADE: "(trading|trade) (rights|agreement|treaty|deal|pact)",
        PASSAGE: "[right of|rights of|free|safe] passage, military access, open borders",
        CEASEFIRE: "ceasefire, cease-fire, cease fire, truce, armistice",
        PEACE: "peace [treaty]",
        PACT: "(non-aggression|non aggression|nonaggression) [pact|treaty], pact, nap",
        ALLIANCE: "alliance",
        TERMS: "terms, deal, proposal, treaty, (the|his|her|their|your|that|this|'s) offer",
    },
    collectives={ARMY: "army, armies, troops, forces, force, host, garrison, soldiers, men, lads"},
    qualities={
        "field": "in the (field|open|open field), in open (battle|field), outside the walls",
        "walls": "(behind|inside|within) [the|my|our|its] walls, (defend|fight) from the walls",
        "ask": "as i say at the time, ask me [first|each time]",
        CAPITAL: "(the|my|our) (capital|capital city|court|throne)",
        "twice": "twice, [by] (two|2) levels",
        "everywhere": "everywhere, always, [in] (all|all my|all of my) cities, [in] every city",
    },
    verbs={
        BUY: """train, fortify, upgrade, improve, develop, grow/grew, boost, rebuild/rebuilt, repair, queue [up],
            (start|begin) [work|building|training] on""",
        MOVE: "sail, gallop",
        UNKNOWN_ACT: "give/gave up [on], lift",
        CLEAR: "clear, empty, wipe",
        DEFEND: "fight/fought, hide/hid, shelter",
        SALLY: "sally [out|forth], sortie, break/broke out",
        KILL: "assassinate, kill, murder, poison, stab, knife, do away with, eliminate",
        BURN: "burn/burnt [down], torch, set fire to, sabotage",
        PROPOSE: "propose, sign, seek/sought, sue for, form, negotiate, suggest",
        PAY: "pay/paid, cede, sell/sold, trade, swap, exchange, throw/threw in",
        REQUEST: "request, ask, demand",
        ACCEPT: "accept, agree to, [say] yes to, (i|we) say yes to, ratify",
        DECLINE: "decline, reject, refuse, turn down, say no to",
        BREAK: "break/broke [off], end, renounce, tear/tore up, terminate, dissolve",
        WAR: "declare war, go/went to war, wage war, make/made war",
        ALLIANCE: "ally",
    },
    aimed_verbs={
        MOVE: "lay/laid siege to, (march|ride/rode|go/went|hurry) to the (relief|aid|rescue) of",
        REINFORCE: "lend/lent a hand",
        DEFEND: "defend",
        ASSAULT: "assault, storm, (break/broke|batter|ram) down the (gate|gates) [of], scale the walls [of]",
        INFILTRATE: "infiltrate, spy on, (sneak|slip) (into|inside), get/got inside",
    },
    nouns={
        WAR: "declaration of war (on|upon|against)",
        BURN: "arson",
    },
    only_verbs="decline, reject, refuse, break off",
    words={
        Role.RULER: "king, queen, emperor, [the] empress, (his|her) majesty, lord",
        Role.HIS: "your",
        Role.AND: "(led|commanded|escorted|accompanied|joined) by, under the command of",
        Role.IN: "(at|for) [the] siege (of|in|at), (in|on|into|to) the queue (at|in|for)",
        Role.TO: "to the (relief|aid|rescue) of",
        Role.THEN: "followed by",
        Role.FOR: "for, in (exchange|return) for",
        Role.FILLER: """[the] city of, city, from now on,
            as a standing order, standing order, by (one|a) level, one level, next level, to the next level, in general,
            (at|from|using) (the|my|its) (academy|barracks|stables|ministry|tavern|archery range|spear maker|smithery),
            let (the|my) (queue|queues) (run|finish|continue), (to|into) the queue,
            (try|tries) (to|and), when it comes to (battle|a fight), as [an|his|their] (escort|bodyguard)""",
        Role.THE: "its",
        Role.HAS: "income, yields",
    },
    free_text={
        PLAN: (_STANDING_PLAN,),
        BUY: (*sayings.OFFICERS_LEVEL, *sayings.BEGINNINGS),
        PROPOSE: sayings.PROPOSALS,
        PAY: sayings.OFFERS,
        REQUEST: sayings.REQUESTS,
        KILL: sayings.KILLINGS,
        BURN: sayings.BURNINGS,
        INFILTRATE: sayings.INFILTRATIONS,
        ACCEPT: sayings.ACCEPTANCES,
        DECLINE: sayings.REFUSALS,
        WAR: sayings.WARS,
        BREAK: sayings.BREACHES,
        DEFEND: sayings.STANCES,
        HOLD: sayings.STAYS,
    },
    reported=re.compile(
        r"""\(E\d+\) | \)\sagainst\s | \son\sa\sdie\sof\s | \sby\s(?:conquest|treaty|ruling)\.
        | ^You\s(?:gained|lost)\s | ^Newly\s(?:built|trained) | ^Terms\s(?:went\s)?from\s | ^A\streaty\swas\s
        | :\s(?:fell\sin|cut\soff|lost\swith|beaten,|abandoned|disbanded|caught\sand|killed\sby) | \sended:\s
        | \s(?:retreated|went\shome|were\sdelivered)\sfrom\s | \slaid\ssiege\sto\s | \shas\sbesieged\s
        | ^The\sarmies\smet\s | \s(?:straight\son|stood\sfirm|for\sthe\sflank|stormed\sin|manned\sthe\swalls),\swith\s
        | \swere\sjust\sthe\sarm\s | \sfrom\sthe\sreserve\. | \sbroke\.?$ | \sshook\sthe\sline
        | \scame\sround\sthe\sflank | \sran\sdown\s\d | \swent\sup\sby\s""",
        re.VERBOSE,
    ),
    mutual=frozenset({PROPOSE}),
    endings=frozenset({BREAK, CLEAR, DECLINE}),
)
