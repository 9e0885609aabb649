"""Words that idle in one order, or give one, but that mean something else in a sentence much like it."""

import pytest

MARCH = "2 knights from Warwick to Oxford"
STANDING = f"move {MARCH}\nhire 3 jesters\nbuy 1 castle in Gwent\npay 3 gold to Lot"
TAKEN_FOR_A_CHRONICLE = pytest.mark.xfail(strict=True, reason="a message that only tells a tale stands for orders")


@pytest.mark.parametrize(
    "condition",
    [
        "if the gold I get from Lot arrives",
        "if the way is clear",
        "if the odds are right",
        "if my hunch is right",
        "if they count",
    ],
)
def test_a_condition_in_the_words_of_a_courtesy_holds_an_order_back(desk, condition):
    reading = desk.read(f"{MARCH} {condition}.")

    assert not reading.orders
    assert "has a condition" in reading.problems[0].why


@pytest.mark.parametrize(
    "condition",
    [
        "presuming Lot stays home",
        "on the one condition that Lot stays home",
        "on the assumption that nobody else goes",
        "while it stays empty",
        "unles Lot attacks",
        "aslong as it is safe",
        "Lot willing",
        "the minute he pays",
        "at the first sign of trouble",
        "in the absence of any word from Lot",
        "save where Lot objects",
        "should the road be clear",
        "not before turn 8",
    ],
)
def test_a_condition_without_an_if_holds_an_order_back(desk, condition):
    reading = desk.read(f"{MARCH}, {condition}.")

    assert not reading.orders
    assert reading.problems


@pytest.mark.parametrize(
    "text",
    [
        "If we both end up in Oxford I yield to Lot.",
        "With Lot",
        "War on Lot, Warwick to Midlands",
    ],
)
def test_a_dealing_that_is_not_followed_is_queried(desk, text):
    reading = desk.read(text)

    assert not reading.orders
    assert reading.problems


@pytest.mark.parametrize("tag", ["(should be next turn)", "- should have been cancelled"])
def test_an_order_that_should_not_be_there_is_held_back(desk, tag):
    reading = desk.read(f"{MARCH} {tag}.")

    assert not reading.orders
    assert reading.problems


