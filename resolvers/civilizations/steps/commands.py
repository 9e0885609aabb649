"""Armies get their marching orders (V7, V8 and V10), and hear what to do with what they take (V17 and V18)."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.base import Fact, private
from events.wording import listed, plural
from resolvers.civilizations.army_changes import TargetsSet
from resolvers.civilizations.campaign import Campaign
from resolvers.civilizations.orders import Aim, Chase, Decide, Halt, MarchTo, Movement
from resolvers.civilizations.ranks import set_camp, set_march
from resolvers.civilizations.roads import Route
from resolvers.civilizations.soldiers import ARMS, STANDARD_TARGETS
from resolvers.civilizations.state import CASTLE, FATE_RULES, FATES, Army, March
from resolvers.civilizations.survey import Survey
from resolvers.orders import Given, Illegal


def give_commands(campaign: Campaign) -> Iterator[Fact]:
    yield from campaign.obey({MarchTo: _march, Chase: _chase, Halt: _halt, Aim: _aim})
    yield from campaign.obey({Decide: _decide})


def itinerary(survey: Survey, army: Army, march: March, route: Route) -> str:
    """As in "540 km by way of Apulia, to attack Palermo in turn 4"."""
    passed = route.places[: None if route.end.km else -1]
    way = f"{route.km} km{f' by way of {listed(passed)}' if passed else ''}" if route.km else "on the spot"
    if march.quarry:
        return f"{way} to where its quarry stands, and routed afresh each turn"
    site = survey.target(army.player, march)
    deed = f"attack {survey.name_of(march.to, site)}" if site else "arrive"
    return f"{way}, to {deed} in turn {survey.arrival(route)}"


def _commanded(campaign: Campaign, given: Given[Movement]) -> Army:
    army = campaign.army(given.player, given.order.army)
    for other in campaign.given(Movement):
        verdict = campaign.verdicts.get((other.player, other.number))
        if verdict and not verdict.fault and campaign.successor((other.player, other.order.army)) == army.key:
            raise Illegal(f"{army.name} has the order “{other.order.plain()}”", "V7", "Send the one that you want.")
    return army


def _set_out(campaign: Campaign, given: Given[Movement], army: Army, march: March) -> Iterator[Fact]:
    if (route := campaign.survey.route(army.at, march)) is None:
        raise Illegal("no road leads there", "V7")
    plan = itinerary(campaign.survey, army, march, route)
    campaign.advise(given, note=plan)
    yield from set_march(army, march, "V7")
    yield given.carried_out(f"its route was {plan}", "V8")


def _march(campaign: Campaign, given: Given[MarchTo]) -> Iterator[Fact]:
    order, army = given.order, _commanded(campaign, given)
    if order.goal == CASTLE and not campaign.survey.has(order.place, CASTLE):
        raise Illegal(f"there is no castle in {order.place}", "V7")
    march = March(order.place, order.goal)
    is_restated = army.march is not None and replace(army.march, fate=None) == march
    yield from _set_out(campaign, given, army, army.march if army.march and is_restated else march)


def _chase(campaign: Campaign, given: Given[Chase]) -> Iterator[Fact]:
    order, army = given.order, _commanded(campaign, given)
    quarry = campaign.world.armies.get(campaign.successor((order.enemy, order.quarry)))
    if quarry is None:
        raise Illegal(f"{order.enemy} has no army called {order.quarry}", "V7", "The post lists every army.")
    if campaign.survey.friends(given.player, order.enemy):
        raise Illegal("only an enemy's army can be chased", "V7", "March to the region where it will be.")
    yield from _set_out(campaign, given, army, March(quarry=quarry.key))
    if campaign.survey.is_inside(quarry):
        warning = f"{quarry.name} is inside a city or castle, which a chase does not attack"
        campaign.advise(given, note=campaign.verdicts[given.player, given.number].note, warning=warning)


def _halt(campaign: Campaign, given: Given[Halt]) -> Iterator[Fact]:
    army = _commanded(campaign, given)
    campaign.advise(given)
    yield from set_march(army, None, "V8")
    yield from set_camp(army, army.camped and not campaign.survey.has_shelter(army.player, army.at), "V8")
    yield given.carried_out(f"it stood {army.at}", "V8")


def _aim(campaign: Campaign, given: Given[Aim]) -> Iterator[Fact]:
    order, army = given.order, campaign.army(given.player, given.order.army)
    if sorted(order.targets) != sorted(ARMS):
        raise Illegal("an order of targets names each of the three arms once", "V10")
    chosen = () if order.targets == STANDARD_TARGETS[order.kind] else order.targets
    yield private(given.player, TargetsSet(*army.key, order.kind, chosen), "V10")
    yield given.carried_out(f"its {plural(order.kind)} keep these targets until you change them", "V10")


def _decide(campaign: Campaign, given: Given[Decide]) -> Iterator[Fact]:
    survey, player, order = campaign.survey, given.player, given.order
    rule = FATE_RULES[order.site]
    if order.fate not in FATES[order.site]:
        raise Illegal(f"you can {listed(FATES[order.site], 'or')} a {order.site}", rule)
    if survey.holder(order.place, order.site) == player:
        _decide_on_last_turns_capture(campaign, given, rule)
        return
    marches = [
        (army, march)
        for army in survey.armies(player)
        if (march := army.march) and march.to == order.place and survey.target(player, march) == order.site
    ]
    if not marches:
        raise Illegal(f"no army of yours is marching on a {order.site} there", rule, "Send an army against it too.")
    due = min(survey.arrival(route) for army, march in marches if (route := survey.route(army.at, march)))
    if order.fate == "sack" and due < survey.next_sack(order.place):
        warning = (
            f"if it falls before turn {survey.next_sack(order.place)} it is only occupied, as it was lately sacked"
        )
        campaign.advise(given, warning=warning)
    for army, march in marches:
        yield from set_march(army, replace(march, fate=order.fate), rule)
    yield given.carried_out(f"that went into the orders of {listed(army.name for army, _ in marches)}", rule)


def _decide_on_last_turns_capture(campaign: Campaign, given: Given[Decide], rule: str) -> None:
    """It is done among the captures, after the battles, and gets its fate there."""
    order, survey = given.order, campaign.survey
    name = survey.name_of(order.place, order.site)
    if (order.place, order.site) not in campaign.world.choices:
        raise Illegal(f"the fate of {name} was open only until the turn after its capture", rule)
    if any(other.order.topic() == order.topic() for other in campaign.decisions):
        raise Illegal(f"you have another order for {name}", rule, "Send the one that you want.")
    if order.fate == "sack" and campaign.board.turn < survey.next_sack(order.place):
        raise Illegal(f"{name} cannot be sacked again before turn {survey.next_sack(order.place)}", rule)
    campaign.advise(given, note="it is done after this turn's battles, if you still hold the place")
    campaign.decisions.append(given)
