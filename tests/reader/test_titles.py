"""A title or a charge is the player's own wording, so it must be taken whole and with nothing added."""

import pytest

from resolvers.arthurian.orders import Title


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("title the Wise.", "title the Wise"),
        ("accuse Lot of spying.", "accuse Lot of spying"),
        ("title Defender of St. David.", "title Defender of St. David."),
        ("Title Hammer of the Scots", "title Hammer of the Scots"),
        ("My title is Hammer of the Scots.", "title Hammer of the Scots"),
        ("my title is hammer of the scots", "title hammer of the scots"),
        ("I'd like the title of Defender of the Faith.", "title Defender of the Faith"),
        ("I wish to be known as Scourge of the North.", "title Scourge of the North"),
        ("Title: Pellinore, Lord of the Marches", "title Lord of the Marches"),
        ("Call me Pellinore the Hammer of the Scots.", "title the Hammer of the Scots"),
        ("I accuse Lot of Treason and Dereliction of Duty.", "accuse Lot of Treason and Dereliction of Duty"),
        ("In future call me the Great.", "title the Great"),
        ("If I end up happiest, I'd like the Bold.", "title the Bold"),
    ],
)
def test_the_wording_is_taken_whole(desk, text, order):
    reading = desk.read(text)

    assert [given.order.plain() for given in reading.orders] == [order]
    assert not reading.problems


@pytest.mark.parametrize(
    "text",
    [
        "I wish to be known as Pellinore Ironside.",
        "Call me Longshanks from now on.",
        "Style me Pellinore Magnus.",
        "My title is Dragonslayer.",
        "Title - Undecided",
    ],
)
def test_a_name_that_may_be_a_title_is_queried(desk, text):
    reading = desk.read(text)

    assert not reading.orders
    assert "chooses a title" in reading.problems[0].why


@pytest.mark.parametrize(
    "talk",
    [
        "Call me Dave.",
        "Call me crazy.",
        "I lost the title to Lot of Norfolk.",
        "His title is Lord of Norfolk.",
        "Marsil is the happiest, I'm the Loser.",
        "My title is fine.",
        "Lot should be known as King of the Cowards.",
        "The title of the book is Lord of the Rings.",
    ],
)
def test_talk_of_names_chooses_no_title(desk, talk):
    assert desk.plain(f"{talk} Hire 2 jesters.") == ["hire 2 jesters"]


def test_of_two_titles_the_first_is_left_out_and_queried(desk):
    reading = desk.read("Call me the Wise.\n\nCall me the Shrewd.")

    assert [given.order.plain() for given in reading.orders] == ["title the Shrewd"]
    assert [problem.text for problem in reading.problems] == ["Call me the Wise."]


def test_a_title_that_stands_reads_back_with_its_stop(desk):
    standing = [Title("the Wise.")]

    assert desk.orders("title the Wise.", standing=standing) == standing


@pytest.mark.parametrize("more", ["and Marsil of course agrees", "Marsil of London is my witness"])
def test_a_king_who_is_only_mentioned_is_not_accused(desk, more):
    assert desk.plain(f"I accuse Lot of treason, {more}.") == ["accuse Lot of treason"]


def test_a_title_ends_at_the_slash_that_parts_it_from_the_next_order(desk):
    assert desk.plain("title the Serene / 2 jesters") == ["title the Serene", "hire 2 jesters"]
