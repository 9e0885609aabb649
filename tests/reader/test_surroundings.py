"""Phrases from `surroundings.toml`, each tried beside or around several orders, since most faults are in the joins."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

PHRASES = tomllib.loads(Path(__file__).with_name("surroundings.toml").read_text("utf-8"))
NEIGHBOUR, ITS_ORDER = "Buy 2 knights in Powys.", "buy 2 knights in Powys"
ORDERS = {
    "two of the Warwick knights go to Oxford": "move 2 knights from Warwick to Oxford",
    "3 knights in Gwent": "buy 3 knights in Gwent",
    "I'm hiring 4 jesters": "hire 4 jesters",
    "pay Lot 3 gold": "pay 3 gold to Lot",
}


def as_a_sentence(words):
    return words[0].upper() + words[1:] + ("" if words[-1] in '.?!"' else ".")


def reading_of(desk, text):
    """The orders that it gives besides its neighbour's, and whether it is queried."""
    reading = desk.read(text)
    forms = Counter(read.order.plain() for read in reading.orders if not read.order.plain().startswith("hold "))
    assert forms[ITS_ORDER] == 1
    return sorted((forms - Counter([ITS_ORDER])).elements()), bool(reading.problems)


def beside(desk, words):
    sentence = as_a_sentence(words)
    return [reading_of(desk, text) for text in (f"{sentence} {NEIGHBOUR}", f"{NEIGHBOUR} {sentence}")]


def around(desk, frame):
    return [reading_of(desk, f"{as_a_sentence(frame.replace('_', words))}\n\n{NEIGHBOUR}") for words in ORDERS]


@pytest.mark.parametrize("words", PHRASES["sentences"]["queried"])
def test_a_wish_that_cannot_be_granted_is_queried_beside_an_order(desk, words):
    assert beside(desk, words) == [([], True)] * 2


@pytest.mark.parametrize("words", PHRASES["sentences"]["talk"])
def test_talk_changes_nothing_beside_an_order(desk, words):
    assert beside(desk, words) == [([], False)] * 2


@pytest.mark.parametrize(("words", "orders"), PHRASES["sentences"]["orders"].items())
def test_an_order_is_read_alike_before_and_after_another(desk, words, orders):
    assert beside(desk, words) == [(sorted(orders), False)] * 2


@pytest.mark.parametrize(("words", "orders"), PHRASES["sentences"]["hard"].items())
def test_words_that_are_too_hard_are_never_misread_or_passed_over(desk, words, orders):
    for given, is_queried in beside(desk, words):
        assert Counter(given) <= Counter(orders)
        assert is_queried or given == sorted(orders)


@pytest.mark.parametrize("frame", PHRASES["frames"]["idle"])
def test_idle_words_around_an_order_leave_it_standing(desk, frame):
    assert around(desk, frame) == [([order], False) for order in ORDERS.values()]


@pytest.mark.parametrize("frame", PHRASES["frames"]["queried"])
def test_a_condition_or_a_doubt_holds_any_order_back(desk, frame):
    assert around(desk, frame) == [([], True)] * len(ORDERS)


@pytest.mark.parametrize("frame", PHRASES["frames"]["talk"])
def test_an_order_that_is_only_spoken_of_is_not_given(desk, frame):
    assert [given for given, _ in around(desk, frame)] == [[]] * len(ORDERS)
