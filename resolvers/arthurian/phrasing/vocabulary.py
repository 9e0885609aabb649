"""The words that kings use. `resolvers/reader/vocabulary.py` explains the notation."""

import re

from resolvers.arthurian.settings import CASTLE, GALLEY, JESTER, KNIGHT
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, Role, Vocabulary

PAY, RECEIVE, TRIBUTE = "pay", "receive", "tribute"
COOPERATE, YIELD, WAR, PEACE, ACCUSE, TITLE = "cooperate", "yield", "war", "peace", "accuse", "title"

# Verbs of motion which, said of knights, say how they travel as well.
SEA_VERBS = ("sail", "ferr", "ship", "embark", "set sail", "sets sail", "take ship", "takes ship")
# Those that say so only if there is a galley to do it.
CARRYING_VERBS = ("carr", "transport")
# Verbs of buying that are said only of knights.
LEVYING_VERBS = ("recruit", "muster", "lev", "enlist", "train", "conscript", "dub")

_TITLE_LEAD = r"""(?P<verb>
    \b(?:title|epithet|sobriquet|(?:style|nickname)(?=:))\b[^:.;!?]{0,60}?
        (?::|=|\s[-–—]|\b(?:be|is|as|to|me|use|of|like|want|please)\b|(?<!not)(?=\s(?:'?the\s|"))|,(?=\s(?:the\s|")))
    | (?<!they\s)(?<!people\s)
      \b(?:(?:call|style|dub|name)\s(?:me|myself|us)|may\scall\shim|(?:know|remember|address|hail)\sme\sas|(?:I|to)\s(?:shall\s|will\s)?go\sdown\sin\shistory\sas|whom\smen\sshall\scall(?=\sthe\s)
        |I\s(?:hereby\s|shall\s|will\s)?take\sthe\sname|be\s(?:henceforth\s|hereafter\s)?(?:called|styled|titled|dubbed|named(?=\sthe\s))
        |(?:known|remembered|hailed)\s(?:henceforth\s|hereafter\s)?as|(?<!in\s)the\s(?:style|name)\sof(?=\s"?the\s)
        |henceforth,?\sI\s(?:am|shall\sbe)|(?:ll|will|shall)\sgo\sby
        |I(?:'d\slike\sto|\swould\slike\sto|\swish\sto|\swant\sto|'ll|\swill|\sshall)
            \sbe(?=\s"?(?:\w+\s){0,2}the\s(?-i:[A-Z][a-z])))\b
    )\s*(?:(?:to\sbe|be|as|is)\s|:\s*)?"""
_TITLE_END = r"""(?=\s*(?:[.,;!?()"\u2600-\u27bf\U0001f000-\U0001faff]|$|\s[-–—]\s
    |\s(?:and|if|please|pls|thanks|from\snow|when|should|henceforth)\b))"""
_CHARGE_END = r"""(?=\s*(?:[.;!?]|$|,?"(?:\W|$)|\s[-–—(]|,\s(?!\w+ing\b|of\b)|,\s(?:something|nothing|assuming)\b
    |\s(?:if|unless|because|provided|depending|even\sif|as\slong\sas|but|next\s(?:turn|year))\b|\sand\s(?:see|hope|that's|nothing)\b
    |\sand\s(?:i|we|buy|build|hire|move|send|pay|declare|make|cooperate|demand|ask|\d+)\b))"""
_FLAGS = re.IGNORECASE | re.VERBOSE

