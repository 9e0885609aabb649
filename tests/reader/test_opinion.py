"""The second opinion. Each test of what it does also shows that the rules alone would have done otherwise."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from resolvers.reader import read_orders
from resolvers.reader.limits import LONGEST_REVIEWED
from resolvers.reader.opinion.network import networks_in
from resolvers.reader.opinion.outlines import QUERY
from resolvers.reader.opinion.settling import GUESS
from tests.reader.corpus import DROPPED, FOLDER, HELD_OUT, INVENTED, RIGHT, cases_in, outcome, rules_of, situation_of
from training.orders.examples import example_of
from training.orders.second_thoughts import Phrasebook, with_second_thoughts

RULES, UNREVIEWED = rules_of(), rules_of(reviewed=False)
PELLINORE = situation_of({"player": "Pellinore"})
KNIGHT = "buy 1 knight in Shropshire"
A_PRICE = "Three knights in Gwent costs 12."


def readings(words):
    """By the rules alone, and then with a second opinion."""
    text = f"Buy a knight in Shropshire.\n\n{words}"
    return [read_orders(text, replace(PELLINORE, rules=rules)) for rules in (UNREVIEWED, RULES)]


def forms(reading):
    return [read.order.plain() for read in reading.orders]


def test_an_order_that_it_does_not_believe_in_is_left_out_and_named():
    alone, both = readings(A_PRICE)

    assert forms(alone) == [KNIGHT, "buy 3 knights in Gwent"]
    assert forms(both) == [KNIGHT]
    (problem,) = both.problems
    assert problem.text == A_PRICE
    assert "“buy 3 knights in Gwent”" in problem.why


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("Castle in Gwent, 4 jesters. Strike the jesters.", "hire 4 jesters"),
        ("Castle in Gwent, 4 jesters. Reading that back, the castle is daft, take it off.", "buy 1 castle in Gwent"),
        ("Declare war on Lot, 4 jesters. I've slept on it and I withdraw the declaration.", "declare war on Lot"),
    ],
)
def test_an_order_that_is_taken_back_in_unusual_words_is_left_out(words, order):
    alone, both = readings(words)

    assert order in forms(alone)
    assert forms(both) == [each for each in forms(alone) if each != order]
    assert f"“{order}”" in both.problems[-1].why


def test_an_order_that_it_does_not_believe_in_gives_way_to_one_that_it_is_sure_of():
    alone, both = readings("A knight to Cornwall from Warwick, sailing.")

    assert forms(alone) == [KNIGHT, "move 1 knight from Warwick to Cornwall"]
    assert forms(both) == [KNIGHT, "move 1 knight from Warwick to Cornwall by galley"]
    assert both.orders[1].guess == GUESS
    assert not both.problems


def test_an_order_that_was_passed_over_is_offered_and_not_given():
    words = "Take 3 gold from my treasury and give it to Marsil."
    alone, both = readings(words)

    assert not alone.problems
    assert forms(both) == [KNIGHT]
    (problem,) = both.problems
    assert problem.text == words
    assert "“pay 3 gold to Marsil”" in problem.fix


def test_a_vague_request_that_was_passed_over_is_queried():
    alone, both = readings("Get me more knights.")

    assert not alone.problems
    assert forms(both) == [KNIGHT]
    assert [problem.text for problem in both.problems] == ["Get me more knights."]


def test_a_query_that_stands_names_the_likely_order():
    alone, both = readings("I'm subsidising Marsil to the tune of 3 gold.")

    assert forms(both) == [KNIGHT]
    assert both.problems[0].fix == f"{alone.problems[0].fix} If you mean “pay 3 gold to Marsil”, send just that."


def test_a_slight_query_is_answered_with_a_guess_in_its_place_among_the_orders():
    alone, both = readings("Tell Marsil it's war.\n\nHire 2 jesters.")

    assert alone.problems
    assert forms(both) == [KNIGHT, "declare war on Marsil", "hire 2 jesters"]
    assert [read.guess for read in both.orders] == ["", GUESS, ""]
    assert both.orders[1].words == "Tell Marsil it's war."
    assert not both.problems + both.warnings


def test_a_slight_query_about_talk_becomes_a_warning():
    alone, both = readings("We visited a castle in Gwent at half term.")

    assert alone.problems
    assert forms(both) == [KNIGHT]
    assert not both.problems
    assert "taken for talk" in both.warnings[0]
    assert "castle in Gwent" in both.story[-1].text


@pytest.mark.parametrize("neighbour", ["Cooperate with Lot.", "Cooperate with Bagdemagus.", "Hire 2 jesters."])
@pytest.mark.parametrize(
    "words",
    [
        "Shelve the war on Marsil.",
        "Shelve the castle in Gwent.",
        "Inspect the 2 knights in Gwent.",
        "A rash king marches 4 knights from Warwick to Oxford.",
        "Only a madman shoves 3 knights from Shropshire into Cheshire.",
        "Powys pinched 2 knights off Shropshire.",
        "Buy 2 knights in Gwent so I can move 2 knights from Gwent to Glamorgan afterwards.",
        "If Lot attacks, send 2 knights from Warwick to Oxford.",
        "Send 2 knights from Warwick to Camelot.",
        "Send some knights from Warwick to Oxford.",
        "Send 2 knights to the Midlands.",
        "Cooperate with everybody except Marsil.",
        "Buy a galley in Gwent. Both galleys in Gwent sail to Severn Sea.",
        "4 Warwick to Oxford. Actually leave one behind.",
    ],
)
def test_it_gives_no_order_from_words_that_may_mean_something_else(desk, neighbour, words):
    reading = desk.read(f"{neighbour} {words}")

    assert reading.problems
    assert GUESS not in [read.guess for read in reading.orders]


def test_a_price_within_an_order_does_not_shake_it(desk):
    assert desk.plain("Two knights at 4 each in Gwent.") == ["buy 2 knights in Gwent"]


def test_it_has_no_say_in_a_very_long_message():
    alone, both = readings(A_PRICE + "\n\nWhat a week it has been." * (LONGEST_REVIEWED // 20))

    assert both == alone


def test_plain_forms_are_read_without_even_loading_it():
    script = f"""if True:
        import sys
        from tests.reader.corpus import reading_of
        assert reading_of({{"text": "{KNIGHT}", "standing": ["hire 1 jester"]}}).orders and "numpy" not in sys.modules
        assert reading_of({{"text": "A jester, please"}}).orders and "numpy" in sys.modules"""

    subprocess.run([sys.executable, "-c", script], check=True, cwd=FOLDER.parents[1])


def test_the_networks_know_the_forms_that_the_rulebook_has():
    """Or they must be fitted again. No label has an order to hold."""
    templates = {form.template for form in RULES.phrasing.forms if not form.template.startswith("hold ")}

    assert [network.forms for network in networks_in(RULES.phrasing.weights)] == [[*sorted(templates), QUERY]] * 2


def test_a_lesson_has_the_orders_that_were_said_even_if_the_rules_refuse_them():
    situation = replace(PELLINORE, rules=UNREVIEWED)

    example = example_of("A jester, and a castle in Kent.", situation, ["hire 1 jester"], asks=True)

    assert [outline.order().plain() for outline in example.outlines] == ["hire 1 jester", "buy 1 castle in Kent"]
    assert not example.asks


@pytest.mark.parametrize(
    ("reply", "orders", "texts"),
    [
        ("Cancel 1.", [], ["1. Gwent gets 3 knights\n\nCancel 1."]),
        ("5 knights in Gwent.", ["buy 5 knights in Gwent"], []),  # which in one message would make 8
    ],
)
def test_a_reply_makes_a_lesson_in_second_thoughts_if_it_would_mean_the_same_in_one_message(reply, orders, texts):
    phrasebook = Phrasebook([{"text": "Warwick gets 2 knights.", "orders": ["buy 2 knights in Warwick"]}])
    case = {"standing": ["buy 3 knights in Gwent"], "text": reply, "orders": orders, "asks": False}

    assert [made["text"] for made in with_second_thoughts([case], phrasebook, Random(0))] == texts


@pytest.mark.parametrize("file", HELD_OUT, ids=lambda file: file.stem)
def test_on_messages_that_nothing_was_fitted_to_it_reads_more_and_misreads_fewer(file):
    alone, both = (Counter(outcome(case, reviewed=each) for case in cases_in(file)) for each in (False, True))

    assert both[RIGHT] > alone[RIGHT]
    assert both[INVENTED] < alone[INVENTED]
    assert both[DROPPED] < alone[DROPPED]
