"""Joining, and a turn with a match, as players and a moderator meet them."""

import json

import pytest

from resolvers.conquest.settings import PLAYER_COLOURS
from tests.conquest.scenes import USUAL, position_of
from tests.table import address_of


@pytest.fixture
def forming(turnpost, bare_table):
    turnpost("game create albion --rules conquest")
    turnpost("player add albion Rome --choose nation=romans --choose colour=white")
    return bare_table


@pytest.fixture
def world(turnpost, bare_table):
    turnpost("game create albion --rules conquest --position -", stdin=json.dumps(position_of(USUAL)))
    for player in USUAL:
        turnpost(f"player add albion {player} --address {address_of(player)}")
    return bare_table


def test_c1_c2_a_player_picks_a_nation_and_a_colour_and_is_warned_of_a_neighbour(turnpost, forming):
    said = turnpost("player add albion Gaul --start France")

    assert "France borders the home of Rome" in said
    assert forming.position()["players"] == {
        "Rome": {"nation": "Romans", "colour": "white", "home": "Italy"},
        "Gaul": {"nation": "French", "colour": "aqua", "home": "France"},
    }
    assert forming.position()["regions"]["Italy"] == {"owner": "Rome", "units": {"Rome": {"army": 1}}}
    assert len(set(PLAYER_COLOURS)) == 24


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--choose nation=Romans", "played already"),
        ("--choose colour=white", "cannot be had"),
        ("--start Poland", "no nation's capital"),
        ("--start France --choose nation=Inca", "capital of the French"),
        ("--choose nation=Vikings", "no nation called"),
    ],
)
def test_c1_first_come_first_served(turnpost, forming, options, why):
    assert why in turnpost.refused(f"player add albion Gaul {options}")


def test_c3_a_latecomer_or_a_fallen_player_takes_a_nation_whose_capital_is_unowned(turnpost, world):
    assert "their capital is owned" in turnpost.refused("player add albion Saxon --choose nation=Germans")
    turnpost("ruling albion 'give C1 to Rus' --reason Conceded")
    assert (world.owner("Caucasus"), world.position()["players"]["Turk"]["out"]) == ("Rus", True)

    turnpost("player add albion Turk --choose nation=Inca")
    world.resolve()

    assert world.position()["players"]["Turk"] == {"nation": "Inca", "colour": "green", "home": "Peru"}


def test_a_turn_goes_when_all_have_acted_and_waits_for_its_match(turnpost, world):
    assert "Caucasus to Ukraine, which is held by Rus" in world.write("Turk", "Attack Ukraine from the Caucasus!").words
    for player in ("Rome", "Rus", "Gaul"):
        world.write(player, "I stay.")

    for player in ("Turk", "Rome"):
        assert "Skill +2 for Turk" in world.last(player).words
    assert "is not yours" in world.write("Rome", "result 1 winner Turk").words
    world.write("Rus", "Turk beat me at Ukraine. Well played.")

    assert (world.owner("Ukraine"), world.status()["turn"]) == ("Turk", 2)
    assert "gold" not in world.last("Turk", "report").text
    assert "Attack Ukraine from the Caucasus" in turnpost("why albion battle D12")
    turnpost("verify albion")


def test_c5_every_post_carries_the_whole_list(world):
    world.resolve(Rus="stay")

    rows = [line.split() for line in world.last("Gaul", "post").text.partition("THE LIST")[2].splitlines()]

    listed = [row for row in rows if row and row[0][1:].isdigit() and len(row[0]) < 4]
    assert (len(listed), sum("★" in row for row in listed)) == (70, 24)
    assert " ".join(next(row for row in listed if row[0] == "D13")).startswith("D13 Russia ★ Russians Rus 2 ")


def test_rulings_set_strength_and_a_home_and_leave_the_position_sound(turnpost, world):
    turnpost(
        "ruling albion 'set strength of D12 to 5' 'set home of Gaul to Germany' 'give D11 to Rome' --reason Agreed"
    )

    position = world.position()
    assert (position["regions"]["Ukraine"]["base_strength"], position["players"]["Gaul"]["home"]) == (5, "Germany")
    assert position["regions"]["Russia"]["units"] == {"Rus": {"army": 2}}
    assert "a home is a capital" in turnpost.refused("ruling albion 'set home of Rus to D12' --reason Agreed")


def test_c18_a_territory_that_a_ruling_gives_away_loses_its_base_strength(turnpost, world):
    turnpost("ruling albion 'give D12 to Rome' --reason Agreed")

    assert world.position()["regions"]["Ukraine"] == {"owner": "Rome"}
