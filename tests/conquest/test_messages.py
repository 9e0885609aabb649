"""Messages in varied voices, in turn 6 of the usual position. They are model-written and model-labelled."""

import pytest

from mailer.incoming.quotes import without_quotes
from tests.conquest.scenes import reading
from tests.labelled import assert_read_as_labelled, assert_read_to_the_same_effect, cases_beside

ASKS = None
MESSAGES = {
    "D11 -> D10": "move from D11 to D10",
    "d13 to c8 pls": "move from D13 to C8",
    "Hi all! My army in Poland attacks Germany. Wish me luck.": "move from D11 to D7",
    "I'll take the Urals from Russia this turn.": "move from D13 to C8",
    "attack Danube from Poland": "move from D11 to D10",
    "Russia => Kazakh Steppe": "move from D13 to C7",
    "The Tsar commands his legions to march from Russia upon the Caucasus.": "move from D13 to C2",
    "move poland army to scandinavia by sea": "move from D11 to D3",
    "From D13 go through D12 into C1": "move from D13 to C1 via D12",
    "[b]Turn 6[/b]\n[list][*]Poland to Germany[/list]": "move from D11 to D7",
    "MOVE D11 D7": "move from D11 to D7",
    "Polnad to Germnay": "move from D11 to D7",
    "Not attacking Rome this time, honest. Russia to Urals.": "move from D13 to C8",
    "Poland to Germany. No wait, Poland to Danube.": "move from D11 to D10",
    "Reinforce Ukraine with the army from Russia": "move from D13 to D12",
    "My Polish army stays where it is and the one in Russia goes to C7.": "move from D13 to C7",
    "Next turn I'm going for Germany, but for now D13 to D3.": "move from D13 to D3",
    "Gaul says he will attack Danube. I move from Russia to Ukraine.": "move from D13 to D12",
    "I attack Danube from Poland with Gaul, for Gaul": "move from D11 to D10 with Gaul for Gaul",
    "Joint attack with Gaul on D10 from D11, it goes to me.": "move from D11 to D10 with Gaul for Rus",
    "Gaul and I attack the Danube from Poland, and he gets it.": "move from D11 to D10 with Gaul for Gaul",
    "stay": "stay",
    "I stay.": "stay",
    "STAY please": "stay",
    "staying": "stay",
    "stay in Poland": "stay",
    "Staying put this turn, thanks!": "stay",
    "No move from me. See you Friday.": "stay",
    "I'll sit tight and take the strength bonus": "stay",
    "Sorry, busy week. pass": "stay",
    "We dig in. Let them come.": "stay",
    "relinquish Ukraine for an army in Poland": "relinquish D12 for an army in D11",
    "I give up D12 and put the new army in Russia.": "relinquish D12 for an army in D13",
    "Trade Ukraine for an army at home please": "relinquish D12 for an army in D13",
    "abandon poland, for an army to Gaul": "relinquish D11 for an army to Gaul",
    "Stay - busy week, more next time": "stay",
    "Poland to Germany - not a drill": "move from D11 to D7",
    "Attack Danube from Poland with Gaul, for Gaul and hope for the best": ASKS,
    "attack Scandinavia": ASKS,
    "Both armies to Ukraine": ASKS,
    "I relinquish Ukraine": ASKS,
    "Attack Danube together with Gaul": ASKS,
    "If Rome leaves Danube, I attack it from Poland.": ASKS,
    "Maybe Poland to Germany?": ASKS,
    "Poland to Germany and Russia to Urals": ASKS,
    "buy 2 armies in Russia": ASKS,
    "Move my army in Poland to Atlantis": ASKS,
    "I want Germany": ASKS,
    "I attack Rome": ASKS,
    "defend Poland": ASKS,
    "Stay tuned!": "",
    "Rome attacked Poland last turn and I have not forgotten it.": "",
    "What a lovely map. Thanks for running this!": "",
}


@pytest.mark.parametrize(("text", "meant"), MESSAGES.items())
def test_a_message_gives_its_action_or_is_asked_about(text, meant):
    read = reading(text, "Rus", turn=6)

    assert [order.order.plain() for order in read.orders] == ([meant] if meant else [])
    assert bool(read.problems) == (meant is ASKS)


@pytest.mark.parametrize("case", cases_beside(__file__))
def test_a_longer_message_gives_its_action_and_a_problem_only_if_it_should(case):
    assert_read_as_labelled(reading(case["text"], case["player"], turn=6), case)


def test_a_later_action_takes_the_place_of_the_earlier():
    [first] = reading("stay", "Rus").orders

    assert [read.order.plain() for read in reading("D11 to D7", "Rus", standing=[first.order]).orders] == [
        "move from D11 to D7"
    ]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("With Gaul, for me", "move from D11 to D10 with Gaul for Rus"),
        ("Make that a joint attack with Gaul, he keeps it.", "move from D11 to D10 with Gaul for Gaul"),
        ("I'll stay up late for the match", "move from D11 to D10"),
    ],
)
def test_a_later_letter_can_add_a_partner_to_the_move(text, meant):
    [first] = reading("Poland to Danube", "Rus").orders

    later = reading(text, "Rus", standing=[first.order])

    assert ([read.order.plain() for read in later.orders], later.problems) == ([meant], ())


@pytest.mark.parametrize("text", ["I come from Russia.", "From Russia.", "Lunch with Gaul, for me."])
def test_a_remark_in_a_later_letter_leaves_the_move_as_it_was(text):
    [first] = reading("Poland to Danube", "Rus").orders

    assert [read.order for read in reading(text, "Rus", standing=[first.order]).orders] == [first.order]


@pytest.mark.parametrize("case", cases_beside(__file__, "voices.jsonl"))
def test_a_message_written_without_sight_of_the_reader_has_its_effect(case):
    assert_read_to_the_same_effect(reading(without_quotes(case["text"]), "Rus", turn=6), case)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("I look forward to attacking D10!", []),
        ("Others hold their positions.", []),
        ("Move from D11 to D7. I want to ally with Turk.", ["move from D11 to D7"]),
        ("My garrison in D11 attacks D7", ["move from D11 to D7"]),
        ("Attack D7 from D11 with Cossacks", ["move from D11 to D7"]),
        ("Let D11 go to D7 with its army", ["move from D11 to D7"]),
    ],
)
def test_words_that_resemble_another_order_do_not_give_it(text, orders):
    assert [given.order.plain() for given in reading(text, "Rus", turn=6).orders] == orders


@pytest.mark.parametrize("hedge", [" if necessary", ", maybe", " unless Rome attacks", " next turn"])
def test_a_territory_is_not_given_up_on_a_condition_or_for_later(hedge):
    read = reading(f"Give up Ukraine for an army in Poland{hedge}", "Rus", turn=6)

    assert (read.orders, bool(read.problems)) == ((), hedge != " next turn")
