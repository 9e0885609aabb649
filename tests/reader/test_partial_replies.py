"""Replies that name only a part of an order that stands: which are followed, which are queried, and which are talk."""

import pytest

BUY, MARCH, JESTERS, TRIBUTE = STANDING = [
    "buy 3 knights in Warwick",
    "move 2 knights from Shropshire to Cheshire",
    "hire 4 jesters",
    "pay 2 gold to Lot",
]


@pytest.fixture(scope="module")
def reply(desk):
    standing = desk.orders("\n".join(STANDING))
    return lambda text: desk.read(text, standing=standing)


def forms(reading):
    return [given.order.plain() for given in reading.orders]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("The new knights should be in Gwent.", BUY, "buy 3 knights in Gwent"),
        ("Make the Warwick knights galleys.", BUY, "buy 3 galleys in Warwick"),
        ("Instead of the three Warwick knights I'll have a castle.", BUY, "buy 1 castle in Warwick"),
        ("Knock one knight off the Warwick purchase.", BUY, "buy 2 knights in Warwick"),
        ("Only one should go to Cheshire.", MARCH, "move 1 knight from Shropshire to Cheshire"),
        ("Order 2: Gwynedd please", MARCH, "move 2 knights from Shropshire to Gwynedd"),
        ("#2 Gwynedd", MARCH, "move 2 knights from Shropshire to Gwynedd"),
        ("Four is a crowd. Make it 3.", JESTERS, "hire 3 jesters"),
        ("The jesters should be increased by two.", JESTERS, "hire 6 jesters"),
        ("Order 4 is wrong. It should be Marsil.", TRIBUTE, "pay 2 gold to Marsil"),
        ("That gold was meant for Marsil.", TRIBUTE, "pay 2 gold to Marsil"),
    ],
)
def test_one_part_is_put_right_and_the_order_keeps_its_place(reply, text, old, new):
    reading = reply(text)

    assert (forms(reading), reading.problems) == ([new if order == old else order for order in STANDING], ())


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Kindly rescind the second and fourth orders.", [BUY, JESTERS]),
        ("Cancel the first, the second and the fourth.", [JESTERS]),
        ("I'll take a fourth knight in Warwick.", [*STANDING, "buy 1 knight in Warwick"]),
        ("A fifth jester please.", [*STANDING, "hire 1 jester"]),
        ("Style me the Golden rather than the Red.", [*STANDING, "title the Golden"]),
        ("So that's 12 on knights.", STANDING),
        ("Cancel the second Tuesday.", STANDING),
    ],
)
def test_a_word_of_counting_or_comparing_is_not_taken_for_a_part(reply, text, after):
    assert forms(reply(text)) == after


@pytest.mark.parametrize(
    "words",
    [
        "No change to the purchases",
        "Cheshire attack stays",
        "The Shropshire move can stay",
        "Jesters can stay at 4",
        "Knights in Warwick no change",
        "Jesters and the payment stay",
        "Please don't reduce the jesters",
        "Don't touch the move or the jesters",
        "Leave the move and the jesters alone",
        "Everything stays",
        "All four stand",
    ],
)
def test_an_order_that_is_said_to_stay_does(reply, words):
    assert forms(reply(f"{words}. Add a castle in Powys.")) == [*STANDING, "buy 1 castle in Powys"]


@pytest.mark.parametrize(
    "words", ["The Shropshire knights stay", "The knights in Shropshire can stay", "Shropshire stays"]
)
def test_but_units_that_are_said_to_stay_do_not_go(reply, words):
    assert MARCH not in forms(reply(words))


@pytest.mark.parametrize(
    "text", ["Cancel the jesters but not the move.", "Scrap the jesters, not the Warwick knights."]
)
def test_what_is_excepted_from_a_cancellation_stands(reply, text):
    assert forms(reply(text)) == [BUY, MARCH, TRIBUTE]


