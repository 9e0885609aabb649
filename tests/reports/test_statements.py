"""Battle results, in players' own words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events.questions import Question, Side
from resolvers.registry import set_up
from resolvers.reports.statements import Hearer


def battle(place, *sides, **more):
    roles = ("defender", *["attacker"] * (len(sides) - 1))
    return Question(label=place, title=place, place=place, public=True, sides=tuple(map(Side, roles, sides)), **more)


QUESTIONS = {
    3: battle("Kent", ("Ann",), ("Bob",), draw_goes_to=0),
    4: battle("York", ("Cy",), ("Bob", "Will")),
    5: battle("Essex", ("Dot",), ("Eve",), ("Cy",)),
}


def heard(text, writer="Ann", likely=None):
    hearer = Hearer(set_up("arthurian"), writer, QUESTIONS, list(QUESTIONS))
    said = hearer.statements(text, likely)
    return [(s.number, "?" if s.problem else s.answer.text if s.answer else "confirmed") for s in said]


@pytest.mark.parametrize(
    "text",
    ["I won 3", "result 3 winner Ann", "won", "Victory!", "I beat Bob at Kent", "Bob lost", "bob conceded", "3: me won",
     "Battle #3 went to me", "Winner: Ann", "We played last night and I finally won. Good game!", "It was a draw",
     "I lost 4 spearmen but I won", "He lost the match", "The defender held.", "Bob was crushed", "I've won at Kent",
     "I thought I would lose. I won, though.",
     "my win", "Hi all,\n\nI WON\n\nAnn", "I took the win, Bob lost 2 towers"],
)  # fmt: skip
def test_a_win_is_heard(text):
    assert heard(text) == [(3, "Ann won")]


@pytest.mark.parametrize("name", ["Weiß", "İlker"])
def test_a_winner_is_heard_whose_name_changes_its_length_with_its_case(name):
    hearer = Hearer(set_up("arthurian"), "Ann", {1: battle("Kent", ("Ann",), (name,))}, [1])

    assert hearer.answer_in(f"{name} won", 1).text == f"{name} won"


def test_a_dotted_capital_i_is_asked_about():
    assert heard("İ won") == [(None, "?")]


@pytest.mark.parametrize(
    "text",
    ["Bob beat me at Kent", "I lost", "lost 3", "concede 3", "I lost to Bob", "He won", "I was soundly beaten by Bob",
     "Well, I lost that one badly.", "Bob takes Kent", "the attacker won", "I lost Kent", "I forfeit", "Defeat."],
)  # fmt: skip
def test_a_loss_is_heard(text):
    assert heard(text) == [(3, "Bob won")]


@pytest.mark.parametrize(
    "text",
    ["I didn't win", "If I win I will tell you", "Who won?", "I nearly won", "Bob says he won", "I won. Bob won.",
     "I lost 4 spearmen", "I lost my connection", "We play tomorrow", "I beat Bob last time", "I can't confirm that",
     "I hope Bob lost", "I lost the password"],
)  # fmt: skip
def test_what_is_no_result_is_asked_about(text):
    assert [answer for _, answer in heard(text)] == ["?"]


@pytest.mark.parametrize("text", ["confirm 3", "Confirmed, well played", "Yes.", "that's right"])
def test_assent_confirms(text):
    assert heard(text) == [(3, "confirmed")]


@pytest.mark.parametrize(
    ("text", "likely", "expected"),
    [
        ("I won 3 and lost 4", None, [(3, "Bob won"), (4, "Cy won")]),
        ("Kent: I lost.\nAt York we beat Cy.", None, [(3, "Ann won"), (4, "Bob and Will won")]),
        ("Ann beat me", 4, [(3, "Ann won")]),
        ("Will won", 4, [(4, "Bob and Will won")]),
        ("I won", 4, [(4, "Bob and Will won")]),
        ("I won", None, [(None, "?")]),
        ("Dot won 5", None, [(5, "?")]),
    ],
)
def test_a_player_with_two_battles_is_heard_on_the_right_one(text, likely, expected):
    assert heard(text, "Bob", likely) == expected


def test_among_three_sides_a_loser_may_not_know_who_won():
    assert heard("I lost", "Eve") == [(5, "their side has lost")]
    assert heard("I lost, Dot won", "Eve") == [(5, "Dot won")]


def test_one_who_did_not_fight_is_told_so():
    assert heard("I won", "Fay") == [(None, "?")]
    assert heard("Good luck, all", "Fay") == []


@given(st.text())
def test_no_text_crashes_the_hearing(text):
    assert all(number is None or number >= 0 for number, _ in heard(text, "Bob"))
