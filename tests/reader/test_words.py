import pytest

from resolvers.reader import MAX_TYPED_LENGTH, Story
from resolvers.reader.limits import MOST_ORDERS


def test_plain_lines_are_kept_as_written_even_when_they_repeat_or_conflict(desk):
    lines = [
        "hire 1 jester",
        "hire 1 jester",
        "declare war on Lot",
        "make peace with Lot",
        "pass",
        "yield Oxford to Lot",
        "yield Oxford to Marsil",
        "move 99 knights from Warwick to Oxford",
    ]

    assert desk.plain("\n".join(lines)) == lines


def test_an_illegal_plain_line_is_a_problem_and_is_not_repaired(desk):
    reading = desk.read("move 2 knights from Gwent to Glamorgan via Warwick")

    assert not reading.orders
    assert "A12" in reading.problems[0].why


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffbuy\u00a02 kni\u200bghts in Gwent\n.\n",
        "-2 knights in Gwent",
        "BUY TWO KNIGHTS IN GWENT",
        "SORRY THIS IS LATE. IT HAS BEEN A LONG WEEK AT WORK. PLEASE BUY TWO\nKNIGHTS IN GWENT.",
        "**buy** `2` _knights_ in [b]Gwent[/b]",
        "I would like to buy two knights in\nGwent.",
        " 1. buy 2 knights in Gwent  (8 gold) [changed]",
        "Gwent\n  buy 2 knights",
        "Realm\tUnit\tQty\tCost\nGwent\tknight\t2\t8",
    ],
)
def test_the_dress_of_an_order_does_not_matter(desk, text):
    reading = desk.read(text)

    assert [read.order.plain() for read in reading.orders] == ["buy 2 knights in Gwent"]
    assert not reading.problems


def test_a_condition_that_wraps_onto_the_next_line_still_holds_its_order_back(desk):
    reading = desk.read("move 4 knights from Warwick to Oxford\nif Marsil stays in London")

    assert not reading.orders
    assert "condition" in reading.problems[0].why


def test_a_near_miss_is_marked_as_a_guess(desk):
    (read,) = desk.read("Hello. Buy 2 knights in Warwik, please").orders

    assert (read.words, read.guess) == ("Buy 2 knights in Warwik", "read “Warwik” as Warwick")


def test_a_word_that_is_near_to_two_places_is_a_question(desk):
    reading = desk.read(
        "2 knights from London to Sessex", "Marsil", nicknames={"Wessex": "Hampshire", "Sissex": "Kent"}
    )

    assert not reading.orders
    assert "could mean Kent or Sussex" in reading.problems[0].why


def test_the_moderator_can_teach_nicknames(desk):
    nicknames = {"the Shire": "Shropshire", "paladins": "knight", "Old Grumpy": "Lot"}

    assert desk.plain("2 paladins in the Shire, pay old grumpy 3 gold", nicknames=nicknames) == [
        "buy 2 knights in Shropshire",
        "pay 3 gold to Lot",
    ]


@pytest.mark.parametrize("name", ["Will", "Mark", "Æthelred the 2nd", "J. R. O'Néill", "Anne and Bob", "x_Slayer_x"])
def test_a_player_may_have_any_name(desk_with, name):
    text = f"I will pay {name} 3 gold, and mark me as cooperating with {name}."

    assert desk_with(renamed={"Lot": name}).plain(text) == [f"pay 3 gold to {name}", f"cooperate with {name}"]


def test_marked_story_is_published_and_orders_nothing(desk):
    reading = desk.read("[story]\nBuy 9 knights in Gwent, they cried.\n[/story]\nhire 1 jester\nSee you on Friday.")

    assert [read.order.plain() for read in reading.orders] == ["hire 1 jester"]
    assert reading.story == (Story("Buy 9 knights in Gwent, they cried.", True), Story("See you on Friday.", False))


def test_a_missing_end_mark_publishes_nothing_and_swallows_nothing(desk):
    reading = desk.read("[story]It rained.\n\nhire 1 jester\n\n[story]It stopped.[/story]")

    assert [read.order.plain() for read in reading.orders] == ["hire 1 jester"]
    assert [story.text for story in reading.story if story.publish] == ["It stopped."]
    assert "no partner" in reading.warnings[0]


