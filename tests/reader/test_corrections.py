"""One part of an order put right in many ways, under every rulebook. The first thought must never be carried out."""

import pytest

# An order with a blank, a first thought for the blank, and a second.
BLANKS = {
    "arthurian": [
        ("Buy {} knights in Gwent", "2", "3"),
        ("Buy 2 {} in Gwent", "knights", "galleys"),
        ("Declare war on {}", "Lot", "Marsil"),
        ("Move 2 knights from Warwick to {}", "Oxford", "Wiltshire"),
    ],
    "conquest": [
        ("Move from Poland to {}", "Germany", "Scandinavia"),
        ("Give up Ukraine for an army in {}", "Poland", "Russia"),
    ],
    "tabletop": [
        ("Recruit 4 spearmen for {}", "the Iron Host", "the Home Guard"),
        ("Recruit 3 {} for the Iron Host", "spearmen", "lancers"),
        ("Transfer {} spearmen from the Iron Host to the Home Guard", "2", "3"),
        ("Send the Iron Host to {}", "Eelby", "Lark Heath"),
        ("Ally with {}", "Bob", "Cat"),
    ],
    "civilizations": [
        ("Raise 300 {} in Rome", "archers", "cavalry"),
        ("Raise 300 archers for {}", "the First Army", "the Home Guard"),
        ("Grow Naples to level {}", "3", "4"),
        ("Send {} to Sardinia", "the First Army", "the Home Guard"),
    ],
    "empires": [
        ("Train {} archers in Paris", "2", "3"),
        ("Offer Clovis {} gold", "60", "35"),
        ("Propose an alliance to {}", "Clovis", "Irene"),
        ("Build {} in Paris", "a tavern", "a smithery"),
    ],
}
IN_THE_BLANK = ["{new} rather than {old}", "not {old} but {new}", "{old}, or rather {new},", "{old}, I mean {new},"]
AFTERWARDS = [
    "{first}. No, {new}.",
    "{first}, sorry, {new}.",
    "{first}. Make that {new}.",
    "{first}.\n\nPS make it {new} instead.",
    "{first}. Scratch that. {second}.",
    "{first}\nEDIT: {second}",
]
REPLIES = ["No, {new}.", "{new}, not {old}.", "Change {old} to {new}."]

blanks = pytest.mark.parametrize(
    ("rulebook", "order", "old", "new"), [(rulebook, *blank) for rulebook in BLANKS for blank in BLANKS[rulebook]]
)


def orders_in(reading):
    return [given.order for given in reading.orders]


@blanks
def test_a_second_thought_is_followed_or_holds_back_the_first(read, order, old, new):
    parts = {"old": old, "new": new, "first": order.format(old), "second": order.format(new)}
    [meant] = orders_in(read(parts["second"]))

    for text in (*(order.format(words) for words in IN_THE_BLANK), *AFTERWARDS):
        reading = read(text.format(**parts))
        assert orders_in(reading) == [meant] or (reading.problems and not reading.orders), text


@blanks
def test_a_reply_that_puts_one_part_right_is_followed_or_queried(read, order, old, new):
    standing, meant = (orders_in(read(order.format(part))) for part in (old, new))

    for text in REPLIES:
        reading = read(text.format(old=old, new=new), standing=standing)
        assert orders_in(reading) == meant or (reading.problems and orders_in(reading) == standing), text


@blanks
@pytest.mark.parametrize("ending", ["", ", I can't decide."])
def test_a_choice_is_left_to_the_player(read, order, old, new, ending):
    reading = read(order.format(f"{old} or {new}") + ending)

    assert reading.problems
    assert not reading.orders


@blanks
@pytest.mark.parametrize("remark", ["I said {} in the pub but ignore that.", "I said {} yesterday. Forget that."])
def test_taking_back_what_was_said_elsewhere_loses_no_order(read, order, old, new, remark):
    reading = read(f"{order.format(new)}. {remark.format(old)}")

    assert orders_in(reading) == orders_in(read(order.format(new))) or reading.problems