def test_the_receipt_says_which_order_was_taken_to_be_meant(reply):
    reading = reply("Only one should go to Cheshire.")

    assert [given.guess for given in reading.orders] == ["", f"read as a change to “{MARCH}”", "", ""]


def test_two_changes_to_one_order_both_replace_the_first_of_all(reply):
    reading = reply("The new knights should be in Gwent. And those knights in Gwent should be galleys.")

    assert forms(reading) == ["buy 3 galleys in Gwent", *STANDING[1:]]


def test_a_change_keeps_its_order_when_a_later_one_takes_the_same_topic(desk):
    standing = desk.orders("move 1 knight from Gwent to Glamorgan")

    orders = desk.plain("Change order 1 to a galley.\nhold 1 knight in Gwent", standing=standing)

    assert sorted(orders) == ["hold 1 knight in Gwent", "move 1 galley from Gwent to Glamorgan"]


@pytest.mark.parametrize(
    ("text", "dropped"),
    [
        ("Keep only the jesters.", [BUY, MARCH, TRIBUTE]),
        ("Keep the first two and bin the rest.", [JESTERS, TRIBUTE]),
        ("Keep 2 and 3 only.", [BUY, TRIBUTE]),
        ("Cancel the first two, rest can stay.", [BUY, MARCH]),
        ("Take out the bit about the jesters.", [JESTERS]),
        ("Scrub everything involving Lot.", [TRIBUTE]),
        ("Cheshire is off.", [MARCH]),
        ("The jesters were a silly idea, please remove them.", [JESTERS]),
        ("Order 2: scrap this one.", [MARCH]),
    ],
)
def test_orders_are_dropped_by_position_by_name_or_as_it(reply, text, dropped):
    assert forms(reply(text)) == [order for order in STANDING if order not in dropped]


@pytest.mark.parametrize(
    "text",
    [
        "Make it 5.",
        "Scrap it.",
        "Cancel both orders.",
        "Bring it down a bit.",
        "Kindly adjust the sum.",
        "Order 2: the other one",
        "Don't move to Cheshire if Lot is there.",
        "Scrap everything that annoys Lot.",
        "Order 2 should go to Gwynedd. Or the Midlands.",
        "The jesters should be changed by two.",
    ],
)
def test_a_wish_that_is_not_followed_is_queried_and_changes_nothing(reply, text):
    reading = reply(text)

    assert forms(reading) == STANDING
    assert reading.problems


@pytest.mark.parametrize(
    "text",
    [
        "Don't change the jesters, whatever Lot tells you.",
        "No need to change the jesters, I misread the receipt.",
        "Last year I hired 6 jesters instead of 4.",
        "Marsil thinks the knights should go to Gwynedd.",
        "Receipt checked, no errors. A march like this once took 12 stamps.",
        "The Cheshire move still goes ahead.",
    ],
)
def test_talk_of_an_order_changes_nothing_and_needs_no_query(reply, text):
    reading = reply(text)

    assert (forms(reading), reading.problems) == (STANDING, ())


@pytest.mark.parametrize(
    ("text", "is_added"),
    [
        ("Send the other 2 Warwick knights to Somerset.", True),
        ("Send the rest of the Warwick knights to Somerset.", True),
        ("Also send 2 Warwick knights to Somerset.", True),
        ("Send 2 Warwick knights to Somerset as well.", True),
        ("Send 2 Warwick knights to Somerset.", False),
    ],
)
def test_a_move_that_is_as_well_as_an_earlier_one_leaves_it(desk, text, is_added):
    first, second = (f"move 2 knights from Warwick to {place}" for place in ("Midlands", "Somerset"))

    assert desk.plain(text, standing=desk.orders(first)) == ([first, second] if is_added else [second])


def test_an_also_that_leaves_no_room_for_the_earlier_move_is_queried(desk):
    reading = desk.read("Also send 4 Warwick knights to Somerset.", standing=desk.orders("2 knights Warwick to Oxford"))

    assert forms(reading) == ["move 2 knights from Warwick to Oxford"]
    assert "“move 4 knights from Warwick to Somerset”" in reading.problems[0].why