def test_questions_go_to_the_moderator_and_requests_are_orders(desk):
    reading = desk.read("Would 4 knights take London? Could you hire 2 jesters?")

    assert reading.questions == ("Would 4 knights take London?",)
    assert [read.order.plain() for read in reading.orders] == ["hire 2 jesters"]


@pytest.mark.parametrize(
    ("sum_", "warning"),
    [
        ("I have 27 gold.", "You count 27 gold, but your treasury holds 40."),
        ("Total: 9", "You make the total 9 gold, but the orders that stand cost 8."),
        ("30 left over", "You expect 30 gold to be left, but the orders that stand leave 32."),
        ("I have 40 gold. Total 8, which leaves 32.", None),
    ],
)
def test_a_wrong_sum_earns_a_warning(desk, sum_, warning):
    reading = desk.read(f"buy 2 knights in Gwent\n{sum_}")

    assert reading.warnings == ((warning,) if warning else ())
    assert len(reading.orders) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Your ledger\nItem               Gold  Balance\nBrought forward          48\n2 knights in Gwent   -8       40",
        "2 knights in Gwent   -8   40\n3 jesters   -9   31",
        "Pellinore spent 8 gold: 2 knights in Gwent.\nPellinore raised 2 knights in Gwent.",
        "Realm       Knights  Galleys\nGwent             2        1\nWarwick           4",
        "King       Realms  Gold  Happiness\nPellinore       4    40          5\nLot             4    36          4",
        "I have 4 knights in Warwick, 2 in Gwent and a castle in Shropshire.",
        "I lost Oxford to Lot and Somerset to Marsil.",
        "* Warwick holds for Pellinore against Lot\n* Lot and Pellinore make peace",
        " 1. title the Bold  [carried out]\n 2. buy 2 knights in Gwent\n    [in part]",
        "Dice secret:\n  7f39faf42028ef10fba4d16cee68320eba68e778c499d7eeaa83c98033caae2c",
    ],
)
def test_pasted_statistics_buy_nothing(desk, text):
    assert not desk.orders(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hire 1 jester\n" + "x" * MAX_TYPED_LENGTH, "characters"),
        ("declare war on Marsil\n" * (MOST_ORDERS + 1), f"up to {MOST_ORDERS} orders"),
        ("hire " + "9" * 5000 + " jesters", "no number above"),
    ],
    ids=["length", "orders", "number"],
)
def test_past_a_limit_there_is_one_clear_problem_and_earlier_orders_stand(desk, text, why):
    standing = desk.orders("cooperate with Lot")
    reading = desk.read(text, standing=standing)

    assert [read.order for read in reading.orders] == standing
    assert [why in problem.why for problem in reading.problems] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "3 knights in Gwent would cost 12",
        "I'm saving for a castle in Gwent",
        "I am against buying a castle in Gwent",
        "I no longer plan to move 2 knights from Gwent to Powys",
        "I drove from Warwick to Oxford on Sunday",
        "War with Lot would be a disaster",
        "Lot has declared war on me",
        "Lot offered me 3 gold but I refuse",
        "Congratulations to Lot on the title the Merry",
        "Please pass my regards to Lot",
    ],
)
def test_talk_in_the_words_of_an_order_orders_nothing(desk, text):
    assert not desk.orders(text)


@pytest.mark.parametrize(
    "text",
    [
        "Buy 2 knights in Gwent to replace the ones I lost last turn",
        "Buy 2 knights in Gwent as Lot suggested",
        "As I said, 2 knights in Gwent",
        "Nothing fancy just 2 knights in Gwent",
        "Draft 2 knights in Gwent",
    ],
)
def test_talk_around_an_order_does_not_hide_it(desk, text):
    assert desk.plain(text) == ["buy 2 knights in Gwent"]


def test_a_long_name_may_be_misspelt_between_a_number_and_where_they_go(desk):
    assert desk.plain("Move 2 knights Warwick to Oxford and 3 shropshre to Midlands.") == [
        "move 2 knights from Warwick to Oxford",
        "move 3 knights from Shropshire to Midlands",
    ]


def test_a_table_may_have_the_doubled_bars_of_a_wiki_in_its_headings(desk):
    assert desk.plain("||Unit||From||To||\n|3 knights|Warwick|Oxford|") == ["move 3 knights from Warwick to Oxford"]