@pytest.mark.parametrize(
    "talk",
    [
        f"Don't tell him to move {MARCH}.",
        f"I will in time send {MARCH}.",
        f"Ignore the rumours that I am sending {MARCH}.",
        "The Warwick knights will soon march on Oxford.",
        "The Gwent knights will soon be in Glamorgan, I hope.",
        "The king demands to know why 2 knights went from Warwick to Oxford.",
        "Two knights are sent from Warwick to Oxford according to Lot.",
        "Three knights are bought in Gwent according to the rumour.",
        "I know that 3 knights in Gwent would be too many.",
        "I always have 3 knights in Shropshire.",
        "It pleases me to see 4 knights in Warwick.",
        "As planned last turn 3 knights in Gwent were bought.",
        "3 knights in Gwent costs 12, right?",
        "Two jesters lay on the floor.",
        "Lot wishes to send me 3 gold.",
        "Lot is to be paid 3 gold by Marsil.",
        "Lot has 6 gold. He gets 2 a turn.",
        "Keep Powys for Lot to attack.",
        "Hostilities with Marsil continue.",
        "War with Marsil continues.",
        "The Bold is a title.",
        "I want to be on the coast.",
        "I would like to be in the war",
        "Men shall call the Oxford campaign a folly.",
        "It will go down in history as the Battle of Oxford.",
        "Take the name the Bold off my record.",
        "I will not be the Fool.",
        "Otherwise I declare war on Lot.",
        "I ignored his demand (pay 3 gold to Lot).",
        f"I've promised Lot that I would send {MARCH}.",
        f'Here is what I sent Lot: "move {MARCH}".',
        f"DONE LAST TURN (904)\n{MARCH}",
        "I lost some knights, say 3, in Gwent.",
        "Lot is bribing Marsil, paying him 3 gold.",
        "A cheating charge against Lot would be silly.",
        f"Next turn anyway {MARCH}.",
        "Move castle to Gwent.",
        "I need 5 from Lot.",
        '"Hire 10 jesters!" The fool shouted.',
        "Failed moves: 3 knights Warwick to Oxford",
        "Lot promised Marsil 3 gold so pay him.",
        "1/2 Warwick knights to Oxford",
        "War/peace: N/A",
        "Realm | Status\nWarwick | 4 knights",
        pytest.param("Pellinore hired four jesters and was mocked for it, says Lot.", marks=TAKEN_FOR_A_CHRONICLE),
        pytest.param(f"Pellinore sent {MARCH} and lost them both.", marks=TAKEN_FOR_A_CHRONICLE),
    ],
)
def test_talk_in_the_words_of_an_order_gives_none(desk, talk):
    assert not desk.plain(talk)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        (f"My proposal: {MARCH}.", [f"move {MARCH}"]),
        (f"{MARCH} while I am away next turn.", [f"move {MARCH}"]),
        ("Pay 4 gold to Lot's envoy.", ["pay 4 gold to Lot"]),
        ("title the Wise. Thanks!", ["title the Wise"]),
        ("Lot has been kind. Ship 3 gold.", ["pay 3 gold to Lot"]),
        ("It's Lot who is paying me 3 gold.", ["receive 3 gold from Lot"]),
        ("Dear Sir, I declare war on Lot.", ["declare war on Lot"]),
        ("I officially declare war on Lot.", ["declare war on Lot"]),
        ("Pay Lot 8 gold for the peace.", ["pay 8 gold to Lot"]),
        ("Keep a reserve of 11 gold. Rest on jesters.", ["hire 9 jesters"]),
        ("A galley in Gwent, four knights there too.", ["buy 1 galley in Gwent", "buy 4 knights in Gwent"]),
        ("Ten jesters and half the Warwick knights to Oxford.", ["hire 10 jesters", f"move {MARCH}"]),
        ("Did I buy a castle last turn and can I have 3 jesters?", ["hire 3 jesters"]),
        ('I post my orders below: "2 jesters"', ["hire 2 jesters"]),
        ("Orders for 904: 2 jesters", ["hire 2 jesters"]),
        ("Pay Lot 5. Actually Lot has 36 gold.", ["pay 5 gold to Lot"]),
        ("1 knight Gwent to Cornwall, no, both by galley", ["move 2 knights from Gwent to Cornwall by galley"]),
        ("[spoiler=No peeking]\n2 jesters\n[/spoiler]", ["hire 2 jesters"]),
        ("2 knights in Gwent dont move them", ["buy 2 knights in Gwent"]),
        ("For the minute I will buy 3 knights in Gwent", ["buy 3 knights in Gwent"]),
        ("Keep 2 knights in Warwick until Oxford falls", ["hold 2 knights in Warwick"]),
        ("Declare war on Lot for the 5 gold he stole", ["declare war on Lot"]),
        ("Buy 3 knights in Gwent. Should my galley be in Severn Sea?", ["buy 3 knights in Gwent"]),
        ('Sorry for the late post: "Buy 3 knights in Gwent."', ["buy 3 knights in Gwent"]),
        (f"{MARCH}. If I lose I'll be back next turn.", [f"move {MARCH}"]),
        ("knights | 2 | Warwick | Oxford | n/a", [f"move {MARCH}"]),
        ("Could you hire a jester?", ["hire 1 jester"]),
        ("Lot can have Oxford (yield Oxford to Lot).", ["yield Oxford to Lot"]),
        ("A few jesters, say three.", ["hire 3 jesters"]),
        ("3 jesters. Scratch that, 1 is enough.", ["hire 1 jester"]),
        ("2 Warwick knights pick up Oxford.", [f"move {MARCH}"]),
        ("All the Warwick knights but one go to Oxford.", ["move 3 knights from Warwick to Oxford"]),
        ("// turn 6\n2 knights in Gwent", ["buy 2 knights in Gwent"]),
        ("Buy a castle in Gwent on the off chance.", ["buy 1 castle in Gwent"]),
        ("Sorry, this is down to the minute: 2 jesters", ["hire 2 jesters"]),
        ("All-out war on Lot.", ["declare war on Lot"]),
        ("I accept Lot's proposal of 3 gold.", ["receive 3 gold from Lot"]),
        ("I pay Lot 3 gold as I declare war on Marsil.", ["pay 3 gold to Lot", "declare war on Marsil"]),
        (f"Buy 3 knights in Gwent as I move {MARCH}.", ["buy 3 knights in Gwent", f"move {MARCH}"]),
    ],
)
def test_an_order_in_the_words_of_talk_stands(desk, text, orders):
    assert desk.plain(text) == orders


@pytest.mark.parametrize(
    "text",
    [
        "My suggestion is 3 knights in Gwent.",
        "No peeking:\n2 jesters",
        "When you get this I'll have 3 jesters please",
        f"{MARCH}, pushing through with 1 more.",
        "3 knights in Gwent and 3 knights in Shropshire stay put.",
    ],
)
def test_what_may_be_an_order_in_the_words_of_talk_is_queried(desk, text):
    assert desk.read(text).problems


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("I'm not doing the Oxford move.", f"move {MARCH}"),
        ("I won't be doing the jesters.", "hire 3 jesters"),
        ("Not doing the castle after all.", "buy 1 castle in Gwent"),
        ("The 3 gold for Lot is off.", "pay 3 gold to Lot"),
    ],
)
def test_what_is_not_to_be_done_is_cancelled_if_it_stands(desk, text, order):
    standing = desk.orders(STANDING)

    assert desk.plain(text, standing=standing) == [each.plain() for each in standing if each.plain() != order]


