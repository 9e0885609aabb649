"""How a message is typed does not change what it orders, under any rulebook."""

import re
import textwrap

import pytest

# These have talk that could swallow the next order, and wordings that are matched letter by letter.
MESSAGES = {
    "arthurian": [
        "Lot says he's buying 5 knights in Norfolk. Shropshire's three knights to Cheshire. I'd like to be the Bold.",
        "I won't attack Oxford. Two knights in Gwent. I accuse Lot of spying, and I'll take Marsil's 3 gold.",
    ],
    "conquest": [
        "I was going to attack Germany but Gaul's been decent to me. It's Poland to Scandinavia, with Turk, for me."
    ],
    "tabletop": [
        "Shift to 6 and prefer Will. Split three lancers off the Grey Riders and call them the Heath Watch.",
        "I won't attack Bellmarket this month. Transfer all but two of the Home Guard's spearmen to the Iron Host.",
    ],
    "civilizations": [
        "Grow Naples to level 4. Raise 500 foot in Rome as a new army, the Tiber Legion. I'll ally with Boudica.",
        "Chasing the Horde would be suicide, so I won't. Merge the Home Guard into the First Army.",
    ],
    "empires": [
        "Last turn I queued a tavern in Brittany. Have my assassin kill Brunhild's general in Mainz. Storm Bruges."
    ],
}
HABITS = {
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "spaces before stops": lambda text: re.sub(r"([,.])(?= |$)", r" \1", text),
    "no spaces after stops": lambda text: re.sub(r"(?<=[a-z]{2})([,.]) (?=[a-z]|[A-Z][a-z])", r"\1", text),
    "no apostrophes": lambda text: text.replace("'", ""),
    "ampersands": lambda text: text.replace(" and ", " & "),
    "names in bold": lambda text: re.sub(r"(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)?", r"**\g<0>**", text),
    "ellipses": lambda text: text.replace(".", "..."),
    "faces": lambda text: text.replace(".", " 😂"),
    "smileys": lambda text: text.replace(".", " :)"),
    "a greeting": lambda text: f"Hi Sam, {text}",
    "a label": lambda text: f"Orders: {text}",
}

messages = pytest.mark.parametrize(("rulebook", "text"), [(book, text) for book in MESSAGES for text in MESSAGES[book]])


def outcome(reading):
    return [given.order.plain() for given in reading.orders], reading.problems


@messages
@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_of_typing_changes_no_order(read, text, habit):
    orders, _ = outcome(read(text))

    assert orders
    assert outcome(read(HABITS[habit](text))) == (orders, ())


@messages
def test_a_line_may_be_wrapped_at_any_usual_width(read, text):
    for width in range(60, 81):
        assert outcome(read(textwrap.fill(text, width))) == outcome(read(text)), width


def test_prose_that_was_wrapped_twice_is_joined_up(desk):
    text = "Only one thing this time, I think. The two knights that I have in\nGwent\nshould both move to Glamorgan."

    assert desk.plain(text) == ["move 2 knights from Gwent to Glamorgan"]


@pytest.mark.parametrize(
    "text",
    [
        "2 knights Warwick ⚔️ Oxford",
        "2 knights in Warwick... Move to Oxford",
        "Warwick knights... 2 to Oxford",
        "Move 2 🐴 knights from Warwick 😀 to Oxford",
        "Move 2 knights from Warwick to... Oxford",
    ],
)
def test_a_pause_within_an_order_does_not_end_it(desk, text):
    assert outcome(desk.read(text)) == (["move 2 knights from Warwick to Oxford"], ())


@pytest.mark.parametrize(
    "frame",
    [
        "Next turn 😈 {}",
        "If Lot attacks Oxford with his knights 😬 {}",
        "If Lot attacks... {}",
        "If Lot attacks Gwent or Powys... {}",
        "If Lot attacks me, which I doubt... {}",
        "Just so you know what I'm planning for next turn... {}",
        "Hire no jesters. If Lot moves his big army out of Norfolk and into Cambridge\nI will {}.\nThanks, Pell",
        "{}... Only if Lot declares war.",
        "{}... Next turn",
        "{}... Maybe",
        "{} 😂 Just kidding",
    ],
)
def test_a_pause_does_not_part_an_order_from_what_holds_it_back(desk, frame):
    assert desk.plain(frame.format("Send 2 knights from Warwick to Oxford")) == []


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Ive been ill all week. ill have 2 knights in Gwent", "buy 2 knights in Gwent"),
        ("Lots of knights in Gwent please, say 4", "buy 4 knights in Gwent"),
        ("Call me the Great & Good", "title the Great & Good"),
    ],
)
def test_a_word_that_is_right_as_it_stands_is_left_alone(desk, text, order):
    assert desk.plain(text) == [order]


