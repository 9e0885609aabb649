"""What the reader does with words that it cannot follow: it must neither act on a wrong order nor lose one unseen."""

import pytest

MARCH = "move 2 knights from Warwick to Oxford"


@pytest.mark.parametrize(
    "afterthought",
    [
        "Only do this if Marsil stays in London.",
        "If Marsil goes there too, they should stay home.",
        "Wait, no. Don't.",
        "Hmm, 1 is enough.",
        "Or maybe Wiltshire.",
        "That's for next turn though.",
        "That's what I told Lot, anyway.",
        "Ha, not really.",
    ],
)
def test_words_that_may_take_an_order_back_hold_it_back(desk, afterthought):
    reading = desk.read(f"Hire 2 jesters. 2 knights Warwick to Oxford. {afterthought}")

    assert [read.order.plain() for read in reading.orders] == ["hire 2 jesters"]
    assert any("Warwick to Oxford" in problem.text for problem in reading.problems)


@pytest.mark.parametrize(
    "remark",
    [
        "Sorry, not much time this week.",
        "Actually I'm enjoying this.",
        "Ignore the typos.",
        "If Marsil objects, tough.",
    ],
)
def test_other_afterthoughts_leave_it_alone(desk, remark):
    reading = desk.read(f"2 knights Warwick to Oxford. {remark}")

    assert [read.order.plain() for read in reading.orders] == [MARCH]
    assert not reading.problems


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("Warwick knights: 2 to Oxford, 2 to Zembla.", [MARCH]),
        ("From Warwick, 1 to Zembla and 2 to Oxford.", [MARCH]),
        ("2 knights from warwick to oxford and 1 to zembla", [MARCH]),
        ("Two Warwick knights to Zembla and the rest to Oxford.", []),
        ("4 Knights in Warwick move 2 to Zembla and 2 to Oxford.", [MARCH]),
        ("Everything in Warwick attacks Zembla.", []),
        ("Castle in Zembla. 2 jesters.", ["hire 2 jesters"]),
        ("Castles in Zembla and Gwent.", ["buy 1 castle in Gwent"]),
        ("Castle in Powys - sorry, I mean Zembla.", []),
        ("Buy 2 knights in Gwent and 2 in Zembla, the rest on jesters.", ["buy 2 knights in Gwent"]),
        ("New knights: Gwent 2, Zembla 1", ["buy 2 knights in Gwent"]),
    ],
)
def test_an_order_for_a_place_that_is_not_on_the_map_is_queried_alone(desk, text, others):
    reading = desk.read(text)

    assert [read.order.plain() for read in reading.orders] == others
    assert "“zembla” is not on the map." in [problem.why.lower() for problem in reading.problems]


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("War on Uther. 2 jesters.", ["hire 2 jesters"]),
        ("Give Lot 2 gold and Uther 3.", ["pay 2 gold to Lot"]),
        ("Uther pays me 3 gold. 2 jesters.", ["hire 2 jesters"]),
        ("Cooperate with Marsil and Uther.", ["cooperate with Marsil"]),
        ("Cooperate with Lot. I mean Uther!", []),
    ],
)
def test_a_deal_with_somebody_who_is_not_playing_is_queried_alone(desk, text, others):
    reading = desk.read(text)

    assert [read.order.plain() for read in reading.orders] == others
    assert [problem.why for problem in reading.problems] == ["“Uther” is not a player in this game."]


@pytest.mark.parametrize(
    "remark", ["I'm off to Paris on Friday.", "Greetings from Lisbon!", "Thanks, Uther", "Give my love to Morgan."]
)
def test_a_strange_name_in_talk_is_left_alone(desk, remark):
    reading = desk.read(f"2 knights Warwick to Oxford. {remark}")

    assert [read.order.plain() for read in reading.orders] == [MARCH]
    assert not reading.problems


@pytest.mark.parametrize("occasion", ["on Tuesday", "for Christmas", "in honour of Guinevere"])
def test_a_strange_name_after_a_whole_order_is_left_alone(desk, occasion):
    reading = desk.read(f"Buy 3 knights in Gwent {occasion}")

    assert [read.order.plain() for read in reading.orders] == ["buy 3 knights in Gwent"]
    assert not reading.problems


@pytest.mark.parametrize("joint", [", ", " then "])
@pytest.mark.parametrize(
    "condition",
    [
        "If Lot does what he said",
        "If Lot attacks as he threatened",
        "If Lot's galley is still in the East Channel after he moves",
        "If the rumours are true",
        "If my spies report trouble",
        "If Lot sent 3 gold yesterday",
        "If I lose Gwent next turn",
    ],
)
def test_a_condition_holds_whatever_time_or_hearsay_it_speaks_of(desk, condition, joint):
    reading = desk.read(f"Hire 2 jesters. {condition}{joint}buy a castle in Gwent.")

    assert [read.order.plain() for read in reading.orders] == ["hire 2 jesters"]
    assert any("has a condition" in problem.why for problem in reading.problems)


