import pytest

KNIGHTS = "buy 2 knights in Warwick"
CASTLE = "buy 1 castle in Gwent"
MARCH = "move 3 knights from Shropshire to Cheshire"
JESTERS = "hire 2 jesters"
TRIBUTE = "pay 2 gold to Lot"
EARLIER = [KNIGHTS, CASTLE, MARCH, JESTERS, TRIBUTE]


@pytest.fixture(scope="module")
def standing(desk):
    return desk.orders("\n".join(EARLIER))


def forms(reading):
    return [read.order.plain() for read in reading.orders]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("buy 3 knights in Warwick", KNIGHTS, "buy 3 knights in Warwick"),
        ("3 knights in Warwick instead of 2", KNIGHTS, "buy 3 knights in Warwick"),
        ("change order 1 to 3 knights", KNIGHTS, "buy 3 knights in Warwick"),
        ("make it 4 jesters", JESTERS, "hire 4 jesters"),
        ("change the jesters to 4", JESTERS, "hire 4 jesters"),
        ("the rest on jesters", JESTERS, "hire 8 jesters"),
        ("pay Lot 5 instead", TRIBUTE, "pay 5 gold to Lot"),
        ("send them to Gwynedd instead", MARCH, "move 3 knights from Shropshire to Gwynedd"),
        (" 3. move 2 knights from Shropshire to Powys [new]", MARCH, "move 2 knights from Shropshire to Powys"),
        ("The Shropshire knights stay at home.", MARCH, "hold 3 knights in Shropshire"),
        ("build the castle in Powys instead", CASTLE, "buy 1 castle in Powys"),
        ("replace 2 with a galley in Warwick", CASTLE, "buy 1 galley in Warwick"),
    ],
)
def test_a_replacement_takes_the_place_of_the_old_order(desk, standing, text, old, new):
    reading = desk.read(text, standing=standing)

    assert forms(reading) == [new if form == old else form for form in EARLIER]
    assert [read.change for read in reading.orders] == ["changed" if form == old else "kept" for form in EARLIER]
    assert [order.plain() for order in reading.cancelled] == [old]
    assert not reading.problems


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("2 more jesters", "hire 2 jesters"),
        ("add a jester", "hire 1 jester"),
        ("another knight in Warwick", "buy 1 knight in Warwick"),
        ("one more knight", "buy 1 knight in Warwick"),
        ("a knight in Powys", "buy 1 knight in Powys"),
    ],
)
def test_more_of_a_thing_or_a_new_thing_is_added(desk, standing, text, new):
    reading = desk.read(text, standing=standing)

    assert forms(reading) == [*EARLIER, new]
    assert reading.orders[-1].change == "new"


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("cancel 3", [MARCH]),
        ("Please cancel orders 2 and 4.", [CASTLE, JESTERS]),
        ("cancel: buy 2 knights in Warwick", [KNIGHTS]),
        ("scrap the castle", [CASTLE]),
        ("cancel the tribute", [TRIBUTE]),
        ("forget the attack on Cheshire", [MARCH]),
        ("cancel all purchases", [KNIGHTS, CASTLE, JESTERS]),
        ("no jesters after all", [JESTERS]),
        ("Don't move the Shropshire knights", [MARCH]),
        ("I'm not paying Lot", [TRIBUTE]),
        ("ignore my last", EARLIER),
    ],
)
def test_an_order_is_cancelled_by_number_or_by_description(desk, standing, text, gone):
    reading = desk.read(text, standing=standing)

    assert [order.plain() for order in reading.cancelled] == gone
    assert forms(reading) == [form for form in EARLIER if form not in gone]
    assert not reading.problems


@pytest.mark.parametrize(
    "text",
    ["cancel 9", "cancel that", "make that 5", "fewer jesters", "if Lot attacks, cancel the castle", "cancel 4-9"],
)
def test_an_unclear_amendment_is_queried_and_changes_nothing(desk, standing, text):
    reading = desk.read(text, standing=standing)

    assert forms(reading) == EARLIER
    assert reading.problems


@pytest.mark.parametrize("amend", ["merge", "replace"])
@pytest.mark.parametrize(
    "text",
    ["", "Thanks, looks good!", "don't cancel the castle", "Should I cancel 3?", "I had to cancel 2 meetings today"],
)
def test_chatter_never_erases_orders(desk_with, standing, amend, text):
    reading = desk_with({"amend": amend}).read(text, standing=standing)

    assert forms(reading) == EARLIER
    assert not reading.problems


@pytest.mark.parametrize("amend", ["merge", "replace"])
@pytest.mark.parametrize(
    "text", ["move 3 knights from Shropshire to London", "change 3 to 2 knights from Gwent to Kent"]
)
def test_an_illegal_replacement_leaves_the_old_order_standing(desk_with, standing, amend, text):
    reading = desk_with({"amend": amend}).read(text, standing=standing)

    assert forms(reading) == EARLIER
    assert MARCH in reading.problems[0].otherwise


def test_starting_over_replaces_everything(desk, standing):
    assert desk.plain("Start over:\n3 jesters", standing=standing) == ["hire 3 jesters"]


def test_under_the_replace_setting_every_message_with_orders_starts_over(desk_with, standing):
    assert desk_with({"amend": "replace"}).plain("3 jesters", standing=standing) == ["hire 3 jesters"]


def test_numbers_are_those_of_the_receipt_that_is_answered(desk, standing):
    reading = desk.read("cancel 1", standing=standing, numbered=standing[2:])

    assert reading.cancelled == (standing[2],)


def test_a_number_whose_order_has_gone_since_cancels_nothing_else(desk, standing):
    reading = desk.read("cancel 1", standing=standing[1:], numbered=standing)

    assert not reading.cancelled
    assert KNIGHTS in reading.problems[0].why


def test_a_starved_order_keeps_standing_and_shows_its_fault(desk, standing):
    reading = desk.read("buy 10 knights in Warwick", standing=standing)

    assert forms(reading)[1:] == EARLIER[1:]
    assert "costs 7 gold" in reading.orders[1].verdict.fault
    assert not reading.problems


def test_sending_the_same_orders_again_changes_nothing(desk, standing):
    reading = desk.read("\n".join(EARLIER), standing=standing)

    assert {(read.change, read.words) for read in reading.orders} == {("kept", "")}
    assert not reading.cancelled


def test_a_pass_cancels_nothing_and_the_player_is_told_so(desk, standing):
    reading = desk.read("pass", standing=standing)

    assert forms(reading) == [*EARLIER, "pass"]
    assert "start over" in reading.warnings[0]


def test_last_turns_orders_can_be_repeated_with_changes(desk, standing):
    text = "Same as last turn, except no castle, and 4 jesters."

    assert desk.plain(text, previous=standing) == [KNIGHTS, MARCH, TRIBUTE, "hire 4 jesters"]


def test_with_no_orders_last_turn_there_is_nothing_to_repeat(desk):
    assert "no orders last turn" in desk.read("same as last turn").problems[0].why


@pytest.mark.parametrize(
    "text",
    ["Cancel everything except the knights", "The deal with Lot is off.", "I've changed my mind about Cheshire."],
)
def test_a_change_that_cannot_be_followed_is_queried(desk, standing, text):
    reading = desk.read(text, standing=standing)

    assert forms(reading) == EARLIER
    assert reading.problems
