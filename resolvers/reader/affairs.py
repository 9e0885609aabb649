"""What players ask for in games of this kind, whether or not their rulebook has it."""

from events.wording import plural
from resolvers.reader.vocabulary import inflected, spelled_out

_TROOPS = """archer, [long|cross]bow(man|men), spear(man|men), pike(man|men), swords(man|men), axe(man|men), infantry,
    foot(man|men), footsoldier, militia, mercenary, musketeer, slinger, lancer, berserker, viking, ranger, squire,
    guard, bodyguard, sentry, legion, regiment, battalion, brigade, horse, warhorse, chariot, tank, artillery, cannon,
    gun, catapult, trebuchet, ballista, mangonel, ram, engine, siege, sapper, engineer, general, admiral, hero, pirate,
    privateer, submarine, frigate, galleon, trireme, battleship, barge, raft, aircraft, plane, bomber, airship, nuke"""
_CREATURES = """dragon, elephant, camel, giant, troll, ogre, griffin, unicorn, wyvern, kraken, serpent, monster, wolf,
    wolves, wizard, witch, sorcerer, sorceress, mage, magician, druid, necromancer, spell, curse"""
_SERVANTS = """spy, assassin, scout, agent, saboteur, thief, thieves, envoy, diplomat, ambassador, priest, bishop, monk,
    missionary, bard, merchant, trader, caravan, settler, worker, farmer, serf, peasant, blacksmith, healer,
    collector"""
_WORKS = """wall, moat, [watch]tower, palisade, rampart, stockade, barricade, fortification, defence, defense, trench,
    ditch, outpost, barracks, armoury, armory, stable, smithy, forge, workshop, factory, farm, [wind]mill, granary,
    mine, quarry, market[place], mint, town, city, village, colony, road, bridge, canal, aqueduct, harbour, harbor,
    port, shipyard, dockyard, lighthouse, beacon, cathedral, church, chapel, abbey, monastery, temple, shrine, palace,
    university, library, tavern, statue, monument, dungeon, prison"""
_POLICIES = """tax[es], taxation, tithe, toll, tariff, loan, mortgage, dowry, ransom, bounty, embargo, tournament,
    tourney, joust, feast, banquet, festival, circus, crusade, quest, ambush, rebellion, revolt, research, grain,
    weapon, armour"""
_BEARINGS = """(north|south|east|west)[ward|wards|ern], forward[s], inland, abroad, coast, border[s], frontier, front,
    flank, neighbour[s], neighbor[s], enemy, land[s], territory, realm[s], province[s], region[s], capital,
    (weak|near|clos|easi|rich|empti)est, anything, anywhere, somewhere, wherever, whatever, whichever"""

_FEELING_AND_SAYING = """admire, apologise, apologize, beware, blame, bless, congratulate, doubt, dread, enjoy, envy,
    expect, fear, feel, forgive, hail, hate, hear, hope, know, live, look, love, miss, notice, pity, read, remember,
    salute, say, see, tell, thank, think, trust, understand, watch, wish, wonder, worry, write"""

IDLE_VERBS = frozenset(form for verb in spelled_out(_FEELING_AND_SAYING) for form, _ in inflected(verb))
THINGS = frozenset(
    form
    for word in spelled_out(",".join((_TROOPS, _CREATURES, _SERVANTS, _WORKS, _POLICIES)))
    for form in (word, plural(word))
)
BEARINGS = frozenset(spelled_out(_BEARINGS))  # they point at a place, and name none