@pytest.mark.parametrize("remark", ["I know I said a castle, but forget that.", "I thought I could, so scratch that."])
def test_taking_back_the_order_itself_still_does(desk, remark):
    assert desk.plain(f"Buy a castle in Gwent. {remark}") == []


@pytest.mark.parametrize(
    ("rulebook", "text", "order"),
    [
        ("empires", "Offer Clovis 60 gold. No, 35.", "offer 35 gold to Clovis"),
        ("civilizations", "Grow Naples to level 3. Make that 4.", "grow the city in Apulia to level 4"),
        ("conquest", "Attack Scandinavia from Poland. Sorry, Russia.", "move from D13 to D3"),
        ("conquest", "Attack Germany from Poland. Sorry, Scandinavia.", "move from D11 to D3"),
        ("arthurian", "Declare war not on Lot but on Marsil.", "declare war on Marsil"),
        ("arthurian", "Buy 3 rather than 2 knights in Gwent. I said 4 but ignore that.", "buy 3 knights in Gwent"),
    ],
)
def test_a_plain_correction_needs_no_query(read, text, order):
    reading = read(text)

    assert ([given.plain() for given in orders_in(reading)], reading.problems) == ([order], ())


@pytest.mark.parametrize(
    ("rulebook", "order", "name"),
    [
        ("arthurian", "Declare war on Lot", "Marsil"),
        ("tabletop", "Ally with Bob", "Cat"),
        ("civilizations", "Send the First Army to Sardinia", "the Home Guard"),
        ("empires", "Build walls in Paris", "Nantes"),
    ],
)
@pytest.mark.parametrize("more", ["Same for {}.", "Ditto {}.", "Also {}.", "And {} too."])
def test_a_name_that_is_added_to_an_order_is_not_lost(read, order, name, more):
    reading = read(f"{order}. {more.format(name)}")

    assert len(reading.orders) == 2 or reading.problems


@pytest.mark.parametrize("reason", ["Hmm, I told Marsil I'd wait. Scratch that.", "Maybe.", "Not this turn though."])
def test_an_order_that_the_next_words_undo_is_held_back(desk, reason):
    reading = desk.read(f"Declare war on Lot. {reason}")

    assert (reading.orders, len(reading.problems)) == ((), 1)


@pytest.mark.parametrize(
    ("standing", "reply", "orders"),
    [
        ("pay 3 gold to Lot", "Marsil, not Lot, is the real threat.", ["pay 3 gold to Lot"]),
        ("pay 3 gold to Lot", "War on Marsil. Marsil, not Lot!", ["pay 3 gold to Lot", "declare war on Marsil"]),
        ("pay 3 gold to Lot", "Pay Marsil 4 gold, not Lot", ["pay 4 gold to Marsil"]),
        ("pay 3 gold to Lot", "Pay Marsil 4 gold too, not just Lot", ["pay 3 gold to Lot", "pay 4 gold to Marsil"]),
        ("cooperate with Lot", "Pay Marsil 4 gold, not Lot", ["cooperate with Lot", "pay 4 gold to Marsil"]),
    ],
)
def test_a_name_that_is_denied_changes_only_the_order_that_is_meant(desk, standing, reply, orders):
    assert desk.plain(reply, standing=desk.orders(standing)) == orders


@pytest.mark.parametrize(
    ("rulebook", "order"),
    [("civilizations", "Sack Naples"), ("conquest", "Poland to Germany"), ("empires", "Accept Irene's terms")],
)
@pytest.mark.parametrize("verdict", ["I decided against it", "no chance", "on hold", "we'd lose", "N/A"])
def test_a_deed_that_is_turned_down_after_a_dash_is_held_back(read, order, verdict):
    assert read(f"{order} - wish me luck").orders
    assert not read(f"{order} - {verdict}").orders