VOCABULARY = Vocabulary(
    units={
        KNIGHT: """knight, new recruit, replacements, (old|original) ones, veteran, kt, knt, kn, kni, armies, troop,
            soldier, warrior, horseman, rider, lad, guy,
            chap, (my|the) man, men, man at arms, men at arms, men-at-arms, boys, fellow, fella, bloke, dude, chevalier,
            cavalier, paladin, champion, sword, lance, forces""",
        GALLEY: "galley, gallie, gally, galy, gallys, gal, ship, boat, fleets, vessel, longship, warship, longboat",
        CASTLE: "castle, fort, fortress, stronghold, citadel, a keep, cstl, 🏰",
        JESTER: "🤡, 🃏, jester, fool, clown, entertainer, minstrel, joker, jest, buffoon, juggler, comedian",
    },
    collectives={
        KNIGHT: "army, cavalry, garrison, host, force, lot, contingent, crew, column, company, detachment, squad",
        GALLEY: "fleet, navy, flotilla, squadron",
    },
    letters={"k": KNIGHT, "a": KNIGHT, "g": GALLEY, "f": GALLEY, "c": CASTLE, "j": JESTER},
    slips={
        "night": "knight",
        "nights": "knights",
        "nites": "knights",
        "knites": "knights",
        "ks": "knights",
        "jstrs": "jesters",
        "jstr": "jester",
        "knghts": "knights",
        "gestures": "jesters",
        "gesture": "jester",
    }
    | dict.fromkeys(("pece", "peae", "peice"), "peace"),
    carriers=frozenset({GALLEY}),
    verbs={
        BUY: "fortify, dub, be knighted, arm, equip, outfit, fit out, swear/swore/sworn in",
        MOVE: """sail, ferry, ship, embark, carry, transport, gallop, dock, swap, set sail, take/took ship, load,
            leave/left (port|harbour|harbor), weigh anchor, board ship""",
        HOLD: "patrol, man the (castle|walls|fort), mind the (shop|castle|fort|store), put their feet up",
        PAY: """pay/paid, owe, remit, donate, lend/lent, cough up, outgoing, reward, compensate, reimburse,
            repay/repaid, has (promised|pledged), has agreed to (pay|give|send)""",
        RECEIVE: "receive, recieve, incoming, accept, collect, expect, demand, (am|are) (owed|due), due to me",
        COOPERATE: """cooperate, co-operate, co operate, coop, co-op, ally, team [up], join (forces|up), collaborate,
            work (with|together|alongside), side with, partner, coordinate, (am|are) allied, allied (with|to),
            stand/stood (with|alongside), fight/fought (alongside|beside), (am|are) backing, (have|have made) a pact,
            throw/threw in my lot, make/made common cause,
            (form|make|enter|accept|renew|confirm|record) [an|the|my|our|his] (alliance|cooperation|co-operation|pact),
            (note|register|log) (my|our) (alliance|cooperation|co-operation|pact)""",
        YIELD: """yield, who (gets|keeps|takes) (it|the realm), cede, concede, relinquish, surrender, defer to,
            give/gave way to, (stand|step) aside for""",
        WAR: """declare war, go/went to war, wage war, proclaim war, throw/threw down the gauntlet, make/made war, dow,
            declare, consider (me|us|yourself) at war, (open|commence|begin) hostilities, mean/meant war""",
        PEACE: """make/made peace,
            (offer|enter|record|seek|propose|declare|sign|accept|request) [a|the|his] (peace|truce), sue for peace,
            end (the|my|our|this) war, (agree|agree to) [a] peace, stop (the war|fighting), bury the hatchet,
            peace between us, cease hostilities, end hostilities, call a truce, (do|make) the peace,
            call off (the|my|our) war, (extend|offer|hold out) (the|an) olive branch, conclude [a] peace""",
        ACCUSE: "accuse, denounce",
    },
    aimed_verbs={
        MOVE: "disembark, unload, go/went ashore, come/came ashore, put [them|'em|em] ashore, make/made landfall"
    },
    nouns={
        TRIBUTE: "[as|in] tribute, payment, danegeld",
        COOPERATE: "cooperation, co-operation, alliance",
        WAR: "war, hostilities, at war, declaration of war, [a] state of war",
        PEACE: "peace, at peace, truce, ceasefire, peace treaty, armistice",
        ACCUSE: "accusation",
        TITLE: "title",
    },
    words={
        Role.RULER: """king, the king, the old king, queen, the queen, (his|her) (majesty|grace), lord, the crown, sire,
            my (liege|lord), your (majesty|grace)""",
        Role.MEANS: """(taking|catch|catches) (the|a) (boat|ship|galley), sealift,
            (board|boarding) (the|a|my) (boat|ship|galley),
            by [the] (sea|water), (over|across) the (sea|water|waves), (via|over) sea, amphibious, amphibiously,
            seaborne, sea (move|moves|crossing), convoy, convoyed, by convoy, (on|for) a voyage, naval landing,
            (are|is) rowed, by ferry, per (ship|boat|galley)""",
        Role.FILLER: """royal, english, naval, on station, in place, in port, at anchor,
            know all men by these presents [that], for (his|her|the|their) war (chest|effort)""",
        Role.HAS: "happiness, productivity, income, realms",
    },
    free_text={
        TITLE: (
            re.compile(
                r'"?(?P<text>\bthe\s(?-i:[A-Z])[\w -]{1,40}?)"?\s'
                r"(?:(?:will\sdo\s|down\s)?(?:as|for)\s(?:my|a|the)|(?:is|will\sbe)\s(?:my|the))\s"
                r"(?:chosen\s|new\s)?(?P<verb>title)",
                _FLAGS,
            ),
            re.compile(_TITLE_LEAD + r'"(?P<text>[^"]{1,100}?)[.,]?"', _FLAGS),
            re.compile(
                _TITLE_LEAD + r"(?:(?:king\s)?\w+\s)??'?(?P<text>the\s[^.,;:!?()]{1,100}?)'?" + _TITLE_END, _FLAGS
            ),
            re.compile(
                r"(?P<verb>\btitle\s?[:=])\s*(?!none|n/a|no\b|same|unch)(?P<text>\w[^.,;!?()]{0,100}?)" + _TITLE_END,
                _FLAGS,
            ),
            re.compile(
                r"\b(?P<verb>title(?:\?|\s?\.{2,30}))\s(?P<text>the\s(?-i:[A-Z])[\w -]{1,40}?)" + _TITLE_END, _FLAGS
            ),
            re.compile(r"^(?P<verb>title)\s(?=(?-i:[A-Z][a-z]))(?P<text>[^.,;!?()]{1,100}?)" + _TITLE_END, _FLAGS),
        ),
        ACCUSE: (
            re.compile(r"\baccusation\sof\s(?P<text>[^.;!?]{1,400}?)(?=\sagainst\s)", _FLAGS),
            re.compile(
                r"(?P<verb>\bcharge)\s(?:king\s)?\w+\swith\s(?=\w+ing\b|trea|espi)(?P<text>[^.;!?]{1,400}?)"
                + _CHARGE_END,
                _FLAGS,
            ),
            re.compile(
                r"\b(?:acc?uss?(?:e|es|ed|ing|ation)|denounce)\b[^.;!?]{0,50}?(?:\s(?:of|for)\s|(?<=\w{3}):\s(?!.{0,40}\sof\s))"
                r"(?P<text>[^.;!?]{1,400}?)" + _CHARGE_END,
                _FLAGS,
            ),
        ),
    },
    reported=re.compile(
        r"""\(\d+\s\w+(?:\sand\s\d+\s\w+)?\)\sagainst\s | ,\sstrength\s\d | The\swinners\slost | \sneeded\s[\d.]+:
        | \sby\s(?:conquest|settlement|rebellion)\. | \son\sa\sdie\sof\s | without\sloss\. | happiness\sis\s[\d.]+:
        | :\s(?:fell\sin|beaten|sunk|burnt\sin|destroyed|disbanded|no\srealm) | \(A\d+\)
        | ^You\s(?:gained|lost)\s | ^War\sbetween\s | \sholds\sfor\s.{1,200}\sagainst\s | \sleft\sunguarded$""",
        re.VERBOSE,
    ),
    families={TRIBUTE: frozenset({PAY, RECEIVE})},
    mutual=frozenset({COOPERATE, PEACE, RECEIVE}),
    contingent=frozenset({YIELD, TITLE}),
)
