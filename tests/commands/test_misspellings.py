import pytest

from tests.commands.test_parting import orders, parts_of


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("stauts", "status"),
        ("Hlep!", "help"),
        ("hire 1 jester\nfianl", "final"),
        ("not finall", "not final"),
        ("finalise", "final"),
        ("hire 1 jester\nFinal orders.", "final"),
        ("Status report please", "status"),
        ("send me the reprot for turn 3", "send me the report for turn 3"),
        ("absense until 5 January", "absence until 5 January"),
        ("change adress to lot@example.net", "change address to lot@example.net"),
        ("resing", "resign"),
    ],
)
def test_a_near_miss_gets_a_suggestion_and_is_not_obeyed(typed, meant):
    parts = parts_of(typed)

    assert parts.commands == []
    assert f"Did you mean “{meant}”?" in parts.notes[0]


@pytest.mark.parametrize(
    "typed",
    [
        "James",
        "Held",
        "Reign",
        "Ordres\nhire 1 jester",
        "Final orders\nhire 1 jester",
        "preps to attack",
        "The herald rode up and cried one word:\nresing\nand the whole hall fell silent.",
    ],
)
def test_other_words_get_none(typed):
    parts = parts_of(typed)

    assert (parts.notes, parts.problems, parts.rest) == ([], [], typed)


@pytest.mark.parametrize("block", ["pres to Lot\nI will pay 3 gold to Lot", "dispuet: I wrote\npay 3 gold to Lot"])
def test_misspelt_press_or_a_misspelt_dispute_orders_nothing(block):
    text = f"hire 1 jester\n{block}"
    [problem] = parts_of(text).problems

    assert (orders(text), problem.text) == (["hire 1 jester"], block)
    assert "Did you mean" in problem.why


def test_a_player_finds_the_suggestion_in_the_receipt(table):
    assert "Did you mean “status”?" in table.write("Lot", "stauts").words


def test_a_stranger_gets_one_for_each_slip(bare_table):
    table = bare_table.lay("observers=open")

    answers = [table.write_afresh("Kay", typed)[0].words for typed in ("obsrve albion", "observe albino")]

    assert "Did you mean “observe albion”?" in answers[0]
    assert "Did you mean “albion”?" in answers[1]


def test_a_closed_game_is_never_suggested(bare_table):
    [answer] = bare_table.lay("observers=closed").write_afresh("Kay", "observe albino")

    assert "albion" not in answer.words
