"""The second opinion. Each test of what it does also shows that the rules alone would have done otherwise."""

import re
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from resolvers.reader import read_orders
from resolvers.reader.limits import LONGEST_REVIEWED
from resolvers.reader.opinion.network import networks_in
from resolvers.reader.opinion.outlines import QUERY
from resolvers.reader.opinion.settling import GUESS
from tests.reader.corpus import DROPPED, FOLDER, HELD_OUT, INVENTED, RIGHT, cases_in, outcome, rules_of, situation_of
from training.orders.examples import example_of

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
    ],
)
def test_it_gives_no_order_from_words_that_may_mean_something_else(desk, neighbour, words):
    reading = desk.read(f"{neighbour} {words}")

    assert reading.problems
    assert GUESS not in [read.guess for read in reading.orders]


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
    """Or they must be fitted again. No label has an order to hold, or a march by both road and sea."""
    templates = {
        form.template for form in RULES.phrasing.forms if not re.match("hold |.* via .* by galley", form.template)
    }

    assert [network.forms for network in networks_in(RULES.phrasing.weights)] == [[*sorted(templates), QUERY]] * 2


def test_a_lesson_has_the_orders_that_were_said_even_if_the_rules_refuse_them():
    situation = replace(PELLINORE, rules=UNREVIEWED)

    example = example_of("A jester, and a castle in Kent.", situation, ["hire 1 jester"], asks=True)

    assert [outline.order().plain() for outline in example.outlines] == ["hire 1 jester", "buy 1 castle in Kent"]
    assert not example.asks


@pytest.mark.parametrize("file", HELD_OUT, ids=lambda file: file.stem)
def test_on_messages_that_nothing_was_fitted_to_it_reads_more_and_misreads_fewer(file):
    alone, both = (Counter(outcome(case, reviewed=each) for case in cases_in(file)) for each in (False, True))

    assert both[RIGHT] > alone[RIGHT]
    assert both[INVENTED] < alone[INVENTED]
    assert both[DROPPED] < alone[DROPPED]
