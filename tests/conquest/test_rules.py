"""Each rule of a turn, as the holdings before, the orders, the results and the holdings that follow."""

import pytest

from events.outcomes import BattleFought, OrderCarriedOut, OrderFailed
from events.refusal import Refusal
from resolvers.registry import set_up
from tests.conquest.scenes import USUAL, play, position_of, reading

JOINT = {"Rome": "move from D10 to D11 with Gaul for Gaul", "Gaul": "move from D7 to D11 with Rome for Gaul"}
CROSSING = {"Rome": "move from D10 to D11", "Rus": "move from D11 to D10"}

# name: orders, results, and the holdings of whoever's change
TURNS = {
    "C8 a move within one's own land": ({"Rome": "move from D8 to D10"}, [], {"Rome": "D8 D10**+1"}),
    "C9 staying strengthens all": ({"Rus": "stay"}, [], {"Rus": "D13*+1 D11*+1 D12+3"}),
    "C9 but not what is attacked, which C18 weakens": (
        {"Rus": "stay", "Turk": "move from C2 to D12"}, ["Rus won"], {"Rus": "D13*+1 D11*+1 D12+1", "Turk": "C1* C2"},
    ),
    "C9 a missed turn gives no bonus": ({}, [], {}),
    "C10 an army for a territory, whose army is lost": (
        {"Rus": "relinquish D11 for an army in D12"}, [], {"Rus": "D13* D12*+2"},
    ),
    "C10 or for another's home": (
        {"Rus": "relinquish D12 for an army to Gaul"}, [], {"Rus": "D13* D11*", "Gaul": "D5** D7*"},
    ),
    "C10 comes before any move": (
        {"Rus": "relinquish D12 for an army in D13", "Turk": "move from C2 to D12"}, [],
        {"Rus": "D13** D11*", "Turk": "C1* C2 D12*"},
    ),
    "C11 a defender relinquishes, and forfeits the bonus": (
        {"Rus": "stay", "Rome": "move from D10 to D11"}, ["relinquish D11 for an army in Ukraine"],
        {"Rus": "D13* D12*+2", "Rome": "D8* D10+1 D11*"},
    ),
    "C11 and several attackers then play for it": (
        {"Gaul": "move from D7 to D11", "Rome": "move from D10 to D11"}, ["I relinquish it", "Gaul won"],
        {"Rus": "D13** D12+2", "Rome": "D8* D10+1", "Gaul": "D5* D7 D11*"},
    ),
    "C11 where two armies cross, the other match remains": (
        CROSSING, ["relinquish D11", "Rome won"], {"Rus": "D13** D12+2", "Rome": "D8* D10 D11*"},
    ),
    "C12 unowned land is taken without a fight": ({"Rus": "move from D13 to C8"}, [], {"Rus": "D13 C8* D11* D12+2"}),
    "C12 or played for": (
        {"Rus": "move from D11 to D3", "Gaul": "move from D7 to D3"}, ["Gaul won"],
        {"Rus": "D13* D11 D12+2", "Gaul": "D5* D3* D7"},
    ),
    "C13 land with no army is fought for, and C18 leaves it at 0": (
        {"Turk": "move from C2 to D12"}, ["Turk won"], {"Rus": "D13* D11*", "Turk": "C1* C2 D12*"},
    ),
    "C13 attackers who come together play one free-for-all": (
        {"Turk": "move from C2 to D12", "Rome": "move from D10 to D12"}, ["Rome won"],
        {"Rus": "D13* D11*", "Turk": "C1* C2", "Rome": "D8* D10+1 D12*"},
    ),
    "C14 a team wins, and the other's army goes back": (
        JOINT, ["Rome won"], {"Rus": "D13* D12+2", "Gaul": "D5* D7 D11*"},
    ),
    "C14 partners who name different owners are rivals": (
        JOINT | {"Rome": "move from D10 to D11 with Gaul for Rome"}, ["Rome won"],
        {"Rus": "D13* D12+2", "Gaul": "D5* D7", "Rome": "D8* D10+1 D11*"},
    ),
    "C16 the winner of a crossing takes where the loser started": (
        CROSSING, ["Rus won"], {"Rome": "D8*", "Rus": "D13* D10* D11 D12+2"},
    ),
    "C16 a third who wins takes only what it aimed at": (
        CROSSING | {"Gaul": "move from D7 to D10"}, ["Gaul won"],
        {"Rome": "D8*", "Rus": "D13* D11 D12+2", "Gaul": "D5* D7 D10*"},
    ),
    "C17 a team that loses loses both armies": (JOINT, ["Rus won"], {"Rome": "D8* D10+1", "Gaul": "D5* D7"}),
    "C17 an army that has just entered its own land dies with it": (
        {"Rus": "move from D13 to D12", "Turk": "move from C2 to D12"}, ["Turk won"],
        {"Rus": "D13 D11*", "Turk": "C1* C2 D12*"},
    ),
    "C20 a capital gives an army at home": ({"Gaul": "move from D5 to D6"}, [], {"Gaul": "D5* D6* D7*"}),
    "C21 the fallen leave all to the taker, this turn's gains too, and C20 gives one army": (
        {"Rome": "move from D8 to D5", "Gaul": "move from D7 to D4"}, ["Rome won"],
        {"Rome": "D8* D4 D5* D7 D10*+1", "Gaul": None},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("orders", "results", "changed"), TURNS.values(), ids=TURNS)
def test_a_turn(orders, results, changed):
    played = play(USUAL, orders, results)

    assert played.holdings == {player: held for player, held in (USUAL | changed).items() if held}
    fates = [fact.event.player for fact in played.facts if isinstance(fact.event, OrderCarriedOut | OrderFailed)]
    assert sorted(fates) == sorted(orders)


def test_c14_a_partner_goes_home_if_its_start_has_fallen():
    holdings = USUAL | {"Turk": "C1* D9*"}

    played = play(holdings, JOINT | {"Turk": "move from D9 to D10"}, ["Turk won", "Gaul won"])

    assert played.holdings["Rome"] == "D8**"


def test_c21_a_chain_of_fallen_homes_ends_with_its_last_taker():
    holdings = {"Rome": "D8* D10*", "Gaul": "D5* D6*", "Saxon": "D7*"}

    played = play(holdings, {"Rome": "move from D10 to D7", "Saxon": "move from D7 to D5"}, ["Saxon won", "Rome won"])

    assert played.holdings == {"Rome": "D8** D5 D6 D7* D10"}


def test_c21_players_who_take_each_others_homes_in_a_ring_move_in():
    holdings = {"Rome": "D8*", "Gaul": "D5*", "Saxon": "D7*"}
    orders = {"Rome": "move from D8 to D5", "Gaul": "move from D5 to D7", "Saxon": "move from D7 to D8"}

    played = play(holdings, orders, ["Rome won", "Gaul won", "Saxon won"])

    assert played.holdings == {"Rome": "D5**", "Gaul": "D7**", "Saxon": "D8**"}


@pytest.mark.parametrize(("wait", "back_in"), [(1, 3), (2, 4), (0, 2)])
def test_c22_a_player_with_no_army_gets_one_and_sits_out(wait, back_in):
    played = play(USUAL | {"Turk": "C1 C2*"}, {"Turk": "move from C2 to D12"}, ["Rus won"], respawn_wait=wait)
    rules, board = played.rules, played.board
    [stay] = (read.order for read in reading("stay", "Turk").orders)

    assert played.holdings["Turk"] == "C1* C2"
    for board.turn in range(2, back_in + 1):
        resting = board.turn < back_in
        assert ("Turk" not in rules.to_act(board), bool(rules.check(board, "Turk", [stay])[0].fault)) == (
            resting,
            resting,
        )


def test_c15_one_defenders_matches_come_one_after_another_in_code_order():
    orders = {"Turk": "move from C2 to D12", "Gaul": "move from D7 to D11", "Rus": "move from D11 to D10"}

    played = play(USUAL, orders, ["Rome won", "Rus won", "Rus won"])

    assert [[question.place for question in asked] for asked in played.rounds] == [["Danube", "Poland"], ["Ukraine"]]


@pytest.mark.parametrize(
    ("orders", "results"),
    [
        ({"Gaul": "move from D7 to D11", "Turk": "move from C2 to D12"}, ["relinquish D11", "relinquish D12"]),
        ({"Turk": "move from C2 to D13"}, ["relinquish D13"]),
    ],
    ids=["twice", "a capital"],
)
def test_c11_what_cannot_be_relinquished(orders, results):
    with pytest.raises(Refusal, match="once a turn, and never a capital"):
        play(USUAL, orders, results)


@pytest.mark.parametrize(
    "words", ["I give up Ukraine and put the new army in Poland.", "Giving it up for an army in D11"]
)
def test_c11_a_defender_can_relinquish_in_the_words_that_serve_for_the_action(words):
    played = play(USUAL, {"Turk": "move from C2 to D12"}, [words])

    assert played.holdings["Rus"] == "D13* D11**"


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("I give up, since the army in Poland is too far off", "does not say who won"),
        ("relinquish D12 for an army in France", "France does not belong to Rus"),
    ],
)
def test_c11_what_is_not_taken_as_relinquishing(words, why):
    with pytest.raises(Refusal, match=why):
        play(USUAL, {"Turk": "move from C2 to D12"}, [words])