@pytest.mark.parametrize(
    "remark",
    [
        "Why, you ask? Lot is near.",
        "Bold, you say? Perhaps.",
        "Please do let me know.",
        "I only have 2 at the moment.",
        "See you at 7 then.",
        "Peace comes to Powys at last.",
    ],
)
def test_a_remark_that_looks_like_a_second_thought_leaves_the_order(desk, remark):
    reading = desk.read(f"Buy 4 knights in Gwent. {remark}")

    assert [given.order.plain() for given in reading.orders] == ["buy 4 knights in Gwent"]
    assert not reading.problems


@pytest.mark.parametrize("closing", ["with thanks from me", "that's all from me"])
def test_a_closing_from_the_writer_does_not_turn_a_payment_round(desk, closing):
    assert desk.plain(f"Receive 3 gold from Lot, {closing}.") == ["receive 3 gold from Lot"]


@pytest.mark.parametrize(
    ("text", "stand"), [("I'm starting over at a new job.", True), ("Starting over on a clean sheet.", False)]
)
def test_starting_over_at_something_else_keeps_the_orders(desk, text, stand):
    standing = desk.orders(STANDING)

    assert desk.orders(text, standing=standing) == (standing if stand else [])


@pytest.mark.parametrize("heading", ["Paid so far:", "Tribute received:", "Pay attention:"])
@pytest.mark.parametrize("joint", [" ", "\n"])
def test_a_record_of_sums_pays_nobody(desk, heading, joint):
    assert not desk.orders(f"{heading}{joint}Lot 2")


@pytest.mark.parametrize("answer", ["I agree.", "Please do."])
def test_agreeing_to_pay_is_not_accepting_a_payment(desk, answer):
    reading = desk.read(f"Lot asks me to pay him 5 gold. {answer}")

    assert not reading.orders
    assert reading.problems


@pytest.mark.parametrize(
    "text", ["Spend nearly all my gold on knights in Gwent.", "Send nearly everything from Warwick to Oxford."]
)
def test_nearly_all_is_not_all(desk, text):
    reading = desk.read(text)

    assert not reading.orders
    assert reading.problems


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Hire a jester. One question: could I declare war on Lot?", ["hire 1 jester"]),
        ("Can I have castles in Warwick and Powys, and buy 2 knights in the same turn?", []),
        ("Buy a castle in Warwick. No wait, I don't buy it.", []),
        ("I always try to buy a jester.", []),
        ("Won't have this turn: castle in Gwent, galley in Gwent.", []),
        ("The king takes 2 knights from Warwick and marches to Oxford.", [f"move {MARCH}"]),
        (f"As the rules say I move {MARCH}", [f"move {MARCH}"]),
        ("Move 2 knights from Warwick all the way to Oxford", [f"move {MARCH}"]),
        (f"{MARCH}. The Gwent knights won't go after all; they hold.", [f"move {MARCH}", "hold 2 knights in Gwent"]),
    ],
)
def test_words_that_resemble_another_order_do_not_give_it(desk, text, orders):
    assert desk.plain(text) == orders


@pytest.mark.parametrize("order", ["Castle in Gwent", "Give Lot 5 gold", f"Move {MARCH}"])
@pytest.mark.parametrize("verdict", ["too risky", "too dear", "bad idea", "no way"])
def test_an_order_with_a_verdict_against_it_is_not_carried_out(desk, order, verdict):
    assert desk.plain(f"{order} - {verdict}") == []


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("Two jesters with the small change.", ["buy 3 knights in Gwent", "hire 2 jesters"]),
        ("The only change: buy 4 knights in Gwent.", ["buy 4 knights in Gwent"]),
    ],
)
def test_small_change_is_money_and_takes_no_order_back(desk, words, orders):
    assert desk.plain(f"Buy 3 knights in Gwent. {words}") == orders


@pytest.mark.parametrize("arrow", [">", " -> ", " → "])
def test_a_strange_word_before_an_arrow_does_not_borrow_the_start_of_the_last_move(desk, arrow):
    reading = desk.read(f"2k warwick{arrow}oxford, 2k sh{arrow}midlands")

    assert [given.order.plain() for given in reading.orders] == [f"move {MARCH}"]
    assert reading.problems[0].why == "It is not clear whether “sh” is where they start."


@pytest.mark.parametrize("suffices", ["four is plenty", "four's plenty"])
def test_a_number_that_suffices_orders_no_more(desk, suffices):
    assert not desk.orders(f"No more jesters needed, {suffices}.")
