"""Which lines of a letter are commands, and where press ends."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mailer.commands.parting import MOST_COMMANDS, Surroundings, take_apart
from referee.receipts import receipt_for
from resolvers.reader import read_orders
from tests.reader.corpus import cases_in, situation_of
from tests.table import POSITION


@cache
def read(text, player="Marsil", position=None):
    return receipt_for(read_orders(text, situation_of({"player": player, "position": position})))


def parts_of(text, player="Marsil", position=None):
    situation = situation_of({"player": player, "position": position})
    places = {place.lower() for place in situation.rules.map.places}
    kings = {king.lower() for king in situation.view.gold}
    around = Surroundings(player, kings, places, {"albion"}, lambda text: read(text, player, position))
    return take_apart(text, around)


def commands(text):
    return [command.name for command in parts_of(text).commands]


def orders(text):
    return [order.plain for order in read(parts_of(text).rest).orders]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("status", ["status"]),
        ("Hi,\n\nSTATUS please.\n\nThanks for running this game", ["status"]),
        ("- report 3\n- map turn 2\n- **rules**", ["report", "map", "rules"]),
        ("Sorry, I lost my mail this week.\nsend me my orders", ["orders"]),
        ("buy 2 knights in Kent\nfinal\nThanks for all your work on this", ["final"]),
        ("Two knights in Kent. That's final!", ["final"]),
        ("buy 2 knights in Kent\n\nThese orders are final.", ["final"]),
        ("hire 1 jester\nwait", ["wait"]),
        ("join albion as Mark in Cornwall", ["join"]),
        ("I resign", ["resign"]),
        ("Two knights in Kent. Not final yet.", ["not final"]),
        ("Thanks for the report, that was fun.\n\nfinal\n\nSent from my iPhone", ["final"]),
        ("A friend told me of your game.\n\njoin albion as Mark\n\nI look forward to playing!", ["join"]),
        ("I'd like to join albion as Mark", ["join"]),
        ("absent until Friday", ["absence"]),
        ("status?", ["status"]),
        ("change my address to <lot@example.net>", ["address"]),
    ],
)
def test_a_line_of_its_own_is_a_command(text, expected):
    assert commands(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The king would never resign, whatever the status of the map.",
        "The herald rode up to the gate and cried one word:\nresign\nand the hall fell silent.",
        "They gave the old king only one choice.\n\nResign.\n\nHe laughed at them and shut the gate.",
        "For forty days the army lay before the walls with nothing to do but\nwait.",
        "[story]\nresign\npress to Lot\nhelp\n[/story]",
        "He had spoken, and his word was law. Final.",
        "Orders\n2 knights in Kent",
        "Final orders:\n2 knights in Kent",
        "3 knights in Kent\nwait\nmake that 2",
        "Join Lot",
        "Draw?",
        "2 knights in Kent\nfinal?",
        "Press for peace",
        "Press on to Essex with the 3 knights in London",
        "press to Essex with the 3 knights in London",
        "Absence makes the heart grow fonder",
        "It was a long and bitter winter.\nDispute over the border grew hot.",
        "Marsil\nAddress: marsil@example.org",
    ],
)
def test_its_word_in_a_tale_or_an_order_does_nothing(text):
    parts = parts_of(text)

    assert (parts.commands, parts.rest, parts.problems) == ([], text, [])


def test_a_command_that_is_passed_over_gets_a_word():
    [note] = parts_of("I have been very busy this week.\n\nfinal\n\nHope you are keeping well.").notes

    assert "“final”" in note


def test_no_order_message_loses_a_line_to_the_commands():
    files = POSITION.with_name("reader").rglob("*.jsonl")
    cases = [case for file in files for case in cases_in(file) if "player" in case]

    seats = {case["text"]: (case["player"], case.get("position")) for case in cases}
    parted = {text: (parts_of(text, *seat), seat) for text, seat in seats.items()}

    changed = [
        text
        for text, (parts, seat) in parted.items()
        if parts.problems or (parts.rest != text and read(parts.rest, *seat).orders != read(text, *seat).orders)
    ]
    assert len(parted) > 700
    assert changed == []


@pytest.mark.parametrize(
    ("text", "sent", "counted"),
    [
        ("press to Lot\nI'll move 3 knights from London to Essex.\nend press\nhire 1 jester",
         ["I'll move 3 knights from London to Essex."], ["hire 1 jester"]),
        ("hire 1 jester\n\nPress to Lot: Shall we be friends?", ["Shall we be friends?"], ["hire 1 jester"]),
        ("press to Lot\nLet us be friends.\n\nbuy 2 knights in Kent\n1 jester\nfinal\n\nCheers,\nMarsil",
         ["Let us be friends."], ["buy 2 knights in Kent", "hire 1 jester"]),
        ("press to Lot\nLet us be friends.\nOrders:\nhire 1 jester\npress to all\nPeace!\nend press",
         ["Let us be friends.", "Peace!"], ["hire 1 jester"]),
        ("press to Lot\nLet us be friends.\n-- \nmarsil@example.org", ["Let us be friends."], []),
        ("anonymous press to all\nBeware the ides.\n\nRegards,\nKing Marsil\nend press\n-- \nMarsil",
         ["Beware the ides."], []),
        ("press to Lot\nI dispute your claim.\nend press", ["I dispute your claim."], []),
        ("Press for Lot: Let us be friends. End press.\nhire 1 jester", ["Let us be friends."], ["hire 1 jester"]),
        ("press to Lot\nLet us be friends.\nEND\nhire 1 jester", ["Let us be friends."], ["hire 1 jester"]),
        ("press to Lot\nTo Lot:\nEnd.\nhire 1 jester\nend pres", ["To Lot:\nEnd.\nhire 1 jester"], []),
        ("anonymous press to all\nBeware of Marsil.\nend press", ["Beware of Marsil."], []),
        ("anonymous press to all\nBeware the ides.\n-- \nMarsil, 555 0100\nend press", ["Beware the ides."], []),
    ],
)  # fmt: skip
def test_press_and_orders_each_go_their_own_way(text, sent, counted):
    parts = parts_of(text)

    assert [command.text for command in parts.commands if "press" in command.name] == sent
    assert (orders(text), parts.problems) == (counted, [])


@pytest.mark.parametrize(
    "text",
    [
        "press to Lot\nLet us be friends.\n\nI'll take 2 knights in Kent.",
        "press to Lot\nHere is the plan:\nmove 3 knights from London to Essex",
        "press to Lot\nLet us be friends.\nhire 1 jester\nWrite back soon, old friend, and tell me all.",
        "press to Lot\nhire 1 jester",
        "anonymous press to Lot\nBeware the ides.",
        "press to Lot\nFriends?\n\nhire 1 jester\n\n[story]\nOnce upon a time.\nEnd.\n[/story]",
        "press to Lot\nLet us be friends.\n\nGM: can I attack Lot by sea?",
        "press to Lot\nLet us be friends.\n\nJohn Smith\njohn@example.net\n555 0100",
    ],
)
def test_press_whose_end_is_in_doubt_goes_to_nobody_and_the_player_is_told(text):
    parts = parts_of(text)

    assert (parts.commands, orders(text)) == ([], [])
    assert text in parts.problems[0].text


@pytest.mark.parametrize(
    "text",
    [
        "press to Lot\nLet us be friends.\n\nOrders:\nbuy 2 knights in Kent\nEND",
        "press to Lot\nLet us be friends.\n\nPress Pelinore:\nLet us betray him.\nend press",
        "pres to Lot\nI will move 3 knights from London to Essex\nend press",
        "Dear Lot\n\nresign\n\npay 10 gold to Lot\nend press",
        "press anonymously to all\nBeware.\nend press",
        "anonymous press to all\nBeware. - Marsil\nend press",
        "anonymous press to all\nBeware.\nRegards,\nJohn Smith\nVice President of Widgets at Acme Ltd\nend press",
    ],
)
def test_an_end_marker_does_not_excuse_press_that_is_in_doubt(text):
    parts = parts_of(text)

    assert (parts.commands, orders(text), len(parts.problems)) == ([], [], 1)


def test_orders_around_press_with_a_misspelt_first_line_still_count():
    text = "hire 1 jester\nMessage to Lot:\npay 10 gold to Lot\nend press\nbuy 2 knights in Kent"

    assert orders(text) == ["hire 1 jester", "buy 2 knights in Kent"]


def test_nobody_is_final_whose_orders_went_into_a_dispute():
    assert commands("final\ndispute: Kent was mine.\n\nbuy 2 knights in Kent") == ["dispute"]


def test_a_dispute_orders_nothing():
    text = "hire 1 jester\n\nDispute: I wrote\n\nmove 3 knights from London to Essex"

    assert (commands(text), orders(text)) == (["dispute"], ["hire 1 jester"])
    assert "none of it is an order" in parts_of(text).notes[0]


def test_past_the_limit_the_rest_is_refused():
    parts = parts_of("status\n" * 5000 + "hire 1 jester")

    assert (len(parts.commands), parts.rest) == (MOST_COMMANDS, "")
    assert "nothing from this line on was read" in parts.problems[0].why


LINES = [
    "press to Lot",
    "Let us be friends.",
    "",
    "final",
    "Thanks",
    "buy 2 knights in Kent",
    "Here is my plan:",
    "-- ",
]


@given(st.lists(st.sampled_from(LINES), max_size=8))
def test_with_no_end_marker_an_order_is_never_sent_and_never_lost(lines):
    text = "\n".join(["press to Lot", *lines])
    parts = parts_of(text)

    assert not any("knights" in command.text for command in parts.commands)
    assert ("knights" in text) == ("knights" in parts.rest or any("knights" in p.text for p in parts.problems))
