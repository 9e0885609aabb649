"""The words that kings use. `resolvers/reader/vocabulary.py` explains the notation."""

import re

from resolvers.arthurian.phrasing.wordings import CHARGES, EPITHETS, TITLES
from resolvers.arthurian.settings import CASTLE, GALLEY, JESTER, KNIGHT
from resolvers.reader.vocabulary import BUY, HOLD, MOVE, Role, Vocabulary

PAY, RECEIVE, TRIBUTE = "pay", "receive", "tribute"
COOPERATE, YIELD, WAR, PEACE, ACCUSE, TITLE = "cooperate", "yield", "war", "peace", "accuse", "title"
EPITHET = "epithet"  # it may be meant for a title

# Verbs of motion which, said of knights, say how they travel as well.
SEA_VERBS = ("sail", "ferr", "ship", "embark", "set sail", "sets sail", "take ship", "takes ship", "voyag", "float")
# Those that say so only if there is a galley to do it.
CARRYING_VERBS = ("carr", "transport")
# Verbs of buying that are said only of knights.
LEVYING_VERBS = ("recruit", "muster", "lev", "enlist", "train", "conscript", "dub")

VOCABULARY = Vocabulary(
    units={
        KNIGHT: """knight, new recruit, replacements, (old|original) ones, veteran, kt, knt, kn, kni, armies, troop,
            soldier, warrior, horseman, rider, lad, guy,
            chap, (my|the) man, men, man at arms, men at arms, men-at-arms, boys, fellow, fella, bloke, dude, chevalier,
            cavalier, paladin, champion, sword, lance, forces""",
        GALLEY: """galley, gallie, gally, galy, gallys, gal, gly, ship, boat, fleets, vessel, longship, warship,
            longboat, (her|its) sister (ship|galley)""",
        CASTLE: "castle, fort, fortress, stronghold, citadel, a keep, cstl, 🏰",
        JESTER: "🤡, 🃏, jester, fool, clown, entertainer, minstrel, joker, jest, buffoon, juggler, comedian",
    },
    collectives={
        KNIGHT: "army, cavalry, garrison, host, force, lot, contingent, crew, column, company, detachment, squad",
        GALLEY: "fleet, navy, flotilla, squadron",
    },
    immobile=frozenset({CASTLE, JESTER}),
    letters={"k": KNIGHT, "a": KNIGHT, "g": GALLEY, "f": GALLEY, "c": CASTLE, "j": JESTER},
    slips={
        "night": "knight",
        "nights": "knights",
        "nites": "knights",
        "knite": "knight",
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
        MOVE: """sail, ferry, ship, embark, carry, transport, gallop, dock, voyage, float, swap, set sail,
            take/took ship, load, leave/left (port|harbour|harbor), weigh anchor, board ship""",
        HOLD: "patrol, man the (castle|walls|fort), mind the (shop|castle|fort|store), put their feet up",
        PAY: """pay/paid, outgoing (tribute|gold), tribute out, owe, bribe, subsidise, subsidize, wire, stump up,
            settle up, pay/paid off, remit, donate, lend/lent, cough up, reward, compensate, reimburse, repay/repaid,
            has (promised|pledged), has agreed to (pay|give|send)""",
        RECEIVE: """receive, recieve, rec, rcv, receipt of, incoming, accept, collect, expect, demand,
            (am|are) [also] (owed|due), due to me""",
        COOPERATE: """cooperate, co-operate, co operate, coop, co-op, ally, team [up], join (forces|up), collaborate,
            work (with|together|alongside), side with, partner, coordinate, (am|are) allied, allied (with|to),
            stand/stood (with|alongside), fight/fought (alongside|beside), (am|are) backing, (have|have made) a pact,
            throw/threw in my lot, make/made common cause, stand/stood shoulder to shoulder with,
            act (jointly|together|in concert), ally (myself|ourselves),
            [i|we] (am|are) in (league|cahoots|alliance), hand in glove,
            (pledge|extend|offer|give|promise) (my|our) (cooperation|co-operation),
            (has|have) (my|our) [full] (cooperation|co-operation|support|backing),
            (form|make|enter|accept|renew|confirm|record) [an|the|my|our|his] (alliance|cooperation|co-operation|pact),
            (note|register|log) (my|our) (alliance|cooperation|co-operation|pact)""",
        YIELD: """yield, (renounce|waive) (my|our) claim, who (gets|keeps|takes) (it|the realm), cede, concede,
            relinquish, surrender, defer to, give/gave way to, (stand|step) aside for""",
        WAR: """declare war, go/went to war, wage war, proclaim war, throw/threw down the gauntlet, make/made war, dow,
            declare, consider (me|us|yourself) at war, (open|commence|begin) hostilities, mean/meant war,
            (start|begin|open) war, [i] (am|are) starting a war, march to war, take/took up arms,
            (put|set|place|mark) (me|us) [down] [as] (at war|hostile)""",
        PEACE: """make/made peace,
            (offer|enter|record|seek|propose|declare|sign|accept|request) [a|the|his|my|our] (peace|truce),
            sue for peace,
            end (the|my|our|this) war, (agree|agree to) [a] peace, stop (the war|fighting), bury the hatchet,
            peace between us, cease hostilities, end hostilities, call a truce, (do|make) the peace,
            (call off|cancel) (the|my|our) war, (extend|offer|hold out) (the|an) olive branch, conclude [a] peace,
            lay/laid down (my|our) arms, sign (a|the) treaty, [to] be reconciled,
            (put|set|place|mark) (me|us) [down] [as] at peace, (extend|offer|hold out) the hand of peace,
            treat for peace""",
        ACCUSE: "accuse, denounce",
    },
    aimed_verbs={
        MOVE: "disembark, unload, go/went ashore, come/came ashore, put [them|'em|em] ashore, make/made landfall"
    },
    nouns={
        TRIBUTE: "[as|in] tribute, payment, danegeld",
        COOPERATE: "cooperation, co-operation, alliance, joint (op|operation)",
        WAR: "war, hostilities, notice of war, at war, declaration of war, [a] state of war",
        PEACE: "peace, at peace, truce, ceasefire, peace (treaty|offer|terms), armistice, offer of peace",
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
            (are|is) rowed, by ferry, sea (lift|freight), (cross|crosses|crossing) the (sea|water),
            naval (invasion|assault|attack), (galley|ship|sea) transport, per (ship|boat|galley),
            (by|on|in) the same (ship|boat|galley)""",
        Role.FILLER: """the (mob|court|household|masses|locals|populace), my subjects, royal, english, naval,
            on station, in place, in port, at anchor, know all men by these presents [that],
            (for|towards) (his|her|the|their) war (chest|effort), pay (attention|heed)""",
        Role.HAS: "happiness, productivity, income, realms",
    },
    free_text={TITLE: TITLES, EPITHET: EPITHETS, ACCUSE: CHARGES},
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