@pytest.mark.parametrize("joint", ["\n", " - "])
@pytest.mark.parametrize(
    ("rulebook", "first", "second"),
    [
        ("civilizations", "Exterminate Naples", "recruit 800 infantry for the Home Guard"),
        ("empires", "Accept Irene's terms", "build a smithery in Francia"),
    ],
)
def test_a_dash_or_a_line_break_parts_two_orders(read, first, second, joint):
    assert outcome(read(first + joint + second)) == (outcome(read(first))[0] + outcome(read(second))[0], ())


@pytest.mark.parametrize(
    "talk",
    [
        "I haven't accepted",
        "No ally this time",
        "I am not attacking Marsil, whatever Lot has been telling people in the pub",
        "Lot tells me he is raising an army in Norfolk and will attack Kent, so Marsil should be busy",
    ],
)
@pytest.mark.parametrize("order", ["Gwent's two knights to Glamorgan", "The Gwent knights go to Glamorgan"])
def test_talk_with_no_full_stop_does_not_swallow_the_next_line(desk, talk, order):
    assert desk.plain(f"{talk}\n{order}") == ["move 2 knights from Gwent to Glamorgan"]


@pytest.mark.parametrize(
    ("rulebook", "text"),
    [
        ("tabletop", "From the Grey Riders, split off 3 lancers as Heath Pickets. Grey Riders then enter Owlwood."),
        ("tabletop", 'Rename Grey Riders "Storm Crows". Storm Crows raid Vantry.'),
        ("civilizations", "Split 250 horse off the Sacred Band as the Outriders and send them to Rome."),
        ("civilizations", "Zenobia has done nothing, as usual. I raise 1900 archers in Rome."),
        ("civilizations", "Raise 1000 infantry in Naples as the Harbour Watch to mind the shop."),
    ],
)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_an_army_is_named_alike_in_any_letter_case(read, text, case):
    assert outcome(read(case(text))) == (outcome(read(text))[0], ())


@pytest.mark.parametrize(
    "text",
    [
        "Knights to buy:\nGwent: 2\nPowys: 1\nWarwick: 3",
        "Line,Item,Realm,Qty,Cost\n1,Knight,Warwick,6,24\n2,Castle,Powys,1,7\n3,Jester,,3,9",
    ],
)
def test_a_list_may_have_a_blank_line_after_each_line(desk, text):
    assert len(desk.plain(text)) == 3
    assert desk.plain(text.replace("\n", "\n\n")) == desk.plain(text)


def test_a_spaced_out_list_of_old_orders_gives_none(desk):
    assert desk.plain("What I sent last turn:\n\nbuy 2 knights in Gwent\n\nhire 1 jester") == []


@pytest.mark.parametrize(
    "text",
    [
        "Please don't 🙏 declare war on Lot",
        "I would never ;) declare war on Lot",
        "Can't afford 😭 castle in Gwent",
        "What I have now... 4 knights in Warwick, 2 in Gwent.",
        "4 knights in Warwick 😭 is all I have left",
        "3 knights in Shropshire... Stay put.",
        "Hi Sam, title of this email is wrong sorry",
        "Sorry. Money is very tight this year, so sadly I can no longer afford\n3 knights in Warwick.\nPell",
    ],
)
def test_words_that_belong_together_are_not_parted_into_an_order(desk, text):
    assert [form for form in desk.plain(text) if not form.startswith("hold ")] == []


def test_a_list_with_one_wrapped_line_keeps_all_its_orders(desk):
    text = "Hi Sam. Orders below.\nmove 2 knights from Warwick to\nOxford\ncastle in Gwent\npay Lot 5 gold\nThanks!"

    assert desk.plain(text) == ["move 2 knights from Warwick to Oxford", "buy 1 castle in Gwent", "pay 5 gold to Lot"]