@pytest.mark.parametrize("correction", ["I mean Gwent", "Actually make that Gwent", "sorry, Gwent", "*Gwent"])
def test_a_correction_on_a_line_of_its_own_is_no_heading(desk, correction):
    reading = desk.read(f"buy 3 knights in Powys\n{correction}")

    assert [read.order.plain() for read in reading.orders] == ["buy 3 knights in Gwent"]


def test_a_second_number_for_the_same_purchase_holds_back_the_first(desk):
    reading = desk.read("Hire 4 jesters.\n\nPS I can't count. 2 jesters.")

    assert [read.order.plain() for read in reading.orders] == ["hire 2 jesters"]
    assert reading.problems[0].text == "Hire 4 jesters."


def test_an_order_that_is_said_again_in_other_words_counts_once(desk):
    assert desk.plain(f'"Let two knights ride from Warwick to Oxford!"\n\nOrders:\n{MARCH}') == [MARCH]


@pytest.mark.parametrize(
    "frame",
    [
        "It would be lunacy to {}",
        "I was itching to {}",
        "Lot is praying I {}",
        "Spread the word that I {}",
        "Here is my plan for next year. {}",
        "Just thinking aloud.\n{}",
    ],
)
def test_an_order_inside_a_remark_is_not_carried_out(desk, frame):
    assert not desk.orders(frame.format(MARCH))


@pytest.mark.parametrize(
    "text",
    [
        "Two please.",
        "Invade Ireland",
        "Galleys south.",
        "Favour Marsil with a couple of gold",
        "Peace with Baggy",
        "Everything else same as two turns ago",
        "Do whatever you think best with the rest of my gold.",
    ],
)
def test_what_nothing_shows_to_be_talk_is_queried(desk, text):
    assert desk.read(f"{MARCH}\n\n{text}").problems


@pytest.mark.parametrize("line", ["Powys - nothing", "Speak soon x"])
def test_a_line_that_is_no_heading_does_not_silence_those_below(desk, line):
    assert desk.plain(f"{line}\n{MARCH}") == [MARCH]


@pytest.mark.parametrize("courtesy", ["if it's not too late", "if the money stretches", "sorry if this is late"])
def test_a_courtesy_is_no_condition(desk, courtesy):
    assert desk.plain(f"Castle in Gwent, {courtesy}.") == ["buy 1 castle in Gwent"]


TALE = "In that year the king sent two knights from Warwick to Oxford."


def test_a_chronicle_stands_for_orders_and_is_marked_as_a_guess(desk):
    (read,) = desk.read(TALE).orders

    assert read.order.plain() == MARCH
    assert "story" in read.guess


def test_a_chronicle_is_queried_if_there_are_other_orders_or_it_tells_of_last_turn(desk):
    for reading in desk.read(f"{TALE}\n\n2 jesters"), desk.read(TALE, previous=desk.orders(MARCH)):
        assert MARCH not in [read.order.plain() for read in reading.orders]
        assert reading.problems


def test_an_order_for_every_turn_is_taken_once_with_a_warning(desk):
    reading = desk.read("Hire 2 jesters every turn.")

    assert [read.order.plain() for read in reading.orders] == ["hire 2 jesters"]
    assert "each turn" in reading.warnings[0]
    assert not desk.read("Hire 2 jesters. You ask this every turn!").warnings


def test_an_order_that_later_words_do_something_unknown_to_is_held_back(desk):
    reading = desk.read("Hire 2 jesters. Pay Marsil 3 gold.\n\nTorpedo the payment.")

    assert [read.order.plain() for read in reading.orders] == ["hire 2 jesters"]
    assert "Torpedo" in reading.problems[0].why


def test_a_vague_command_is_queried_unless_a_move_follows_to_explain_it(desk):
    after, before = desk.read(f"{MARCH}, then push north."), desk.read(f"Push north! {MARCH}.")

    assert [problem.text for problem in after.problems] == ["push north"]
    assert not before.problems


@pytest.mark.parametrize(
    "footer",
    [
        "Registered office: 3 London Road, York.",
        "If you received it in error, please notify the sender and destroy it.",
        "Do you really need to print this email?",
    ],
)
def test_an_employers_footer_raises_no_query(desk, footer):
    reading = desk.read(f"hire 3 jesters\n\n{footer}")

    assert (len(reading.orders), reading.problems, reading.questions) == (1, (), ())


@pytest.mark.parametrize(
    "afterthought",
    ["Halve both.", "Swap the quantities.", "I have those back to front."],
)
def test_a_second_thought_about_two_orders_holds_both_back(desk, afterthought):
    reading = desk.read(f"Buy 4 knights in Gwent and hire 2 jesters. {afterthought}")

    assert (reading.orders, len(reading.problems)) == ((), 2)