def test_a_second_thought_about_an_unclear_order_leaves_those_that_stand(desk):
    assert desk.plain("Buy 2 galleys. No, make it 3.", standing=desk.orders(JESTERS)) == [JESTERS]


@pytest.mark.parametrize("more", ["Order 4 is wrong.", "The tribute should be higher.", "And fix the tribute."])
def test_a_change_that_is_made_does_not_hide_one_that_is_not(reply, more):
    reading = reply(f"The jesters should be 5. {more}")

    assert forms(reading) == [BUY, MARCH, "hire 5 jesters", TRIBUTE]
    assert len(reading.problems) == 1


def test_what_is_not_understood_before_a_change_is_still_queried(reply):
    reading = reply("Build a cathedral, and the new knights should go in Gwent.")

    assert "cathedral" in reading.problems[0].text


@pytest.mark.parametrize(
    ("rulebook", "standing", "text", "left"),
    [
        ("arthurian", [BUY, JESTERS], "Don't buy anything.", []),
        (
            "empires",
            ["train 2 archers in Francia", "build walls in Brittany"],
            "No training.",
            ["build walls in Brittany"],
        ),
    ],
)
def test_a_verb_calls_off_all_its_sort_unless_it_is_the_word_for_only_some(read, standing, text, left):
    assert forms(read(text, standing=[given.order for given in read("\n".join(standing)).orders])) == left


@pytest.mark.parametrize("rulebook", ["empires"])
def test_a_command_whose_verb_went_to_another_clause_is_no_crash(read):
    standing = [given.order for given in read("train 3 archers in Francia").orders]

    assert "train 3 archers in Francia" in forms(read("MV IN FRANCIA GO TO FLANDERS. 200", standing=standing))


def test_after_a_new_order_it_means_that_order(reply):
    assert forms(reply("Buy 2 galleys in Gwent, no, make it 1.")) == [*STANDING, "buy 1 galley in Gwent"]


@pytest.mark.parametrize(
    ("rulebook", "standing", "text", "order"),
    [
        ("conquest", "move from D11 to D3", "I would sooner use the army in Russia.", "move from D13 to D3"),
        ("conquest", "move from D13 to D3", "The start must be D11 and not D13.", "move from D11 to D3"),
        ("conquest", "move from D13 to D10 via D11", "via D12 pls", "move from D13 to D10 via D12"),
        ("tabletop", "attack Vantry with Grey Riders", "Raid it rather than attack.", "raid Vantry with Grey Riders"),
        (
            "tabletop",
            "recruit 4 Spearmen for Home Guard",
            "Could those spearmen come with shields?",
            "recruit 4 Spearmen with shield for Home Guard",
        ),
        (
            "civilizations",
            "build a castle in Apulia to level 1",
            "castle to lvl 3",
            "build a castle in Apulia to level 3",
        ),
        (
            "empires",
            "train 1 level 2 general in Francia",
            "Bump the general to level 4.",
            "train 1 level 4 general in Francia",
        ),
    ],
)
def test_any_part_of_any_rulebooks_order_can_be_put_right(read, standing, text, order):
    reading = read(text, standing=[given.order for given in read(standing).orders])

    assert (forms(reading), reading.problems) == ([order], ())


@pytest.mark.parametrize("rulebook", ["conquest"])
@pytest.mark.parametrize("text", ["Keep the move, lose the Gaul bit.", "We're going for the Danube."])
def test_a_joint_attack_is_not_lost_to_less_than_a_whole_order(read, text):
    joint = "move from D11 to D3 with Gaul for Rus"

    reading = read(text, standing=[given.order for given in read(joint).orders])

    assert forms(reading) == [joint]
    assert reading.problems


def test_a_second_thought_is_no_second_knight(reply):
    assert forms(reply("On second thoughts just buy a knight in Warwick"))[0] == "buy 1 knight in Warwick"
