"""Two orders that are each read rightly alone must not take words from each other when they are put together."""

import pytest

MARCH = "move 2 knights from Warwick to Oxford"


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Two knights from Warwick to Oxford and in Gwent, buy 3 knights.", [MARCH, "buy 3 knights in Gwent"]),
        ("Two knights from Warwick to Oxford and Gwent +5 knights.", [MARCH, "buy 5 knights in Gwent"]),
        ("2 knights Warwick to Oxford, Powys - buy 3 knights", [MARCH, "buy 3 knights in Powys"]),
        (
            "Send Lot a gold piece\n➡️ Gwent knights to Powys",
            ["pay 1 gold to Lot", "move 2 knights from Gwent to Powys"],
        ),
        ("Two galleys in Gwent and to Oxford, two knights from Warwick.", ["buy 2 galleys in Gwent", MARCH]),
        ("Buy four knights in Gwent and from Warwick, two knights to Oxford.", ["buy 4 knights in Gwent", MARCH]),
        ("In Gwent, buy 3 knights and one castle in Powys.", ["buy 3 knights in Gwent", "buy 1 castle in Powys"]),
        (
            "A castle in Gwent and in Powys, 3 jesters",
            ["buy 1 castle in Gwent", "buy 1 castle in Powys", "hire 3 jesters"],
        ),
        ("Move 2 from Warwick to Oxford, give Marsil five gold.", [MARCH, "pay 5 gold to Marsil"]),
        (
            "jesters x3, withdraw from Shropshire to Powys.",
            ["hire 3 jesters", "move 3 knights from Shropshire to Powys"],
        ),
        ("Pay Lot 2 gold. We have all seen too many widows, and I for one am weary.", ["pay 2 gold to Lot"]),
        ("title the Hilarious. Yes I'm in, didn't mean to go quiet.", ["title the Hilarious"]),
        (
            "I accuse Lot of lying and secretly paying Marsil 5 gold",
            ["accuse Lot of lying and secretly paying Marsil 5 gold"],
        ),
        (
            "I accuse Lot of piracy and the sinking of two galleys",
            ["accuse Lot of piracy and the sinking of two galleys"],
        ),
        ("Hire 5 jesters, leaving 1, castle gwent", ["hire 5 jesters", "buy 1 castle in Gwent"]),
        ("Spend 12 gold on jesters and keep 9, and 2 knights for Gwent", ["hire 4 jesters", "buy 2 knights in Gwent"]),
        ("I accuse Lot of spying and two knights go from Warwick to Oxford.", ["accuse Lot of spying", MARCH]),
        (
            "I accuse Lot of spying and stealing 3 knights from Warwick.",
            ["accuse Lot of spying and stealing 3 knights from Warwick"],
        ),
        (
            "Move 2 knights from Warwick to the Oxford and for a title I fancy the Builder.",
            [MARCH, "title the Builder"],
        ),
        ("Hire 2 jesters to support engagement and I want to be the Beloved.", ["hire 2 jesters", "title the Beloved"]),
        ("title the Magnificent. Recruit 4 in Gwent.", ["title the Magnificent", "buy 4 knights in Gwent"]),
    ],
)
def test_two_orders_in_a_sentence_keep_their_own_words(desk, text, orders):
    reading = desk.read(text)

    assert [read.order.plain() for read in reading.orders] == orders
    assert not reading.problems


@pytest.mark.parametrize(
    ("first", "order"),
    [
        ("Somebody has been reading my post, and I formally accuse Marsil of spying", "accuse Marsil of spying"),
        (
            "Two knights from Shropshire down to Somerset, going via Warwick",
            "move 2 knights from Shropshire to Somerset via Warwick",
        ),
    ],
)
@pytest.mark.parametrize("second", ["3 knights in Gwent.", "I buy 3 knights in Gwent.", "Gwent gets 3 knights."])
def test_a_long_line_with_no_stop_is_not_joined_to_the_next_order(desk, first, order, second):
    assert desk.plain(f"{first}\n{second}") == [order, "buy 3 knights in Gwent"]


@pytest.mark.parametrize("opening", ["If that wretched old villain Lot sends", "Should Lot be so very bold as to send"])
def test_a_wrapped_condition_still_governs_the_next_line(desk, opening):
    reading = desk.read(f"{opening} any of his men to Oxford\nbuy 3 knights in Gwent.")

    assert not reading.orders
    assert reading.problems


def test_a_dealing_after_a_reason_is_queried(desk):
    assert desk.read("5 jesters because everyone's grumpy and pay Lot 2 gold.").problems


def test_a_wrapped_charge_is_not_cut_at_the_end_of_its_line(desk):
    text = "For his many crimes against my good people I accuse Lot of making\nwar on Marsil."

    assert desk.plain(text) == ["accuse Lot of making war on Marsil"]


def test_there_is_where_the_last_move_went_though_others_have_held_since(desk):
    text = "Move 2 knights from Warwick to Oxford, the rest stay in Warwick. Send 2 from Shropshire there too."

    assert "move 2 knights from Shropshire to Oxford" in desk.plain(text)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Via Gwent, 2 knights from Warwick to Glamorgan.", ["move 2 knights from Warwick to Glamorgan via Gwent"]),
        ("Warwick => Cornwall x2 (by galley)", ["move 2 knights from Warwick to Cornwall by galley"]),
        (
            "From Warwick:\n1k Oxford\n2k Gwent",
            ["move 1 knight from Warwick to Oxford", "move 2 knights from Warwick to Gwent"],
        ),
        (
            "From Warwick:\n1k Oxford\nbuy 2k Gwent",
            ["move 1 knight from Warwick to Oxford", "buy 2 knights in Gwent"],
        ),
        ("To Powys:\n3 knights Gwent", ["move 3 knights from Gwent to Powys"]),
        ("To Severn Sea:\n1 galley Gwent", ["move 1 galley from Gwent to Severn Sea"]),
    ],
)
def test_a_route_may_be_given_apart_from_its_units(desk, text, orders):
    reading = desk.read(text)

    assert [read.order.plain() for read in reading.orders] == orders
    assert not reading.problems


@pytest.mark.parametrize("between", ["", "Hire a jester. "])
def test_a_payment_is_held_back_when_a_second_thought_has_it_go_the_other_way(desk, between):
    reading = desk.read(f"Pay Lot 3 gold. {between}No wait, Lot pays me 3 gold.")

    assert [read.order.plain() for read in reading.orders if "gold" in read.order.plain()] == [
        "receive 3 gold from Lot"
    ]
    assert [problem.text for problem in reading.problems] == ["Pay Lot 3 gold."]