@pytest.mark.parametrize(
    ("holdings", "field"),
    [({}, "Poland"), ({"Rus": "D13* D11**+1"}, "Danube"), ({"Rus": "D13* D11**"}, "Danube")],
    ids=["weaker", "the other is weaker", "equal, and D10 comes before D11"],
)
def test_c16_a_crossing_is_one_match_on_the_weaker_territory(holdings, field):
    played = play(USUAL | holdings, CROSSING, ["Rome won"])

    assert [question.place for asked in played.rounds for question in asked] == [field]


@pytest.mark.parametrize(("order", "skill"), [("stay", 3), ("move from D12 to D11", 2), ("move from D13 to D12", 3)])
def test_c6_strength_counts_the_armies_that_stood_there_and_did_not_leave(order, skill):
    played = play(USUAL | {"Rus": "D13* D11 D12*+2"}, {"Rus": order, "Turk": "move from C2 to D12"}, ["Rus won"])

    assert played.sheet("D12")["Handicap"] == f"Skill +{skill} for Turk"


def test_c6_base_strength_never_falls_below_nought():
    assert play(USUAL, {"Rome": "move from D10 to D11"}, ["Rus won"]).holdings["Rus"] == USUAL["Rus"]


def test_c19_the_sheet():
    played = play(USUAL, {"Turk": "move from C1 to D12", "Rome": "move from D10 to D12"}, ["Rus won"], turn=6)

    assert played.sheet("D12") == {
        "Teams": "Rus against Rome against Turk, in a free-for-all",
        "Host": "Rus",
        "Map type": "Inland sea",
        "Map size": "Large",
        "Handicap": "Skill +2 for Rome and Turk",
        "Game rules": "custom, start age Classical, end age Medieval",
        "Nations for Rus": "Russians",
        "Nations for Rome": "Romans",
        "Nations for Turk": "Turks",
    }