@pytest.mark.parametrize(
    ("rulebook", "text", "orders"),
    [
        ("arthurian", "Hire 3 jesters, no castle - too expensive.", ["hire 3 jesters"]),
        ("arthurian", "Pay Lot 6 instead of 2 jesters.", ["pay 6 gold to Lot"]),
        ("arthurian", "Lot and I stand shoulder to shoulder against Marsil.", []),
        ("arthurian", "Lot sends me 3 gold and Marsil sends me one of his letters.", ["receive 3 gold from Lot"]),
        ("arthurian", "Buy 3 knights in Warwick. Two isn't enough.", ["buy 3 knights in Warwick"]),
        ("arthurian", "Hire 2 jesters. I'll have to go without a castle.", ["hire 2 jesters"]),
        (
            "arthurian",
            "Move 2 knights to Oxford from Warwick. Actually no, Oxford is too risky. Make it Gwent.",
            ["move 2 knights from Warwick to Gwent"],
        ),
        ("conquest", "Give up Ukraine for an army in Poland to use next turn.", ["relinquish D12 for an army in D11"]),
        ("conquest", "Give up Ukraine for an army, but put it in Poland.", ["relinquish D12 for an army in D11"]),
        ("conquest", "Stay. My men are tired after marching from Poland.", ["stay"]),
        ("tabletop", "Iron Host to Eelby or the Grey Riders will be cut off.", ["move Iron Host to Eelby"]),
        (
            "civilizations",
            "Raise 500 infantry for the Home Guard while the First Army is away.",
            ["raise 500 infantry in Latium for Home Guard"],
        ),
        ("empires", "Irene thinks the game is too slow. Tell Irene I agree.", []),
    ],
)
def test_words_that_only_resemble_a_correction_or_a_choice_are_neither(read, text, orders):
    reading = read(text)

    assert ([given.plain() for given in orders_in(reading)], reading.problems) == (orders, ())


@pytest.mark.parametrize(
    ("rulebook", "text"),
    [
        ("conquest", "Give up Ukraine for an army in Russia, sorry, Poland."),
        ("conquest", "Ukraine goes to Turk."),
        ("arthurian", "I'd give a gold piece to see Lot's face."),
    ],
)
def test_a_gift_that_is_not_followed_is_queried(read, text):
    reading = read(text)

    assert reading.problems
    assert not reading.orders


@pytest.mark.parametrize(
    ("rulebook", "standing", "reply", "order"),
    [
        ("conquest", "move from D13 to C8", "Kazakh Steppe rather than the Urals, please.", "move from D13 to C7"),
        ("empires", "train 3 spearmen in Francia", "Five spearmen rather than three.", "train 5 spearmen in Francia"),
        ("empires", "train 4 archers in Francia", "one archer fewer", "train 3 archers in Francia"),
        ("arthurian", "buy 2 knights in Gwent", "Those 2 should be galleys, not knights", "buy 2 galleys in Gwent"),
        ("arthurian", "hire 12 jesters", "sorry fat fingers, 2 not 12", "hire 2 jesters"),
        ("arthurian", "hire 2 jesters", "I can afford it, so double the jesters.", "hire 4 jesters"),
    ],
)
def test_a_reply_may_give_only_the_part_that_changes(read, standing, reply, order):
    reading = read(reply, standing=orders_in(read(standing)))

    assert ([given.plain() for given in orders_in(reading)], reading.problems) == ([order], ())


@pytest.mark.parametrize(
    "remark",
    [
        "See you at 5, not 2.",
        "My score is 5, not 2.",
        "Oxford is worth 5, not 2.",
        "Lot should send me 4, not 3",
        "Attack Marsil, not Lot",
        "Thanks Marsil, not Lot",
        "I trust Marsil, not Lot",
        "I like galleys, not knights",
        "I live in Wiltshire, not Oxford.",
        "Marsil will go to Wiltshire, not Oxford.",
        "Next turn Wiltshire, not Oxford.",
        "Start from Gwent, not Oxford",
        "The other 2 knights go to Gwent, not Oxford",
        "Just to be clear, I'm with Marsil, not Lot.",
        "Marsil should pay, not Lot",
        "Lot should pay 6, not 3",
        "The total should be 8, not 3",
        "Happy birthday, 40 not 3",
    ],
)
def test_a_remark_that_sets_one_thing_against_another_alters_no_order(desk, remark):
    standing = desk.orders("move 2 knights from Warwick to Oxford\npay 3 gold to Lot")

    assert desk.orders(remark, standing=standing) == standing