def test_c19_with_no_defender_the_earliest_joiner_hosts_and_the_last_age_has_no_end():
    orders = {"Gaul": "move from D7 to D3", "Rus": "move from D13 to D3"}

    sheet = play(USUAL, orders, ["Rus won"], turn=60).sheet("D3")

    assert (sheet["Host"], sheet["Handicap"], sheet["Game rules"]) == ("Rus", "none", "custom, start age Information")
    assert sheet["Nations for Gaul"] == "French or Germans"


def test_a_match_that_is_left_to_the_dice_shows_its_odds():
    played = play(USUAL, {"Turk": "move from C2 to D12"}, ["dice"])

    [battle] = (fact.event for fact in played.facts if isinstance(fact.event, BattleFought))
    assert "4 for Rus and 2 for Turk" in battle.workings[-1]


@pytest.mark.parametrize(("turn", "age"), [(1, 1), (5, 1), (6, 2), (35, 7), (36, 8), (500, 8)])
def test_c7_the_ages(turn, age):
    assert set_up("conquest").settings.age(turn) == age


@pytest.mark.parametrize(
    ("text", "turn", "why"),
    [
        ("move from D13 to C1", 5, "2 steps, and in the Ancient Age an army goes 1 (rule C8)"),
        ("move from D13 to C1", 6, None),
        ("move from D13 to D10 via D12, D11", 11, None),
        ("move from D13 to C5 via C2", 6, "Caucasus (C2) is not yours to pass through (rule C8)"),
        ("move from D13 to D8 via D11", 6, "does not border"),
        ("move from D13 to A1", 60, "no way leads"),
        ("move from D12 to C1", 1, "you have no army in Ukraine"),
        ("relinquish D13 for an army in D11", 1, "is a capital (rule C10)"),
        ("relinquish D11 for an army in D11", 1, "another territory of yours"),
        ("relinquish D10 for an army in D11", 1, "is not yours"),
        ("move from D13 to D10 with Gaul for Rus", 6, "starts next to its territory (rule C14)"),
        ("move from D11 to D10 with Gaul for Turk", 1, "one of the two attackers"),
        ("move from D11 to D10\nmove from D13 to C2", 1, "one action a turn"),
        ("concede 3", 1, "No battle is being fought"),
    ],
)
def test_c8_a_receipt_catches_what_is_illegal(text, turn, why):
    read = reading(text, "Rus", turn=turn)

    assert (len(read.orders), bool(read.problems)) == ((0, True) if why else (1, False))
    assert all(why in problem.why for problem in read.problems)


def test_c10_the_receipt_warns_of_an_army_that_is_disbanded():
    assert "disbands 1 army in Poland" in reading("relinquish D11 for an army in D13", "Rus").orders[0].verdict.warning


def test_c4_the_game_ends_with_the_whole_world_or_by_the_setting():
    holdings, orders = {"Rome": "D8*", "Gaul": "D5*"}, {"Rome": "move from D8 to D5"}
    usual, short = (play(holdings, orders, ["Rome won"], last_player_wins=on) for on in (False, True))
    whole = usual.rules.take_position(
        position_of({"Rome": "D8* " + " ".join(t.code for t in usual.rules.map.regions if t.code != "D8")})
    )

    assert (usual.rules.winners(usual.board), short.rules.winners(short.board)) == (None, ["Rome"])
    assert usual.rules.winners(whole) == ["Rome"]


def test_c21_a_player_who_stayed_is_told_that_the_home_fell():
    played = play(USUAL, {"Turk": "move from C2 to D13", "Rus": "stay"}, ["Turk won"])

    [failure] = (fact.event for fact in played.facts if isinstance(fact.event, OrderFailed))
    assert (failure.player, failure.reason) == ("Rus", "your home fell, and you are out")
